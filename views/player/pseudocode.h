/* A few lines of pseudocode for each main mechanism, with the line that this step is on. */
#pragma once

#include "pictures/scene.h"

enum {
    CODE_WIDTH = 40
};

/* The rows that its box needs; 0 if this step belongs to no listing. */
int pseudocode_height(const Scene *scene);
void draw_pseudocode(const Scene *scene, Area area);
