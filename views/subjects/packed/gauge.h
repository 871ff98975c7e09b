/* How close a value is to the limit that would convert it, as a bar on one row. */
#pragma once

#include "pictures/scene.h"

void draw_gauge(const Scene *scene, Area area, int y, Message label, Verdict verdict);

/* For a string that is text, under the name in play. */
void draw_embstr_gauge(const Scene *scene, Area area, int y, const Object *string);
