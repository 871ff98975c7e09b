/* A student's progress through the lessons, kept in progress.json. docs/usage.md has the format. */
#pragma once

#include "study/state.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    int64_t step, steps; /* where they stand, and of how many when they did; 0 if never opened */
    int64_t chapter;     /* which still holds if a later release changes the steps */
    bool is_done;
} Standing;

typedef enum {
    RECORD_SOUND,
    RECORD_DAMAGED,
    RECORD_TOO_NEW,
    RECORD_UNWRITABLE
} RecordHealth;

/* As zero, it is empty and keeps nothing. */
typedef struct {
    Path path;
    json_t *root;
    RecordHealth health; /* a file that is damaged or too new is never written to */
} Record;

void record_open(Record *record);
void record_close(Record *record);

Standing record_standing(const Record *record, const char *lesson);

/* The lesson that was last open, or "". */
const char *record_latest(const Record *record);

/* Writes the file, keeping whatever another keystep has put there meanwhile. */
void record_note(Record *record, const char *lesson, Standing standing);

/* Adds the progress in another such file. A lesson that either has finished is finished. */
RecordHealth record_take_in(Record *record, const char *path);
