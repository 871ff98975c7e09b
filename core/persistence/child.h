/* A forked child. It sees the data as it was at the fork, without a copy being made: parent and
 * child share every page of memory, and the system copies a page only when the parent writes to it.
 *
 * Here the child's file is made at the fork, and held back for as long as writing it would take.
 * The pages are modelled: a key's hash says which one it lies on. */
#pragma once

#include "base/buffer.h"
#include "context.h"

enum {
    PAGE_BYTES = 4096
};

typedef struct {
    ChildJob job; /* JOB_NONE once it has been reaped; the rest then tells of the last one */
    Buffer file;
    int64_t writes; /* the latest write that it sees */
    int64_t started_ns, done_ns;
    size_t pages, copied;
    bool *is_copied; /* by page */
} Child;

/* `file` is what the child will write, and `keys` how many it holds. */
void child_fork(Context *ctx, Child *child, ChildJob job, Buffer file, size_t keys);

/* The parent is about to change this key. */
void child_note_write(Context *ctx, Child *child, Bytes key);

/* Ends it, finished or not. Its file must have been taken, or is thrown away. */
void child_end(Context *ctx, Child *child);
