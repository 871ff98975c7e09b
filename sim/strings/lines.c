/* Line splitting and trimming on borrowed bytes. */
#include "strings/lines.h"

#include <ctype.h>
#include <string.h>

enum {
    STRETCH = 256
};

static Bytes up_to(Bytes text, char stop) {
    const char *const found = memchr(text.data, stop, text.length);
    return (Bytes){text.data, found == NULL ? text.length : (size_t)(found - text.data)};
}

bool lines_next(Bytes *rest, Bytes *line) {
    if (rest->length == 0) {
        return false;
    }
    size_t end = 0;
    /* Either ending may be absent from a whole file, so neither search is let run far ahead. */
    for (size_t found = STRETCH; found == STRETCH; end += found) {
        const Bytes ahead =
            bytes_slice(*rest, end, rest->length - end < STRETCH ? rest->length : end + STRETCH);
        found = up_to(up_to(ahead, '\n'), '\r').length;
    }
    *line = (Bytes){rest->data, end};
    const size_t ending =
        end + 1 < rest->length && rest->data[end] == '\r' && rest->data[end + 1] == '\n' ? 2 : 1;
    *rest = bytes_slice(*rest, end + ending, rest->length);
    return true;
}

Bytes without_byte_order_mark(Bytes text) {
    return line_starts_with(text, "\xef\xbb\xbf") ? bytes_slice(text, 3, text.length) : text;
}

Bytes line_trim(Bytes line) {
    while (line.length > 0 && is_blank(line.data[0])) {
        line.data++;
        line.length--;
    }
    while (line.length > 0 && is_blank(line.data[line.length - 1])) {
        line.length--;
    }
    return line;
}

bool line_ends_with(Bytes line, const char *suffix) {
    const size_t length = strlen(suffix);
    return line.length >= length && memcmp(line.data + line.length - length, suffix, length) == 0;
}

/* Many a part starts with a space, so it is the last byte that is looked for. */
size_t line_find(Bytes line, const char *part) {
    const size_t before = strlen(part) - 1;
    for (size_t at = before; at < line.length; at++) {
        const char *const last = memchr(line.data + at, part[before], line.length - at);
        if (last == NULL) {
            break;
        }
        at = (size_t)(last - line.data);
        if (memcmp(last - before, part, before) == 0) {
            return at - before;
        }
    }
    return line.length;
}

Bytes line_take_word(Bytes *line) {
    size_t end = 0;
    while (end < line->length && !is_blank(line->data[end])) {
        end++;
    }
    const Bytes word = bytes_slice(*line, 0, end);
    *line = line_trim(bytes_slice(*line, end, line->length));
    return word;
}

Bytes without_quotes(Bytes text) {
    if (text.length > 1 && line_starts_with(text, "\"") && line_ends_with(text, "\"")) {
        return bytes_slice(text, 1, text.length - 1);
    }
    return line_starts_with(text, "“") && line_ends_with(text, "”")
               ? bytes_slice(text, strlen("“"), text.length - strlen("”"))
               : text;
}

size_t line_numbering_length(Bytes line) {
    size_t length = 0;
    for (size_t at = 0; at < line.length; at++) {
        const Bytes rest = bytes_slice(line, at, line.length);
        const bool ends_number = line.data[at] == ')' || line_starts_with(rest, ". \"") ||
                                 line_starts_with(rest, "# ") ||
                                 line_starts_with(rest, "~ "); /* RESP3's maps and sets */
        if (ends_number && at > 0 && isdigit((unsigned char)line.data[at - 1])) {
            length = at + 1;
        } else if (!isdigit((unsigned char)line.data[at]) && !is_blank(line.data[at])) {
            break;
        }
    }
    return length;
}
