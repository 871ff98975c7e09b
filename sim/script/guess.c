/* A command's name is also an English word, often enough. What tells them apart is the letter case,
 * the number of words, and the small words that only sentences have. */
#include "script/guess.h"

#include "base/numbers.h"
#include "commands/table.h"
#include "history/other_commands.h"
#include "script/comments.h"
#include "strings/lines.h"

#include <ctype.h>

enum {
    LINES_SAMPLED = 200
};

static size_t count_of(Bytes text, int (*is_kind)(int)) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += is_kind((unsigned char)text.data[i]) != 0 ? 1 : 0;
    }
    return count;
}

static int is_beyond_ascii(int byte) {
    return byte > 127;
}

static bool has_sentence_word(Bytes line) {
    static const char *const SMALL_WORDS[] = {"the",  "is",   "are", "to",  "of",  "an",  "that",
                                              "this", "with", "it",  "can", "we",  "you", "will",
                                              "and",  "for",  "in",  "if",  "your"};
    size_t count = 0;
    bool found = false;
    for (Bytes before = bytes_of(""); line.length > 0; count++) {
        const Bytes word = line_take_word(&line);
        if (count == 1 && line_starts_with(word, "命令")) {
            return true;
        }
        /* "a" is also everybody's first key, so it counts only before a noun. */
        found = found || (count > 2 && bytes_is(before, "a") && word.length > 2 &&
                          count_of(word, islower) == word.length);
        found = found || (count > 0 && bytes_is_any(word, SMALL_WORDS, COUNT_OF(SMALL_WORDS)));
        before = word;
    }
    return found && count >= 4;
}

bool looks_like_sentence(Bytes line) {
    static const char *const STOPS[] = {".", ":", "?", "!", ","};
    static const char *const CHINESE_STOPS[] = {"。", "：", "？", "！", "，", "；"};
    if (line_has(line, " \"") && line_ends_with(line, "\"")) {
        return false; /* the sentence, if there is one, is a value */
    }
    for (size_t i = 0; i < COUNT_OF(CHINESE_STOPS); i++) {
        if (line_has(line, CHINESE_STOPS[i])) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        if (line_ends_with(line, STOPS[i]) && (line_has(line, " ") || line_ends_with(line, ":") ||
                                               count_of(line, is_beyond_ascii) > 0)) {
            return true;
        }
    }
    return has_sentence_word(line);
}

bool looks_like_title(Bytes line) {
    return count_of(line, isblank) >= 2 && count_of(line, isupper) == 1 &&
           isupper((unsigned char)line.data[0]) &&
           count_of(line, isalpha) + count_of(line, isblank) == line.length;
}

bool looks_like_synopsis(Bytes line) {
    return !line_has(line, "\"") &&
           (line_has(line, " KEY_NAME") || line_has(line, " ...]") || line_has(line, " <key>"));
}

/* Whether all that follows the name could as well be the rest of a title. */
static bool is_only_words(const Words *words) {
    for (size_t i = 1; i < words->count; i++) {
        const Bytes word = words->at[i];
        if (word.length < 2 ||
            count_of(word, islower) + count_of(word, is_beyond_ascii) + 1 < word.length ||
            count_of(word, isdigit) + count_of(word, ispunct) > 0) {
            return false;
        }
    }
    return true;
}

/* As in "SET key value [EX seconds]" and "GET <key>". */
static bool has_placeholders(Bytes line) {
    return !line_has(line, "\"") && !line_has(line, "'") &&
           ((line_has(line, " [") && line_ends_with(line, "]")) ||
            (line_has(line, " <") && line_has(line, ">")) || line_ends_with(line, "..."));
}

static bool takes_so_many(const Command *command, const Words *words) {
    int64_t db = 0;
    return command_takes(command, words->count) &&
           (command->handler != command_select || integer_parse(words->at[1], &db));
}

static Guess guess_uncounted(Bytes line, Words *words) {
    const bool splits = words_split(words, line, &(Problem){0});
    if (words->count == 0 || count_of(words->at[0], isalpha) < 3 || has_placeholders(line)) {
        return GUESS_PROSE;
    }
    const Bytes name = words->at[0];
    const bool is_capitals = count_of(name, islower) == 0;
    const bool is_title = !is_capitals && count_of(name, isupper) > 0;
    const Command *const command = command_find(words->at, words->count);
    const bool is_sound = command != NULL
                              ? takes_so_many(command, words)
                              : command_not_simulated(words->at, words->count).words > 0 ||
                                    (is_capitals && command_is_of_module(name));
    if (looks_like_sentence(line)) {
        return is_sound && splits && !is_title ? GUESS_LIKELY_PROSE : GUESS_PROSE;
    }
    if (!is_sound || !splits) { /* it may be a command with a mistake in it */
        return (is_capitals && words->count > 1 && count_of(name, isalpha) == name.length) ||
                       (command != NULL && !is_title)
                   ? GUESS_LIKELY_PROSE
                   : GUESS_PROSE;
    }
    if (is_title) {
        return is_only_words(words) ? GUESS_LIKELY_PROSE : GUESS_LIKELY_COMMAND;
    }
    return is_only_words(words) && words->count > 1 && !is_capitals ? GUESS_LIKELY_COMMAND
                                                                    : GUESS_COMMAND;
}

