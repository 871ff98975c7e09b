/* The bytes of a listpackex, one triple under another, so that their order can be seen. */
#pragma once

#include "pictures/scene.h"

/* It shows as much as fits around the triple with this index, which has this mark. */
void draw_triples(const Scene *scene, Area area, Pack pack, size_t marked, Mark mark);
