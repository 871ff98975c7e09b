/* The queue of values that wait to be freed. */
#include "keyspace/lazy_free.h"

enum {
    WORTH_QUEUEING = 64 /* pieces */
};

/* Redis: lazyfreeGetFreeEffort. */
static size_t pieces_of(const Object *value) {
    if (value->encoding == ENCODING_QUICKLIST) {
        return value->quick->nodes;
    }
    return object_table(value) != NULL || value->encoding == ENCODING_LINKEDLIST
               ? object_count(value)
               : 1;
}

/* Redis: freeObjAsync. */
void lazy_free_value(Context *ctx, LazyFree *lazy, Object *value) {
    const size_t pieces = pieces_of(value);
    if (pieces <= WORTH_QUEUEING) {
        object_free(ctx, value);
        return;
    }
    const int64_t now_ns = ctx->clock.now_ns;
    const int64_t start_ns =
        lazy->last != NULL && lazy->last->done_ns > now_ns ? lazy->last->done_ns : now_ns;
    const int64_t work_ns = (int64_t)pieces * COST_ELEMENT_FREED;
    LazyJob *const job = pool_alloc(&lazy->memory, sizeof *job);
    *job = (LazyJob){NULL, value, pieces, start_ns, start_ns + work_ns};
    *(lazy->last == NULL ? &lazy->first : &lazy->last->next) = job;
    lazy->last = job;
    lazy->count++;
    EMIT(ctx->events, lazy_queue, .key = ctx->key, .pieces = pieces,
         .saved_us = work_ns / NS_PER_US);
}

void lazy_free_collect(Context *ctx, Stats *stats, LazyFree *lazy, int64_t until_ns) {
    while (lazy->first != NULL && lazy->first->done_ns <= until_ns) {
        LazyJob *const job = lazy->first;
        const Clock clock = ctx->clock;
        const size_t used = ctx->memory.used;
        object_free(ctx, job->value);
        ctx->clock = clock;
        lazy->first = job->next;
        lazy->last = job->next == NULL ? NULL : lazy->last;
        lazy->count--;
        pool_free(&lazy->memory, job, sizeof *job);
        stats->lazily_freed++;
        EMIT(ctx->events, lazy_done, .bytes = used - ctx->memory.used);
    }
}
