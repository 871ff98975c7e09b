/* Walking, scanning and sampling a dict. */
#include "structures/dict_walk.h"

const DictEntry *dict_walk_next(DictWalk *walk) {
    walk->entry = walk->entry == NULL ? NULL : walk->entry->next;
    while (walk->entry == NULL && walk->table < 2) {
        const DictTable *const table = &walk->dict->tables[walk->table];
        if (walk->bucket < table->size) {
            walk->entry = table->buckets[walk->bucket++];
        } else {
            walk->table++;
            walk->bucket = 0;
        }
    }
    return walk->entry;
}

size_t dict_scan_order(uint64_t bucket, size_t size) {
    size_t reversed = 0;
    for (size_t bit = 1; bit < size; bit *= 2) {
        reversed = reversed * 2 + ((bucket & bit) != 0);
    }
    return reversed;
}

/* The cursor counts with its bits reversed: 0 4 2 6 1 5 3 7 for eight buckets. When a table
 * doubles, bucket b splits into b and b + size, and in this order those two are neighbours. So
 * "everything before the cursor" means the same entries at any table size. */
static uint64_t advance(uint64_t cursor, size_t size) {
    return dict_scan_order(dict_scan_order(cursor, size) + 1, size);
}

static void visit_bucket(const DictTable *table, uint64_t cursor, DictVisit *visit, void *visitor) {
    const DictEntry *entry = table->buckets[cursor & (table->size - 1)];
    while (entry != NULL) {
        const DictEntry *const next = entry->next;
        visit(visitor, entry);
        entry = next;
    }
}

uint64_t dict_scan(Dict *dict, uint64_t cursor, DictVisit *visit, void *visitor) {
    if (dict_count(dict) == 0) {
        return 0;
    }
    dict->pauses++; /* a visitor that deletes must not move the chain being walked */
    if (!dict_is_rehashing(dict)) {
        visit_bucket(&dict->tables[0], cursor, visit, visitor);
        cursor = advance(cursor, dict->tables[0].size);
    } else {
        const bool growing = dict->tables[0].size < dict->tables[1].size;
        const DictTable *const small = &dict->tables[growing ? 0 : 1];
        const DictTable *const large = &dict->tables[growing ? 1 : 0];
        visit_bucket(small, cursor, visit, visitor);
        do { /* and every bucket of the large table that the small one's splits into */
            visit_bucket(large, cursor, visit, visitor);
            cursor = advance(cursor, large->size);
        } while (cursor >= small->size);
    }
    dict->pauses--;
    return cursor;
}

const DictEntry *dict_random(Context *ctx, Dict *dict) {
    if (dict_is_rehashing(dict) && dict->pauses == 0) {
        dict_rehash(ctx, dict, 1);
    }
    /* Draw buckets, past those already moved, until one holds something. */
    const size_t first_size = dict->tables[0].size;
    const DictEntry *chain = NULL;
    while (chain == NULL) {
        const size_t bucket = dict->rehash_index +
                              random_below(&ctx->random, dict_buckets(dict) - dict->rehash_index);
        chain = bucket < first_size ? dict->tables[0].buckets[bucket]
                                    : dict->tables[1].buckets[bucket - first_size];
    }
    /* Keeping the nth entry with chance 1/n picks evenly along a chain of unknown length. */
    const DictEntry *picked = chain;
    for (size_t seen = 1; chain != NULL; chain = chain->next, seen++) {
        if (random_below(&ctx->random, seen) == 0) {
            picked = chain;
        }
    }
    return picked;
}
