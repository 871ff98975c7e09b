/* libunistring says what is a character and whether it prints. */
#include "strings/escape.h"

#include <string.h>
#include <unictype.h>
#include <unistr.h>

size_t plain_length(Bytes bytes) {
    size_t length = 0;
    while (length < bytes.length && ascii_is_printable(bytes.data[length])) {
        length++;
    }
    return length;
}

static bool is_visible(ucs4_t character) {
    const bool is_common_chinese = character >= 0x4e00 && character <= 0x9fa5; /* quick to tell */
    return is_common_chinese ||
           (uc_is_print(character) && !uc_is_general_category(character, UC_FORMAT));
}

/* Of the first character; a byte of broken UTF-8 counts as one. */
static size_t character_length(Bytes bytes, bool *passes) {
    ucs4_t character = 0;
    const int decoded = u8_mbtoucr(&character, (const uint8_t *)bytes.data, bytes.length);
    *passes = decoded > 0 && is_visible(character);
    return decoded > 0 ? (size_t)decoded : 1;
}

Bytes escape_take_passing(Bytes *rest) {
    const Bytes all = *rest;
    size_t end = 0;
    for (bool passes = true; passes;) {
        end += plain_length(bytes_slice(all, end, all.length));
        if (end == all.length) {
            break;
        }
        const size_t length = character_length(bytes_slice(all, end, all.length), &passes);
        end += passes ? length : 0;
    }
    *rest = bytes_slice(all, end, all.length);
    return bytes_slice(all, 0, end);
}

Escaped escape_next(Bytes *rest) {
    if (ascii_is_printable(rest->data[0])) { /* nearly everything, and quick to tell */
        const Escaped plain = {{rest->data[0]}};
        *rest = bytes_slice(*rest, 1, rest->length);
        return plain;
    }
    bool passes = false;
    const size_t length = character_length(*rest, &passes);
    Escaped escaped = {""};
    if (passes) {
        memcpy(escaped.text, rest->data, length);
    } else {
        for (size_t i = 0; i < length; i++) {
            (void)snprintf(escaped.text + 4 * i, 5, "\\x%02x", (unsigned char)rest->data[i]);
        }
    }
    *rest = bytes_slice(*rest, length, rest->length);
    return escaped;
}

void escape_print(FILE *out, Bytes bytes) {
    while (bytes.length > 0) {
        const Bytes passing = escape_take_passing(&bytes);
        (void)fwrite(passing.data, 1, passing.length, out);
        if (bytes.length > 0) {
            (void)fputs(escape_next(&bytes).text, out);
        }
    }
}
