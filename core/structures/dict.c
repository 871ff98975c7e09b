/* Finding, adding and removing entries, and the incremental rehash that rides along with them. */
#include "structures/dict.h"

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

static bool is_of_database(const Dict *dict) {
    return dict->role == DICT_KEYS || dict->role == DICT_EXPIRES;
}

/* For events: the key whose value this dict is, if any. */
static Bytes owner(const Context *ctx, const Dict *dict) {
    return is_of_database(dict) ? bytes_of("") : ctx->key;
}

/* Listeners know a table only by its face, which starts at the same address: see table.h. */
static const struct Table *face(const Dict *dict) {
    return (const struct Table *)dict;
}

/* A set has no values. From Redis 7.2 its entries leave that field out, and a member with nothing
 * after it in its chain needs no entry at all: what would point at the entry points at the member.
 */
static size_t entry_bytes(const Context *ctx, const Dict *dict, bool has_company) {
    const Sizes *const sizes = &ctx->profile->sizes;
    if (dict->role != DICT_SET || sizes->set_entry == 0) {
        return sizes->entry;
    }
    return has_company ? sizes->set_entry : 0;
}

static void free_table(Context *ctx, DictTable *table) {
    pool_free_as(&ctx->memory, table->buckets, table->size * sizeof(DictEntry *),
                 table->size * ctx->profile->sizes.bucket);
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

/* Only the empty table is made here, so this is quick however many entries there are. Redis:
 * dictExpand. */
void dict_resize(Context *ctx, Dict *dict, size_t count) {
    const size_t size = size_for(count);
    DictTable *const current = &dict->tables[0];
    if (dict_is_rehashing(dict) || count < current->used || size == current->size) {
        return;
    }
    const DictTable table = {
        pool_alloc_as(&ctx->memory, size * sizeof(DictEntry *), size * ctx->profile->sizes.bucket),
        size, 0};
    if (current->size == 0) { /* the first table: there is nothing to move */
        *current = table;
        return;
    }
    dict->tables[1] = table;
    EMIT(ctx->events, rehash_start, .dict = dict->role, .key = owner(ctx, dict),
         .from = current->size, .to = size, .used = current->used, .live = face(dict));
}

/* A table grows at 100% and shrinks under 10%. The gap keeps one that hovers around a size from
 * rehashing to and fro. Redis: htNeedsResize. */
bool dict_is_sparse(const Context *ctx, const Dict *dict) {
    if (dict_count(dict) == 0 && ctx->profile->keeps_empty_dict) {
        return false;
    }
    const size_t buckets = dict_buckets(dict);
    return buckets > DICT_MIN_SIZE && dict_count(dict) * 100 / buckets < MIN_FILL_PERCENT;
}

/* Redis: dictResize. */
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
        /* The hash is the same as ever. The new table only looks at more of its bits, or fewer. */
        ctx->memory.used -= entry_bytes(ctx, dict, entry->next != NULL);
        push(new, key_hash(ctx, sds_bytes(entry->pair.key)) & (new->size - 1), entry);
        ctx->memory.used += entry_bytes(ctx, dict, entry->next != NULL);
        if (moved++ < COUNT_OF(shown.first)) {
            shown.first[shown.count++] = &entry->pair;
        }
    }
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, moved);
    EMIT(ctx->events, rehash_step, .dict = dict->role, .key = owner(ctx, dict), .bucket = bucket,
         .moved = moved, .skipped = skipped, .left = old->used, .live = face(dict),
         .entries = &shown);
}

/* Redis: dictRehash. */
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
                EMIT(ctx->events, rehash_step, .dict = dict->role, .key = owner(ctx, dict),
                     .bucket = dict->rehash_index - 1, .moved = 0, .skipped = skipped,
                     .left = old->used, .live = face(dict),
                     .entries = &(const MovedEntries){.count = 0});
                return;
            }
        }
        move_bucket(ctx, dict, skipped);
    }
    /* The new table takes the old one's place, and lookups are back to one chain. */
    if (old->used == 0) {
        EMIT(ctx->events, rehash_done, .dict = dict->role, .key = owner(ctx, dict),
             .buckets = dict->tables[1].size, .used = dict_count(dict), .live = face(dict));
        free_table(ctx, old);
        *old = dict->tables[1];
        dict->tables[1] = (DictTable){0};
        dict->rehash_index = 0;
    }
}

/* The toll that every find, add and delete pays while a rehash is under way. Redis:
 * _dictRehashStep. */
static void step(Context *ctx, Dict *dict) {
    if (dict_is_rehashing(dict) && dict->pauses == 0) {
        dict_rehash(ctx, dict, 1);
    }
}

TablePlace dict_peek(const Context *ctx, const Dict *dict, Bytes key) {
    const uint64_t hash = key_hash(ctx, key);
    TablePlace place = {0};
    /* A miss ends in the newest table, which is where an add would put the key. */
    for (size_t t = 0; t < 2 && dict->tables[t].size > 0; t++) {
        place = (TablePlace){.side = t, .bucket = hash & (dict->tables[t].size - 1)};
        for (DictEntry *each = dict->tables[t].buckets[place.bucket]; each != NULL;
             each = each->next) {
            if (bytes_equal(sds_bytes(each->pair.key), key)) {
                place.entry = &each->pair;
                return place;
            }
        }
    }
    return place;
}

