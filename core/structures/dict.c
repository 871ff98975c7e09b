/* Finding, adding and removing entries, and the incremental rehash that rides along with them. */
#include "structures/dict.h"

enum {
    EMPTY_BUCKETS_PER_STEP = 10,
    MIN_FILL_PERCENT = 10,
    FORCED_LOAD = 5 /* past this, a table grows even while a child exists */
};

/* The same limits where the profile resizes by halves, as ratios of buckets and entries. */
enum {
    SPARSE_RATIO = 8,
    FORCED_SPARSE_RATIO = 32,
    FORCED_LOAD_RATIO = 4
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

/* Listeners know a table only by its face, which starts at the same address: see table.h. */
static const struct Table *face(const Dict *dict) {
    return (const struct Table *)dict;
}

/* A set has no values. From Redis 7.2 its entries leave that field out, and a member with nothing
 * after it in its chain needs no entry at all: what would point at the entry points at the member.
 * In 8.8 every element carries its own value, so every dict is such a set. */
bool dict_has_bare_ends(const Profile *profile, DictRole role) {
    return profile->keeps_no_values || (role == DICT_SET && profile->sizes.set_entry > 0);
}

static size_t entry_bytes(const Context *ctx, const Dict *dict, bool has_company) {
    if (!dict_has_bare_ends(ctx->profile, dict->role)) {
        return ctx->profile->sizes.entry;
    }
    return has_company ? ctx->profile->sizes.set_entry : 0;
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
    if (current->size == 0 || (current->used == 0 && ctx->profile->shrinks_on_delete)) {
        free_table(ctx, current); /* there is nothing to move */
        *current = table;
        return;
    }
    dict->tables[1] = table;
    EMIT(ctx->events, rehash_start, .dict = dict->role, .key = role_owner(ctx, dict->role),
         .from = current->size, .to = size, .used = current->used, .live = face(dict));
}

/* A table grows at 100% and shrinks under 10%, or later at an eighth. The gap keeps one that hovers
 * around a size from rehashing to and fro. Redis: htNeedsResize, dictShrinkIfNeeded. */
bool dict_is_sparse(const Context *ctx, const Dict *dict) {
    const size_t count = dict_count(dict);
    const size_t buckets = dict_buckets(dict);
    if (buckets <= DICT_MIN_SIZE || dict_is_rehashing(dict)) {
        return false;
    }
    if (ctx->profile->resizes_by_halves) {
        return count * (ctx->has_child ? FORCED_SPARSE_RATIO : SPARSE_RATIO) <= buckets;
    }
    return !ctx->has_child && (count > 0 || !ctx->profile->keeps_empty_dict) &&
           count * 100 / buckets < MIN_FILL_PERCENT;
}

/* Relinks one chain into the new table. Nothing is copied. Redis: dictRehash. */
static void move_bucket(Context *ctx, Dict *dict, size_t bucket, size_t skipped, bool sought) {
    DictTable *const old = &dict->tables[0];
    DictTable *const new = &dict->tables[1];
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
        moved_entries_note(&shown, &entry->pair);
        moved++;
    }
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, moved);
    EMIT(ctx->events, rehash_step, .dict = dict->role, .key = role_owner(ctx, dict->role),
         .bucket = bucket, .moved = moved, .skipped = skipped, .left = old->used, .sought = sought,
         .live = face(dict), .entries = &shown);
}

/* The new table takes the old one's place, and lookups are back to one chain. Redis:
 * dictCheckRehashingCompleted. */
static void finish_if_moved(Context *ctx, Dict *dict) {
    if (dict->tables[0].used == 0) {
        EMIT(ctx->events, rehash_done, .dict = dict->role, .key = role_owner(ctx, dict->role),
             .buckets = dict->tables[1].size, .used = dict_count(dict), .live = face(dict));
        free_table(ctx, &dict->tables[0]);
        dict->tables[0] = dict->tables[1];
        dict->tables[1] = (DictTable){0};
        dict->rehash_index = 0;
    }
}

/* Only a resize that was urgent enough to start beside a child goes on beside one. */
static bool rests_for_child(const Context *ctx, const Dict *dict) {
    if (!ctx->has_child || !ctx->profile->pauses_rehash_for_child) {
        return false;
    }
    const size_t from = dict->tables[0].size;
    const size_t to = dict->tables[1].size;
    return ctx->profile->resizes_by_halves
               ? to / from < FORCED_LOAD_RATIO && from / to < FORCED_SPARSE_RATIO
               : to / from < FORCED_LOAD && from / to < FORCED_LOAD;
}

/* Redis: dictRehash. */
void dict_rehash(Context *ctx, Dict *dict, size_t steps) {
    const DictTable *const old = &dict->tables[0];
    if (rests_for_child(ctx, dict)) {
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
                EMIT(ctx->events, rehash_step, .dict = dict->role,
                     .key = role_owner(ctx, dict->role), .bucket = dict->rehash_index - 1,
                     .moved = 0, .skipped = skipped, .left = old->used, .sought = false,
                     .live = face(dict), .entries = &(const MovedEntries){.count = 0});
                return;
            }
        }
        move_bucket(ctx, dict, dict->rehash_index++, skipped, false);
    }
    finish_if_moved(ctx, dict);
}

/* The toll that every find, add and delete pays while a rehash is under way. Redis:
 * _dictRehashStep. */
static void step(Context *ctx, Dict *dict) {
    if (dict_is_rehashing(dict) && dict->pauses == 0) {
        dict_rehash(ctx, dict, 1);
    }
}

