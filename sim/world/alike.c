/* Each line is split into its numbering, which gives the reply's shape and must match line for
 * line, and its value, which may move. */
#include "world/alike.h"

#include "host/host_memory.h"
#include "script/comments.h"
#include "script/guess.h"
#include "strings/lines.h"

#include <stdlib.h>

/* What redis-cli puts around a value, and a raw reply or a hurried author leaves off. */
typedef enum {
    DRESS_NONE,
    DRESS_QUOTES,
    DRESS_INTEGER
} Dress;

typedef struct {
    Bytes bare;
    Dress dress;
} Value;

typedef struct {
    Value *values;
    Bytes *numberings;
    bool *opens_item; /* of the outermost array */
    size_t count;
    bool is_numbered;
} Lines;

Leeway leeway_of(const Command *command, size_t argc) {
    if (command == NULL) {
        return (Leeway){.run = 0};
    }
    if (command->handler == command_subscribe || command->handler == command_psubscribe) {
        return (Leeway){.goes_on = true};
    }
    if (command->family == FAMILY_SCAN) { /* the cursor comes first */
        return (Leeway){
            .fixed = 1,
            .run = command->handler == command_hscan || command->handler == command_zscan ? 2 : 1};
    }
    if (command->handler == command_hrandfield || command->handler == command_zrandmember) {
        return (Leeway){.run = argc == 4 ? 2 : 1};
    }
    if (command->effect == EFFECT_READS_ANY_ORDER || command->handler == command_spop ||
        command->handler == command_srandmember) {
        return (Leeway){.run = 1};
    }
    return (Leeway){.run = command->effect == EFFECT_READS_PAIRS ? 2 : 0};
}

static Value value_of(Bytes text) {
    static const char *const EMPTIES[] = {"(empty list or set)", "(empty set)", "(empty hash)"};
    if (bytes_is_any(text, EMPTIES, COUNT_OF(EMPTIES))) { /* from other versions of redis-cli */
        return (Value){bytes_of("(empty array)"), DRESS_NONE};
    }
    if (line_starts_with(text, "(integer)")) {
        return (Value){line_trim(bytes_slice(text, strlen("(integer)"), text.length)),
                       DRESS_INTEGER};
    }
    const Bytes bare = without_quotes(text);
    return (Value){bare, bare.length < text.length ? DRESS_QUOTES : DRESS_NONE};
}

static Lines lines_of(Bytes text) {
    size_t most = 1;
    Bytes rest = text;
    for (Bytes line; lines_next(&rest, &line);) {
        most++;
    }
    Lines lines = {must(calloc(most, sizeof(Value))), must(calloc(most, sizeof(Bytes))),
                   must(calloc(most, sizeof(bool))), 0, false};
    const size_t column = line_find(text, ")");
    for (Bytes line; lines_next(&text, &line);) {
        lines.opens_item[lines.count] = column < line.length && line.data[column] == ')';
        line = without_comment(line_trim(line));
        if (line.length > 0 && line.data[0] != '#' && reply_shape(line) != SHAPE_ASIDE) {
            const size_t length = line_numbering_length(line);
            lines.is_numbered = lines.is_numbered || length > 0;
            lines.numberings[lines.count] = bytes_slice(line, 0, length);
            lines.values[lines.count++] =
                value_of(line_trim(bytes_slice(line, length, line.length)));
        }
    }
    return lines;
}

static void lines_free(Lines lines) {
    free(lines.values);
    free(lines.numberings);
    free(lines.opens_item);
}

static bool number_alike(Bytes a, Bytes b) {
    while (a.length > 0 && b.length > 0 && (a.data[0] == '.' ? ')' : a.data[0]) == b.data[0]) {
        a = line_trim(bytes_slice(a, 1, a.length));
        b = line_trim(bytes_slice(b, 1, b.length));
    }
    return a.length == 0 && b.length == 0;
}

static int by_value(const void *a, const void *b) {
    return bytes_compare(((const Value *)a)->bare, ((const Value *)b)->bare);
}

static void sort_part(const Lines *lines, size_t start, size_t end, Leeway leeway) {
    if (leeway.run == 2 && line_ends_with(lines->numberings[start], "#")) {
        leeway.run = 1; /* a map has a pair on each line */
    }
    if (leeway.run > 0 && start + leeway.fixed < end) {
        qsort(lines->values + start + leeway.fixed, (end - start - leeway.fixed) / leeway.run,
              leeway.run * sizeof(Value), by_value);
    }
}

/* Some consoles quote a status, as in "OK". No client quotes an integer, so that is a mistake. */
static bool says_the_same(Value expected, Value actual) {
    const bool is_nil = line_starts_with(actual.bare, "(") && line_ends_with(actual.bare, ")");
    return bytes_equal(expected.bare, actual.bare) &&
           (expected.dress == actual.dress ||
            (!is_nil && (expected.dress == DRESS_NONE ||
                         (expected.dress == DRESS_QUOTES && actual.dress == DRESS_NONE))));
}

static bool read_alike(Bytes expected, Bytes actual, const Leeway *leeways, size_t count,
                       bool by_item) {
    const Lines a = lines_of(expected);
    const Lines b = lines_of(actual);
    bool agree = a.count == b.count || (count == 1 && leeways[0].goes_on && a.count > b.count);
    for (size_t part = 0, start = 0; part < count && start < b.count && agree; part++) {
        size_t end = start + 1;
        while (end < b.count && !(by_item && b.opens_item[end])) {
            end++;
        }
        sort_part(&a, start, end, leeways[part]);
        sort_part(&b, start, end, leeways[part]);
        start = end;
    }
    for (size_t i = 0; i < b.count && agree; i++) {
        const bool is_raw = !a.is_numbered && a.values[i].dress == DRESS_NONE;
        agree = says_the_same(a.values[i], b.values[i]) &&
                (is_raw || number_alike(a.numberings[i], b.numberings[i]));
    }
    lines_free(a);
    lines_free(b);
    return agree;
}

bool replies_read_alike(Bytes expected, Bytes actual, Leeway leeway) {
    return read_alike(expected, actual, &leeway, 1, false);
}

bool transactions_read_alike(Bytes expected, Bytes actual, const Leeway *leeways, size_t count) {
    return read_alike(expected, actual, leeways, count, true);
}

bool reply_is_abridged(Bytes expected) {
    for (Bytes line; lines_next(&expected, &line);) {
        line = line_trim(line);
        line = line_trim(bytes_slice(line, line_numbering_length(line), line.length));
        if (looks_like_ellipsis(line)) {
            return true;
        }
    }
    return false;
}
