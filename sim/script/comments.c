/* The line is taken a word at a time without being split, since a comment need not close its
 * quotes. */
#include "script/comments.h"

#include "commands/table.h"
#include "strings/lines.h"

/* Takes a word off the front, with the blanks inside its quotes. */
static Bytes take_quoted_word(Bytes *rest) {
    size_t end = 0;
    for (char quote = '\0'; end < rest->length && (quote != '\0' || !is_blank(rest->data[end]));
         end++) {
        const char c = rest->data[end];
        if (quote != '\0' && c == '\\' && end + 1 < rest->length) {
            end++;
        } else if (c == quote) {
            quote = '\0';
        } else if (quote == '\0' && (c == '"' || c == '\'')) {
            quote = c;
        }
    }
    const Bytes word = bytes_slice(*rest, 0, end);
    *rest = line_trim(bytes_slice(*rest, end, rest->length));
    return word;
}

static bool is_mark(Bytes word) {
    return bytes_is(word, "#") || bytes_is(word, "##") || bytes_is(word, "//");
}

static Bytes before(Bytes line, Bytes word) {
    return line_trim((Bytes){line.data, (size_t)(word.data - line.data)});
}

/* Chinese notes often explain a line with no mark but a gap. */
static bool is_set_apart(Bytes line, Bytes word) {
    const size_t at = (size_t)(word.data - line.data);
    return at >= 2 && at < line.length && is_blank(line.data[at - 2]) &&
           (unsigned char)word.data[0] > 127;
}

static bool may_have_comment(Bytes line) {
    return line_has(line, "#") || line_has(line, "//") || line_has(line, "--") ||
           line_has(line, "  ");
}

Bytes without_comment(Bytes line) {
    for (Bytes rest = may_have_comment(line) ? line : bytes_of(""); rest.length > 0;) {
        const Bytes word = take_quoted_word(&rest);
        if (((is_mark(word) || bytes_is(word, "--")) && rest.length > 0) ||
            is_set_apart(line, word)) {
            return before(line, word);
        }
    }
    return line;
}

static bool is_complete(Bytes line, Words *words) {
    const Command *const command = words_split(words, line, &(Problem){0}) && words->count > 0
                                       ? command_find(words->at, words->count)
                                       : NULL;
    /* What follows SET's value is an option, and none starts with a mark. */
    return command != NULL && (command->handler == command_set
                                   ? words->count >= 3
                                   : command->arity > 0 && command_takes(command, words->count));
}

Bytes command_without_comment(Bytes line, Words *words, bool *is_doubtful) {
    *is_doubtful = false;
    if (!may_have_comment(line)) {
        return line;
    }
    Bytes rest = line;
    const Bytes name = take_quoted_word(&rest);
    const bool sorts = bytes_is(name, "SORT") || bytes_is(name, "SORT_RO");
    for (Bytes previous = name; rest.length > 0;) {
        const Bytes word = take_quoted_word(&rest);
        const bool is_pattern = sorts && bytes_is(previous, "GET") && bytes_is(word, "#");
        if (is_mark(word) && rest.length > 0 && !is_pattern) {
            return before(line, word);
        }
        const size_t mark = line_starts_with(word, "//") ? 2 : line_starts_with(word, "#");
        if (mark > 0 && word.length > mark) {
            if (is_complete(before(line, word), words)) {
                return before(line, word);
            }
            *is_doubtful = *is_doubtful || (unsigned char)word.data[mark] > 127;
        }
        if ((bytes_is(word, "--") || is_set_apart(line, word)) &&
            is_complete(before(line, word), words)) {
            return before(line, word);
        }
        previous = word;
    }
    return line;
}
