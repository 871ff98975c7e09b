/* The DEBUG subcommands that fill, stall or adjust the server as a whole. */
#include "commands/call.h"
#include "setting_text.h"
#include "types/string_value.h"

#include <string.h>

enum {
    SLEEP_MAX_SECONDS = 3600
};

/* "value:7", cut or padded with zeros if a size is given. */
static Object *numbered_value(Context *ctx, Bytes text, size_t size) {
    if (size == 0) {
        return string_new_text(ctx, text);
    }
    if (size > ctx->profile->embstr_limit) {
        Object *const value = string_new_zeroed(ctx, size);
        sds_write(&ctx->memory, &value->text, 0, text);
        return value;
    }
    char padded[64] = {0};
    memcpy(padded, text.data, text.length);
    return string_new_text(ctx, (Bytes){padded, size});
}

void command_debug_populate(Call *call) {
    int64_t count = 0;
    int64_t size = 0;
    if (!((call->argc >= 3 && call->argc <= 5) || call_fail_subcommand(call)) ||
        !call_count(call, call->argv[2], &count) ||
        (call->argc == 5 && !call_count(call, call->argv[4], &size)) ||
        !((count <= INT32_MAX && size <= STRING_MAX_LENGTH) ||
          reply_error(call->reply, "OOM in dictTryExpand"))) {
        return;
    }
    Buffer key = {.pool = call->reply->pool};
    Buffer text = {.pool = call->reply->pool};
    table_resize(call->ctx, &call->db->keys, (size_t)count);
    for (int64_t i = 0; i < count; i++) {
        Digits digits;
        key.length = text.length = 0;
        buffer_append(&key, call->argc > 3 ? call->argv[3] : bytes_of("key"));
        buffer_append(&key, bytes_of(":"));
        buffer_append(&key, integer_text(i, &digits));
        buffer_append(&text, bytes_of("value:"));
        buffer_append(&text, integer_text(i, &digits));
        if (expire_lookup(call->ctx, &call->engine->ledger, call->db, buffer_bytes(&key),
                          call->now_ms) == NULL) {
            call_add(call, buffer_bytes(&key),
                     numbered_value(call->ctx, buffer_bytes(&text), (size_t)size));
            interest_touch(call->ctx, &call->engine->sessions.interests, call->db,
                           buffer_bytes(&key));
        }
    }
    clock_spend(&call->ctx->clock, COST_KEY_VISITED, (size_t)count);
    buffer_release(&key);
    buffer_release(&text);
    reply_status(call->reply, "OK");
}

void command_debug_set_active_expire(Call *call) {
    int64_t is_on = 0;
    if (call->argc == 3 || call_fail_subcommand(call)) {
        integer_parse(call->argv[2], &is_on);
        call->engine->sweep.is_off = is_on == 0;
        reply_status(call->reply, "OK");
    }
}

void command_debug_packed_threshold(Call *call) {
    uint64_t bytes = 0;
    if ((call->argc == 3 || call_fail_subcommand(call)) &&
        ((memory_parse(call->argv[2], &bytes) && bytes <= (UINT64_C(1) << 32) - (1 << 20)) ||
         reply_error(call->reply,
                     "ERR argument must be a memory value bigger than 1 and smaller than 4gb"))) {
        call->ctx->plain_from = bytes == 0 ? PLAIN_FROM_USUALLY : bytes;
        reply_status(call->reply, "OK");
    }
}

/* This is the one cost that is not modelled, so it moves the clock even when clients are real. */
void command_debug_sleep(Call *call) {
    double seconds = 0;
    if (!(call->argc == 3 || call_fail_subcommand(call))) {
        return;
    }
    if (score_parse(call->argv[2], &seconds) && seconds > SLEEP_MAX_SECONDS) {
        reply_error(call->reply, "ERR keystep sleeps for at most %d seconds", SLEEP_MAX_SECONDS);
        return;
    }
    const int64_t ns = seconds > 0 ? (int64_t)(seconds * 1e9) : 0;
    call->ctx->clock.now_ns += ns;
    call->ctx->clock.busy_ns += ns;
    reply_status(call->reply, "OK");
}