static void report_find(Context *ctx, const Dict *dict, Bytes key, TablePlace place) {
    EMIT(ctx->events, dict_find, .dict = dict->role, .key = owner(ctx, dict), .entry = key,
         .found = place.entry != NULL, .table = place.side, .bucket = place.bucket,
         .live = face(dict));
}

/* Redis: dictFind. */
TableEntry *dict_find(Context *ctx, Dict *dict, Bytes key) {
    if (dict_count(dict) == 0) {
        return NULL;
    }
    step(ctx, dict);
    const TablePlace place = dict_peek(ctx, dict, key);
    report_find(ctx, dict, key, place);
    return place.entry;
}

/* Growing writes to every entry, and so would copy each page that a child shares. Longer chains are
 * the lesser evil, up to a point. */
static bool waits_for_child(const Context *ctx, const DictTable *table) {
    return ctx->has_child && table->used / table->size <= FORCED_LOAD;
}

/* Under maxmemory, keys would be evicted to pay for a database's larger table. */
static bool waits_for_memory(const Context *ctx, const Dict *dict, size_t count) {
    const DictTable *const table = &dict->tables[0];
    return ctx->profile->defers_growth && is_of_database(dict) &&
           (double)table->used <= 1.618 * (double)table->size &&
           context_is_over(ctx, size_for(count) * ctx->profile->sizes.bucket);
}

/* Both rules double a table that is just full. They differ once it has been kept waiting. */
static size_t room_wanted(const Context *ctx, const DictTable *table) {
    return ctx->profile->doubles_the_used ? 2 * table->used : table->used + 1;
}

/* Full means as many entries as buckets: one to a chain, on average. Redis: _dictExpandIfNeeded. */
static void grow_if_full(Context *ctx, Dict *dict) {
    const DictTable *const table = &dict->tables[0];
    if (table->used < table->size || dict_is_rehashing(dict)) {
        return;
    }
    const size_t count = room_wanted(ctx, table);
    if (table->size > 0 && (waits_for_child(ctx, table) || waits_for_memory(ctx, dict, count))) {
        EMIT(ctx->events, grow_defer, .dict = dict->role, .used = table->used,
             .buckets = table->size, .for_child = waits_for_child(ctx, table));
    } else {
        dict_resize(ctx, dict, count);
    }
}

/* Redis: dictFindPositionForInsert. */
TablePlace dict_prepare(Context *ctx, Dict *dict, Bytes key) {
    step(ctx, dict);
    /* This comes before the duplicate test, so even an add that adds nothing can start a grow. */
    grow_if_full(ctx, dict);
    const TablePlace place = dict_peek(ctx, dict, key);
    if (place.entry != NULL) {
        report_find(ctx, dict, key, place);
    }
    return place;
}

/* Redis: dictInsertAtPosition. */
TableEntry *dict_put(Context *ctx, Dict *dict, TablePlace place, Sds *key, TableValue value) {
    DictEntry *const entry = pool_alloc_as(
        &ctx->memory, sizeof *entry,
        entry_bytes(ctx, dict, dict->tables[place.side].buckets[place.bucket] != NULL));
    entry->pair = (TableEntry){key, value};
    push(&dict->tables[place.side], place.bucket, entry);
    EMIT(ctx->events, dict_add, .dict = dict->role, .key = owner(ctx, dict),
         .entry = sds_bytes(key), .table = place.side, .bucket = place.bucket, .live = face(dict));
    return &entry->pair;
}

/* Redis: dictGenericDelete. */
bool dict_remove(Context *ctx, Dict *dict, Bytes key, TableEntry *removed) {
    if (dict_count(dict) == 0) {
        return false;
    }
    step(ctx, dict);
    const TablePlace place = dict_peek(ctx, dict, key);
    if (place.entry == NULL) {
        report_find(ctx, dict, key, place);
        return false;
    }
    EMIT(ctx->events, dict_delete, .dict = dict->role, .key = owner(ctx, dict), .entry = key,
         .table = place.side, .bucket = place.bucket, .live = face(dict));
    DictTable *const table = &dict->tables[place.side];
    /* A chain has no links backwards, so walk it again to find what points at the entry. */
    DictEntry **link = &table->buckets[place.bucket];
    while (&(*link)->pair != place.entry) {
        link = &(*link)->next;
    }
    DictEntry *const entry = *link;
    *link = entry->next;
    table->used--;
    *removed = entry->pair;
    pool_free_as(&ctx->memory, entry, sizeof *entry,
                 entry_bytes(ctx, dict, table->buckets[place.bucket] != NULL));
    return true;
}

/* Redis: dictEmpty. */
void dict_clear(Context *ctx, Dict *dict, TableRelease *release) {
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, dict_count(dict));
    for (size_t t = 0; t < 2; t++) {
        DictTable *const table = &dict->tables[t];
        for (size_t bucket = 0; bucket < table->size; bucket++) {
            while (table->buckets[bucket] != NULL) {
                DictEntry *const entry = table->buckets[bucket];
                table->buckets[bucket] = entry->next;
                if (release != NULL) {
                    release(ctx, &entry->pair);
                }
                pool_free_as(&ctx->memory, entry, sizeof *entry,
                             entry_bytes(ctx, dict, entry->next != NULL));
            }
        }
        free_table(ctx, table);
    }
    dict->rehash_index = 0;
}