Guess guess_command(Bytes line, Words *words) {
    Bytes rest = line;
    int64_t times = 0;
    if (integer_parse(line_take_word(&rest), &times) && times > 0) { /* "3 INCR n", or "3 keys" */
        return guess_uncounted(rest, words) == GUESS_COMMAND ? GUESS_LIKELY_COMMAND : GUESS_PROSE;
    }
    return guess_uncounted(line, words);
}

static bool is_whole_reply(Bytes line) {
    static const char *const WORDS[] = {"OK",   "PONG", "QUEUED", "RESET", "none",  "string",
                                        "list", "set",  "zset",   "hash",  "stream"};
    static const char *const STARTS[] = {"(integer)", "(nil)",  "(error)", "(empty ",
                                         "(double)",  "(true)", "(false)", "Background "};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (bytes_equal(line, bytes_of(WORDS[i]))) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        if (line_starts_with(line, STARTS[i])) {
            return !line_starts_with(line, "Background ") || line_has(line, "ing s");
        }
    }
    return without_quotes(line).length < line.length;
}

bool looks_like_ellipsis(Bytes line) {
    static const char *const DOTS[] = {"...", "....", "......", "…", "……", "(...)", "[...]"};
    return bytes_is_any(line, DOTS, COUNT_OF(DOTS));
}

static bool is_aside(Bytes line) {
    double seconds = 0;
    return looks_like_ellipsis(line) || line_starts_with(line, "Reading messages...") ||
           (line_starts_with(line, "(") && line_ends_with(line, "s)") &&
            score_parse(bytes_slice(line, 1, line.length - 2), &seconds));
}

ReplyShape reply_shape(Bytes line) {
    line = without_comment(line);
    const size_t numbering = line_numbering_length(line);
    double number = 0;
    if (numbering > 0) { /* prose has numbered lists too */
        const Bytes item = line_trim(bytes_slice(line, numbering, line.length));
        return is_whole_reply(item) || line_has(item, "\" =>") ||
                       (!line_has(item, " ") && !looks_like_sentence(item))
                   ? SHAPE_ITEM
                   : SHAPE_NONE;
    }
    if (is_aside(line)) {
        return SHAPE_ASIDE;
    }
    if (is_whole_reply(line)) {
        return SHAPE_WHOLE;
    }
    return count_of(line, isdigit) > 0 && score_parse(line, &number) ? SHAPE_NUMBER : SHAPE_NONE;
}

bool looks_like_table_stats(Bytes line, Bytes so_far) {
    if (line_starts_with(line, "Hash table ") && line_has(line, " stats (")) {
        return true;
    }
    const bool is_figure =
        line_has(line, ": ") && isdigit((unsigned char)line.data[line.length - 1]);
    return (line_has(so_far, "Hash table ") || line_has(so_far, " HT]")) &&
           (is_figure || line_ends_with(line, " length distribution:") ||
            line_starts_with(line, "No stats available"));
}

bool looks_like_underline(Bytes line) {
    size_t same = 0;
    while (same < line.length && line.data[same] == line.data[0]) {
        same++;
    }
    return same == line.length && same >= 3 && strchr("=-~^*+_", line.data[0]) != NULL;
}

static bool is_no_command(Bytes line, bool prose_counts, Words *words) {
    const ReplyShape shape = reply_shape(line);
    if (shape != SHAPE_NONE) {
        return shape != SHAPE_NUMBER && !line_starts_with(line, "\"") && !bytes_is(line, "reset");
    }
    if (!prose_counts || line.data[0] == '@' || guess_command(line, words) != GUESS_PROSE) {
        return false;
    }
    const bool names_a_command = words->count > 0 && count_of(words->at[0], islower) == 0 &&
                                 command_find(words->at, words->count) != NULL;
    return !names_a_command &&
           (looks_like_sentence(line) || looks_like_title(line) || looks_like_underline(line) ||
            is_beyond_ascii((unsigned char)line.data[0]));
}

bool looks_like_notes(Bytes text, bool prose_counts, Words *words) {
    size_t lines = 0;
    size_t others = 0;
    for (Bytes line; lines < LINES_SAMPLED && lines_next(&text, &line);) {
        line = line_trim(line);
        if (line.length > 0 && line.data[0] != '#') {
            lines++;
            others += is_no_command(line, prose_counts, words) ? 1 : 0;
        }
    }
    return others > 0 && 4 * others >= lines;
}
