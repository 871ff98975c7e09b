/* Hands each call to the kind of table that is behind the face. */
#include "structures/table.h"

#include "structures/dict_walk.h"
#include "structures/line_rehash.h"
#include "structures/line_walk.h"

_Static_assert(offsetof(Table, dict) == 0 && offsetof(Table, lines) == 0,
               "a table's events point at its face");

/* A table is made without a context, so it learns its kind when it first needs buckets. */
static void settle_kind(const Context *ctx, Table *table) {
    if (ctx->profile->has_cache_lines && !table->is_of_lines) {
        *table = (Table){.lines = {.role = table->dict.role, .pauses = table->dict.pauses},
                         .is_of_lines = true};
    }
}

DictRole table_role(const Table *table) {
    return table->dict.role;
}

size_t table_count(const Table *table) {
    return table_used(table, 0) + table_used(table, 1);
}

size_t table_buckets(const Table *table) {
    return table_size(table, 0) + table_size(table, 1);
}

size_t table_size(const Table *table, size_t side) {
    return table->is_of_lines ? table->lines.arrays[side].size : table->dict.tables[side].size;
}

size_t table_used(const Table *table, size_t side) {
    return table->is_of_lines ? table->lines.arrays[side].used : table->dict.tables[side].used;
}

size_t table_larger_size(const Table *table) {
    return table_size(table, table_size(table, 1) > table_size(table, 0) ? 1 : 0);
}

size_t table_smaller_size(const Table *table) {
    return table_buckets(table) - (table_is_rehashing(table) ? table_larger_size(table) : 0);
}

bool table_is_rehashing(const Table *table) {
    return table_size(table, 1) > 0;
}

size_t table_rehash_index(const Table *table) {
    return table->dict.rehash_index;
}

const LineTable *table_lines(const Table *table) {
    return table->is_of_lines ? &table->lines : NULL;
}

bool table_has_bare_ends(const Profile *profile, const Table *table) {
    return !table->is_of_lines && dict_has_bare_ends(profile, table_role(table));
}

size_t table_bytes(const Profile *profile, const Table *table) {
    const size_t children =
        table->is_of_lines ? table->lines.arrays[0].children + table->lines.arrays[1].children : 0;
    return profile->sizes.table + (table_role(table) == DICT_HASH ? profile->hash_table_extra : 0) +
           (table_buckets(table) + children) * profile->sizes.bucket +
           table_count(table) * (profile->sizes.entry + profile->entry_overcount);
}

TablePlace table_peek(const Context *ctx, const Table *table, Bytes key) {
    return table->is_of_lines ? lines_search(ctx, &table->lines, key).place
                              : dict_peek(ctx, &table->dict, key);
}

TableEntry *table_find(Context *ctx, Table *table, Bytes key) {
    return table->is_of_lines ? lines_find(ctx, &table->lines, key)
                              : dict_find(ctx, &table->dict, key);
}

TablePlace table_prepare(Context *ctx, Table *table, Bytes key) {
    settle_kind(ctx, table);
    return table->is_of_lines ? lines_prepare(ctx, &table->lines, key)
                              : dict_prepare(ctx, &table->dict, key);
}

TableEntry *table_put(Context *ctx, Table *table, TablePlace place, Sds *key, TableValue value) {
    return table->is_of_lines ? lines_put(ctx, &table->lines, place, key, value)
                              : dict_put(ctx, &table->dict, place, key, value);
}

TableEntry *table_add(Context *ctx, Table *table, Sds *key, TableValue value) {
    return table_put(ctx, table, table_prepare(ctx, table, sds_bytes(key)), key, value);
}

bool table_remove(Context *ctx, Table *table, Bytes key, TableEntry *removed) {
    const bool was_there = table->is_of_lines ? lines_remove(ctx, &table->lines, key, removed)
                                              : dict_remove(ctx, &table->dict, key, removed);
    if (was_there && ctx->profile->shrinks_on_delete && role_is_of_database(table_role(table)) &&
        table->dict.pauses == 0) {
        table_shrink_if_sparse(ctx, table);
    }
    return was_there;
}

void table_clear(Context *ctx, Table *table, TableRelease *release) {
    if (table->is_of_lines) {
        lines_clear(ctx, &table->lines, release);
    } else {
        dict_clear(ctx, &table->dict, release);
    }
}

void table_resize(Context *ctx, Table *table, size_t count) {
    settle_kind(ctx, table);
    if (table->is_of_lines) {
        lines_resize(ctx, &table->lines, count);
    } else {
        dict_resize(ctx, &table->dict, count);
    }
}

bool table_is_sparse(const Context *ctx, const Table *table) {
    return table->is_of_lines ? lines_are_sparse(ctx, &table->lines)
                              : dict_is_sparse(ctx, &table->dict);
}

void table_shrink_if_sparse(Context *ctx, Table *table) {
    if (!table->keeps_size && table_is_sparse(ctx, table)) {
        table_resize(ctx, table, table_count(table));
    }
}

void table_keep_size(Table *table, bool keeps) {
    table->keeps_size = keeps;
}

