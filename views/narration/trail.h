/* Where a step lies: "GET kiwi › rehash step". */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

const char *event_label(EventKind kind, Language language);

/* At the end of an input, for a viewer who `was_brought` straight there, it lists what happened on
 * the way. A trail wider than `width` loses its outer steps, so that the last can be read. */
Text trail_to(const Moment *moment, Language language, bool was_brought, int width);
