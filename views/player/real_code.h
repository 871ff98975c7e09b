/* keystep's own C, at the line that made the current step. */
#pragma once

#include "pictures/scene.h"

/* In the picture's place. */
void draw_real_code(const Scene *scene, Area area);
