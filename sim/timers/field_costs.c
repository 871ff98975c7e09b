/* Reading a hash's counts, and adding up how they have changed. */
#include "timers/field_costs.h"

#include "types/field_deadlines.h"

enum {
    PACKED_DEADLINE_BYTES = 10 /* in a listpackex: its encoding, eight bytes and its size */
};

void field_costs_init(FieldCosts *costs, Arena *arena) {
    *costs = (FieldCosts){.quiet = context_new(arena, profile_default(), 0)};
    costs->current.pool = &costs->quiet.memory;
}

static void release_reading(Context *ctx, const TableEntry *entry) {
    pool_free(&ctx->memory, entry->value.foreign, sizeof(FieldCost));
    sds_free(&ctx->memory, entry->key);
}

void field_costs_release(FieldCosts *costs) {
    for (size_t db = 0; db < DB_COUNT; db++) {
        table_clear(&costs->quiet, &costs->readings[db].hashes, release_reading);
    }
    buffer_release(&costs->current);
}

/* How many of a listpackex's fields are due before this time. */
static size_t packed_before(const Object *hash, int64_t deadline_ms) {
    size_t count = 0;
    for (DeadlineWalk walk = {.hash = hash};
         hash_next_deadline(&walk) && walk.deadline_ms < deadline_ms;) {
        count++;
    }
    return count;
}

/* `hash` may be NULL, or of any type. */
static FieldCost cost_of(const Sizes *sizes, const Object *hash) {
    const HashTimers *const timers = hash == NULL ? NULL : object_timers(hash);
    if (timers == NULL) {
        return (FieldCost){0, 0};
    }
    const size_t filed = ebuckets_count(&timers->ordered) + volatile_count(&timers->windows);
    const size_t packed =
        hash->encoding == ENCODING_LISTPACKEX ? packed_before(hash, INT64_MAX) : 0;
    const size_t bytes = sizes->hash_timers + ebuckets_bytes(&timers->ordered) +
                         volatile_bytes(&timers->windows) + filed * sizes->field_timer +
                         packed * PACKED_DEADLINE_BYTES;
    return (FieldCost){(int64_t)(timers->ordered.touched + timers->windows.touched),
                       filed + packed == 0 ? 0 : bytes};
}

static FieldCost *reading_of(const FieldCosts *costs, size_t db, Bytes key) {
    const TableEntry *const entry =
        table_peek(&costs->quiet, &costs->readings[db].hashes, key).entry;
    return entry == NULL ? NULL : entry->value.foreign;
}

/* A count that has fallen is that of a new hash under an old name. */
static FieldCost total_after(FieldCost total, const FieldCost *before, FieldCost now) {
    const FieldCost read = before == NULL ? (FieldCost){0, 0} : *before;
    return (FieldCost){total.work + now.work - (now.work >= read.work ? read.work : 0),
                       total.bytes + now.bytes - read.bytes};
}

static void take_reading(FieldCosts *costs, size_t db, Bytes key, FieldCost now) {
    Context *const ctx = &costs->quiet;
    Table *const hashes = &costs->readings[db].hashes;
    FieldCost *reading = reading_of(costs, db, key);
    costs->total = total_after(costs->total, reading, now);
    TableEntry removed;
    if (now.work == 0 && now.bytes == 0) {
        if (reading != NULL && table_remove(ctx, hashes, key, &removed)) {
            release_reading(ctx, &removed);
        }
        return;
    }
    if (reading == NULL) {
        reading = pool_alloc(&ctx->memory, sizeof *reading);
        table_add(ctx, hashes, sds_new(&ctx->memory, key), (TableValue){.foreign = reading});
    }
    *reading = now;
}

static FieldCost current_cost(const FieldCosts *costs, const Engine *engine) {
    return cost_of(
        &engine->ctx.profile->sizes,
        db_peek(&engine->ctx, &engine->dbs[costs->current_db], buffer_bytes(&costs->current)));
}

static void read_current(FieldCosts *costs, const Engine *engine) {
    if (costs->is_unread) {
        take_reading(costs, costs->current_db, buffer_bytes(&costs->current),
                     current_cost(costs, engine));
        Readings *const readings = &costs->readings[costs->current_db];
        const uint64_t touched = engine->dbs[costs->current_db].timed_hashes.by_deadline.touched;
        costs->total.work +=
            (int64_t)(touched - (touched >= readings->touched ? readings->touched : 0));
        readings->touched = touched;
    }
}

