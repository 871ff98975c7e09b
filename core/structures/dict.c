/* Finding, adding and removing entries, and the incremental rehash that rides along with them. */
#include "structures/dict.h"

#include "base/murmur.h"

enum {
    EMPTY_BUCKETS_PER_STEP = 10,
    MIN_FILL_PERCENT = 10,
    FORCED_LOAD = 5 /* past this, a table grows even while a child exists */
};

size_t dict_count(const Dict *dict) {
    return dict->tables[0].used + dict->tables[1].used;
}

size_t dict_buckets(const Dict *dict) {
    return dict->tables[0].size + dict->tables[1].size;
}

bool dict_is_rehashing(const Dict *dict) {
    return dict->tables[1].size > 0;
}

uint64_t dict_hash(const Context *ctx, Bytes key) {
    return ctx->profile->murmur_hash ? murmur32((uint32_t)ctx->hash_key.low, key)
                                     : siphash(ctx->hash_key, key);
}

/* For events: the key whose value this dict is, if any. */
static Bytes owner(const Context *ctx, const Dict *dict) {
    return dict->role == DICT_KEYS || dict->role == DICT_EXPIRES ? bytes_of("") : ctx->key;
}

static void free_table(Context *ctx, DictTable *table) {
    pool_free(&ctx->memory, table->buckets, table->size * sizeof(DictEntry *));
    *table = (DictTable){0};
}

/* New entries go to the head of a chain: no walk is needed, and recent keys are found first. */
static void push(DictTable *table, size_t bucket, DictEntry *entry) {
    entry->next = table->buckets[bucket];
    table->buckets[bucket] = entry;
    table->used++;
}

static size_t size_for(size_t count) {
    size_t size = DICT_MIN_SIZE;
    while (size < count) {
        size *= 2;
    }
    return size;
}

void dict_resize(Context *ctx, Dict *dict, size_t count) {
    const size_t size = size_for(count);
    DictTable *const current = &dict->tables[0];
    if (dict_is_rehashing(dict) || count < current->used || size == current->size) {
        return;
    }
    const DictTable table = {pool_alloc_zeroed(&ctx->memory, size * sizeof(DictEntry *)), size, 0};
    if (current->size == 0) { /* the first table: there is nothing to move */
        *current = table;
        return;
    }
    dict->tables[1] = table;
    EMIT(ctx->events, rehash_start, dict->role, owner(ctx, dict), current->size, size,
         current->used, dict);
}

bool dict_is_sparse(const Context *ctx, const Dict *dict) {
    if (dict_count(dict) == 0 && ctx->profile->keeps_empty_dict) {
        return false;
    }
    const size_t buckets = dict_buckets(dict);
    return buckets > DICT_MIN_SIZE && dict_count(dict) * 100 / buckets < MIN_FILL_PERCENT;
}

void dict_shrink_if_sparse(Context *ctx, Dict *dict) {
    if (!ctx->has_child && dict_is_sparse(ctx, dict)) {
        dict_resize(ctx, dict, dict_count(dict));
    }
}

/* Relinks the chain at the rehash index into the new table. Nothing is copied. */
static void move_bucket(Context *ctx, Dict *dict, size_t skipped) {
    DictTable *const old = &dict->tables[0];
    DictTable *const new = &dict->tables[1];
    const size_t bucket = dict->rehash_index++;
    MovedEntries shown = {.count = 0};
    size_t moved = 0;
    while (old->buckets[bucket] != NULL) {
        DictEntry *const entry = old->buckets[bucket];
        old->buckets[bucket] = entry->next;
        old->used--;
        push(new, dict_hash(ctx, sds_bytes(entry->key)) & (new->size - 1), entry);
        if (moved++ < COUNT_OF(shown.first)) {
            shown.first[shown.count++] = entry;
        }
    }
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, moved);
    EMIT(ctx->events, rehash_step, dict->role, owner(ctx, dict), bucket, moved, skipped, old->used,
         dict, &shown);
}

void dict_rehash(Context *ctx, Dict *dict, size_t steps) {
    DictTable *const old = &dict->tables[0];
    const size_t new_size = dict->tables[1].size;
    if (ctx->has_child && ctx->profile->pauses_rehash_for_child &&
        new_size / old->size < FORCED_LOAD && old->size / new_size < FORCED_LOAD) {
        return;
    }
    /* Skipping empty buckets is work too, and a step must stay short even in a sparse table. */
    size_t patience = steps * EMPTY_BUCKETS_PER_STEP;
    for (; steps > 0 && old->used > 0; steps--) {
        size_t skipped = 0;
        while (old->buckets[dict->rehash_index] == NULL) {
            dict->rehash_index++;
            skipped++;
            if (--patience == 0) {
                clock_spend(&ctx->clock, COST_ELEMENT_VISITED, skipped);
                EMIT(ctx->events, rehash_step, dict->role, owner(ctx, dict), dict->rehash_index - 1,
                     0, skipped, old->used, dict, &(const MovedEntries){.count = 0});
                return;
            }
        }
        move_bucket(ctx, dict, skipped);
    }
    if (old->used == 0) {
        EMIT(ctx->events, rehash_done, dict->role, owner(ctx, dict), dict->tables[1].size,
             dict_count(dict), dict);
        free_table(ctx, old);
        *old = dict->tables[1];
        dict->tables[1] = (DictTable){0};
        dict->rehash_index = 0;
    }
}

