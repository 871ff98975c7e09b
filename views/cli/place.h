/* --screen and --step: where in a lesson or script an action starts. */
#pragma once

#include "cli/actions.h"

/* Opens the first file, and stands where those options say; or else at the screen `usual`. NULL
 * after reporting why not. */
Playback *open_at_place(const Arguments *arguments, size_t usual);
