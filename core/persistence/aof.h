/* The append-only file's buffer. Each command that changes something is added to it, in the same
 * RESP that clients speak. It is written out once in each pass of the loop, before any reply. */
#pragma once

#include "base/buffer.h"
#include "context.h"

typedef struct {
    bool is_on;
    Buffer buffer;
    /* Up to Redis 6.2, a second copy of what is logged while a child rewrites the file. */
    Buffer rewrite_buffer;
    bool copies_for_rewrite;
    size_t selected;              /* the database that the log has last selected, or AOF_NO_DB */
    bool in_group, group_is_open; /* a transaction's MULTI is logged with its first write */
} Aof;

#define AOF_NO_DB SIZE_MAX

/* These do nothing while the AOF is off. */
void aof_log(Context *ctx, Aof *aof, size_t db, const Bytes *argv, size_t argc);
void aof_begin_group(Aof *aof);
void aof_end_group(Aof *aof);

/* Throws away what has not been written. The next command will select its database afresh. */
void aof_drop_buffers(Aof *aof);
