/* CLIENT INFO and CLIENT LIST: a line for each connection, with the fields of the profile's
 * version. The engine has no sockets, so no descriptor and nothing in any buffer. */
#include "commands/call.h"

#include <inttypes.h>

static void add_flags(const Session *session, Buffer *out) {
    const size_t start = out->length;
    buffer_format(out, "%s%s%s%s", subscriber_monitors(&session->subscriber) ? "O" : "",
                  subscriber_subscriptions(&session->subscriber) > 0 ? "P" : "",
                  session->transaction.is_open ? "x" : "", session_is_waiting(session) ? "b" : "");
    buffer_append(out, bytes_of(out->length == start ? "N" : ""));
}

static const char *from(const Call *call, Version since, const char *fields) {
    return call->ctx->profile->version >= since ? fields : "";
}

static size_t count_watches(const Transaction *transaction) {
    size_t count = 0;
    for (const KeyWatch *each = transaction->watches; each != NULL; each = each->next) {
        count++;
    }
    return count;
}

static void describe(const Call *call, const Session *session, Buffer *out) {
    const int64_t now_ms = clock_ms(&call->ctx->clock);
    const Version version = call->ctx->profile->version;
    const bool has_counts = feature_exists(call->ctx->profile, FEATURE_CLIENT_COUNTS);
    const Transaction *const transaction = &session->transaction;
    buffer_format(
        out, "id=%" PRId64 " addr=%.*s%s fd=-1 name=%.*s age=%" PRId64 " idle=%" PRId64 " flags=",
        session->id, QUOTED(buffer_bytes(&session->address)), from(call, V6_2, " laddr=keystep:0"),
        QUOTED(buffer_bytes(&session->name)), (now_ms - session->opened_ms) / 1000,
        (now_ms - session->active_ms) / 1000);
    add_flags(session, out);
    buffer_format(
        out, "%s db=%zu sub=%zu psub=%zu%s multi=%" PRId64, call_saying(call, SAYING_AFTER_FLAGS),
        session->db, subscriber_count(&session->subscriber, TOPIC_CHANNEL),
        subscriber_count(&session->subscriber, TOPIC_PATTERN), from(call, V7_0, " ssub=0"),
        transaction->is_open ? (int64_t)transaction->count : -1);
    if (has_counts) {
        buffer_format(out, " watch=%zu", count_watches(transaction));
    }
    buffer_format(out, " qbuf=0 qbuf-free=0%s%s obl=0 oll=0 omem=0%s%s events=r cmd=%s%s",
                  from(call, V6_2, " argv-mem=0"), from(call, V7_0, " multi-mem=0 rbs=0 rbp=0"),
                  call_saying(call, SAYING_AFTER_OUTPUT), from(call, V6_2, " tot-mem=0"),
                  command_spelling(session->latest_command).text,
                  from(call, V6_2, " user=default redir=-1"));
    if (version >= V7_0) {
        buffer_format(out, " resp=%d", (int)session->protocol);
    }
    if (version >= V7_2) {
        buffer_format(out, " lib-name=%.*s lib-ver=%.*s", QUOTED(buffer_bytes(&session->library)),
                      QUOTED(buffer_bytes(&session->library_version)));
    }
    if (has_counts) {
        buffer_format(out, "%s tot-cmds=%" PRId64 "%s", call_saying(call, SAYING_AFTER_LIBRARY),
                      session->commands, call_saying(call, SAYING_AFTER_COMMANDS));
    }
    buffer_append(out, bytes_of("\n"));
}

void command_client_info(Call *call) {
    Buffer text = {.pool = call->reply->pool};
    describe(call, call->session, &text);
    reply_report(call->reply, &text);
}

static bool is_listed(const Call *call, const Session *session) {
    bool listed =
        call->argc == 2 ||
        (bytes_is(call->argv[2], "TYPE") &&
         bytes_is(call->argv[3],
                  subscriber_subscriptions(&session->subscriber) > 0 ? "pubsub" : "normal"));
    for (size_t i = 3; i < call->argc && bytes_is(call->argv[2], "ID"); i++) {
        int64_t id = 0;
        listed |= integer_parse(call->argv[i], &id) && id == session->id;
    }
    return listed;
}

void command_client_list(Call *call) {
    if (call->argc > 2 && !(call->argc == 4 && bytes_is(call->argv[2], "TYPE")) &&
        !(call->argc > 3 && bytes_is(call->argv[2], "ID"))) {
        call_fail_syntax(call);
        return;
    }
    Buffer text = {.pool = call->reply->pool};
    for (const Session *each = call->engine->sessions.first; each != NULL; each = each->next) {
        if (is_listed(call, each)) {
            describe(call, each, &text);
        }
    }
    reply_report(call->reply, &text);
}
