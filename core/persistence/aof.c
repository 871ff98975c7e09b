/* Adding commands to the buffer. */
#include "persistence/aof.h"

#include "base/numbers.h"
#include "commands/reply.h"

static void add(Aof *aof, const Bytes *argv, size_t argc) {
    reply_words(&aof->buffer, argv, argc);
    if (aof->copies_for_rewrite) {
        reply_words(&aof->rewrite_buffer, argv, argc);
    }
}

void aof_log(Context *ctx, Aof *aof, size_t db, const Bytes *argv, size_t argc) {
    if (!aof->is_on) {
        return;
    }
    const size_t before = aof->buffer.length;
    Digits digits;
    if (aof->selected != db) {
        add(aof, (const Bytes[]){bytes_of("SELECT"), integer_text((int64_t)db, &digits)}, 2);
    }
    if (aof->in_group && !aof->group_is_open) {
        add(aof, (const Bytes[]){bytes_of("MULTI")}, 1);
    }
    aof->selected = db;
    aof->group_is_open = aof->in_group;
    add(aof, argv, argc);
    EMIT(ctx->events, aof_append, .command = argv[0], .bytes = aof->buffer.length - before,
         .twice = aof->copies_for_rewrite);
}

void aof_begin_group(Aof *aof) {
    aof->in_group = aof->is_on;
}

void aof_end_group(Aof *aof) {
    if (aof->is_on && aof->group_is_open) {
        add(aof, (const Bytes[]){bytes_of("EXEC")}, 1);
    }
    aof->in_group = aof->group_is_open = false;
}

void aof_drop_buffers(Aof *aof) {
    buffer_release(&aof->buffer);
    buffer_release(&aof->rewrite_buffer);
    *aof = (Aof){.is_on = aof->is_on,
                 .buffer = aof->buffer,
                 .rewrite_buffer = aof->rewrite_buffer,
                 .selected = AOF_NO_DB};
}
