/* The rounds of an expiry cycle, and the rules that end it. */
#include "keyspace/sweep.h"

#include "structures/table.h"

enum {
    ROUND_KEYS = 20,
    RANDOM_TOLERANCE = 5, /* dead keys in a round of random draws */
    ROUNDS_PER_CHECK = 16 /* reading the clock costs time too */
};

typedef struct {
    Context *ctx;
    Ledger *ledger;
    Db *db;
    SweepRound *round;
    int64_t now_ms;
} Sampler;

static bool draws_at_random(const Context *ctx) {
    return ctx->profile->sweep == SWEEP_AT_RANDOM;
}

/* 0 to 9. Each step buys larger rounds, more time, and less tolerance of dead keys. */
static int64_t effort(const Context *ctx) {
    return draws_at_random(ctx) ? 0 : ctx->settings.of[SETTING_EXPIRE_EFFORT] - 1;
}

/* A slow cycle may take a quarter of the time between two ticks; a fast one, a millisecond. */
int64_t sweep_budget_us(const Context *ctx, SweepPace pace) {
    if (pace == SWEEP_FAST) {
        return 1000 + 250 * effort(ctx);
    }
    return (25 + 2 * effort(ctx)) * 1000000 / context_hz(ctx) / 100;
}

size_t sweep_round_size(const Context *ctx, const Table *table) {
    const size_t usual = (size_t)(ROUND_KEYS + 5 * effort(ctx));
    return table_count(table) < usual ? table_count(table) : usual;
}

size_t sweep_repeat_percent(const Context *ctx) {
    return draws_at_random(ctx) ? 100 * RANDOM_TOLERANCE / ROUND_KEYS : (size_t)(10 - effort(ctx));
}

size_t sweep_round_percent(const SweepRound *round) {
    return round->sampled == 0 ? 0 : round->expired * 100 / round->sampled;
}

/* The share of dead keys in a sample estimates their share in the whole table. So stopping at a low
 * one bounds the memory that dead keys hold, without ever counting them. */
bool sweep_repeats_after(const Context *ctx, const SweepRound *round) {
    if (draws_at_random(ctx)) {
        return round->expired > RANDOM_TOLERANCE;
    }
    return round->sampled == 0 || sweep_round_percent(round) > sweep_repeat_percent(ctx);
}

/* Redis: activeExpireCycleTryExpire. */
static void sample(void *visitor, const TableEntry *entry) {
    const Sampler *const s = visitor;
    const Bytes key = sds_bytes(entry->key);
    const bool dead = deadline_has_passed(entry->value.deadline_ms, s->now_ms);
    s->round->sampled++;
    s->round->expired += dead ? 1 : 0;
    clock_spend(&s->ctx->clock, COST_KEY_VISITED, 1);
    EMIT(s->ctx->events, expire_sample, .key = key, .dead = dead);
    if (dead) {
        expire_key(s->ctx, s->ledger, s->db, key, EXPIRED_ACTIVE,
                   s->now_ms - entry->value.deadline_ms);
    }
}

/* A cursor takes whole buckets, so a round may see a few more keys than it set out to. Redis:
 * activeExpireCycle. */
static void run_round(Context *ctx, Ledger *ledger, Db *db, SweepRound *round) {
    const size_t wanted = sweep_round_size(ctx, &db->expires);
    Sampler sampler = {ctx, ledger, db, round, clock_unix_ms(&ctx->clock)};
    while (round->sampled < wanted && round->buckets < wanted * ctx->profile->sweep_patience) {
        round->buckets++;
        if (draws_at_random(ctx)) {
            sample(&sampler, table_random(ctx, &db->expires));
        } else if (ctx->profile->sweep == SWEEP_BY_INDEX) {
            table_visit_index(&db->expires, db->sweep_cursor++, sample, &sampler);
        } else {
            db->sweep_cursor = table_scan(ctx, &db->expires, db->sweep_cursor, sample, &sampler);
        }
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, round->buckets);
    EMIT(ctx->events, expire_round, .round = round->number, .sampled = round->sampled,
         .expired = round->expired, .percent = sweep_round_percent(round));
}

typedef struct {
    int64_t start_us, budget_us;
    size_t rounds, sampled, expired;
} Cycle;