bool table_is_full(const Table *table) {
    return table->is_of_lines ? lines_are_full(&table->lines) : dict_is_full(&table->dict);
}

bool table_needs_fitting(const Context *ctx, const Table *table) {
    return table_is_sparse(ctx, table) ||
           (ctx->profile->grows_in_cron && table_count(table) > 0 && table_is_full(table));
}

void table_fit(Context *ctx, Table *table) {
    if (ctx->has_child || !table_needs_fitting(ctx, table)) {
        return;
    }
    if (!table_is_full(table)) {
        table_resize(ctx, table, table_count(table));
    } else if (table->is_of_lines) {
        lines_grow_if_full(ctx, &table->lines);
    } else {
        dict_grow_if_full(ctx, &table->dict);
    }
}

void table_rehash(Context *ctx, Table *table, size_t steps) {
    if (table->is_of_lines) {
        lines_rehash(ctx, &table->lines, steps);
    } else {
        dict_rehash(ctx, &table->dict, steps);
    }
}

void table_pause(Table *table) {
    table->dict.pauses++;
}

void table_resume(Table *table) {
    table->dict.pauses--;
}

uint64_t table_scan(Context *ctx, Table *table, uint64_t cursor, TableVisit *visit, void *visitor) {
    return table->is_of_lines ? lines_scan(ctx, &table->lines, cursor, visit, visitor)
                              : dict_scan(ctx, &table->dict, cursor, visit, visitor);
}

void table_visit_index(Table *table, uint64_t index, TableVisit *visit, void *visitor) {
    table_pause(table);
    for (size_t side = 0; side < 2; side++) {
        for (Bucket at = table_bucket(table, side, index); at.entry != NULL;) {
            const TableEntry *const entry = at.entry;
            at = bucket_rest(at); /* before this entry can be removed */
            visit(visitor, entry);
        }
    }
    table_resume(table);
}

const TableEntry *table_random(Context *ctx, Table *table) {
    return table->is_of_lines ? lines_random(ctx, &table->lines) : dict_random(ctx, &table->dict);
}

const TableEntry *table_fair_random(Context *ctx, Table *table) {
    return table->is_of_lines ? lines_fair_random(ctx, &table->lines)
                              : dict_fair_random(ctx, &table->dict);
}

size_t table_some_entries(Context *ctx, Table *table, const TableEntry **found, size_t wanted) {
    return table->is_of_lines ? lines_some_entries(ctx, &table->lines, found, wanted)
                              : dict_some_entries(ctx, &table->dict, found, wanted);
}

static Bucket bucket_from(const DictEntry *link) {
    return (Bucket){.entry = link == NULL ? NULL : &link->pair, .link = link};
}

static Bucket bucket_from_slot(LineSlot slot) {
    return (Bucket){.entry = slot_entry(slot), .slot = slot};
}

Bucket table_bucket(const Table *table, size_t side, uint64_t index) {
    const size_t size = table_size(table, side);
    if (size == 0) {
        return (Bucket){0};
    }
    return table->is_of_lines
               ? bucket_from_slot(chain_first(lines_chain(&table->lines.arrays[side], index)))
               : bucket_from(table->dict.tables[side].buckets[index & (size - 1)]);
}

Bucket bucket_rest(Bucket bucket) {
    return bucket.link != NULL ? bucket_from(bucket.link->next)
                               : bucket_from_slot(chain_next(bucket.slot));
}

size_t bucket_length(Bucket bucket) {
    size_t length = 0;
    for (; bucket.entry != NULL; bucket = bucket_rest(bucket)) {
        length++;
    }
    return length;
}

const TableEntry *table_walk_next(TableWalk *walk) {
    walk->at = bucket_rest(walk->at);
    if (walk->side == 0 && walk->next_bucket == 0 && table_is_rehashing(walk->table)) {
        walk->next_bucket = table_rehash_index(walk->table); /* those before it are empty */
    }
    while (walk->at.entry == NULL && walk->side < 2) {
        if (walk->next_bucket < table_size(walk->table, walk->side)) {
            walk->at = table_bucket(walk->table, walk->side, walk->next_bucket++);
        } else {
            walk->side++;
            walk->next_bucket = 0;
        }
    }
    walk->entry = walk->at.entry;
    return walk->entry;
}

void table_prefetch(const Context *ctx, const Table *table, Bytes key) {
    if (table_size(table, 0) == 0) {
        return;
    }
    const size_t bucket = key_hash(ctx, key) & (table_size(table, 0) - 1);
    if (table->is_of_lines) {
        __builtin_prefetch(&table->lines.arrays[0].buckets[bucket]);
    } else {
        __builtin_prefetch(&table->dict.tables[0].buckets[bucket]);
    }
}

void table_prefetch_ahead(const TableWalk *walk, size_t buckets) {
    for (size_t i = 0; i < buckets && walk->side < 2; i++) {
        __builtin_prefetch(table_bucket(walk->table, walk->side, walk->next_bucket + i).entry);
    }
}
