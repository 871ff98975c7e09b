/* What a sentence needs to know and the engine no longer does: how the latest command found its
 * key, what it caused, and what was last decided about a few keys. Redis keeps no such thing. */
#pragma once

#include "commands/table.h"
#include "keyspace/db.h"

enum {
    EXCERPT_MAX = 48,
    KEY_NOTES = 16
};

/* The start of some bytes, held by value. */
typedef struct {
    char data[EXCERPT_MAX];
    size_t length;
} Excerpt;

/* A key at one instant. */
typedef struct {
    bool is_stored; /* dead or alive */
    ValueType type;
    Encoding encoding;
    size_t size;     /* bytes of a string, or elements */
    size_t capacity; /* of a raw string */
    Excerpt text;
    int64_t deadline_ms;
} KeyState;

typedef struct {
    bool is_used;
    size_t db;
    Excerpt name;
    int64_t deadline_ms, given_ms; /* its latest deadline, and how far off that was when set */
    const Command *cleared_by;     /* what took that away, or NULL */
    bool has_verdict;
    Encoding encoding; /* what the verdict led to */
    Verdict verdict;
} KeyNote;

typedef struct {
    struct {
        KeyState before;
        bool is_single; /* an input of its own */
        bool found_dead;
        int64_t late_ms;
        size_t keys_before;
        size_t entries_resized; /* by a ziplist's cascade */
        size_t pages_copied;    /* that a forked child still shared */
        bool was_cached;        /* a HyperLogLog's estimate */
        uint32_t seen[EVENT_KIND_COUNT];
    } command;
    size_t keys_before_repeat;
    size_t resized_from, resized_to; /* the buckets of the key table, at its latest resize */
    bool resized_in_wait;            /* which ended in the latest wait */
    WakeReason latest_wake;
    uint64_t latest_queries;  /* that reached the modelled database in one second */
    KeyNote notes[KEY_NOTES]; /* a ring */
    size_t notes_made;
} Recap;

static inline Bytes excerpt_bytes(const Excerpt *excerpt) {
    return (Bytes){excerpt->data, excerpt->length};
}

KeyState key_state(const Context *ctx, const Db *db, Bytes key);

/* Before a command runs. `key` is NULL if it names none. */
void recap_begin(Recap *recap, const Context *ctx, const Db *db, const Bytes *key);

/* Give it every event, with the latest command, which may be NULL, and the key that that named. */
void recap_follow(Recap *recap, const Event *event, const Db *db, const Command *command,
                  Bytes key);

/* NULL if nothing is remembered about this key. */
const KeyNote *recap_note(const Recap *recap, size_t db, Bytes key);
