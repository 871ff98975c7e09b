/* Data alone has no commands at which two versions could part, so this supplies some. */
#pragma once

#include "player/playback.h"

/* Asks both sandboxes for the encoding of a few keys, for each way in which they store one
 * differently. */
void ask_about_samples(Playback *left, Playback *right);
