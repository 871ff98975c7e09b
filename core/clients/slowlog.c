/* Recording slow commands, and the SLOWLOG command that reads them. */
#include "clients/slowlog.h"

#include "commands/call.h"

enum {
    CLIENT_WORDS = 2,
    WORDS_KEPT = 32,
    BYTES_KEPT = 128
};

void slowlog_trim(Slowlog *log, size_t length) {
    for (; log->count > length; log->count--) {
        SlowEntry *const entry = log->oldest;
        log->oldest = entry->newer;
        *(entry->newer == NULL ? &log->newest : &entry->newer->older) = NULL;
        saved_command_free(&log->memory, entry->words);
        pool_free(&log->memory, entry, sizeof *entry);
    }
}

static SavedCommand *abridge(Pool *pool, const Call *call) {
    Bytes words[CLIENT_WORDS + WORDS_KEPT] = {buffer_bytes(&call->session->address),
                                              buffer_bytes(&call->session->name)};
    Buffer cut[WORDS_KEPT];
    const size_t kept = call->argc < WORDS_KEPT ? call->argc : WORDS_KEPT;
    for (size_t i = 0; i < kept; i++) {
        const Bytes word = call->argv[i];
        cut[i] = (Buffer){.pool = pool};
        if (i + 1 == kept && kept < call->argc) {
            buffer_format(&cut[i], "... (%zu more arguments)", call->argc - i);
        } else if (word.length > BYTES_KEPT) {
            buffer_append(&cut[i], bytes_slice(word, 0, BYTES_KEPT));
            buffer_format(&cut[i], "... (%zu more bytes)", word.length - BYTES_KEPT);
        }
        words[CLIENT_WORDS + i] = cut[i].length > 0 ? buffer_bytes(&cut[i]) : word;
    }
    SavedCommand *const saved = saved_command_new(pool, words, CLIENT_WORDS + kept);
    for (size_t i = 0; i < kept; i++) {
        buffer_release(&cut[i]);
    }
    return saved;
}

void slowlog_consider(const Call *call, int64_t spent_us) {
    Slowlog *const log = &call->engine->slowlog;
    const int64_t limit_us = call->ctx->settings.of[SETTING_SLOWLOG_MICROS];
    if (limit_us < 0 || spent_us < limit_us || call->command->handler == command_exec) {
        return;
    }
    SlowEntry *const entry = pool_alloc(&log->memory, sizeof *entry);
    *entry = (SlowEntry){log->newest,         NULL,     log->next_id++,
                         call->now_ms / 1000, spent_us, abridge(&log->memory, call)};
    *(log->newest == NULL ? &log->oldest : &log->newest->newer) = entry;
    log->newest = entry;
    log->count++;
    slowlog_trim(log, context_limit(call->ctx, SETTING_SLOWLOG_LENGTH));
    EMIT(call->ctx->events, slowlog_add, bytes_of(call->command->name), spent_us, limit_us);
}

void command_slowlog_get(Call *call) {
    int64_t wanted = 10;
    if (!(call->argc <= 3 || call_fail_subcommand(call)) ||
        (call->argc == 3 &&
         !((integer_parse(call->argv[2], &wanted) && wanted >= -1) ||
           reply_error(call->reply, "ERR count should be greater than or equal to -1")))) {
        return;
    }
    const Slowlog *const log = &call->engine->slowlog;
    size_t left = (size_t)wanted < log->count ? (size_t)wanted : log->count;
    reply_array(call->reply, left);
    for (const SlowEntry *entry = log->newest; left > 0; entry = entry->older, left--) {
        const SavedCommand *const words = entry->words;
        reply_array(call->reply, 6);
        reply_integer(call->reply, entry->id);
        reply_integer(call->reply, entry->at_seconds);
        reply_integer(call->reply, entry->spent_us);
        reply_words(call->reply, words->argv + CLIENT_WORDS, words->argc - CLIENT_WORDS);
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
