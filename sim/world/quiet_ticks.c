/* A cursor in a table that does not change soon comes back to where it has been, and from then on
 * repeats itself. So the real sweep is run until it does, and the rest is multiplication. */
#include "world/quiet_ticks.h"

#include "field_sweep.h"
#include "host/host_memory.h"
#include "persistence/persistence.h"
#include "types/field_deadlines.h"

#include <stdlib.h>

enum {
    DRAWING_TICKS_MAX = 1 << 18
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t first_in_db(const Context *ctx, const Db *db, int64_t first_ms) {
    const int64_t now_ms = clock_unix_ms(&ctx->clock);
    const Expiring *const filed = ebuckets_first(&db->timed_hashes.by_deadline);
    first_ms = filed == NULL ? first_ms : least(first_ms, filed->deadline_ms);
    for (TableWalk walk = {.table = &db->expires};
         first_ms > now_ms && table_walk_next(&walk) != NULL;) {
        first_ms = least(first_ms, walk.entry->value.deadline_ms);
    }
    for (TableWalk walk = {.table = &db->timed_hashes.listed};
         first_ms > now_ms && table_walk_next(&walk) != NULL;) {
        const VolatileSet *const set =
            hash_volatile_set(db_peek(ctx, db, sds_bytes(walk.entry->key)));
        first_ms = least(first_ms, set == NULL ? now_ms : volatile_next_due_ms(set));
    }
    return first_ms;
}

static bool draws_at_random(const Engine *engine) {
    return engine->ctx.profile->sweep == SWEEP_AT_RANDOM && !engine->sweep.is_off;
}

int64_t quiet_ticks_end_ms(const Engine *engine) {
    const Session *const waiter = engine->sessions.soonest;
    int64_t end_ms = least(persistence_next_save_ms(engine),
                           waiter == NULL ? INT64_MAX : waiter->wait.deadline_ms);
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT && !engine->sweep.is_off; db++) {
        const bool draws_rehash = draws_at_random(engine) && table_is_rehashing(&db->expires);
        end_ms =
            draws_rehash || engine->sweep.out_of_time ? 0 : first_in_db(&engine->ctx, db, end_ms);
    }
    return end_ms;
}

static size_t rounds_per_lap(const Context *ctx, const Table *table) {
    return table_count(table) == 0 ? 0 : table_count(table) / sweep_round_size(ctx, table);
}

int64_t quiet_ticks_per_lap(const Engine *engine) {
    size_t ticks = 0;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        const size_t rounds = rounds_per_lap(&engine->ctx, &db->expires) +
                              rounds_per_lap(&engine->ctx, &db->timed_hashes.listed);
        ticks = rounds > ticks ? rounds : ticks;
    }
    return (int64_t)ticks;
}

int64_t quiet_ticks_most(const Engine *engine) {
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (draws_at_random(engine) && table_count(&db->expires) > 0) {
            return DRAWING_TICKS_MAX;
        }
    }
    return INT64_MAX;
}

/* One of a database's two sweeps. */
typedef struct {
    Db *db;
    const Table *table;
    uint64_t *cursor;
    size_t (*tick)(Engine *engine, Db *db);
} Patrol;

/* Where so many of its ticks lead. */
typedef struct {
    int64_t ticks;
    uint64_t cursor;
    int64_t sampled, busy_ns, longest_ns;
} Course;

static size_t tick_keys(Engine *engine, Db *db) {
    return sweep_one_db(&engine->ctx, &engine->ledger, db);
}

static size_t tick_hashes(Engine *engine, Db *db) {
    return field_sweep_one_db(engine, db, INT64_MAX);
}

static void go_on(Engine *engine, Patrol patrol, Course *course) {
    const Clock clock = engine->ctx.clock;
    course->sampled += (int64_t)patrol.tick(engine, patrol.db);
    const int64_t spent_ns = engine->ctx.clock.busy_ns - clock.busy_ns;
    engine->ctx.clock = clock;
    course->ticks++;
    course->cursor = *patrol.cursor;
    course->busy_ns += spent_ns;
    course->longest_ns = spent_ns > course->longest_ns ? spent_ns : course->longest_ns;
}

/* Finds the repeat by Brent's method: a mark is left after 1, 2, 4, 8... ticks, until the cursor
 * comes back to one. A cursor that counts upward is back when it falls on the same bucket. */
