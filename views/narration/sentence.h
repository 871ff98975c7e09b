/* The sentence under a picture: why this step happened, with this run's numbers. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* A lesson's note may be longer than a Text; to have all of it, read the event. */
Text narrate(const Moment *moment, Language language);
