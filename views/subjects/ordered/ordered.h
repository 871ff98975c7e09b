/* Compact drawings, each in a frame of its own, for a part of the race picture. They suit about
 * 40x6, and use more if they are given it. The structure may be NULL, or empty. */
#pragma once

#include "pictures/scene.h"
#include "structures/ebuckets.h"
#include "structures/volatile_set.h"

void draw_ebuckets_small(const Scene *scene, const Ebuckets *ebuckets, Area area);
void draw_windows_small(const Scene *scene, const VolatileSet *set, Area area);
