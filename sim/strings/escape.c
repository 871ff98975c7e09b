/* libunistring says what is a character and whether it prints. */
#include "strings/escape.h"

#include <string.h>
#include <unictype.h>
#include <unistr.h>

Escaped escape_next(Bytes *rest) {
    if (ascii_is_printable(rest->data[0])) { /* nearly everything, and quick to tell */
        const Escaped plain = {{rest->data[0]}};
        *rest = bytes_slice(*rest, 1, rest->length);
        return plain;
    }
    ucs4_t character = 0;
    const int decoded = u8_mbtoucr(&character, (const uint8_t *)rest->data, rest->length);
    const size_t length = decoded > 0 ? (size_t)decoded : 1;
    Escaped escaped = {""};
    if (decoded > 0 && uc_is_print(character) && !uc_is_general_category(character, UC_FORMAT)) {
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
        fputs(escape_next(&bytes).text, out);
    }
}
