/* Freeing a large value takes as long as it has pieces. UNLINK only takes the key away, and queues
 * the value for a background thread; FLUSHALL ASYNC queues a whole database's tables. That thread
 * is modelled: the memory is freed here, at no cost to the main thread, once as much time has
 * passed as the freeing would have taken. */
#pragma once

#include "keyspace/db.h"

typedef struct LazyJob {
    struct LazyJob *next;
    Object *value; /* or NULL, and then it is these tables */
    Db tables;
    size_t pieces;
    int64_t start_ns, done_ns;
} LazyJob;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    LazyJob *first, *last;
    size_t count; /* of the values that wait */
    Pool memory;
} LazyFree;

/* Takes over the value. A small one is freed at once: queueing it would cost more. */
void lazy_free_value(Context *ctx, LazyFree *lazy, Object *value);
/* Leaves the database empty, in a time that does not depend on its size. */
void lazy_free_db(Context *ctx, LazyFree *lazy, Db *db);
/* Frees what the thread has finished by `until_ns`, and returns how many values that was. */
size_t lazy_free_collect(Context *ctx, LazyFree *lazy, int64_t until_ns);
