/* Comparing and slicing borrowed bytes. */
#include "base/bytes.h"

#include <string.h>

Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

Bytes bytes_slice(Bytes bytes, size_t start, size_t end) {
    return start < end ? (Bytes){bytes.data + start, end - start} : bytes_of("");
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.length == b.length && bytes_compare(a, b) == 0;
}

int bytes_compare(Bytes a, Bytes b) {
    const size_t shared = a.length < b.length ? a.length : b.length;
    const int order = shared == 0 ? 0 : memcmp(a.data, b.data, shared);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool bytes_is(Bytes bytes, const char *word) {
    for (size_t i = 0; i < bytes.length; i++) {
        if (word[i] == '\0' || ascii_lower(bytes.data[i]) != ascii_lower(word[i])) {
            return false;
        }
    }
    return word[bytes.length] == '\0';
}

char ascii_lower(char c) {
    if (c >= 'A' && c <= 'Z') {
        return (char)(c - 'A' + 'a');
    }
    return c;
}
