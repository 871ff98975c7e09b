/* A ring of the latest lines that changed something. */
#include "world/journal.h"

#include <string.h>

void journal_note(Journal *journal, const Engine *engine, Bytes line) {
    if (engine->persistence.writes > journal->latest) {
        JournalEntry *const entry = &journal->entries[journal->count++ % JOURNAL_KEPT];
        journal->latest = engine->persistence.writes;
        *entry = (JournalEntry){.number = journal->latest,
                                .at_ms = clock_ms(&engine->ctx.clock),
                                .length = line.length < sizeof entry->text ? line.length
                                                                           : sizeof entry->text};
        memcpy(entry->text, line.data, entry->length);
    }
}

void journal_lose_after(Journal *journal, int64_t number) {
    for (size_t i = 0; i < JOURNAL_KEPT; i++) {
        JournalEntry *const entry = &journal->entries[i];
        entry->was_lost = entry->is_lost;
        entry->is_lost = entry->is_lost || entry->number > number;
        journal->lost += entry->is_lost && !entry->was_lost ? 1 : 0;
    }
    journal->latest = number;
}
