/* The engine's life and its background work. */
#include "engine.h"

#include "clients/blocking.h"
#include "commands/dispatch.h"
#include "field_sweep.h"
#include "memory_limit.h"
#include "persistence/persistence.h"
#include "types/string_value.h"

enum {
    CLIENTS_PER_TICK = 200,
    CRON_REHASH_STEPS = 100,
    CRON_REHASH_BUDGET_US = 1000
};

void engine_init(Engine *engine, Arena *arena, const Profile *profile, uint64_t seed) {
    *engine =
        (Engine){.ctx = context_new(arena, profile, seed),
                 .eviction = {.memory = {.arena = arena}},
                 .ledger = {.lazy = {.memory = {.arena = arena}},
                            .channels = {.quiet = context_new(arena, profile_default(), seed)}},
                 .sessions = {.memory = {.arena = arena},
                              .by_id = {.width = RADIX_WIDTH_MAX},
                              .timeouts = {.width = RADIX_WIDTH_MAX},
                              .interests = {.quiet = context_new(arena, profile_default(), seed)}},
                 .slowlog = {.memory = {.arena = arena}}};
    engine->config_file = engine->ctx.settings;
    command_index_init(&engine->commands);
    persistence_init(engine);
    for (size_t i = 0; i < DB_COUNT; i++) {
        engine->dbs[i] = db_new(i);
    }
}

void engine_release(Engine *engine) {
    engine->ctx.events = (EventSink){0};
    persistence_release(engine);
    eviction_release(&engine->eviction);
    ledger_collect(&engine->ctx, &engine->ledger, INT64_MAX);
    slowlog_trim(&engine->slowlog, 0);
    while (engine->sessions.first != NULL) {
        engine_disconnect(engine, engine->sessions.first);
    }
    for (size_t i = 0; i < DB_COUNT; i++) {
        db_clear(&engine->ctx, &engine->dbs[i]);
    }
    shared_integers_release(&engine->ctx);
}

Session *engine_connect(Engine *engine, Bytes address) {
    return session_open(&engine->sessions, address, clock_ms(&engine->ctx.clock));
}

void engine_disconnect(Engine *engine, Session *session) {
    blocking_forget(&engine->sessions, session);
    channels_forget(&engine->ledger.channels, &session->subscriber);
    session_close(&engine->sessions, session);
}

void engine_draft(Engine *engine, Session *session, const Bytes *argv, size_t argc, Buffer *reply) {
    Context *const ctx = &engine->ctx;
    Call call = call_new(engine, session, argv, argc, reply);
    engine->lacked.kind = LACKS_NOTHING;
    session->active_ms = clock_ms(&ctx->clock);
    db_select(ctx, call.db);
    ledger_collect(ctx, &engine->ledger, ctx->clock.now_ns);
    dispatch(&call);
}

void engine_execute(Engine *engine, Session *session, const Bytes *argv, size_t argc,
                    Buffer *reply) {
    const size_t start = reply->length;
    engine_draft(engine, session, argv, argc, reply);
    protocol_render(session->protocol, reply, start);
}

static bool wants_help(const Engine *engine, const Table *table) {
    return engine->ctx.settings.of[SETTING_ACTIVE_REHASHING] != 0 && !engine->ctx.has_child &&
           table_is_rehashing(table);
}

/* Redis: dictRehashMilliseconds. */
static void rehash_for_a_while(Context *ctx, Table *table) {
    const int64_t until_us = clock_busy_us(&ctx->clock) + CRON_REHASH_BUDGET_US;
    while (table_is_rehashing(table) && clock_busy_us(&ctx->clock) <= until_us) {
        table_rehash(ctx, table, CRON_REHASH_STEPS);
    }
}

/* Cron looks at every client once a second, a share of them at each tick. With more ticks, each
 * stays short. */
static unsigned hz_doublings_wanted(const Engine *engine) {
    const Context *const ctx = &engine->ctx;
    const size_t clients = sessions_connected(&engine->sessions);
    unsigned doublings = 0;
    for (size_t hz = (size_t)context_limit(ctx, SETTING_HZ);
         ctx->settings.of[SETTING_DYNAMIC_HZ] != 0 && clients / hz > CLIENTS_PER_TICK &&
         hz < HZ_MAX;
         hz *= 2) {
        doublings++;
    }
    return doublings;
}

/* Redis: serverCron. */
static void choose_hz(Engine *engine) {
    Context *const ctx = &engine->ctx;
    if (hz_doublings_wanted(engine) != ctx->hz_doublings) {
        ctx->hz_doublings = hz_doublings_wanted(engine);
        EMIT(ctx->events, cron_rate, .hz = context_hz(ctx),
             .configured = ctx->settings.of[SETTING_HZ],
             .clients = sessions_connected(&engine->sessions), .raised = ctx->hz_doublings > 0);
    }
}

/* Redis: serverCron. */
void engine_cron(Engine *engine) {
    Context *const ctx = &engine->ctx;
    const Db *const selected = &engine->dbs[ctx->db];
    choose_hz(engine);
    blocking_time_out(&engine->ctx, &engine->sessions);
    ledger_collect(ctx, &engine->ledger, ctx->clock.now_ns);
    sweep_keys_and_fields(engine);
    for (Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        db_select(ctx, db);
        table_fit(ctx, &db->keys);
        table_fit(ctx, &db->expires);
    }
    /* One dict a tick, and only a database's own: a dict inside a value gets no help. */
    for (Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        Table *const table = wants_help(engine, &db->keys) ? &db->keys : &db->expires;
        if (wants_help(engine, table)) {
            db_select(ctx, db);
            rehash_for_a_while(ctx, table);
            break;
        }
    }
    persistence_cron(engine);
    db_select(ctx, selected);
}

int64_t engine_cron_period_ms(const Engine *engine) {
    return 1000 / context_hz(&engine->ctx);
}

static bool needs_cron(const Engine *engine, const Table *table) {
    return table_is_rehashing(table) ? wants_help(engine, table)
                                     : table_needs_fitting(&engine->ctx, table);
}

bool engine_only_watches(const Engine *engine) {
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (needs_cron(engine, &db->keys) || needs_cron(engine, &db->expires)) {
            return false;
        }
    }
    return engine->ledger.lazy.count == 0 && !engine->eviction.is_unfinished &&
           hz_doublings_wanted(engine) == engine->ctx.hz_doublings && persistence_is_idle(engine);
}

bool engine_is_idle(const Engine *engine) {
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT && !engine->sweep.is_off; db++) {
        if (table_count(&db->expires) + timed_hashes_count(&db->timed_hashes) > 0) {
            return false;
        }
    }
    return engine->sessions.soonest == NULL && engine_only_watches(engine);
}

/* Redis: beforeSleep. */
void engine_before_sleep(Engine *engine) {
    if (engine->eviction.is_unfinished) { /* a timer with no delay, so due at every pass */
        memory_limit_enforce(engine, EVICT_FOR_TIMER);
    }
    if (!engine->ctx.profile->times_out_in_cron) {
        blocking_time_out(&engine->ctx, &engine->sessions);
    }
    sweep_cycle(&engine->ctx, &engine->ledger, engine->dbs, &engine->sweep, SWEEP_FAST);
    persistence_flush(engine);
}
