/* The two ways in which a key lies in memory. Each draws its own frame. */
#pragma once

#include "pictures/scene.h"

/* The object that holds its key. `value` need not be in the table yet. */
void draw_one_block(const Scene *scene, Area area, const Object *value);

/* An entry, a name and an object, for the key in play. */
void draw_separate_blocks(const Scene *scene, Area area);
