/* The world's memory. Every block comes from one region that never moves, and the arena's own
 * books sit at its start, so copying the region's used part saves the whole world and copying it
 * back restores it, pointers and all.
 *
 * Blocks are rounded up to the size classes of jemalloc, the allocator Redis ships with. Callers
 * say how big a block was when they free it, so blocks need no header. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ARENA_REGION,
    /* Each block is its own malloc, so that sanitizers can see it. This cannot be copied. */
    ARENA_PASS_THROUGH
} ArenaMode;

enum {
    SIZE_CLASS_COUNT = 160
};

typedef struct Arena {
    ArenaMode mode;
    size_t limit;
    size_t used;
    struct FreeBlock *free_blocks[SIZE_CLASS_COUNT];
    struct TrackedBlock *tracked;
    /* Allocation never returns NULL. Past the limit it jumps here with ARENA_FULL, abandoning a
     * half-changed world that the caller must restore or reset. */
    jmp_buf *escape;
} Arena;

enum {
    ARENA_FULL = 1
};

/* One owner's account with an arena. The engine has its own, so that the comparison timers and
 * reply buffers never show in its memory figures. */
typedef struct {
    Arena *arena;
    size_t used;
    size_t quantum; /* the step between small size classes that the account goes by; 0 means 8 */
    bool fixed_sds_header;  /* strings made here have the header of Redis 3.0 */
    bool widens_sds_header; /* or one that can count all the room in their block */
} Pool;

/* `arena` is the start of a region of `limit` bytes (in pass-through mode, only of itself). */
void arena_init(Arena *arena, ArenaMode mode, size_t limit);

/* Frees every block at once. */
void arena_reset(Arena *arena);

/* The bytes really set aside for a request of `size`. */
size_t size_class(size_t size);

/* The same where jemalloc was built with this step between its small classes: 8, or 16. */
size_t size_class_by(size_t quantum, size_t size);

void *pool_alloc(Pool *pool, size_t size);
void *pool_alloc_zeroed(Pool *pool, size_t size);
void *pool_resize(Pool *pool, void *block, size_t old_size, size_t new_size);
void pool_free(Pool *pool, void *block, size_t size);

/* For a block that stands for one of Redis's: the pool's account goes by `charge`, whatever `size`
 * is. The block starts as zero. */
void *pool_alloc_as(Pool *pool, size_t size, size_t charge);
void pool_free_as(Pool *pool, void *block, size_t size, size_t charge);
