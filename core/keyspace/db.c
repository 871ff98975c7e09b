/* Keys and their deadlines. Each operation makes the same dict calls as Redis does,
 * because every such call also moves a bucket when a rehash is under way. */
#include "keyspace/db.h"

#include "keyspace/access.h"
#include "types/field_deadlines.h"
#include "types/keyed.h"
#include "types/string_value.h"

void db_select(Context *ctx, const Db *db) {
    ctx->db = db->number;
}

void db_turn_to(Context *ctx, const Db *db, Bytes key) {
    ctx->db = db->number;
    ctx->key = key;
}

void db_turn_away(Context *ctx) {
    ctx->key = bytes_of("");
}

Db db_new(size_t number) {
    return (Db){.number = number,
                .keys = table_new(DICT_KEYS),
                .expires = table_new(DICT_EXPIRES),
                .timed_hashes = timed_hashes_new()};
}

size_t db_total_keys(const Db *dbs) {
    size_t keys = 0;
    for (size_t db = 0; db < DB_COUNT; db++) {
        keys += table_count(&dbs[db].keys);
    }
    return keys;
}

Object *db_find(Context *ctx, Db *db, Bytes key) {
    db_turn_to(ctx, db, key);
    const TableEntry *const entry = table_find(ctx, &db->keys, key);
    return entry == NULL ? NULL : entry->value.object;
}

static void release_key(Context *ctx, const TableEntry *entry) {
    keyed_leave(ctx, entry->value.object, entry->key);
    object_free(ctx, entry->value.object);
    sds_free(&ctx->memory, entry->key);
}

TableEntry db_take_entry(Context *ctx, Db *db, Bytes key) {
    const TableEntry *const timed =
        timed_hashes_count(&db->timed_hashes) > 0 ? table_peek(ctx, &db->keys, key).entry : NULL;
    if (timed != NULL) {
        timed_hashes_leave(ctx, &db->timed_hashes, timed);
    }
    TableEntry removed;
    if (!table_remove(ctx, &db->keys, key, &removed)) {
        return (TableEntry){.key = NULL};
    }
    keyed_leave(ctx, removed.value.object, removed.key);
    return removed;
}

/* The entry of a key that the command has just looked up. */
static TableEntry *find_again(Context *ctx, Db *db, Bytes key) {
    return ctx->profile->keeps_its_place ? table_peek(ctx, &db->keys, key).entry
                                         : table_find(ctx, &db->keys, key);
}

/* Redis: dbAdd. */
void db_add(Context *ctx, Db *db, Bytes key, Object *value) {
    db_turn_to(ctx, db, key);
    if (!value->is_shared) {
        access_start(ctx, value);
    }
    ctx->newest = value;
    /* The lookup that found no such key has paid the toll, unless the rehash is one that this add
     * starts. RENAME's lookup does not count. */
    const bool has_paid =
        ctx->profile->keeps_its_place && !value->has_had_name && table_is_rehashing(&db->keys);
    Sds *const name = sds_new(&ctx->memory, key);
    keyed_enter(ctx, value, name, false);
    if (has_paid) {
        table_pause(&db->keys);
    }
    const TableEntry *const entry = table_add(ctx, &db->keys, name, (TableValue){.object = value});
    if (has_paid) {
        table_resume(&db->keys);
    }
    timed_hashes_enter(ctx, &db->timed_hashes, entry);
}

/* Between two values that lie outside their blocks, only the pointer has to change; but not if
 * anything else points at either. Redis still reads a small integer into a ready-made object. */
static bool can_keep_block(const Context *ctx, const Object *old, const Object *value) {
    const bool is_ready_made = ctx->profile->key_home == KEY_IN_OBJECT &&
                               value->encoding == ENCODING_INT &&
                               integer_is_ready_made(ctx, value->integer);
    return old->encoding != ENCODING_EMBSTR && value->encoding != ENCODING_EMBSTR &&
           !old->is_held && !value->is_held && !is_ready_made;
}

/* Redis: dbSetValue. */
static Object *replace(Context *ctx, Db *db, Bytes key, Object *value, bool needs_deadline) {
    db_turn_to(ctx, db, key);
    TableEntry *const entry = find_again(ctx, db, key);
    Object *const old = entry->value.object;
    bool has_room = old->has_deadline_room;
    if (has_room && !can_keep_block(ctx, old, value)) {
        /* The expires table must be pointed at the new block. */
        has_room = needs_deadline && db_peek_deadline(ctx, db, key) != NO_DEADLINE &&
                   table_find(ctx, &db->expires, key) != NULL;
    }
    timed_hashes_leave(ctx, &db->timed_hashes, entry);
    keyed_leave(ctx, old, entry->key);
    keyed_enter(ctx, value, entry->key, has_room);
    value->access = old->access;
    entry->value.object = value;
    return old;
}

Object *db_replace(Context *ctx, Db *db, Bytes key, Object *value) {
    return replace(ctx, db, key, value, true);
}

/* Valkey builds the new block before it thinks of the deadline. */
Object *db_overwrite(Context *ctx, Db *db, Bytes key, Object *value) {
    return replace(ctx, db, key, value, ctx->profile->key_home == KEY_IN_LEANER_OBJECT);
}

