/* Setting a rig up, running commands on it, and checking for leaks at the end. */
#include "support/rig.h"

#include "support/testing.h"

#include <stdlib.h>

#ifndef KEYSTEP_ARENA_MODE
#define KEYSTEP_ARENA_MODE ARENA_REGION
#endif

enum {
    ARENA_BYTES = 256 * 1024 * 1024
};

static void *allocate(size_t size) {
    void *const block = calloc(1, size);
    if (block == NULL) {
        abort();
    }
    return block;
}

Rig *rig_new(uint64_t seed) {
    return rig_of(profile_default()->name, seed);
}

Rig *rig_of(const char *profile, uint64_t seed) {
    const ArenaMode mode = KEYSTEP_ARENA_MODE;
    Rig *const rig = allocate(sizeof *rig);
    rig->arena = allocate(mode == ARENA_REGION ? ARENA_BYTES : sizeof(Arena));
    arena_init(rig->arena, mode, ARENA_BYTES);
    engine_init(&rig->engine, rig->arena, profile_named(bytes_of(profile)), seed);
    rig->ctx = &rig->engine.ctx;
    rig->session = engine_connect(&rig->engine, bytes_of("rig"));
    rig->scratch.arena = rig->arena;
    rig->reply.pool = &rig->scratch;
    rig->log.lines.pool = &rig->scratch;
    rig->phrase.random.state = ~seed;
    return rig;
}

void rig_listen(Rig *rig) {
    rig->ctx->events = event_log_sink(&rig->log);
}

void rig_free(Rig *rig) {
    engine_release(&rig->engine);
    buffer_release(&rig->reply);
    buffer_release(&rig->log.lines);
    assert_int_equal(rig->ctx->memory.used, 0);
    assert_int_equal(rig->scratch.used, 0);
    assert_int_equal(rig->engine.persistence.memory.used + rig->engine.eviction.memory.used +
                         rig->ctx->aside.used + rig->engine.slowlog.memory.used +
                         rig->engine.ledger.lazy.memory.used,
                     0);
    assert_int_equal(rig->engine.sessions.memory.used, 0);
    assert_int_equal(rig->engine.sessions.interests.quiet.memory.used, 0);
    arena_reset(rig->arena);
    free(rig->arena);
    free(rig);
}

Bytes rig_run(Rig *rig, const char *format, ...) {
    char notation[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(notation, sizeof notation, format, arguments);
    va_end(arguments);
    phrase_read(&rig->phrase, notation);
    return rig_execute(rig, &rig->phrase);
}

Bytes rig_execute(Rig *rig, const Phrase *phrase) {
    rig->reply.length = 0;
    event_log_clear(&rig->log);
    engine_execute(&rig->engine, rig->session, phrase->argv, phrase->argc, &rig->reply);
    return buffer_bytes(&rig->reply);
}

void rig_cron(Rig *rig) {
    event_log_clear(&rig->log);
    engine_cron(&rig->engine);
}

void rig_set_time(Rig *rig, int64_t ms_since_start) {
    rig->ctx->clock.now_ns = ms_since_start * NS_PER_MS;
}

const Object *rig_value(const Rig *rig, const char *key) {
    const Object *const value =
        db_peek(rig->ctx, &rig->engine.dbs[rig->session->db], bytes_of(key));
    assert_non_null(value);
    return value;
}
