/* Inputs back into the lines of a script, which replays them exactly. */
#pragma once

#include "timeline/timeline.h"

#include <inttypes.h>
#include <stdio.h>

/* How @needs writes the mark of a file. */
#define MARK_FORMAT "%016" PRIx64

/* In quotes, if it needs them. */
void script_write_word(FILE *out, Bytes word);

/* The directives that make the same first world. */
void script_write_opening(FILE *out, const WorldOptions *options);

/* Writes nothing for prose and for what only checks or asks. */
void script_write_input(FILE *out, const Input *input);

/* All of a timeline, which must not have forgotten any. */
void script_write_timeline(FILE *out, Timeline *timeline);

/* Only the lines that were typed and are not yet saved. They may not replay as they ran. */
void script_write_unsaved(FILE *out, const Timeline *timeline);
