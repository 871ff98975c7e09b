/* Hands each call to the kind of table that is behind the face. */
#include "structures/table.h"

#include "structures/dict_walk.h"

_Static_assert(offsetof(Table, dict) == 0, "a dict's events point at its face");

DictRole table_role(const Table *table) {
    return table->dict.role;
}

size_t table_count(const Table *table) {
    return dict_count(&table->dict);
}

size_t table_buckets(const Table *table) {
    return dict_buckets(&table->dict);
}

size_t table_size(const Table *table, size_t side) {
    return table->dict.tables[side].size;
}

size_t table_used(const Table *table, size_t side) {
    return table->dict.tables[side].used;
}

size_t table_larger_size(const Table *table) {
    return table_size(table, table_size(table, 1) > table_size(table, 0) ? 1 : 0);
}

size_t table_smaller_size(const Table *table) {
    return table_buckets(table) - (table_is_rehashing(table) ? table_larger_size(table) : 0);
}

bool table_is_rehashing(const Table *table) {
    return dict_is_rehashing(&table->dict);
}

size_t table_rehash_index(const Table *table) {
    return table->dict.rehash_index;
}

TablePlace table_peek(const Context *ctx, const Table *table, Bytes key) {
    return dict_peek(ctx, &table->dict, key);
}

TableEntry *table_find(Context *ctx, Table *table, Bytes key) {
    return dict_find(ctx, &table->dict, key);
}

TablePlace table_prepare(Context *ctx, Table *table, Bytes key) {
    return dict_prepare(ctx, &table->dict, key);
}

TableEntry *table_put(Context *ctx, Table *table, TablePlace place, Sds *key, TableValue value) {
    return dict_put(ctx, &table->dict, place, key, value);
}

TableEntry *table_add(Context *ctx, Table *table, Sds *key, TableValue value) {
    return table_put(ctx, table, table_prepare(ctx, table, sds_bytes(key)), key, value);
}

bool table_remove(Context *ctx, Table *table, Bytes key, TableEntry *removed) {
    return dict_remove(ctx, &table->dict, key, removed);
}

void table_clear(Context *ctx, Table *table, TableRelease *release) {
    dict_clear(ctx, &table->dict, release);
}

void table_resize(Context *ctx, Table *table, size_t count) {
    dict_resize(ctx, &table->dict, count);
}

bool table_is_sparse(const Context *ctx, const Table *table) {
    return dict_is_sparse(ctx, &table->dict);
}

void table_shrink_if_sparse(Context *ctx, Table *table) {
    dict_shrink_if_sparse(ctx, &table->dict);
}

void table_rehash(Context *ctx, Table *table, size_t steps) {
    dict_rehash(ctx, &table->dict, steps);
}

void table_pause(Table *table) {
    table->dict.pauses++;
}

void table_resume(Table *table) {
    table->dict.pauses--;
}

uint64_t table_scan(const Context *ctx, Table *table, uint64_t cursor, TableVisit *visit,
                    void *visitor) {
    return dict_scan(ctx, &table->dict, cursor, visit, visitor);
}

void table_visit_index(Table *table, uint64_t index, TableVisit *visit, void *visitor) {
    dict_visit_index(&table->dict, index, visit, visitor);
}

const TableEntry *table_random(Context *ctx, Table *table) {
    return dict_random(ctx, &table->dict);
}

const TableEntry *table_fair_random(Context *ctx, Table *table) {
    return dict_fair_random(ctx, &table->dict);
}

size_t table_some_entries(Context *ctx, Table *table, const TableEntry **found, size_t wanted) {
    return dict_some_entries(ctx, &table->dict, found, wanted);
}

static Bucket bucket_from(const DictEntry *link) {
    return (Bucket){link == NULL ? NULL : &link->pair, link};
}

Bucket table_bucket(const Table *table, size_t side, uint64_t index) {
    const DictTable *const array = &table->dict.tables[side];
    return bucket_from(array->size == 0 ? NULL : array->buckets[index & (array->size - 1)]);
}

Bucket bucket_rest(Bucket bucket) {
    return bucket_from(bucket.entry == NULL ? NULL : bucket.link->next);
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
    const DictTable *const array = &table->dict.tables[0];
    if (array->size > 0) {
        __builtin_prefetch(&array->buckets[key_hash(ctx, key) & (array->size - 1)]);
    }
}

void table_prefetch_ahead(const TableWalk *walk, size_t buckets) {
    for (size_t i = 0; i < buckets && walk->side < 2; i++) {
        __builtin_prefetch(table_bucket(walk->table, walk->side, walk->next_bucket + i).link);
    }
}
