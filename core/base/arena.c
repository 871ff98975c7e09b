/* A size-class allocator: a free list for each class, refilled from the end of the region. */
#include "base/arena.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

/* What precedes each block in pass-through mode, so that a reset can find them all. */
typedef struct TrackedBlock {
    struct TrackedBlock *next;
    struct TrackedBlock **link;
    size_t size;
} TrackedBlock;

typedef struct {
    size_t index;
    size_t bytes;
} SizeClass;

/* Steps of 8 bytes up to 64, then four classes for each doubling: 80 96 112 128, 160 192... */
static SizeClass classify(size_t size) {
    const unsigned doublings = size <= 64 ? 0 : 58 - (unsigned)__builtin_clzll(size - 1);
    const size_t steps = ((size - 1) >> (3 + doublings)) + 1;
    return (SizeClass){4 * (size_t)doublings + steps, steps << (3 + doublings)};
}

size_t size_class(size_t size) {
    return size == 0 ? 0 : classify(size).bytes;
}

size_t size_class_by(size_t quantum, size_t size) {
    const size_t bytes = size_class(size);
    return quantum == 16 && bytes > 8 ? (bytes + 15) / 16 * 16 : bytes;
}

void arena_init(Arena *arena, ArenaMode mode, size_t limit) {
    *arena = (Arena){.mode = mode, .limit = limit, .used = sizeof *arena};
}

void arena_reset(Arena *arena) {
    for (TrackedBlock *block = arena->tracked; block != NULL;) {
        TrackedBlock *const next = block->next;
        free(block);
        block = next;
    }
    arena_init(arena, arena->mode, arena->limit);
}

static _Noreturn void give_up(const Arena *arena) {
    if (arena->escape == NULL) {
        abort();
    }
    longjmp(*arena->escape, ARENA_FULL);
}

static void claim(Arena *arena, size_t bytes) {
    if (bytes > arena->limit - arena->used) {
        give_up(arena);
    }
    arena->used += bytes;
}

static void *tracked_alloc(Arena *arena, size_t size) {
    claim(arena, size_class(size));
    TrackedBlock *const block = malloc(sizeof *block + size);
    if (block == NULL) {
        give_up(arena);
    }
    *block = (TrackedBlock){arena->tracked, &arena->tracked, size};
    if (block->next != NULL) {
        block->next->link = &block->next;
    }
    arena->tracked = block;
    return block + 1;
}

static void tracked_free(Arena *arena, TrackedBlock *block, size_t size) {
    assert(size_class(block->size) == size_class(size));
    arena->used -= size_class(size);
    *block->link = block->next;
    if (block->next != NULL) {
        block->next->link = block->link;
    }
    free(block);
}

void *pool_alloc(Pool *pool, size_t size) {
    Arena *const arena = pool->arena;
    assert(size > 0);
    if (size > arena->limit) {
        give_up(arena);
    }
    const SizeClass class = classify(size);
    pool->used += pool->quantum == 16 ? size_class_by(16, size) : class.bytes;
    if (arena->mode == ARENA_PASS_THROUGH) {
        return tracked_alloc(arena, size);
    }
    FreeBlock *const reused = arena->free_blocks[class.index];
    if (reused != NULL) {
        arena->free_blocks[class.index] = reused->next;
        return reused;
    }
    claim(arena, class.bytes);
    return (char *)arena + arena->used - class.bytes;
}

void *pool_alloc_zeroed(Pool *pool, size_t size) {
    return memset(pool_alloc(pool, size), 0, size);
}

void *pool_resize(Pool *pool, void *block, size_t old_size, size_t new_size) {
    if (pool->arena->mode == ARENA_REGION && size_class(old_size) == size_class(new_size)) {
        return block;
    }
    void *const moved = pool_alloc(pool, new_size);
    if (block != NULL) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        pool_free(pool, block, old_size);
    }
    return moved;
}

void pool_free(Pool *pool, void *block, size_t size) {
    if (block == NULL) {
        return;
    }
    Arena *const arena = pool->arena;
    const SizeClass class = classify(size);
    pool->used -= pool->quantum == 16 ? size_class_by(16, size) : class.bytes;
    if (arena->mode == ARENA_PASS_THROUGH) {
        tracked_free(arena, (TrackedBlock *)block - 1, size);
        return;
    }
    FreeBlock *const freed = block;
    freed->next = arena->free_blocks[class.index];
    arena->free_blocks[class.index] = freed;
}

void *pool_alloc_as(Pool *pool, size_t size, size_t charge) {
    const size_t used = pool->used;
    void *const block = pool_alloc_zeroed(pool, size);
    pool->used = used + size_class_by(pool->quantum, charge);
    return block;
}

void pool_free_as(Pool *pool, void *block, size_t size, size_t charge) {
    const size_t used = pool->used;
    pool_free(pool, block, size);
    pool->used = used - size_class_by(pool->quantum, charge);
}
