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

static size_t values_in(const LazyJob *job) {
    return job->value != NULL ? 1 : table_count(&job->tables.keys);
}

/* Returns how long the job will take. The thread starts it once it has finished the others. */
static int64_t queue(const Context *ctx, LazyFree *lazy, LazyJob job) {
    const int64_t now_ns = ctx->clock.now_ns;
    job.start_ns =
        lazy->last != NULL && lazy->last->done_ns > now_ns ? lazy->last->done_ns : now_ns;
    job.done_ns = job.start_ns + (int64_t)job.pieces * COST_ELEMENT_FREED;
    LazyJob *const queued = pool_alloc(&lazy->memory, sizeof job);
    *queued = job;
    *(lazy->last == NULL ? &lazy->first : &lazy->last->next) = queued;
    lazy->last = queued;
    lazy->count += values_in(queued);
    return (job.done_ns - job.start_ns) / NS_PER_US;
}

/* Redis: freeObjAsync. */
void lazy_free_value(Context *ctx, LazyFree *lazy, Object *value) {
    const size_t pieces = pieces_of(value);
    if (pieces <= WORTH_QUEUEING) {
        object_free(ctx, value);
        return;
    }
    const int64_t saved_us = queue(ctx, lazy, (LazyJob){.value = value, .pieces = pieces});
    EMIT(ctx->events, lazy_queue, .key = ctx->key, .pieces = pieces, .saved_us = saved_us);
}

/* Redis: emptyDbAsync. */
void lazy_free_db(Context *ctx, LazyFree *lazy, Db *db) {
    const size_t keys = table_count(&db->keys);
    if (keys == 0) {
        db_clear(ctx, db);
        return;
    }
    queue(ctx, lazy, (LazyJob){.tables = *db, .pieces = keys + table_count(&db->expires)});
    *db = db_new(db->number);
    db_select(ctx, db);
    EMIT(ctx->events, flush, .keys = keys, .lazily = true);
}

/* The main thread is neither held up nor told. */
static void free_in_background(Context *ctx, LazyJob *job) {
    const Clock clock = ctx->clock;
    if (job->value != NULL) {
        object_free(ctx, job->value);
    } else {
        db_release(ctx, &job->tables);
    }
    ctx->clock = clock;
}

/* Redis: lazyfreeFreeObject. */
size_t lazy_free_collect(Context *ctx, LazyFree *lazy, int64_t until_ns) {
    const size_t waiting = lazy->count;
    while (lazy->first != NULL && lazy->first->done_ns <= until_ns) {
        LazyJob *const job = lazy->first;
        const size_t used = ctx->memory.used;
        lazy->count -= values_in(job);
        free_in_background(ctx, job);
        lazy->first = job->next;
        lazy->last = job->next == NULL ? NULL : lazy->last;
        pool_free(&lazy->memory, job, sizeof *job);
        EMIT(ctx->events, lazy_done, .bytes = used - ctx->memory.used);
    }
    return waiting - lazy->count;
}
