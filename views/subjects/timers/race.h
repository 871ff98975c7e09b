/* What the player needs of the race picture, whose panes the viewer can choose. */
#pragma once

#include "pictures/scene.h"

/* `chosen` is the viewer's, and beats the script's. With neither, it is what suits the deadlines
 * that the world has had. */
Rivals rivals_shown(const World *world, Rivals chosen);

/* Shows or hides the rival with this number, from 1, as the picture numbers them. */
Rivals rivals_toggle(const World *world, Rivals chosen, size_t number);

/* "2 heap", or "" if none has the number. */
Text rival_heading(const World *world, size_t number, Language language);

void draw_race_among(const Scene *scene, Rivals chosen, Area area);

/* Whether the race stops at this step of another subject's. */
bool race_stops_at(const Watching *watching);
