/* The instant of a conversion, in the bytes picture. */
#pragma once

#include "pictures/scene.h"

void draw_conversion(const Scene *scene, Area area);
