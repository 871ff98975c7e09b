/* In a tall window, the rows that a small picture leaves go to a deeper look at the same key. */
#pragma once

#include "pictures/scene.h"

void draw_picture_and_deeper(const Scene *scene, Area area);
