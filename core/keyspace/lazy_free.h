/* Freeing a large value takes as long as it has pieces. UNLINK only takes the key away, and queues
 * the value for a background thread. That thread is modelled: the value is freed here, at no cost
 * to the main thread, once as much time has passed as the freeing would have taken. */
#pragma once

#include "ledger.h"
#include "types/object.h"

typedef struct LazyJob {
    struct LazyJob *next;
    Object *value;
    size_t pieces;
    int64_t start_ns, done_ns;
} LazyJob;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    LazyJob *first, *last;
    size_t count;
    Pool memory;
} LazyFree;

/* Takes over the value. A small one is freed at once: queueing it would cost more. */
void lazy_free_value(Context *ctx, LazyFree *lazy, Object *value);

/* Frees what the thread has finished by `until_ns`. */
void lazy_free_collect(Context *ctx, Stats *stats, LazyFree *lazy, int64_t until_ns);
