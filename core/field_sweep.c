/* Each server's way through its hashes. */
#include "field_sweep.h"

#include "keyspace/field_expire.h"
#include "types/results.h"

enum {
    FIELDS_PER_SECOND = 10000, /* for each of Redis's turns */
    BEHIND_AFTER = 1000000,    /* fields freed without catching up */
    HASTE_MAX = 32
};

/* The name is copied, since it goes with the hash's last field. */
static size_t visit(Engine *engine, Db *db, const Sds *name, size_t most) {
    Context *const ctx = &engine->ctx;
    Sds *const copy = sds_new(&ctx->aside, sds_bytes(name));
    const Bytes key = sds_bytes(copy);
    clock_spend(&ctx->clock, COST_KEY_VISITED, 1);
    const size_t freed = fields_expire_due(ctx, &engine->ledger, db, key, EXPIRED_ACTIVE,
                                           clock_unix_ms(&ctx->clock), most);
    if (freed > 0) {
        interest_touch(ctx, &engine->sessions.interests, db, key);
    }
    db_turn_away(ctx);
    sds_free(&ctx->aside, copy);
    return freed;
}

static const Expiring *due_hash(const Context *ctx, const Db *db) {
    const Expiring *const first = ebuckets_first(&db->timed_hashes.by_deadline);
    return first != NULL && deadline_has_passed(first->deadline_ms, clock_unix_ms(&ctx->clock))
               ? first
               : NULL;
}

size_t field_turn_quota(const Context *ctx, size_t freed_in_a_row) {
    const size_t haste = freed_in_a_row / BEHIND_AFTER + 1;
    return (size_t)(FIELDS_PER_SECOND / context_hz(ctx)) * (haste < HASTE_MAX ? haste : HASTE_MAX);
}

/* Redis: activeSubexpiresCycle. */
static void take_turn(Engine *engine) {
    Context *const ctx = &engine->ctx;
    FieldSweep *const sweep = &engine->sweep.fields;
    Db *const db = &engine->dbs[sweep->next_db];
    const size_t quota = field_turn_quota(ctx, sweep->freed_in_a_row);
    size_t hashes = 0;
    size_t freed = 0;
    for (; freed < quota && due_hash(ctx, db) != NULL; hashes++) {
        freed += visit(engine, db, due_hash(ctx, db)->name, quota - freed);
    }
    const bool is_behind = due_hash(ctx, db) != NULL;
    sweep->freed_in_a_row = is_behind ? sweep->freed_in_a_row + freed : 0;
    sweep->next_db = (sweep->next_db + (is_behind ? 0 : 1)) % DB_COUNT;
    if (hashes > 0) {
        EMIT(ctx->events, field_turn, .hashes = hashes, .freed = freed, .quota = quota,
             .behind = is_behind);
    }
}

/* A visit may take its hash off the list, so the cursor only collects their names. */
static void meet(void *names, const TableEntry *entry) {
    results_add(names, sds_bytes(entry->key), 0);
}

typedef struct {
    size_t freed;  /* fields */
    size_t passed; /* buckets that the cursor has left behind */
} Haul;

/* A hash counts as dead if it yielded any field. */
static Haul sample_hashes(Engine *engine, Db *db, SweepRound *round) {
    Context *const ctx = &engine->ctx;
    TimedHashes *const all = &db->timed_hashes;
    const size_t wanted = sweep_round_size(ctx, &all->listed);
    Results met = {.pool = &ctx->aside};
    Haul haul = {0, 0};
    for (; round->sampled < wanted && round->buckets < wanted * ctx->profile->sweep_patience;
         round->buckets++) {
        results_clear(&met);
        const uint64_t next = table_scan(ctx, &all->listed, all->cursor, meet, &met);
        bool has_more = false;
        for (size_t i = 0; i < met.count; i++) {
            const size_t yield = visit(engine, db, met.at[i].name, FIELDS_PER_VISIT);
            round->sampled++;
            round->expired += yield > 0 ? 1 : 0;
            has_more |= yield == FIELDS_PER_VISIT;
            haul.freed += yield;
        }
        all->cursor = has_more ? all->cursor : next;
        haul.passed += has_more ? 0 : 1;
    }
    results_release(&met);
    return haul;
}

/* Valkey: activeExpireCycleJob. */
size_t field_sweep_one_db(Engine *engine, Db *db, int64_t until_us) {
    Context *const ctx = &engine->ctx;
    size_t sampled = 0;
    for (bool again = table_count(&db->timed_hashes.listed) > 0; again;) {
        SweepRound round = {.start_cursor = db->timed_hashes.cursor};
        db_select(ctx, db);
        const Haul haul = sample_hashes(engine, db, &round);
        sampled += round.sampled;
        again = sweep_repeats_after(ctx, &round) && table_count(&db->timed_hashes.listed) > 0 &&
                clock_busy_us(&ctx->clock) <= until_us;
        EMIT(ctx->events, field_round, .hashes = round.sampled, .yielded = round.expired,
             .freed = haul.freed, .percent = sweep_round_percent(&round),
             .limit = sweep_repeat_percent(ctx), .again = again, .passed = haul.passed);
    }
    return sampled;
}

static void sample_until(Engine *engine, int64_t until_us) {
    FieldSweep *const sweep = &engine->sweep.fields;
    for (size_t left = DB_COUNT; left > 0 && clock_busy_us(&engine->ctx.clock) <= until_us;
         left--) {
        Db *const db = &engine->dbs[sweep->next_db];
        sweep->next_db = (sweep->next_db + 1) % DB_COUNT;
        field_sweep_one_db(engine, db, until_us);
    }
}

void sweep_keys_and_fields(Engine *engine) {
    Context *const ctx = &engine->ctx;
    Sweep *const sweep = &engine->sweep;
    const FieldExpiry fields = sweep->is_off ? FIELDS_NEVER_EXPIRE : ctx->profile->field_expiry;
    const int64_t start_us = clock_busy_us(&ctx->clock);
    const int64_t until_us = start_us + sweep_budget_us(ctx, SWEEP_SLOW);
    sweep->fields.goes_first = !sweep->fields.goes_first;
    if (fields == FIELDS_IN_WINDOWS && sweep->fields.goes_first) {
        sample_until(engine, until_us);
    }
    for (size_t turn = 0; fields == FIELDS_IN_EBUCKETS && turn < DB_COUNT; turn++) {
        take_turn(engine);
    }
    sweep->shared_us = fields == FIELDS_IN_WINDOWS ? clock_busy_us(&ctx->clock) - start_us : 0;
    sweep_cycle(ctx, &engine->ledger, engine->dbs, sweep, SWEEP_SLOW);
    if (fields == FIELDS_IN_WINDOWS && !sweep->fields.goes_first) {
        sample_until(engine, until_us);
    }
}
