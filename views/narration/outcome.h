/* What there is to say once an input is over. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* At a reply, replaces the sentence with how the command works and what it left behind, or with
 * why it was refused. At the end of a repeat or a wait, adds to it. Otherwise does nothing. */
void add_outcome(Text *sentence, const Moment *moment, Language language);
