/* What the fuzzers do with whatever a reader accepts. */
#pragma once

#include "origin/origin.h"
#include "script/script.h"

/* libFuzzer calls this, by this name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* To read a finding, set KEYSTEP_FUZZ_PRINT: this then prints what its bytes stand for. */
void show_if_asked(const char *text);

bool is_quick(const Script *script);

/* Takes over the script. It words any problem; otherwise it runs and narrates all of it, checks the
 * structures, and draws a few of its steps. If it names no profile, its count of inputs picks one.
 */
void exercise(Script *script);

/* Loads it, checks every structure, and draws the overview. */
void exercise_data(const Origin *origin, const Profile *profile);
