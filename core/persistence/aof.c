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

void aof_log(Context *ctx, size_t db, const Bytes *argv, size_t argc) {
    Aof *const aof = ctx->aof;
    if (aof == NULL) {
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
    EMIT(ctx->events, aof_append, argv[0], aof->buffer.length - before, aof->copies_for_rewrite);
}

void aof_begin_group(Context *ctx) {
    if (ctx->aof != NULL) {
        ctx->aof->in_group = true;
    }
}

void aof_end_group(Context *ctx) {
    if (ctx->aof != NULL) {
        if (ctx->aof->group_is_open) {
            add(ctx->aof, (const Bytes[]){bytes_of("EXEC")}, 1);
        }
        ctx->aof->in_group = ctx->aof->group_is_open = false;
    }
}
