/* How Redis writes a byte between double quotes, in MONITOR's lines and in redis-cli's replies. */
#pragma once

#include "base/bytes.h"

typedef struct {
    char text[5];
} QuotedByte;

static inline QuotedByte quote_byte(char c) {
    static const char SPECIAL[] = "\\\"\n\r\t\a\b";
    static const char LETTERS[] = "\\\"nrtab";
    static const char HEX[] = "0123456789abcdef";
    if (ascii_is_printable(c) && c != '\\' && c != '"') {
        return (QuotedByte){{c}};
    }
    const char *const special = c == '\0' ? NULL : strchr(SPECIAL, c);
    const unsigned char byte = (unsigned char)c;
    return special != NULL ? (QuotedByte){{'\\', LETTERS[special - SPECIAL]}}
                           : (QuotedByte){{'\\', 'x', HEX[byte / 16], HEX[byte % 16]}};
}
