/* Completion goes by spaces alone, so it offers only keys that need no quotes. */
#include "player/completion.h"

#include "script/directives.h"
#include "strings/lines.h"
#include "structures/table.h"

#include <string.h>

enum {
    KEYS_SEARCHED_MAX = 100000,
    KEY_WIDTH_MAX = 120
};

static size_t shared_length(Bytes a, Bytes b, bool any_case) {
    size_t length = 0;
    while (length < a.length && length < b.length &&
           (a.data[length] == b.data[length] ||
            (any_case && ascii_lower(a.data[length]) == ascii_lower(b.data[length])))) {
        length++;
    }
    return length;
}

static void offer(Completion *completion, Bytes typed, const char *choice, bool any_case) {
    if (shared_length(typed, bytes_of(choice), any_case) < typed.length) {
        return;
    }
    const bool first = completion->count++ == 0;
    const size_t shared =
        first ? strlen(choice)
              : shared_length(bytes_of(completion->common.s), bytes_of(choice), false);
    completion->typed = typed.length;
    completion->common = text_format("%.*s", (int)shared, choice);
    text_append(&completion->list, text_format(first ? "%s" : "  %s", choice).s);
}

static bool opens_with(Bytes line, const char *name) {
    const size_t length = strlen(name);
    return line.length > length && is_blank(line.data[length]) &&
           bytes_is(bytes_slice(line, 0, length), name);
}

static Bytes without_indent(Bytes line) {
    while (line.length > 0 && is_blank(line.data[0])) {
        line = bytes_slice(line, 1, line.length);
    }
    return line;
}

/* The command inside "@quiet ...", "@setup ..." or "@repeat N ...", once it is reached; otherwise
 * the line. */
static Bytes inner_command(Bytes line) {
    line = without_indent(line);
    const int wrapping = opens_with(line, "@repeat")
                             ? 2
                             : (int)(opens_with(line, "@quiet") || opens_with(line, "@setup"));
    Bytes rest = line;
    for (int word = 0; word < wrapping; word++) {
        const char *const space = memchr(rest.data, ' ', rest.length);
        if (space == NULL) {
            return line;
        }
        rest = without_indent(bytes_slice(rest, (size_t)(space - rest.data), rest.length));
    }
    return wrapping > 0 && rest.length == 0 ? line : rest;
}

static void offer_keys(Completion *completion, Bytes typed, const World *world) {
    TableWalk walk = {.table = &world_db(world)->keys};
    for (size_t seen = 0; seen < KEYS_SEARCHED_MAX && table_walk_next(&walk) != NULL; seen++) {
        const Bytes key = sds_bytes(walk.entry->key);
        if (shared_length(typed, key, false) == typed.length) {
            const Text shown = text_cut(key, KEY_WIDTH_MAX);
            if (bytes_equal(bytes_of(shown.s), key) && strpbrk(shown.s, " \"'") == NULL) {
                offer(completion, typed, shown.s, false);
            }
        }
    }
}

Completion complete(Bytes line, const World *world) {
    Completion completion = {0, 0, {""}, {""}};
    line = inner_command(line);
    for (size_t i = 0; i < command_count(); i++) {
        offer(&completion, line, command_at(i)->name, true);
    }
    for (size_t i = 0; i < directive_count(); i++) {
        offer(&completion, line, directive_help(i).name, true);
    }
    size_t start = line.length;
    while (start > 0 && !is_blank(line.data[start - 1])) {
        start--;
    }
    const Bytes word = bytes_slice(line, start, line.length);
    if (bytes_is(line_trim(bytes_slice(line, 0, start)), "@show")) {
        for (size_t i = 0; i < PICTURE_COUNT; i++) {
            offer(&completion, word, PICTURE_NAMES[i], true);
        }
    } else if (completion.count == 0 && start > 0 && world != NULL) {
        offer_keys(&completion, word, world);
    }
    return completion;
}

Text syntax_hint(Bytes line) {
    const Bytes command = inner_command(line);
    const Completion completion = complete(line, NULL);
    const bool is_whole = completion.count == 1 && completion.typed == command.length;
    if (completion.count > 0 && !is_whole) {
        return completion.list;
    }
    const Bytes opening = is_whole ? bytes_of(completion.common.s) : command;
    for (size_t i = 0; i < command_count() + directive_count(); i++) {
        const DirectiveHelp help = i < command_count()
                                       ? (DirectiveHelp){command_at(i)->name, command_at(i)->syntax}
                                       : directive_help(i - command_count());
        if (opens_with(opening, help.name) || bytes_is(opening, help.name)) {
            return text_format("%s %s", help.name, help.syntax);
        }
    }
    return (Text){""};
}
