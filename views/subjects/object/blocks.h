/* The ways to draw how a key lies in memory. Each draws its own frame. */
#pragma once

#include "pictures/scene.h"

/* The object that holds its key. `value` need not be in the table yet. */
void draw_one_block(const Scene *scene, Area area, const Object *value);

/* An entry, a name and an object that has the whole value, for the key in play. */
void draw_separate_blocks(const Scene *scene, Area area);

/* Every kind of block of the key in play, each under the one that points at it. */
void draw_block_tree(const Scene *scene, Area area);
