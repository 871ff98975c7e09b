/* The stand-ins, grouped by what replaces them. */
#include "text/ascii.h"

#include <unistr.h>

static const struct {
    char stand_in;
    const char *originals;
} GROUPS[] = {
    {'-', "─—–"},  {'=', "═"},    {'|', "│║"},
    {':', "┆"},    {'.', "·┄░"},  {'+', "┌┐└┘├┤┬┴┼╔╗╚╝╤╧╪"},
    {'#', "█▇▆▅"}, {'%', "▓"},    {'_', "▁▂▃▄"},
    {'>', "▶→›≥"}, {'<', "◀←‹≤"}, {'^', "▲↑"},
    {'v', "▼↓"},   {'*', "●•"},   {'o', "○"},
    {'@', "◉"},    {'x', "×"},    {'~', "…≈"},
    {'"', "“”"},   {'\'', "‘’"},  {'u', "µ"},
};

uint32_t ascii_stand_in(uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(GROUPS) && character > 127; i++) {
        if (u8_strchr((const uint8_t *)GROUPS[i].originals, character) != NULL) {
            return (uint32_t)GROUPS[i].stand_in;
        }
    }
    return character;
}

Text text_in_ascii(const char *text) {
    Text plain = {""};
    ucs4_t character = 0;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at)) != NULL;) {
        uint8_t encoded[8] = {0};
        u8_uctomb(encoded, ascii_stand_in(character), sizeof encoded);
        text_append(&plain, (const char *)encoded);
    }
    return plain;
}
