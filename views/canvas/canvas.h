/* The grid that everything is drawn on. A cell has a role, not a colour: the terminal front end
 * chooses how each role looks, and `frame` and the tests read the same cells as plain text. */
#pragma once

#include "text/text.h"

#include <stdio.h>

typedef enum {
    ROLE_PLAIN,
    ROLE_STRONG,
    ROLE_MUTED,
    ROLE_CHANGED, /* by this very step */
    ROLE_VISITED, /* looked at, or on the path */
    ROLE_DEAD,
    ROLE_ALIVE,
    ROLE_ACCENT,
    ROLE_BAR,
    ROLE_COUNT
} Role;

typedef struct {
    uint32_t character; /* 0 in the right half of a wide character */
    uint32_t mark;      /* a combining mark over it, or 0 */
    Role role;
} Cell;

typedef struct {
    int width, height;
    bool ascii;
    Cell *cells;
    bool says_nothing;       /* a picture on it had nothing to draw, and said so */
    struct Caption *caption; /* takes the words off the grid; or NULL */
} Canvas;

/* A rectangle of a canvas, with its own origin. Nothing drawn in it can spill outside. */
typedef struct {
    Canvas *canvas;
    int x, y, width, height;
} Area;

Canvas canvas_new(int width, int height, bool ascii);
void canvas_free(Canvas *canvas);
const Cell *canvas_cell(const Canvas *canvas, int x, int y);

/* One line for each row, without trailing spaces. */
void canvas_print(const Canvas *canvas, FILE *out);

Area canvas_area(Canvas *canvas);
Area area_part(Area area, int x, int y, int width, int height);

/* Each returns the column after what it drew. Text that reaches the right edge is cut with a mark.
 */
int put(Area area, int x, int y, Role role, const char *text);
int put_bytes(Area area, int x, int y, Role role, Bytes text);
int put_centred(Area area, int centre, int y, Role role, const char *text);
int put_right(Area area, int end, int y, Role role, const char *text);
int put_run(Area area, int x, int y, int count, Role role, const char *glyph);

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}
