/* Every line is formatted and copied by the one thread, which is why MONITOR slows a busy server.
 */
#include "commands/monitor.h"

#include "base/quote.h"

#include <inttypes.h>

void command_monitor(Call *call) {
    if (!call->session->transaction.is_open ||
        reply_error(call->reply, "ERR MONITOR isn't allowed for DENY BLOCKING client")) {
        channels_join(&call->engine->ledger.channels, &call->session->subscriber, TOPIC_COMMANDS,
                      bytes_of(""));
        reply_status(call->reply, "OK");
    }
}

/* An administrator's commands may hold secrets. */
static bool is_hidden(const Call *call) {
    static const char *const HIDDEN[] = {"CONFIG", "DEBUG",  "SLOWLOG",     "MONITOR",
                                         "SAVE",   "BGSAVE", "BGREWRITEAOF"};
    return bytes_is_any(call->argv[0], HIDDEN, COUNT_OF(HIDDEN)) ||
           (call->ctx->profile->hides_client_commands && bytes_is(call->argv[0], "CLIENT")) ||
           call->command->handler == command_client_list ||
           call->command->handler == command_client_unblock;
}

static void add_word(Buffer *line, Bytes word) {
    buffer_append(line, bytes_of(" \""));
    for (size_t i = 0; i < word.length; i++) {
        buffer_append(line, bytes_of(quote_byte(word.data[i]).text));
    }
    buffer_append(line, bytes_of("\""));
}

void monitor_feed(const Call *call) {
    Channels *const all = &call->engine->ledger.channels;
    if (table_count(&all->topics[TOPIC_COMMANDS]) == 0 || call->ready_key != NULL ||
        is_hidden(call)) {
        return;
    }
    const int64_t us = clock_unix_us(&call->ctx->clock);
    Buffer line = {.pool = &all->quiet.memory};
    buffer_format(&line, "+%" PRId64 ".%06" PRId64 " [%zu ", us / 1000000, us % 1000000,
                  call->session->db);
    /* A script may name a client anything. */
    for (size_t i = 0; i < call->session->address.length; i++) {
        const char c = call->session->address.data[i];
        buffer_append(&line, c == '\r' || c == '\n' ? bytes_of(" ") : (Bytes){&c, 1});
    }
    buffer_append(&line, bytes_of("]"));
    for (size_t i = 0, secrets = 0; i < call->argc; i++) {
        add_word(&line, secrets > 0 ? bytes_of("(redacted)") : call->argv[i]);
        if (secrets > 0) {
            secrets--;
        } else if (call->command->handler == command_hello && bytes_is(call->argv[i], "AUTH")) {
            secrets = 2;
        }
    }
    buffer_append(&line, bytes_of("\r\n"));
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, line.length);
    channels_post(call->ctx, all, channels_topic(all, TOPIC_COMMANDS, bytes_of("")),
                  buffer_bytes(&line));
    buffer_release(&line);
}
