/* Scanning and sampling a dict. */
#include "structures/dict_walk.h"

enum {
    FAIR_SAMPLE = 15,
    BUCKETS_PER_SAMPLE = 10,
    SHORTEST_EMPTY_RUN = 5
};

static void visit_bucket(const DictTable *table, uint64_t cursor, TableVisit *visit,
                         void *visitor) {
    const DictEntry *entry = table->buckets[cursor & (table->size - 1)];
    while (entry != NULL) {
        const DictEntry *const next = entry->next;
        visit(visitor, &entry->pair);
        entry = next;
    }
}

/* During a rehash an entry may be in either table. Each of these visits the buckets of the larger
 * table that the smaller one's splits into, and returns the next cursor. */
static uint64_t visit_splits(const DictTable *small, const DictTable *large, uint64_t cursor,
                             TableVisit *visit, void *visitor) {
    do {
        visit_bucket(large, cursor, visit, visitor);
        cursor = scan_advance(cursor, large->size);
    } while (cursor >= small->size); /* until the bits that only the larger table has run out */
    return cursor;
}

/* Redis 3.0 counts those bits upward instead. If the table has just shrunk, the cursor may start
 * among them, and this order then skips some. */
static uint64_t visit_splits_upward(const DictTable *small, const DictTable *large, uint64_t cursor,
                                    TableVisit *visit, void *visitor) {
    do {
        visit_bucket(large, cursor, visit, visitor);
        cursor = (cursor + small->size) & (large->size - 1);
    } while (cursor >= small->size);
    return scan_advance(cursor, small->size);
}

/* Redis: dictScan. */
uint64_t dict_scan(const Context *ctx, Dict *dict, uint64_t cursor, TableVisit *visit,
                   void *visitor) {
    if (dict_count(dict) == 0) {
        return 0;
    }
    dict->pauses++; /* a visitor that deletes must not move the chain being walked */
    if (dict_is_rehashing(dict)) {
        const bool growing = dict->tables[0].size < dict->tables[1].size;
        const DictTable *const small = &dict->tables[growing ? 0 : 1];
        const DictTable *const large = &dict->tables[growing ? 1 : 0];
        visit_bucket(small, cursor, visit, visitor);
        cursor = (ctx->profile->scans_large_upward ? visit_splits_upward : visit_splits)(
            small, large, cursor, visit, visitor);
    } else {
        visit_bucket(&dict->tables[0], cursor, visit, visitor);
        cursor = scan_advance(cursor, dict->tables[0].size);
    }
    dict->pauses--;
    return cursor;
}

static void take_steps(Context *ctx, Dict *dict, size_t steps) {
    for (; steps > 0 && dict_is_rehashing(dict) && dict->pauses == 0; steps--) {
        dict_rehash(ctx, dict, 1);
    }
}

/* One of all the entries offered so far. */
typedef struct {
    const TableEntry *picked;
    size_t seen;
} Draw;

/* Keeping the nth entry with chance 1/n picks evenly, without knowing how many will come. */
static void offer_chain(Context *ctx, Draw *draw, const DictEntry *chain) {
    for (; chain != NULL; chain = chain->next) {
        if (random_below(&ctx->random, ++draw->seen) == 0) {
            draw->picked = &chain->pair;
        }
    }
}

/* Redis: dictGetRandomKey. */
const TableEntry *dict_random(Context *ctx, Dict *dict) {
    take_steps(ctx, dict, 1);
    /* Draw buckets, past those already moved, until one holds something. */
    const size_t first_size = dict->tables[0].size;
    Draw draw = {0};
    while (draw.seen == 0) {
        const size_t bucket = dict->rehash_index +
                              random_below(&ctx->random, dict_buckets(dict) - dict->rehash_index);
        offer_chain(ctx, &draw,
                    bucket < first_size ? dict->tables[0].buckets[bucket]
                                        : dict->tables[1].buckets[bucket - first_size]);
    }
    return draw.picked;
}

static void sample_chain(EntrySample *sample, const DictEntry *chain) {
    for (; chain != NULL; chain = chain->next) {
        sample_offer(sample, &chain->pair);
    }
}

/* Redis: dictGetSomeKeys. */
size_t dict_some_entries(Context *ctx, Dict *dict, const TableEntry **found, size_t wanted) {
    wanted = dict_count(dict) < wanted ? dict_count(dict) : wanted;
    take_steps(ctx, dict, wanted);
    const DictTable *const tables = dict->tables;
    const size_t size = tables[0].size > tables[1].size ? tables[0].size : tables[1].size;
    /* One draw, and then its neighbours. The hash has already shuffled the keys, so neighbours have
     * nothing in common, and they are cheap to reach. */
    size_t bucket = random_below(&ctx->random, size);
    size_t empty_run = 0;
    EntrySample sample = {&ctx->random, found, wanted, 0};
    for (size_t left = wanted * BUCKETS_PER_SAMPLE; left > 0 && sample.seen < wanted; left--) {
        const size_t seen_before = sample.seen;
        for (size_t t = 0; t < 2; t++) {
            sample_chain(&sample, bucket < tables[t].size ? tables[t].buckets[bucket] : NULL);
        }
        empty_run = sample.seen == seen_before ? empty_run + 1 : 0;
        bucket = (bucket + 1) & (size - 1);
        if (empty_run >= SHORTEST_EMPTY_RUN && empty_run > wanted) { /* a desert: try elsewhere */
            bucket = random_below(&ctx->random, size);
            empty_run = 0;
        }
    }
    return sample.seen < wanted ? sample.seen : wanted;
}

/* Redis: dictGetFairRandomKey. */
const TableEntry *dict_fair_random(Context *ctx, Dict *dict) {
    const TableEntry *found[FAIR_SAMPLE];
    const size_t count =
        ctx->profile->fair_random ? dict_some_entries(ctx, dict, found, FAIR_SAMPLE) : 0;
    return count > 0 ? found[random_below(&ctx->random, count)] : dict_random(ctx, dict);
}