static Course foresee(Engine *engine, Patrol patrol, int64_t ticks) {
    const uint64_t start = *patrol.cursor;
    const Random luck = engine->ctx.random;
    Course now = {.cursor = start};
    Course mark = now;
    while (now.ticks < ticks && table_count(patrol.table) > 0) {
        go_on(engine, patrol, &now);
        if (mark.ticks > 0 && (now.cursor - mark.cursor) % table_larger_size(patrol.table) == 0) {
            const int64_t repeats = (ticks - now.ticks) / (now.ticks - mark.ticks);
            now.ticks += repeats * (now.ticks - mark.ticks);
            now.sampled += repeats * (now.sampled - mark.sampled);
            now.busy_ns += repeats * (now.busy_ns - mark.busy_ns);
            now.cursor += (uint64_t)repeats * (now.cursor - mark.cursor);
            *patrol.cursor = now.cursor;
        } else if (now.ticks >= 2 * mark.ticks) {
            mark = now;
        }
    }
    *patrol.cursor = start;
    engine->ctx.random = luck;
    return now;
}

/* The length of each bucket of a table, and how many keys a tick picks from it. */
typedef struct {
    uint32_t *lengths;
    size_t size;
    int64_t picks;
} Urn;

/* A pick throws the dice for buckets until one holds something, and then once for each entry there:
 * see table_random. How many throws that makes depends on each of them, so there is no short cut.
 * But they can be made with no branch to guess at. */
static Random after_picks(Random luck, const Urn *urn, int64_t picks) {
    uint32_t owed = 0;
    while (picks > 0) {
        const uint32_t is_for_bucket = owed == 0;
        const uint32_t length = urn->lengths[random_next(&luck) & (urn->size - 1)];
        picks -= is_for_bucket & (length > 0);
        owed = ((length + 1) & -is_for_bucket) + owed - 1;
    }
    for (; owed > 0; owed--) {
        random_next(&luck);
    }
    return luck;
}

static void throw_dice(Engine *engine, const Course *courses, int64_t ticks) {
    Urn urns[DB_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < DB_COUNT; i++) {
        const size_t db = (engine->sweep.next_db + i) % DB_COUNT;
        const Table *const table = &engine->dbs[db].expires;
        if (courses[db].sampled > 0) {
            Urn *const urn = &urns[count++];
            *urn = (Urn){must(calloc(table_buckets(table), sizeof *urn->lengths)),
                         table_buckets(table), courses[db].sampled / ticks};
            for (size_t bucket = 0; bucket < urn->size; bucket++) {
                urn->lengths[bucket] = (uint32_t)bucket_length(table_bucket(table, 0, bucket));
            }
        }
    }
    const int64_t together = count > 1 ? 1 : ticks; /* several databases take turns */
    for (int64_t done = 0; done < ticks; done += together) {
        for (size_t i = 0; i < count; i++) {
            engine->ctx.random =
                after_picks(engine->ctx.random, &urns[i], urns[i].picks * together);
        }
    }
    for (size_t i = 0; i < count; i++) {
        free(urns[i].lengths);
    }
}

/* It comes to rest within some 15,000 cycles, at the least that a double can hold. */
static void forget_stale_share(Stats *stats, int64_t cycles) {
    for (double before = 1 + stats->stale_share; cycles > 0 && stats->stale_share < before;
         cycles--) {
        before = stats->stale_share;
        sweep_note_dead_share(stats, 0);
    }
}

bool quiet_ticks_run(Engine *engine, int64_t ticks, Sampled *sampled) {
    Context *const ctx = &engine->ctx;
    Course keys[DB_COUNT];
    Course hashes[DB_COUNT];
    const int64_t sweeps = engine->sweep.is_off ? 0 : ticks;
    const Db *const selected = &engine->dbs[ctx->db];
    const EventSink events = context_hush(ctx);
    int64_t longest_ns = 0;
    for (size_t i = 0; i < DB_COUNT; i++) {
        Db *const db = &engine->dbs[i];
        TimedHashes *const timed = &db->timed_hashes;
        keys[i] = foresee(engine, (Patrol){db, &db->expires, &db->sweep_cursor, tick_keys}, sweeps);
        hashes[i] =
            foresee(engine, (Patrol){db, &timed->listed, &timed->cursor, tick_hashes}, sweeps);
        longest_ns += keys[i].longest_ns + hashes[i].longest_ns;
    }
    ctx->events = events;
    db_select(ctx, selected);
    if (longest_ns >= least(NS_PER_MS, sweep_budget_us(ctx, SWEEP_SLOW) * NS_PER_US)) {
        return false;
    }
    int64_t cycles = 0;
    for (size_t i = 0; i < DB_COUNT; i++) {
        engine->dbs[i].sweep_cursor = keys[i].cursor;
        engine->dbs[i].timed_hashes.cursor = hashes[i].cursor;
        ctx->clock.busy_ns += keys[i].busy_ns + hashes[i].busy_ns;
        sampled->keys += keys[i].sampled;
        sampled->hashes += hashes[i].sampled;
        cycles = keys[i].ticks > 0 ? ticks : cycles;
    }
    if (draws_at_random(engine)) {
        throw_dice(engine, keys, ticks);
    }
    forget_stale_share(&engine->ledger.stats, cycles);
    engine->sweep.fields.goes_first ^= ticks % 2 == 1;
    return true;
}
