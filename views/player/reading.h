/* The notes that take the picture's place: a table, a long block of code, and the page so far of an
 * article that has nothing to draw yet. */
#pragma once

#include "pictures/scene.h"
#include "script/script.h"

/* Returns whether the step is one of those. */
bool draw_reading(const Scene *scene, const Script *script, Area area);

/* What to show under the picture at a note. For a table or code, that is the words that led to it.
 */
Bytes note_words(const Scene *scene);