/* The toll that every find, add and delete pays while a rehash is under way. */
static void step(Context *ctx, Dict *dict) {
    if (dict_is_rehashing(dict) && dict->pauses == 0) {
        dict_rehash(ctx, dict, 1);
    }
}

DictPlace dict_peek(const Context *ctx, const Dict *dict, Bytes key) {
    const uint64_t hash = dict_hash(ctx, key);
    DictPlace place = {0};
    for (size_t t = 0; t < 2 && dict->tables[t].size > 0 && place.entry == NULL; t++) {
        const size_t bucket = hash & (dict->tables[t].size - 1);
        place = (DictPlace){dict->tables[t].buckets[bucket], t, bucket};
        while (place.entry != NULL && !bytes_equal(sds_bytes(place.entry->key), key)) {
            place.entry = place.entry->next;
        }
    }
    return place;
}

static void report_find(Context *ctx, const Dict *dict, Bytes key, DictPlace place) {
    EMIT(ctx->events, dict_find, dict->role, owner(ctx, dict), key, place.entry != NULL,
         place.table, place.bucket, dict);
}

DictEntry *dict_find(Context *ctx, Dict *dict, Bytes key) {
    if (dict_count(dict) == 0) {
        return NULL;
    }
    step(ctx, dict);
    const DictPlace place = dict_peek(ctx, dict, key);
    report_find(ctx, dict, key, place);
    return place.entry;
}

/* Growing would copy the pages that a child shares, or take memory that keys must then be evicted
 * to pay for. Either way, longer chains are the lesser evil for a while. */
static void grow_if_full(Context *ctx, Dict *dict) {
    const size_t used = dict->tables[0].used;
    const size_t size = dict->tables[0].size;
    if (used < size || dict_is_rehashing(dict)) {
        return;
    }
    const size_t count = ctx->profile->doubles_the_used ? 2 * used : used + 1;
    const bool for_child = size > 0 && ctx->has_child && used / size <= FORCED_LOAD;
    const bool for_memory = size > 0 && ctx->profile->defers_growth && dict->role <= DICT_EXPIRES &&
                            (double)used <= 1.618 * (double)size &&
                            context_is_over(ctx, size_for(count) * sizeof(DictEntry *));
    if (for_child || for_memory) {
        EMIT(ctx->events, grow_defer, dict->role, used, size, for_child);
    } else {
        dict_resize(ctx, dict, count);
    }
}

DictPlace dict_prepare(Context *ctx, Dict *dict, Bytes key) {
    step(ctx, dict);
    /* This comes before the duplicate test, so even an add that adds nothing can start a grow. */
    grow_if_full(ctx, dict);
    const DictPlace place = dict_peek(ctx, dict, key);
    if (place.entry != NULL) {
        report_find(ctx, dict, key, place);
    }
    return place;
}

DictEntry *dict_put(Context *ctx, Dict *dict, DictPlace place, Sds *key, DictValue value) {
    DictEntry *const entry = pool_alloc(&ctx->memory, sizeof *entry);
    entry->key = key;
    entry->value = value;
    push(&dict->tables[place.table], place.bucket, entry);
    EMIT(ctx->events, dict_add, dict->role, owner(ctx, dict), sds_bytes(key), place.table,
         place.bucket, dict);
    return entry;
}

DictEntry *dict_add(Context *ctx, Dict *dict, Sds *key, DictValue value) {
    return dict_put(ctx, dict, dict_prepare(ctx, dict, sds_bytes(key)), key, value);
}

bool dict_remove(Context *ctx, Dict *dict, Bytes key, DictEntry *removed) {
    if (dict_count(dict) == 0) {
        return false;
    }
    step(ctx, dict);
    const DictPlace place = dict_peek(ctx, dict, key);
    if (place.entry == NULL) {
        report_find(ctx, dict, key, place);
        return false;
    }
    EMIT(ctx->events, dict_delete, dict->role, owner(ctx, dict), key, place.table, place.bucket,
         dict);
    DictTable *const table = &dict->tables[place.table];
    DictEntry **link = &table->buckets[place.bucket];
    while (*link != place.entry) {
        link = &(*link)->next;
    }
    *link = place.entry->next;
    table->used--;
    *removed = *place.entry;
    pool_free(&ctx->memory, place.entry, sizeof *place.entry);
    return true;
}

void dict_clear(Context *ctx, Dict *dict, DictRelease *release) {
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, dict_count(dict));
    for (size_t t = 0; t < 2; t++) {
        DictTable *const table = &dict->tables[t];
        for (size_t bucket = 0; bucket < table->size; bucket++) {
            while (table->buckets[bucket] != NULL) {
                DictEntry *const entry = table->buckets[bucket];
                table->buckets[bucket] = entry->next;
                if (release != NULL) {
                    release(ctx, entry);
                }
                pool_free(&ctx->memory, entry, sizeof *entry);
            }
        }
        free_table(ctx, table);
    }
    dict->rehash_index = 0;
}
