/* SLOWLOG, which reads what clients/slowlog.c has recorded. */
#include "commands/call.h"

void command_slowlog_get(Call *call) {
    int64_t wanted = 10;
    if (!(call->argc <= 3 || call_fail_subcommand(call)) ||
        (call->argc == 3 &&
         !((integer_parse(call->argv[2], &wanted) && wanted >= -1) ||
           reply_error(call->reply, "ERR count should be greater than or equal to -1")))) {
        return;
    }
    const Slowlog *const log = &call->engine->slowlog;
    size_t left = (uint64_t)wanted < log->count ? (size_t)wanted : log->count;
    reply_array(call->reply, left);
    for (const SlowEntry *entry = log->newest; left > 0; entry = entry->older, left--) {
        const SavedCommand *const words = entry->words;
        reply_array(call->reply, 6);
        reply_integer(call->reply, entry->id);
        reply_integer(call->reply, entry->at_seconds);
        reply_integer(call->reply, entry->spent_us);
        reply_words(call->reply, words->argv + SLOWLOG_CLIENT_WORDS,
                    words->argc - SLOWLOG_CLIENT_WORDS);
        reply_bulk(call->reply, words->argv[0]);
        reply_bulk(call->reply, words->argv[1]);
    }
}

void command_slowlog_len(Call *call) {
    reply_count(call->reply, call->engine->slowlog.count);
}

void command_slowlog_reset(Call *call) {
    slowlog_trim(&call->engine->slowlog, 0);
    reply_status(call->reply, "OK");
}
