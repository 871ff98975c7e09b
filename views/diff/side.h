/* One side of a comparison: inputs played under one profile, and the facts of what each did. The
 * facts are numbers and not words, so that two sides can be compared, and told in any language. */
#pragma once

#include "player/playback.h"
#include "world/alike.h"

/* An encoding that was chosen, or changed. */
typedef struct {
    bool is_set, is_conversion;
    Encoding from, to;
    EncodingReason reason;
    uint64_t amount, limit;
} Form;

/* A rehash that began. */
typedef struct {
    bool is_set;
    DictRole role;
    uint64_t from, to, used;
} Resize;

/* The first bucket that was moved to a new table. */
typedef struct {
    bool is_set, is_sought;
    uint64_t bucket, entries;
} Migration;

/* A table that is rehashing counts as its new size. One that there is not has no buckets. */
typedef struct {
    size_t buckets, entries;
} TableSize;

/* What an input did about the deadlines of fields. */
typedef struct {
    size_t expired, hidden, timed;
    int64_t spare_ms; /* over whole seconds, in a time that it reported, if under half of one */
} FieldDeeds;

/* A key, as an input left it. */
typedef struct {
    bool exists, is_shared, has_deadline_room, has_field_deadlines;
    ValueType type;
    Encoding encoding;
    size_t length; /* of a string; or a collection's elements */
    size_t bytes;  /* as MEMORY USAGE gives them; 0 if it was too large to be worth measuring */
    int64_t embstr_limit;
} Held;

/* What one input did. */
typedef struct {
    const Profile *profile;
    const Command *command; /* NULL if it is none, or unknown */
    char *reply;            /* as redis-cli prints it, or NULL */
    Leeway leeway;
    Lack lack;
    Label key; /* that it is about; empty if there is none */
    Held held;
    Form form;
    Resize resize;
    Migration migration;
    TableSize key_table, expires_table, own_table;
    FieldDeeds fields;
    size_t keys_before, keys_after;
    size_t used_before; /* of memory */
    size_t cascaded, expired, evicted, freed_lazily;
    bool stores_dead_key;
    int64_t cascade_step, table_step, field_step; /* where each can be seen, or 0 */
} Outcome;

static inline bool outcome_runs(const Outcome *outcome, void (*handler)(struct Call *call)) {
    return outcome->command != NULL && outcome->command->handler == handler;
}

typedef struct {
    Playback *playback;
    Outcome *outcomes; /* one for each entry of its timeline */
    size_t capacity;
    size_t measured_max; /* elements, as some versions visit them all to count their bytes */
} Side;

/* A later @profile starts afresh, but does not change the side's profile. */
Side side_open(RunOptions options, const Profile *profile);
void side_close(const Side *side);

/* Plays one more input, which must outlive the side. If there is a problem, it is left out. */
Problem side_play(Side *side, const Input *input, int64_t cut);

static inline const Profile *side_profile(const Side *side) {
    return side->playback->timeline.runner.options.world.profile;
}

/* The world after the latest input. Good only until the playback is looked at. */
static inline const World *side_world(const Side *side) {
    return side->playback->timeline.runner.world;
}
