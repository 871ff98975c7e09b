/* The instant of a BITOP, in the bitmap picture. */
#pragma once

#include "pictures/scene.h"

void draw_bit_combination(const Scene *scene, Area area);