/* Redis: activeExpireCycle. */
static CycleEnd run_rounds(Context *ctx, Ledger *ledger, Db *db, SweepRound *round, Cycle *cycle) {
    for (;;) {
        const size_t buckets = table_buckets(&db->expires);
        if (buckets > TABLE_MIN_SIZE && table_count(&db->expires) * 100 / buckets < 1) {
            return CYCLE_SPARSE; /* mostly empty buckets: wait for cron to shrink the table */
        }
        *round = (SweepRound){.number = ++cycle->rounds, .start_cursor = db->sweep_cursor};
        run_round(ctx, ledger, db, round);
        cycle->sampled += round->sampled;
        cycle->expired += round->expired;

        if (cycle->rounds % ROUNDS_PER_CHECK == 0 &&
            clock_busy_us(&ctx->clock) - cycle->start_us > cycle->budget_us) {
            return CYCLE_TIME_LIMIT;
        }
        EMIT(ctx->events, expire_decide,
             .again = sweep_repeats_after(ctx, round) && table_count(&db->expires) > 0,
             .percent = sweep_round_percent(round), .limit = sweep_repeat_percent(ctx));
        if (!sweep_repeats_after(ctx, round)) {
            return table_count(&db->expires) == 0 ? CYCLE_EMPTY : CYCLE_FEW_DEAD;
        }
        if (table_count(&db->expires) == 0) {
            return CYCLE_EMPTY;
        }
        EMIT(ctx->events, expire_repeat, .sampled = round->sampled,
             .percent = sweep_round_percent(round), .limit = sweep_repeat_percent(ctx));
    }
}

size_t sweep_one_db(Context *ctx, Ledger *ledger, Db *db) {
    Cycle cycle = {.budget_us = INT64_MAX};
    run_rounds(ctx, ledger, db, &(SweepRound){0}, &cycle);
    return cycle.sampled;
}

/* A running average, so that one odd cycle moves it only a little. */
void sweep_note_dead_share(Stats *stats, double share) {
    stats->stale_share = 0.05 * share + 0.95 * stats->stale_share;
}

/* Moves on to the next database that has deadlines, counting down those still to visit. */
static Db *next_db(Context *ctx, Db *dbs, Sweep *sweep, size_t *left) {
    while (*left > 0) {
        Db *const db = &dbs[sweep->next_db];
        sweep->next_db = (sweep->next_db + 1) % DB_COUNT;
        --*left;
        if (table_count(&db->expires) > 0) {
            db_select(ctx, db);
            sweep->round = (SweepRound){.start_cursor = db->sweep_cursor};
            return db;
        }
    }
    return NULL;
}

/* Redis: activeExpireCycle. */
void sweep_cycle(Context *ctx, Ledger *ledger, Db *dbs, Sweep *sweep, SweepPace pace) {
    /* A fast cycle only helps a slow one that ran out of time, and rests between turns. */
    if (sweep->is_off || (pace == SWEEP_FAST && !sweep->out_of_time)) {
        return;
    }
    Cycle cycle = {.start_us = clock_busy_us(&ctx->clock),
                   .budget_us =
                       sweep_budget_us(ctx, pace) - (pace == SWEEP_SLOW ? sweep->shared_us : 0)};
    if (pace == SWEEP_FAST) {
        if (clock_us(&ctx->clock) < sweep->last_fast_us + 2 * cycle.budget_us) {
            return;
        }
        sweep->last_fast_us = clock_us(&ctx->clock);
    }
    sweep->out_of_time = false;
    size_t left = DB_COUNT;
    Db *db = next_db(ctx, dbs, sweep, &left);
    if (db == NULL) {
        return;
    }
    EMIT(ctx->events, cycle_start, .fast = pace == SWEEP_FAST, .budget_us = cycle.budget_us,
         .keys = table_count(&db->expires));
    CycleEnd reason = CYCLE_EMPTY;
    while (db != NULL) {
        reason = run_rounds(ctx, ledger, db, &sweep->round, &cycle);
        db = reason == CYCLE_TIME_LIMIT ? NULL : next_db(ctx, dbs, sweep, &left);
    }
    sweep->out_of_time = reason == CYCLE_TIME_LIMIT;
    ledger->stats.cycles_cut_short += sweep->out_of_time ? 1 : 0;
    const double dead_share =
        cycle.sampled == 0 ? 0 : (double)cycle.expired / (double)cycle.sampled;
    sweep_note_dead_share(&ledger->stats, dead_share);
    EMIT(ctx->events, cycle_end, .sampled = cycle.sampled, .expired = cycle.expired,
         .reason = reason, .rounds = cycle.rounds, .percent = sweep_round_percent(&sweep->round),
         .limit = sweep_repeat_percent(ctx),
         .spent_us = clock_busy_us(&ctx->clock) - cycle.start_us);
}