/* The lookup is about to read its key's old bucket anyway, so moving that one costs the fewest
 * trips to memory. The index stays, and will find the bucket empty. Redis: _dictRehashStepIfNeeded.
 */
static void step_towards(Context *ctx, Dict *dict, Bytes key) {
    if (ctx->profile->moves_sought_bucket && dict_is_rehashing(dict) && dict->pauses == 0 &&
        !rests_for_child(ctx, dict)) {
        const size_t bucket = key_hash(ctx, key) & (dict->tables[0].size - 1);
        if (dict->tables[0].buckets[bucket] != NULL) {
            move_bucket(ctx, dict, bucket, 0, true);
            finish_if_moved(ctx, dict);
            return;
        }
    }
    step(ctx, dict);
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

static size_t names_compared(const Context *ctx, const Dict *dict, Bytes key, TablePlace place) {
    size_t compared = 0;
    for (const DictTable *table = dict->tables; table <= &dict->tables[place.side]; table++) {
        for (const DictEntry *each = table->buckets[key_hash(ctx, key) & (table->size - 1)];
             each != NULL && &each->pair != place.entry; each = each->next) {
            compared++;
        }
    }
    return compared + (place.entry != NULL ? 1 : 0);
}

/* Redis: dictFind. */
static void report_find(Context *ctx, const Dict *dict, Bytes key, TablePlace place) {
    EMIT(ctx->events, dict_find, .dict = dict->role, .key = role_owner(ctx, dict->role),
         .entry = key, .found = place.entry != NULL, .table = place.side, .bucket = place.bucket,
         .compared = names_compared(ctx, dict, key, place), .live = face(dict));
}

/* Redis: dictFind. */
TableEntry *dict_find(Context *ctx, Dict *dict, Bytes key) {
    if (dict_count(dict) == 0) {
        return NULL;
    }
    step_towards(ctx, dict, key);
    const TablePlace place = dict_peek(ctx, dict, key);
    report_find(ctx, dict, key, place);
    return place.entry;
}

/* Growing writes to every entry, and so would copy each page that a child shares. Longer chains are
 * the lesser evil, up to a point. */
static bool waits_for_child(const Context *ctx, const DictTable *table) {
    const size_t load = table->used / table->size;
    return ctx->has_child &&
           (ctx->profile->resizes_by_halves ? load < FORCED_LOAD_RATIO : load <= FORCED_LOAD);
}

/* Both rules double a table that is just full. They differ once it has been kept waiting. */
static size_t room_wanted(const Context *ctx, const DictTable *table) {
    return ctx->profile->doubles_the_used ? 2 * table->used : table->used + 1;
}

bool dict_is_full(const Dict *dict) {
    return dict->tables[0].used >= dict->tables[0].size && !dict_is_rehashing(dict);
}

/* Redis: _dictExpandIfNeeded. */
void dict_grow_if_full(Context *ctx, Dict *dict) {
    const DictTable *const table = &dict->tables[0];
    if (!dict_is_full(dict)) {
        return;
    }
    const size_t count = room_wanted(ctx, table);
    if (table->size > 0 &&
        (waits_for_child(ctx, table) ||
         growth_waits_for_memory(ctx, dict->role, table->used, table->size, size_for(count)))) {
        EMIT(ctx->events, grow_defer, .dict = dict->role, .used = table->used,
             .buckets = table->size, .for_child = waits_for_child(ctx, table));
    } else {
        dict_resize(ctx, dict, count);
    }
}

/* Redis 8.8 looks for the key first. If it must then grow, the place that it found is stale, so it
 * looks again, and that takes the first step. A deadline is known to be new, and is spared this.
 * Redis: dictSetKeyAtLink. */
static void grow_if_adding(Context *ctx, Dict *dict, Bytes key) {
    if (dict_is_full(dict) && dict_peek(ctx, dict, key).entry == NULL) {
        dict_grow_if_full(ctx, dict);
        if (dict->role != DICT_EXPIRES) {
            step_towards(ctx, dict, key);
        }
    }
}

/* Redis: dictFindPositionForInsert. */
TablePlace dict_prepare(Context *ctx, Dict *dict, Bytes key) {
    step_towards(ctx, dict, key);
    if (ctx->profile->grows_only_to_add) {
        grow_if_adding(ctx, dict, key);
    } else { /* before the duplicate test, so even an add that adds nothing can start a grow */
        dict_grow_if_full(ctx, dict);
    }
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
    EMIT(ctx->events, dict_add, .dict = dict->role, .key = role_owner(ctx, dict->role),
         .entry = sds_bytes(key), .table = place.side, .bucket = place.bucket, .live = face(dict));
    return &entry->pair;
}

/* Redis: dictGenericDelete. */
bool dict_remove(Context *ctx, Dict *dict, Bytes key, TableEntry *removed) {
    if (dict_count(dict) == 0) {
        return false;
    }
    if (dict->role == DICT_KEYS) { /* a key goes by another path: dictTwoPhaseUnlinkFind */
        step(ctx, dict);
    } else {
        step_towards(ctx, dict, key);
    }
    const TablePlace place = dict_peek(ctx, dict, key);
    if (place.entry == NULL) {
        report_find(ctx, dict, key, place);
        return false;
    }
    EMIT(ctx->events, dict_delete, .dict = dict->role, .key = role_owner(ctx, dict->role),
         .entry = key, .table = place.side, .bucket = place.bucket, .live = face(dict));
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
