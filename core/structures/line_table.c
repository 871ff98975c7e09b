/* Finding, adding and removing the elements of a table of cache lines. */
#include "structures/line_table.h"

#include "structures/line_rehash.h"

CacheLine *lines_chain_to_search(const LineTable *table, size_t side, uint64_t hash) {
    const LineArray *const array = &table->arrays[side];
    const bool has_moved = side == 0 && (hash & (array->size - 1)) < table->rehash_index;
    return array->used == 0 || has_moved ? NULL : lines_chain(array, hash);
}

LineSearch lines_search(const Context *ctx, const LineTable *table, Bytes key) {
    const uint64_t hash = key_hash(ctx, key);
    LineSearch search = {0};
    /* A miss ends in the newest array, which is where an add would put the key. */
    for (size_t t = 0; t < 2 && table->arrays[t].size > 0 && search.slot.line == NULL; t++) {
        search.slot = chain_find(lines_chain_to_search(table, t, hash), key, line_tag(hash),
                                 &search.compared);
        search.place = (TablePlace){slot_entry(search.slot), t, hash & (table->arrays[t].size - 1)};
    }
    return search;
}

static LineSearch step_and_search(Context *ctx, LineTable *table, Bytes key) {
    if (lines_count(table) > 0) {
        lines_step_to_read(ctx, table);
    }
    return lines_search(ctx, table, key);
}

/* Valkey: findBucket. */
static void report_find(Context *ctx, const LineTable *table, Bytes key, const LineSearch *search) {
    EMIT(ctx->events, dict_find, .dict = table->role, .key = role_owner(ctx, table->role),
         .entry = key, .found = search->place.entry != NULL, .table = search->place.side,
         .bucket = search->place.bucket, .compared = search->compared, .live = lines_face(table));
}

/* Valkey: hashtableFind. */
TableEntry *lines_find(Context *ctx, LineTable *table, Bytes key) {
    if (lines_count(table) == 0) {
        return NULL;
    }
    const LineSearch search = step_and_search(ctx, table, key);
    report_find(ctx, table, key, &search);
    return search.place.entry;
}

/* Valkey: hashtableFindPositionForInsert. */
TablePlace lines_prepare(Context *ctx, LineTable *table, Bytes key) {
    const LineSearch search = step_and_search(ctx, table, key);
    if (search.place.entry != NULL) {
        report_find(ctx, table, key, &search);
        return search.place;
    }
    lines_grow_if_full(ctx, table);
    lines_step_to_write(ctx, table);
    const size_t side = lines_are_rehashing(table) ? 1 : 0;
    return (TablePlace){NULL, side, key_hash(ctx, key) & (table->arrays[side].size - 1)};
}

/* Valkey: hashtableInsertAtPosition. */
TableEntry *lines_put(Context *ctx, LineTable *table, TablePlace place, Sds *key,
                      TableValue value) {
    LineArray *const array = &table->arrays[place.side];
    CacheLine *const chain = &array->buckets[place.bucket];
    if (chain_vacancy(chain).line == NULL) {
        const CacheLine *const child = chain_extend(ctx, chain);
        array->children++;
        EMIT(ctx->events, line_child, .dict = table->role, .key = role_owner(ctx, table->role),
             .entry = sds_bytes(key), .table = place.side, .bucket = place.bucket,
             .moved = sds_bytes(child->slots[0].entry->key), .children = chain_children(chain),
             .live = lines_face(table));
    }
    /* In Valkey a slot points at the element itself, so keystep's entry is charged nothing. */
    TableEntry *const entry = pool_alloc_as(&ctx->memory, sizeof *entry, 0);
    *entry = (TableEntry){key, value};
    slot_fill(chain_vacancy(chain), entry, line_tag(key_hash(ctx, sds_bytes(key))));
    array->used++;
    EMIT(ctx->events, dict_add, .dict = table->role, .key = role_owner(ctx, table->role),
         .entry = sds_bytes(key), .table = place.side, .bucket = place.bucket,
         .live = lines_face(table));
    return entry;
}

/* A hole in the last line is only room for the next add. Valkey: fillBucketHole. */
void lines_close_holes(Context *ctx, LineTable *table, size_t side, size_t bucket) {
    CacheLine *const chain = &table->arrays[side].buckets[bucket];
    for (LineSlot hole = chain_vacancy(chain); hole.line != NULL && hole.line->has_child;
         hole = chain_vacancy(chain)) {
        CacheLine *const parent = chain_last_parent(chain);
        CacheLine *const last = line_child(parent);
        if (line_count(last) > 0) {
            slot_move(chain_first(last), hole);
            EMIT(ctx->events, line_fill, .dict = table->role, .key = role_owner(ctx, table->role),
                 .table = side, .bucket = bucket, .moved = sds_bytes(slot_entry(hole)->key),
                 .slot = hole.index, .live = lines_face(table));
        }
        /* One element fits where the link is, so it needs no line of its own. */
        if (line_count(last) <= 1) {
            EMIT(ctx->events, line_free, .dict = table->role, .key = role_owner(ctx, table->role),
                 .table = side, .bucket = bucket, .left = line_count(last),
                 .live = lines_face(table));
            line_absorb_child(ctx, parent);
            table->arrays[side].children--;
        }
    }
}

/* Valkey: hashtablePop. */
bool lines_remove(Context *ctx, LineTable *table, Bytes key, TableEntry *removed) {
    if (lines_count(table) == 0) {
        return false;
    }
    const LineSearch search = step_and_search(ctx, table, key);
    const TablePlace place = search.place;
    if (place.entry == NULL) {
        report_find(ctx, table, key, &search);
        return false;
    }
    EMIT(ctx->events, dict_delete, .dict = table->role, .key = role_owner(ctx, table->role),
         .entry = key, .table = place.side, .bucket = place.bucket, .live = lines_face(table));
    slot_empty(search.slot);
    table->arrays[place.side].used--;
    *removed = *place.entry;
    pool_free_as(&ctx->memory, place.entry, sizeof *place.entry, 0);
    if (table->pauses == 0) {
        lines_close_holes(ctx, table, place.side, place.bucket);
    }
    return true;
}

/* Valkey: hashtableEmpty. */
void lines_clear(Context *ctx, LineTable *table, TableRelease *release) {
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, lines_count(table));
    for (LineArray *array = table->arrays; array < table->arrays + 2; array++) {
        for (size_t bucket = 0; bucket < array->size; bucket++) {
            for (LineSlot at = chain_first(&array->buckets[bucket]); at.line != NULL;
                 at = chain_next(at)) {
                if (release != NULL) {
                    release(ctx, slot_entry(at));
                }
                pool_free_as(&ctx->memory, slot_entry(at), sizeof(TableEntry), 0);
            }
        }
        lines_free_array(ctx, array);
    }
    table->rehash_index = 0;
}
