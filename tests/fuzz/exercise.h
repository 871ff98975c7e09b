/* What the fuzzers do with whatever a reader accepts. */
#pragma once

#include "origin/origin.h"
#include "script/script.h"

/* libFuzzer calls this, by this name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes over the script. It words any problem; otherwise it runs and narrates all of it, checks the
 * structures, and draws a few of its steps. */
void exercise(Script *script);

/* Loads it, checks every structure, and draws the overview. */
void exercise_data(const Origin *origin, const Profile *profile);
