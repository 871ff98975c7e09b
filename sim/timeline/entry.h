/* An input as a timeline keeps it, with what it came to. A folded one is a single entry, with no
 * replies, until somebody looks at it: see unfolding.h. */
#pragma once

#include "timeline/printed.h"
#include "world/state.h"

typedef struct {
    union {
        const Input *input;
        Input *adopted; /* the same, if the timeline is to free it */
    };
    int64_t cut;
    int64_t last_step;
    size_t inputs_by_end; /* how many the world has then finished */
    char *reply;          /* the start of what a client would have printed, or NULL */
    char *mail;           /* and of the messages that clients were sent meanwhile */
    bool is_adopted;
    bool is_unsaved; /* somebody typed it, and no file holds it yet */
} Entry;

/* Whether a transcript would show it. A wait for timeouts shows only if there was one. */
static inline bool entry_acts(const Entry *entry) {
    return input_acts(entry->input) ||
           (entry->input->kind == INPUT_TIMEOUTS && entry->reply != NULL);
}

/* Roughly, in bytes. */
size_t entry_size(const Entry *entry);
void entry_release(const Entry *entry);

/* Keeps whatever a client prints at this moment. */
void entry_hear(Entry *entry, Printed *printed, const Moment *moment);
