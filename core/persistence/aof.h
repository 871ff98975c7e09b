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
    size_t selected; /* the database that the log has last selected, or AOF_NO_DB */
    /* What the running command has logged so far: it may be wrapped in MULTI and EXEC at its end.
     */
    struct {
        size_t depth; /* of commands inside one another */
        size_t commands, bytes;
        size_t select_bytes; /* at its start */
    } group;
} Aof;

#define AOF_NO_DB SIZE_MAX

/* These do nothing while the AOF is off. */
void aof_log(Context *ctx, Aof *aof, size_t db, const Bytes *argv, size_t argc);

/* A replay must apply all of a transaction or none. */
typedef enum {
    WRAP_NEVER,
    WRAP_IF_SEVERAL,
    WRAP_ALWAYS
} Wrapping;

/* Around each command. Only the outermost counts. */
static inline void aof_begin_group(Aof *aof) {
    aof->group.depth++;
}

void aof_end_group(Aof *aof, const Profile *profile, Wrapping wrapping);

/* Ends what has been logged so far, because the buffer is about to be written. */
void aof_seal_group(Aof *aof, const Profile *profile, Wrapping wrapping);

/* Throws away what has not been written. The next command will select its database afresh. */
void aof_drop_buffers(Aof *aof);
