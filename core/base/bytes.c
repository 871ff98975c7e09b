/* Comparing borrowed bytes. */
#include "base/bytes.h"

#include <string.h>

int bytes_compare(Bytes a, Bytes b) {
    const size_t shared = a.length < b.length ? a.length : b.length;
    const int order = shared == 0 ? 0 : memcmp(a.data, b.data, shared);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool bytes_is(Bytes bytes, const char *word) {
    for (size_t i = 0; i < bytes.length; i++) {
        if (word[i] == '\0' ||
            (bytes.data[i] != word[i] && ascii_lower(bytes.data[i]) != ascii_lower(word[i]))) {
            return false;
        }
    }
    return word[bytes.length] == '\0';
}

bool bytes_is_any(Bytes bytes, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bytes_is(bytes, words[i])) {
            return true;
        }
    }
    return false;
}
