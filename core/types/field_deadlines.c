/* Each operation for a listpackex, and for a table. */
#include "types/field_deadlines.h"

#include "structures/listpackex.h"
#include "types/elements.h"
#include "types/field.h"

static const HashTimers *table_timers(const Object *hash) {
    return hash->encoding == ENCODING_HASHTABLE ? object_timers(hash) : NULL;
}

const Ebuckets *hash_ebuckets(const Object *hash) {
    const HashTimers *const timers = table_timers(hash);
    return timers != NULL && ebuckets_count(&timers->ordered) > 0 ? &timers->ordered : NULL;
}

const VolatileSet *hash_volatile_set(const Object *hash) {
    const HashTimers *const timers = table_timers(hash);
    return timers != NULL && volatile_count(&timers->windows) > 0 ? &timers->windows : NULL;
}

/* Redis: hashTypeConvertListpack. */
static void make_listpackex(Context *ctx, Object *hash, Verdict verdict) {
    conversion_begin(ctx, hash, ENCODING_LISTPACKEX, verdict);
    Object *const built = object_new_collection(ctx, TYPE_HASH, ENCODING_LISTPACKEX, 0);
    const EventSink events = context_hush(ctx); /* no key holds this block yet */
    for (Elements each = {.object = hash}; elements_next(&each);) {
        listpackex_add(ctx, &built->timers->pack, each.name, each.value, NO_DEADLINE);
    }
    ctx->events = events;
    conversion_finish(ctx, hash, built, verdict);
}

void hash_allow_deadlines(Context *ctx, Object *hash) {
    if (hash->encoding == ENCODING_LISTPACK) {
        const Verdict verdict = {REASON_DEADLINE, 0, 0, ""};
        (ctx->profile->field_expiry == FIELDS_IN_EBUCKETS ? make_listpackex
                                                          : hash_make_table)(ctx, hash, verdict);
    }
}

/* The command has found the field already, so this search is not one of its steps. */
static size_t offset_of(const Listpack *pack, Bytes field) {
    size_t offset = LISTPACK_FIRST;
    for (Digits digits; offset < listpack_end(pack) &&
                        !bytes_equal(listpack_text(pack, offset, &digits), field);) {
        offset = listpackex_next(pack, offset);
    }
    return offset;
}

void hash_set_deadline(Context *ctx, Object *hash, Bytes field, int64_t deadline_ms) {
    hash_allow_deadlines(ctx, hash);
    if (hash->encoding == ENCODING_LISTPACKEX) {
        Listpack **const pack = &hash->timers->pack;
        listpackex_move(ctx, pack, offset_of(*pack, field), deadline_ms);
        return;
    }
    if (hash->fields->timers == NULL) {
        hash->fields->timers = hash_timers_new(ctx);
    }
    hash_timers_set(ctx, hash->fields->timers, table_peek(ctx, hash->table, field).entry,
                    deadline_ms);
}

int64_t hash_peek_deadline(const Context *ctx, const Object *hash, Bytes field) {
    if (hash->encoding == ENCODING_LISTPACKEX) {
        const Listpack *const pack = hash->timers->pack;
        const size_t offset = offset_of(pack, field);
        return offset == listpack_end(pack) ? NO_DEADLINE : listpackex_deadline(pack, offset);
    }
    const TableEntry *const entry =
        table_timers(hash) == NULL ? NULL : table_peek(ctx, hash->table, field).entry;
    return entry == NULL ? NO_DEADLINE : field_deadline(entry);
}

static bool next_triple(DeadlineWalk *walk) {
    const Listpack *const pack = walk->hash->timers->pack;
    walk->offset = walk->offset == 0 ? (size_t)LISTPACK_FIRST : listpackex_next(pack, walk->offset);
    if (walk->offset == listpack_end(pack)) {
        return false;
    }
    walk->field = listpack_text(pack, walk->offset, &walk->digits);
    walk->deadline_ms = listpackex_deadline(pack, walk->offset);
    return walk->deadline_ms != NO_DEADLINE;
}

static bool stand_on(DeadlineWalk *walk, const Expiring *item) {
    walk->item = item;
    if (item != NULL) {
        walk->field = sds_bytes(item->name);
        walk->deadline_ms = item->deadline_ms;
    }
    return item != NULL;
}

bool hash_next_deadline(DeadlineWalk *walk) {
    if (walk->hash->encoding == ENCODING_LISTPACKEX) {
        return next_triple(walk);
    }
    const Ebuckets *const ordered = hash_ebuckets(walk->hash);
    if (ordered != NULL) {
        return stand_on(walk, walk->item == NULL ? ebuckets_first(ordered)
                                                 : ebuckets_next(ordered, walk->item));
    }
    walk->windows.set = hash_volatile_set(walk->hash);
    return walk->windows.set != NULL && stand_on(walk, volatile_next(&walk->windows));
}

int64_t hash_first_deadline(const Object *hash) {
    DeadlineWalk walk = {.hash = hash};
    return hash_next_deadline(&walk) ? walk.deadline_ms : NO_DEADLINE;
}

bool hash_find_due(DeadlineWalk *walk, int64_t now_ms) {
    if (walk->hash->encoding == ENCODING_LISTPACKEX) {
        return next_triple(walk) && deadline_has_passed(walk->deadline_ms, now_ms);
    }
    const HashTimers *const timers = table_timers(walk->hash);
    return timers != NULL && stand_on(walk, hash_timers_due(timers, now_ms));
}
