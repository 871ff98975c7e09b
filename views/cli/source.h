/* Opening what the command line names, and saying what is wrong with it. */
#pragma once

#include "player/playback.h"

#include <stdio.h>

typedef enum {
    STATUS_DONE,
    STATUS_CHECK_FAILED,
    STATUS_BAD_INPUT
} Status;

/* A built-in lesson, a file, or "-" for standard input. On failure it says why and returns NULL. */
Script *source_read(const char *name, const Preferences *preferences);

/* The same, ready to play. NULL too if it cannot be run to its end. */
Playback *source_play(const char *name, const Preferences *preferences);

/* "name:line: what is wrong", on standard error. */
Status report_problem(const char *name, const Problem *problem, const Preferences *preferences);

/* Prints "name:line: ", or "name: " for line 0. */
void print_place(FILE *out, const char *name, size_t line);

/* Prints words that may quote the user, so that they stay text. Every line starts with `indent`. */
void print_lines(FILE *out, const char *indent, Bytes text, bool ascii);
