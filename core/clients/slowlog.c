/* Recording slow commands, cut to a size that cannot itself fill the memory. */
#include "clients/slowlog.h"

enum {
    WORDS_KEPT = 32,
    BYTES_KEPT = 128
};

void slowlog_trim(Slowlog *log, uint64_t length) {
    for (; log->count > length; log->count--) {
        SlowEntry *const entry = log->oldest;
        log->oldest = entry->newer;
        *(entry->newer == NULL ? &log->newest : &entry->newer->older) = NULL;
        saved_command_free(&log->memory, entry->words);
        pool_free(&log->memory, entry, sizeof *entry);
    }
}

static SavedCommand *abridge(Pool *pool, const Session *client, const Bytes *argv, size_t argc) {
    Bytes words[SLOWLOG_CLIENT_WORDS + WORDS_KEPT] = {buffer_bytes(&client->address),
                                                      buffer_bytes(&client->name)};
    Buffer cut[WORDS_KEPT];
    const size_t kept = argc < WORDS_KEPT ? argc : WORDS_KEPT;
    for (size_t i = 0; i < kept; i++) {
        const Bytes word = argv[i];
        cut[i] = (Buffer){.pool = pool};
        if (i + 1 == kept && kept < argc) {
            buffer_format(&cut[i], "... (%zu more arguments)", argc - i);
        } else if (word.length > BYTES_KEPT) {
            buffer_append(&cut[i], bytes_slice(word, 0, BYTES_KEPT));
            buffer_format(&cut[i], "... (%zu more bytes)", word.length - BYTES_KEPT);
        }
        words[SLOWLOG_CLIENT_WORDS + i] = cut[i].length > 0 ? buffer_bytes(&cut[i]) : word;
    }
    SavedCommand *const saved = saved_command_new(pool, words, SLOWLOG_CLIENT_WORDS + kept);
    for (size_t i = 0; i < kept; i++) {
        buffer_release(&cut[i]);
    }
    return saved;
}

void slowlog_add(Slowlog *log, const Session *client, const Bytes *argv, size_t argc,
                 int64_t now_ms, int64_t spent_us) {
    SlowEntry *const entry = pool_alloc(&log->memory, sizeof *entry);
    *entry = (SlowEntry){.older = log->newest,
                         .id = log->next_id++,
                         .at_seconds = now_ms / 1000,
                         .spent_us = spent_us,
                         .words = abridge(&log->memory, client, argv, argc)};
    *(log->newest == NULL ? &log->oldest : &log->newest->newer) = entry;
    log->newest = entry;
    log->count++;
}
