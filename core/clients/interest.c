/* Keeping the records, and telling them of changes. */
#include "clients/interest.h"

#include "structures/table.h"

Interest *interest_in(Interests *all, size_t db, Bytes key) {
    Context *const quiet = &all->quiet;
    Table *const table = &all->of_db[db];
    const TablePlace place = table_prepare(quiet, table, key);
    if (place.entry != NULL) {
        return place.entry->value.interest;
    }
    Interest *const interest = pool_alloc(&quiet->memory, sizeof *interest);
    *interest = (Interest){.key = sds_new(&quiet->memory, key), .db = db};
    table_put(quiet, table, place, interest->key, (TableValue){.interest = interest});
    return interest;
}

void interest_release(Interests *all, Interest *interest) {
    if (interest->watchers > 0 || interest->waiting > 0 || interest->is_ready) {
        return;
    }
    Context *const quiet = &all->quiet;
    Table *const table = &all->of_db[interest->db];
    TableEntry removed;
    table_remove(quiet, table, sds_bytes(interest->key), &removed);
    if (table_count(table) == 0) {
        table_clear(quiet, table, NULL);
    }
    sds_free(&quiet->memory, interest->key);
    pool_free(&quiet->memory, interest, sizeof *interest);
}

/* Nobody is served yet: the command, or its whole transaction, must finish first. Redis:
 * touchWatchedKey and signalKeyAsReady. */
static void touch(const Context *ctx, Interests *all, Interest *interest, bool is_new) {
    const Bytes key = sds_bytes(interest->key);
    interest->version++;
    if (interest->watchers > 0) {
        EMIT(ctx->events, watch_touch, .key = key, .watchers = interest->watchers);
    }
    if (interest->waiting > 0 && !interest->is_ready && is_new) {
        interest->is_ready = true;
        interest->next_ready = NULL;
        *(all->last_ready == NULL ? &all->first_ready : &all->last_ready->next_ready) = interest;
        all->last_ready = interest;
        EMIT(ctx->events, block_ready, .key = key, .waiters = interest->waiting);
    }
}

void interest_touch(const Context *ctx, Interests *all, const Db *db, Bytes key) {
    const Table *const table = &all->of_db[db->number];
    const TableEntry *const entry =
        table_count(table) == 0 ? NULL : table_peek(&all->quiet, table, key).entry;
    if (entry != NULL) { /* only the making of a key wakes anyone; overwriting one does not */
        const Object *const value = db_peek(ctx, db, key);
        const bool can_be_popped =
            value != NULL && (value->type == TYPE_LIST || value->type == TYPE_ZSET);
        touch(ctx, all, entry->value.interest, can_be_popped && value == ctx->newest);
    }
}

void interest_touch_all(const Context *ctx, Interests *all, size_t db, const Db *contents) {
    for (TableWalk walk = {.table = &all->of_db[db]}; table_walk_next(&walk) != NULL;) {
        const Bytes key = sds_bytes(walk.entry->key);
        if (db_peek(ctx, contents, key) != NULL &&
            !deadline_has_passed(db_peek_deadline(ctx, contents, key),
                                 clock_unix_ms(&ctx->clock))) {
            touch(ctx, all, walk.entry->value.interest, true);
        }
    }
}

void interest_pass_ready(Interests *all) {
    Interest *const interest = all->first_ready;
    all->first_ready = interest->next_ready;
    all->last_ready = all->first_ready == NULL ? NULL : all->last_ready;
    interest->is_ready = false;
    interest_release(all, interest);
}

void interest_watch(const Context *ctx, Interests *all, KeyWatch **watches, const Db *db,
                    Bytes key) {
    Interest *const interest = interest_in(all, db->number, key);
    for (const KeyWatch *each = *watches; each != NULL && interest->watchers > 0;
         each = each->next) {
        if (each->interest == interest) {
            return;
        }
    }
    const int64_t deadline_ms = db_peek_deadline(ctx, db, key);
    const bool is_dead = deadline_has_passed(deadline_ms, clock_unix_ms(&ctx->clock));
    const WatchedExpiry rule = ctx->profile->watched_expiry;
    const bool death_counts = rule == WATCH_ANY_DEAD || (rule == WATCH_DIED_SINCE && !is_dead);
    KeyWatch *const watch = pool_alloc(&all->quiet.memory, sizeof *watch);
    *watch =
        (KeyWatch){*watches, interest, interest->version, death_counts ? deadline_ms : NO_DEADLINE};
    *watches = watch;
    interest->watchers++;
}

void interest_unwatch(Interests *all, KeyWatch **watches) {
    while (*watches != NULL) {
        KeyWatch *const watch = *watches;
        *watches = watch->next;
        watch->interest->watchers--;
        interest_release(all, watch->interest);
        pool_free(&all->quiet.memory, watch, sizeof *watch);
    }
}

bool watch_is_spoiled(const KeyWatch *watch, int64_t now_ms) {
    return watch->version != watch->interest->version ||
           deadline_has_passed(watch->deadline_ms, now_ms);
}

bool watches_see_change(const KeyWatch *watches) {
    while (watches != NULL && watches->version == watches->interest->version) {
        watches = watches->next;
    }
    return watches != NULL;
}
