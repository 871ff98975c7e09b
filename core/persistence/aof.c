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

/* Redis: feedAppendOnlyFile. */
void aof_log(Context *ctx, Aof *aof, size_t db, const Bytes *argv, size_t argc) {
    if (!aof->is_on) {
        return;
    }
    const size_t before = aof->buffer.length;
    Digits digits;
    const bool selects = aof->selected != db;
    if (selects) {
        add(aof, (const Bytes[]){bytes_of("SELECT"), integer_text((int64_t)db, &digits)}, 2);
    }
    aof->group.select_bytes =
        aof->group.commands == 0 ? aof->buffer.length - before : aof->group.select_bytes;
    aof->selected = db;
    add(aof, argv, argc);
    if (aof->group.depth > 0) {
        aof->group.commands++;
        aof->group.bytes += aof->buffer.length - before;
    }
    EMIT(ctx->events, aof_append, .command = argv[0], .bytes = aof->buffer.length - before,
         .selects = selects, .twice = aof->copies_for_rewrite);
}

static void wrap_last(Buffer *buffer, size_t bytes) {
    buffer_insert(buffer, buffer->length - bytes, bytes_of("*1\r\n$5\r\nMULTI\r\n"));
    buffer_append(buffer, bytes_of("*1\r\n$4\r\nEXEC\r\n"));
}

void aof_seal_group(Aof *aof, const Profile *profile, Wrapping wrapping) {
    if (wrapping != WRAP_NEVER && aof->group.commands > (wrapping == WRAP_ALWAYS ? 0 : 1)) {
        const size_t bytes =
            aof->group.bytes - (profile->logs_in_batches ? 0 : aof->group.select_bytes);
        wrap_last(&aof->buffer, bytes);
        if (aof->copies_for_rewrite) {
            wrap_last(&aof->rewrite_buffer, bytes);
        }
    }
    aof->group.commands = aof->group.bytes = 0;
}

void aof_end_group(Aof *aof, const Profile *profile, Wrapping wrapping) {
    if (--aof->group.depth == 0 && aof->group.commands > 0) {
        aof_seal_group(aof, profile, wrapping);
    }
}

void aof_drop_buffers(Aof *aof) {
    buffer_release(&aof->buffer);
    buffer_release(&aof->rewrite_buffer);
    *aof = (Aof){.is_on = aof->is_on,
                 .buffer = aof->buffer,
                 .rewrite_buffer = aof->rewrite_buffer,
                 .selected = AOF_NO_DB,
                 .group.depth = aof->group.depth};
}
