/* A lesson's title and chapters. They stand in for the picture until there is something to draw. */
#pragma once

#include "canvas/canvas.h"
#include "pictures/scene.h"
#include "script/script.h"

bool contents_are_due(const Scene *scene, const Script *script);
void draw_contents(const Scene *scene, const Script *script, Area area);
