/* The DEBUG subcommands that fill, stall or measure the server as a whole. */
#include "commands/call.h"
#include "setting_text.h"
#include "types/string_value.h"

#include <inttypes.h>
#include <string.h>

enum {
    CHAINS_COUNTED = 50,
    SLEEP_MAX_SECONDS = 3600
};

static void describe_chains(const Table *table, size_t side, Buffer *out) {
    const size_t size = table_size(table, side);
    size_t lengths[CHAINS_COUNTED] = {0};
    size_t longest = 0;
    for (size_t bucket = 0; bucket < size; bucket++) {
        const size_t length = bucket_length(table_bucket(table, side, bucket));
        lengths[length < CHAINS_COUNTED ? length : CHAINS_COUNTED - 1]++;
        longest = length > longest ? length : longest;
    }
    const size_t filled = size - lengths[0];
    const double average = (double)table_used(table, side) / (double)filled;
    buffer_format(out,
                  " different slots: %zu\n max chain length: %zu\n avg chain length (counted): "
                  "%.2f\n avg chain length (computed): %.2f\n Chain length distribution:\n",
                  filled, longest, average, average);
    for (size_t length = 0; length < CHAINS_COUNTED; length++) {
        if (lengths[length] > 0) {
            buffer_format(out, "   %zu: %zu (%.2f%%)\n", length, lengths[length],
                          100 * (double)lengths[length] / (double)size);
        }
    }
}

static void describe_table(const Call *call, const Table *table, Buffer *out) {
    for (size_t t = 0; t < (table_is_rehashing(table) ? 2 : 1); t++) {
        buffer_format(out, "Hash table %zu stats (%s):\n", t,
                      t == 0 ? "main hash table" : "rehashing target");
        if (table_used(table, t) == 0) {
            buffer_format(out, "No stats available for empty dictionaries\n");
            continue;
        }
        buffer_format(out, " table size: %zu\n number of elements: %zu\n", table_size(table, t),
                      table_used(table, t));
        if (call->ctx->profile->describes_chains ||
            (call->argc > 3 && bytes_is(call->argv[3], "FULL"))) {
            describe_chains(table, t, out);
        }
    }
}

void command_debug_htstats(Call *call) {
    int64_t number = 0;
    if (!call_integer(call, call->argv[2], &number) ||
        !((number >= 0 && number < DB_COUNT) ||
          reply_error(call->reply, "ERR Out of range database"))) {
        return;
    }
    Buffer text = {.pool = call->reply->pool};
    buffer_format(&text, "[Dictionary HT]\n");
    describe_table(call, &call->engine->dbs[number].keys, &text);
    buffer_format(&text, "[Expires HT]\n");
    describe_table(call, &call->engine->dbs[number].expires, &text);
    reply_report(call->reply, &text);
}

void command_debug_htstats_key(Call *call) {
    const Object *const value = call_inspect(call, call->argv[2]);
    if (value == NULL) {
        reply_error(call->reply, "ERR no such key");
    } else if (object_table(value) == NULL) {
        reply_error(
            call->reply,
            "ERR The value stored at the specified key is not represented using an hash table");
    } else {
        Buffer text = {.pool = call->reply->pool};
        describe_table(call, object_table(value), &text);
        reply_report(call->reply, &text);
    }
}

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
