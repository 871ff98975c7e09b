/* A picture in half a screen, where its title may be too long for the border. */
#pragma once

#include "pictures/scene.h"

/* What the border cannot hold goes on in the first row inside it. */
void draw_picture_with_whole_title(const Scene *scene, Area area);
