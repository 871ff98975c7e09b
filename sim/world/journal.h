/* The latest writes as they were typed, so that a crash can show which of them were lost. */
#pragma once

#include "engine.h"

enum {
    JOURNAL_KEPT = 40
};

typedef struct {
    int64_t number; /* as in Persistence */
    int64_t at_ms;
    char text[64];
    size_t length;
    bool is_lost;
    bool was_lost; /* by a crash before the latest */
} JournalEntry;

/* Start as zero. */
typedef struct {
    JournalEntry entries[JOURNAL_KEPT]; /* a ring */
    size_t count;
    size_t lost; /* of those that were in the ring at a crash */
    int64_t latest;
} Journal;

/* Records the line if the engine has had a write since the last. */
void journal_note(Journal *journal, const Engine *engine, Bytes line);
void journal_lose_after(Journal *journal, int64_t number);
