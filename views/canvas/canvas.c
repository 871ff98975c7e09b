/* Putting characters in cells, so that wide ones are never left in halves. */
#include "canvas/canvas.h"

#include "host/host_memory.h"
#include "strings/escape.h"
#include "text/ascii.h"

#include <stdlib.h>
#include <unistr.h>
#include <uniwidth.h>

Canvas canvas_new(int width, int height, bool ascii) {
    const size_t count = (size_t)width * (size_t)height;
    const Canvas canvas = {.width = width,
                           .height = height,
                           .ascii = ascii,
                           .cells = must(malloc((count + 1) * sizeof(Cell)))};
    for (size_t i = 0; i < count; i++) {
        canvas.cells[i] = (Cell){' ', 0, ROLE_PLAIN};
    }
    return canvas;
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
}

static Cell *cell_at(const Canvas *canvas, int x, int y) {
    return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

const Cell *canvas_cell(const Canvas *canvas, int x, int y) {
    return cell_at(canvas, x, y);
}

static void print_character(FILE *out, uint32_t character) {
    uint8_t encoded[8];
    if (character != 0) {
        fwrite(encoded, 1, (size_t)u8_uctomb(encoded, character, sizeof encoded), out);
    }
}

void canvas_print(const Canvas *canvas, FILE *out) {
    for (int y = 0; y < canvas->height; y++) {
        int end = canvas->width;
        while (end > 0 && cell_at(canvas, end - 1, y)->character == ' ') {
            end--;
        }
        for (int x = 0; x < end; x++) {
            print_character(out, cell_at(canvas, x, y)->character);
            print_character(out, cell_at(canvas, x, y)->mark);
        }
        fputc('\n', out);
    }
}

Area canvas_area(Canvas *canvas) {
    return (Area){canvas, 0, 0, canvas->width, canvas->height};
}

Area area_part(Area area, int x, int y, int width, int height) {
    x = max_int(x, 0);
    y = max_int(y, 0);
    return (Area){area.canvas, area.x + x, area.y + y, max_int(min_int(width, area.width - x), 0),
                  max_int(min_int(height, area.height - y), 0)};
}

/* Overwriting one half of a wide character blanks the other. */
static void set_cell(Canvas *canvas, int x, int y, Cell cell, int width) {
    Cell *const first = cell_at(canvas, x, y);
    if (first->character == 0) {
        first[-1].character = ' ';
    }
    if (x + width < canvas->width && first[width].character == 0) {
        first[width].character = ' ';
    }
    first[0] = cell;
    if (width == 2) {
        first[1] = (Cell){0, 0, cell.role};
    }
}

static int put_character(Area area, int x, int y, Role role, uint32_t character) {
    const int width = max_int(uc_width(character, "UTF-8"), 0);
    if (y < 0 || y >= area.height || x < 0 || x + width > area.width) {
        return x + width;
    }
    if (width > 0) {
        const uint32_t shown = area.canvas->ascii ? ascii_stand_in(character) : character;
        set_cell(area.canvas, area.x + x, area.y + y, (Cell){shown, 0, role}, width);
    } else if (x > 0) {
        Cell *const base = cell_at(area.canvas, area.x + x - 1, area.y + y);
        (base->character == 0 ? base - 1 : base)->mark = character;
    }
    return x + width;
}

static int put_printable(Area area, int x, int y, Role role, const char *text) {
    ucs4_t character = 0;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at)) != NULL;) {
        x = put_character(area, x, y, role, character);
    }
    return x;
}

/* Printable ASCII that fits, which is most of a screen, needs no decoding or measuring. */
static int put_plain(Area area, int x, int y, Role role, Bytes text) {
    const int end = x + (int)text.length;
    for (int at = max_int(x, 0); at < end && y >= 0 && y < area.height; at++) {
        set_cell(area.canvas, area.x + at, area.y + y, (Cell){(uint8_t)text.data[at - x], 0, role},
                 1);
    }
    return end;
}

int put_bytes(Area area, int x, int y, Role role, Bytes text) {
    if (x + (int64_t)text.length <= area.width && plain_length(text) == text.length) {
        return put_plain(area, x, y, role, text);
    }
    const bool fits = x + bytes_width(text, area.width - x) <= area.width;
    while (text.length > 0) {
        const Escaped next = escape_next(&text);
        if (!fits && x + text_width(next.text) >= area.width) {
            return put_printable(area, x, y, role, "…");
        }
        x = put_printable(area, x, y, role, next.text);
    }
    return x;
}

int put(Area area, int x, int y, Role role, const char *text) {
    return put_bytes(area, x, y, role, bytes_of(text));
}

int put_centred(Area area, int centre, int y, Role role, const char *text) {
    return put(area, max_int(centre - (text_width(text) - 1) / 2, 0), y, role, text);
}

int put_right(Area area, int end, int y, Role role, const char *text) {
    return put(area, max_int(end - text_width(text), 0), y, role, text);
}

int put_run(Area area, int x, int y, int count, Role role, const char *glyph) {
    for (int i = 0; i < count; i++) {
        x = put_printable(area, x, y, role, glyph);
    }
    return x;
}