static void turn_to(FieldCosts *costs, const Engine *engine, size_t db, Bytes key) {
    if (db != costs->current_db || !bytes_equal(key, buffer_bytes(&costs->current))) {
        read_current(costs, engine);
        buffer_set(&costs->current, key);
        costs->current_db = db;
    }
    costs->is_unread = true;
}

/* A listpackex keeps no count. A triple is taken out with one touch, and put in by passing those
 * that are due sooner. */
static void note_field(FieldCosts *costs, const Engine *engine, size_t db, Bytes key,
                       int64_t deadline_ms) {
    turn_to(costs, engine, db, key);
    const Object *const hash = db_peek(&engine->ctx, &engine->dbs[db], key);
    if (hash != NULL && hash->encoding == ENCODING_LISTPACKEX) {
        costs->total.work += 1 + (int64_t)packed_before(hash, deadline_ms);
    } else {
        read_current(costs, engine); /* this may be its last field, and the hash about to go */
    }
}

static void forget_db(FieldCosts *costs, size_t db) {
    Readings *const readings = &costs->readings[db];
    for (TableWalk walk = {.table = &readings->hashes}; table_walk_next(&walk) != NULL;) {
        costs->total.bytes -= ((const FieldCost *)walk.entry->value.foreign)->bytes;
    }
    table_clear(&costs->quiet, &readings->hashes, release_reading);
    readings->touched = 0;
}

static void swap(FieldCosts *costs, size_t db, size_t other) {
    const Readings readings = costs->readings[db];
    costs->readings[db] = costs->readings[other];
    costs->readings[other] = readings;
    if (costs->current_db == db || costs->current_db == other) {
        costs->current_db = db + other - costs->current_db;
    }
}

void field_costs_follow(FieldCosts *costs, const Engine *engine, const Event *event, size_t db) {
    switch (event->kind) {
    case EVENT_FIELD_DEADLINE_SET:
        note_field(costs, engine, db, event->field_deadline_set.key,
                   event->field_deadline_set.at_ms);
        break;
    case EVENT_FIELD_DEADLINE_CLEAR:
        note_field(costs, engine, db, event->field_deadline_clear.key, NO_DEADLINE);
        break;
    case EVENT_FIELD_EXPIRE:
        note_field(costs, engine, db, event->field_expire.key, NO_DEADLINE);
        break;
    case EVENT_ENCODING_CONVERT: /* a listpackex's deadlines are filed all at once */
        if (event->encoding_convert.from == ENCODING_LISTPACKEX) {
            turn_to(costs, engine, db, event->encoding_convert.key);
        }
        break;
    case EVENT_FIELDS_LEAVE:
        turn_to(costs, engine, db, event->fields_leave.key);
        read_current(costs, engine);
        break;
    case EVENT_FIELDS_ARRIVE: { /* its touches so far were made under another name, or none */
        const int64_t brought =
            cost_of(&engine->ctx.profile->sizes, event->fields_arrive.hash).work;
        turn_to(costs, engine, db, event->fields_arrive.key);
        take_reading(costs, db, event->fields_arrive.key, (FieldCost){0, 0});
        read_current(costs, engine);
        costs->total.work -= brought;
        break;
    }
    case EVENT_FIELD_ROUND:
        costs->total.work += (int64_t)event->field_round.hashes;
        break;
    case EVENT_SWAP:
        swap(costs, event->swap.db, event->swap.other);
        break;
    case EVENT_FLUSH:
        forget_db(costs, db);
        break;
    default:
        break;
    }
}

void field_costs_settle(FieldCosts *costs, const Engine *engine) {
    read_current(costs, engine);
    costs->is_unread = false;
}

FieldCost field_costs_total(const FieldCosts *costs, const Engine *engine) {
    FieldCost total = costs->total;
    if (costs->is_unread) {
        total =
            total_after(total, reading_of(costs, costs->current_db, buffer_bytes(&costs->current)),
                        current_cost(costs, engine));
    }
    for (size_t db = 0; db < DB_COUNT; db++) {
        const TimedHashes *const all = &engine->dbs[db].timed_hashes;
        const uint64_t read = costs->readings[db].touched;
        total.work +=
            all->by_deadline.touched > read ? (int64_t)(all->by_deadline.touched - read) : 0;
        total.bytes += ebuckets_bytes(&all->by_deadline) +
                       table_count(&all->listed) * engine->ctx.profile->sizes.bucket;
    }
    return total;
}
