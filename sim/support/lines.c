/* Line splitting and trimming on borrowed bytes. */
#include "support/lines.h"

#include <string.h>

bool lines_next(Bytes *rest, Bytes *line) {
    if (rest->length == 0) {
        return false;
    }
    size_t end = 0;
    while (end < rest->length && rest->data[end] != '\n' && rest->data[end] != '\r') {
        end++;
    }
    *line = (Bytes){rest->data, end};
    const size_t ending = line_starts_with(bytes_slice(*rest, end, rest->length), "\r\n") ? 2 : 1;
    *rest = bytes_slice(*rest, end + ending, rest->length);
    return true;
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
