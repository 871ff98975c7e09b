/* The limits of a table of cache lines, and its incremental rehash. */
#include "structures/line_rehash.h"

enum {
    MIN_FILL_PERCENT = 13,
    FORCED_MIN_FILL_PERCENT = 3, /* these two hold even while a child exists */
    FORCED_MAX_FILL_PERCENT = 500,
    BUCKETS_PER_SHRINKING_STEP = 10
};

static size_t capacity(const LineArray *array) {
    return array->size * LINE_SLOTS;
}

/* 32 elements to 5 buckets is 91% of their slots, and needs no division by seven. */
static size_t size_for(size_t count) {
    size_t size = 1;
    while (32 * size < 5 * count) {
        size *= 2;
    }
    return size;
}

static bool is_shrinking(const LineTable *table) {
    return lines_are_rehashing(table) && table->arrays[1].size < table->arrays[0].size;
}

void lines_free_array(Context *ctx, LineArray *array) {
    for (size_t bucket = 0; bucket < array->size && array->children > 0; bucket++) {
        array->children -= chain_clear(ctx, &array->buckets[bucket]);
    }
    pool_free_as(&ctx->memory, array->buckets, array->size * sizeof(CacheLine),
                 array->size * ctx->profile->sizes.bucket);
    *array = (LineArray){0};
}

/* Valkey: resize. */
void lines_resize(Context *ctx, LineTable *table, size_t count) {
    const size_t size = size_for(count);
    LineArray *const current = &table->arrays[0];
    if (lines_are_rehashing(table) || count < current->used || size == current->size) {
        return;
    }
    const LineArray array = {.buckets = pool_alloc_as(&ctx->memory, size * sizeof(CacheLine),
                                                      size * ctx->profile->sizes.bucket),
                             .size = size};
    if (current->used == 0) { /* there is nothing to move */
        lines_free_array(ctx, current);
        *current = array;
        return;
    }
    table->arrays[1] = array;
    EMIT(ctx->events, rehash_start, .dict = table->role, .key = role_owner(ctx, table->role),
         .from = current->size, .to = size, .used = current->used, .live = lines_face(table));
}

bool lines_are_full(const LineTable *table) {
    return !lines_are_rehashing(table) && lines_count(table) >= capacity(&table->arrays[0]);
}

static bool would_overflow(const LineTable *table, const LineArray *array) {
    return (lines_count(table) + 1) * 100 > capacity(array) * FORCED_MAX_FILL_PERCENT;
}

/* New elements go to the small array, and its chains would get ever longer while the large one is
 * slowly searched for the last few. So the two change places, and the shrink becomes a growth. */
static void turn_back(Context *ctx, LineTable *table) {
    const LineArray large = table->arrays[0];
    table->arrays[0] = table->arrays[1];
    table->arrays[1] = large;
    table->rehash_index = 0;
    EMIT(ctx->events, rehash_start, .dict = table->role, .key = role_owner(ctx, table->role),
         .from = table->arrays[0].size, .to = large.size, .used = lines_count(table),
         .live = lines_face(table));
}

/* Valkey: hashtableExpandIfNeeded. */
void lines_grow_if_full(Context *ctx, LineTable *table) {
    const LineArray *const array = &table->arrays[0];
    if (is_shrinking(table) && table->pauses == 0 && would_overflow(table, &table->arrays[1])) {
        turn_back(ctx, table);
    }
    if (!lines_are_full(table)) {
        return;
    }
    const size_t count = array->used + 1;
    const bool for_child = ctx->has_child && !would_overflow(table, array);
    if (array->size > 0 &&
        (for_child || growth_waits_for_memory(ctx, table->role, array->used, capacity(array),
                                              size_for(count)))) {
        EMIT(ctx->events, grow_defer, .dict = table->role, .used = array->used,
             .buckets = array->size, .for_child = for_child);
    } else {
        lines_resize(ctx, table, count);
    }
}

/* Valkey: hashtableShrinkIfNeeded. */
bool lines_are_sparse(const Context *ctx, const LineTable *table) {
    const LineArray *const array = &table->arrays[0];
    const size_t percent = ctx->has_child ? FORCED_MIN_FILL_PERCENT : MIN_FILL_PERCENT;
    return !lines_are_rehashing(table) && array->size > 1 &&
           array->used * 100 <= capacity(array) * percent;
}

/* Only pointers and tags move. The elements stay where they are. Valkey: rehashStep. */
static void move_chain(Context *ctx, LineTable *table, size_t skipped) {
    LineArray *const old = &table->arrays[0];
    LineArray *const new = &table->arrays[1];
    const size_t bucket = table->rehash_index++;
    MovedEntries shown = {.count = 0};
    size_t moved = 0;
    for (LineSlot at = chain_first(&old->buckets[bucket]); at.line != NULL; at = chain_next(at)) {
        /* A smaller array looks at fewer bits of the hash, and the bucket's number has those. */
        CacheLine *const chain = lines_chain(
            new, is_shrinking(table) ? bucket : key_hash(ctx, sds_bytes(slot_entry(at)->key)));
        if (chain_vacancy(chain).line == NULL) {
            chain_extend(ctx, chain);
            new->children++;
        }
        moved_entries_note(&shown, slot_entry(at));
        slot_move(at, chain_vacancy(chain));
        moved++;
    }
    old->children -= chain_clear(ctx, &old->buckets[bucket]);
    old->used -= moved;
    new->used += moved;
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, moved);
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, skipped + (moved == 0 ? 1 : 0));
    EMIT(ctx->events, rehash_step, .dict = table->role, .key = role_owner(ctx, table->role),
         .bucket = bucket, .moved = moved, .skipped = skipped + (moved == 0 ? 1 : 0),
         .left = old->used, .sought = false, .live = lines_face(table), .entries = &shown);
}

/* A table that grows is full, so a step takes the next bucket whatever it holds. One that shrinks
 * is mostly empty, and a step may pass over a few. Valkey: rehashStep. */
static void step(Context *ctx, LineTable *table) {
    LineArray *const old = &table->arrays[0];
    size_t skipped = 0;
    while (is_shrinking(table) && skipped + 1 < BUCKETS_PER_SHRINKING_STEP &&
           table->rehash_index + 1 < old->size &&
           chain_first(&old->buckets[table->rehash_index]).line == NULL) {
        old->children -= chain_clear(ctx, &old->buckets[table->rehash_index++]);
        skipped++;
    }
    move_chain(ctx, table, skipped);
    if (old->used == 0) {
        EMIT(ctx->events, rehash_done, .dict = table->role, .key = role_owner(ctx, table->role),
             .buckets = table->arrays[1].size, .used = lines_count(table),
             .live = lines_face(table));
        lines_free_array(ctx, old);
        *old = table->arrays[1];
        table->arrays[1] = (LineArray){0};
        table->rehash_index = 0;
    }
}

void lines_rehash(Context *ctx, LineTable *table, size_t steps) {
    for (; steps > 0 && lines_are_rehashing(table) && table->pauses == 0; steps--) {
        step(ctx, table);
    }
}

void lines_step_to_read(Context *ctx, LineTable *table) {
    lines_rehash(ctx, table, ctx->has_child ? 0 : 1);
}

void lines_step_to_write(Context *ctx, LineTable *table) {
    lines_rehash(ctx, table, ctx->has_child ? 1 : 0);
}
