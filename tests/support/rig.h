/* An engine on a test bench: its own arena, a log of its events, and a way to type at it. */
#pragma once

#include "engine.h"
#include "support/event_log.h"
#include "support/phrase.h"

typedef struct {
    Arena *arena;
    Engine engine;
    Context *ctx; /* the engine's, for tests of a bare structure */
    Session *session;
    Pool scratch;
    Buffer reply;
    EventLog log;
    Phrase phrase;
} Rig;

/* Nobody listens to a new rig. */
Rig *rig_new(uint64_t seed);
Rig *rig_of(const char *profile, uint64_t seed);
void rig_listen(Rig *rig);

/* Fails the test if any memory is still held after the engine's release. */
void rig_free(Rig *rig);

/* Runs a command written as phrase.h describes. The log then holds that command's events alone.
 * The reply is in RESP, and good until the next command. */
Bytes rig_run(Rig *rig, const char *format, ...) __attribute__((format(printf, 2, 3)));
Bytes rig_execute(Rig *rig, const Phrase *phrase);

/* One tick of cron. The log then holds its events alone. */
void rig_cron(Rig *rig);
void rig_set_time(Rig *rig, int64_t ms_since_start);

/* The value at a key, dead or alive. Fails the test if there is none. */
const Object *rig_value(const Rig *rig, const char *key);
