/* Memory drawn as a strip of boxes that wraps like text. A block is one record, such as a
 * listpack entry. Each of its parts shows the real bytes, with their meaning underneath. */
#pragma once

#include "pictures/scene.h"

enum {
    STRIP_ROWS = 4,
    BLOCK_PARTS_MAX = 6
};

typedef struct {
    Text above, below;
    Role role;
} Part;

typedef struct {
    Text caption;
    Mark mark;
    Part parts[BLOCK_PARTS_MAX];
    size_t count;
} Block;

void block_add(Block *block, Text above, Text below, Role role);

/* "6e 61 6d", cut with a mark after `most` bytes. */
Text hex_text(Bytes bytes, size_t most);

/* Start as {.area = area}. With `dry` set it only measures. */
typedef struct {
    Area area;
    int x, y;
    bool dry;
    bool overflowed;
} Strip;

void strip_add(Strip *strip, const Block *block);

/* Stands for `count` entries that are left out. */
void strip_add_gap(Strip *strip, Language language, size_t count);

/* A packed value or a string, showing as much around the entry in play as fits. */
void draw_packed(const Scene *scene, Area area, const Object *value);
void draw_string(const Scene *scene, Area area, const Object *value);