bool db_take_deadline(Context *ctx, Db *db, Bytes key) {
    TableEntry removed;
    return table_remove(ctx, &db->expires, key, &removed);
}

/* Redis: removeExpire. */
static bool remove_deadline(Context *ctx, Db *db, Bytes key) {
    if (!db_take_deadline(ctx, db, key)) {
        return false;
    }
    EMIT(ctx->events, deadline_clear, .key = key);
    return true;
}

/* As far as the server can tell without asking the expires table. */
static bool may_have_deadline(const Context *ctx, const Db *db, Bytes key) {
    if (objects_hold_keys(ctx->profile)) {
        return db_peek_deadline(ctx, db, key) != NO_DEADLINE;
    }
    return ctx->profile->clears_any_deadline || db_peek(ctx, db, key) != NULL;
}

Object *db_take(Context *ctx, Db *db, Bytes key) {
    db_select(ctx, db);
    if (table_count(&db->expires) > 0 && may_have_deadline(ctx, db, key)) {
        remove_deadline(ctx, db, key);
    }
    const TableEntry removed = db_take_entry(ctx, db, key);
    if (removed.key == NULL) {
        return NULL;
    }
    sds_free(&ctx->memory, removed.key);
    return removed.value.object;
}

void db_release(Context *ctx, Db *db) {
    timed_hashes_clear(ctx, &db->timed_hashes);
    table_clear(ctx, &db->expires, NULL);
    table_clear(ctx, &db->keys, release_key);
    db->sweep_cursor = 0;
}

/* Redis: emptyDbStructure. */
void db_clear(Context *ctx, Db *db) {
    db_select(ctx, db);
    const size_t keys = table_count(&db->keys);
    db_release(ctx, db);
    if (keys > 0) {
        EMIT(ctx->events, flush, .keys = keys, .lazily = false);
    }
}

/* Redis: getExpire. */
int64_t db_deadline(Context *ctx, Db *db, Bytes key) {
    db_select(ctx, db);
    const TableEntry *const entry = table_find(ctx, &db->expires, key);
    if (entry != NULL && ctx->profile->rechecks_key) {
        table_find(ctx, &db->keys, key);
    }
    return entry == NULL ? NO_DEADLINE : entry->value.deadline_ms;
}

/* Redis: setExpire. */
void db_set_deadline(Context *ctx, Db *db, Bytes key, int64_t deadline_ms) {
    db_select(ctx, db);
    /* Both tables point at one copy of the name, so a deadline costs an entry and no string. */
    const TableEntry *const entry = find_again(ctx, db, key);
    Sds *const shared = entry->key;
    const Bytes outer = ctx->key;
    ctx->key = key;
    keyed_make_room_for_deadline(ctx, entry->value.object, shared);
    ctx->key = outer;
    const TableValue value = {.deadline_ms = deadline_ms};
    /* Where the deadline is in the object, a later one takes its place with no search. */
    const TablePlace known = objects_hold_keys(ctx->profile) ? table_peek(ctx, &db->expires, key)
                                                             : (TablePlace){.entry = NULL};
    const TablePlace place = known.entry != NULL ? known : table_prepare(ctx, &db->expires, key);
    if (place.entry == NULL) {
        table_put(ctx, &db->expires, place, shared, value);
    } else {
        place.entry->value = value;
    }
    EMIT(ctx->events, deadline_set, .key = key, .at_ms = deadline_ms,
         .in_ms = deadline_ms - clock_unix_ms(&ctx->clock));
}

void db_change_deadline(Context *ctx, Db *db, Bytes key, int64_t deadline_ms) {
    if (ctx->profile->keeps_its_place) {
        db_find(ctx, db, key);
    }
    db_set_deadline(ctx, db, key, deadline_ms);
}

/* Redis: removeExpire. */
bool db_clear_deadline(Context *ctx, Db *db, Bytes key) {
    db_select(ctx, db);
    if (ctx->profile->rechecks_key) {
        table_find(ctx, &db->keys, key);
    }
    return (!ctx->profile->keeps_its_place || may_have_deadline(ctx, db, key)) &&
           remove_deadline(ctx, db, key);
}

void db_file_hash(Context *ctx, Db *db, Bytes key) {
    db_turn_to(ctx, db, key);
    timed_hashes_file(ctx, &db->timed_hashes, table_peek(ctx, &db->keys, key).entry);
}

void db_file_loaded(Context *ctx, Db *db, Bytes key, const Object *value) {
    if (object_timers(value) != NULL) {
        object_timers(value)->filed.deadline_ms = hash_first_deadline(value);
        timed_hashes_enter(ctx, &db->timed_hashes, table_peek(ctx, &db->keys, key).entry);
    }
}

const Object *db_peek(const Context *ctx, const Db *db, Bytes key) {
    const TableEntry *const entry = table_peek(ctx, &db->keys, key).entry;
    return entry == NULL ? NULL : entry->value.object;
}

int64_t db_peek_deadline(const Context *ctx, const Db *db, Bytes key) {
    const TableEntry *const entry = table_peek(ctx, &db->expires, key).entry;
    return entry == NULL ? NO_DEADLINE : entry->value.deadline_ms;
}
