/* Reading back RESP that the engine itself wrote, and that is therefore well formed. */
#pragma once

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

/* Takes a line such as "*3" or "$5" off the front, and returns its number. */
static inline size_t resp_take_number(Bytes *rest) {
    const size_t number = strtoul(rest->data + 1, NULL, 10);
    const char *const end = memchr(rest->data, '\n', rest->length);
    *rest = bytes_slice(*rest, (size_t)(end - rest->data) + 1, rest->length);
    return number;
}

/* Takes the next string, passing over the headers of any arrays that it starts. */
static inline Bytes resp_take_string(Bytes *rest) {
    while (rest->data[0] == '*') {
        resp_take_number(rest);
    }
    const size_t length = resp_take_number(rest);
    const Bytes text = bytes_slice(*rest, 0, length);
    *rest = bytes_slice(*rest, length + 2, rest->length);
    return text;
}
