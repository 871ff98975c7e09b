/* Every fetch starts again from the table, which may have changed since the last. */
#include "structures/foresight.h"

/* Without the second line, gcc takes a function that only fetches for one that does nothing. */
static void fetch_line(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static void fetch_pair(const DictEntry *entry) {
    fetch_line(entry->pair.key);
    fetch_line(entry->pair.value.object);
    fetch_line(entry->next);
}

void table_fetch_ahead(const Table *table, uint64_t hash, Fetch fetch) {
    for (size_t side = 0; side < 2 && !table->is_of_lines && table->dict.tables[side].size > 0;
         side++) {
        const DictTable *const buckets = &table->dict.tables[side];
        DictEntry *const *const bucket = &buckets->buckets[hash & (buckets->size - 1)];
        if (fetch == FETCH_BUCKET) {
            fetch_line(bucket);
        } else if (fetch == FETCH_ENTRY) {
            fetch_line(*bucket);
        } else if (*bucket != NULL && fetch == FETCH_PAIR) {
            fetch_pair(*bucket);
        } else if (*bucket != NULL && (*bucket)->next != NULL) {
            fetch_pair((*bucket)->next);
        }
    }
}
