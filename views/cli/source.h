/* Opening what the command line names, and saying what is wrong with it. */
#pragma once

#include "player/playback.h"

#include <stdio.h>

typedef enum {
    STATUS_DONE,
    STATUS_CHECK_FAILED,
    STATUS_BAD_INPUT,
    STATUS_INTERRUPTED = 130 /* as a shell reports Ctrl-C */
} Status;

/* A built-in lesson, a file, "-" for standard input, or NULL for no input at all. On failure it
 * says why and returns NULL. */
Script *source_read(const char *name, const Preferences *preferences);

/* The same, but that a script is read as FORMAT_FOLDED. */
Script *source_read_folded(const char *name, const Preferences *preferences);

/* A lesson or file, ready to play; or with no name a sandbox. NULL, having said why, if it cannot
 * be run to its end. */
Playback *source_play(const char *name, ScriptFormat format, const Preferences *preferences);

/* "name:line: what is wrong", on standard error. */
Status report_at(const char *name, size_t line, Text what);
Status report_problem(const char *name, const Problem *problem, const Preferences *preferences);

/* Prints "name:line: ", or "name: " for line 0. */
void print_place(FILE *out, const char *name, size_t line);

/* Prints words that may quote the user, so that they stay text. Every line starts with `indent`. */
void print_lines(FILE *out, const char *indent, Bytes text, bool ascii);
