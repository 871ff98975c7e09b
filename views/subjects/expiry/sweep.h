/* The sweep, small enough for a quarter of the race picture. */
#pragma once

#include "pictures/scene.h"

void draw_sweep_small(const Scene *scene, Area area);
