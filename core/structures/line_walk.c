/* Scanning and sampling a table of cache lines. */
#include "structures/line_walk.h"

#include "structures/line_rehash.h"

enum {
    FAIR_SAMPLE = 10 * LINE_SLOTS
};

/* A visitor that deletes leaves holes, since filling one would move an element past the visit. */
static void visit_chain(Context *ctx, LineTable *table, size_t side, uint64_t cursor,
                        TableVisit *visit, void *visitor) {
    const LineArray *const array = &table->arrays[side];
    const size_t used = array->used;
    table->pauses++;
    for (LineSlot at = chain_first(lines_chain(array, cursor)); at.line != NULL;
         at = chain_next(at)) {
        visit(visitor, slot_entry(at));
    }
    table->pauses--;
    if (array->used < used && table->pauses == 0) {
        lines_close_holes(ctx, table, side, cursor & (array->size - 1));
    }
}

/* Valkey: hashtableScan. */
uint64_t lines_scan(Context *ctx, LineTable *table, uint64_t cursor, TableVisit *visit,
                    void *visitor) {
    if (lines_count(table) == 0) {
        return 0;
    }
    const size_t large = table->arrays[1].size > table->arrays[0].size ? 1 : 0;
    const size_t small = lines_are_rehashing(table) ? 1 - large : large;
    if (small != large) {
        visit_chain(ctx, table, small, cursor, visit, visitor);
    }
    do { /* each bucket of the larger array that the smaller one's splits into */
        visit_chain(ctx, table, large, cursor, visit, visitor);
        cursor = scan_advance(cursor, table->arrays[large].size);
    } while (cursor >= table->arrays[small].size);
    return cursor;
}

static void offer(void *sample, const TableEntry *entry) {
    sample_offer(sample, entry);
}

/* Valkey: hashtableSampleEntries. */
size_t lines_some_entries(Context *ctx, LineTable *table, const TableEntry **found, size_t wanted) {
    EntrySample sample = {&ctx->random, found,
                          lines_count(table) < wanted ? lines_count(table) : wanted, 0};
    while (sample.seen < sample.wanted) {
        lines_scan(ctx, table, random_next(&ctx->random), offer, &sample);
    }
    lines_step_to_read(ctx, table);
    return sample.wanted;
}

static const TableEntry *pick_among(Context *ctx, LineTable *table, size_t wanted) {
    const TableEntry *found[FAIR_SAMPLE];
    const size_t count = lines_some_entries(ctx, table, found, wanted);
    return count == 0 ? NULL : found[random_below(&ctx->random, count)];
}

/* Valkey: hashtableRandomEntry. */
const TableEntry *lines_random(Context *ctx, LineTable *table) {
    return pick_among(ctx, table, LINE_SLOTS);
}

/* Where most buckets are empty, a large sample would take too long to find. Valkey:
 * hashtableFairRandomEntry. */
const TableEntry *lines_fair_random(Context *ctx, LineTable *table) {
    const bool is_thin = lines_count(table) < table->arrays[0].size + table->arrays[1].size;
    return pick_among(ctx, table, is_thin ? LINE_SLOTS : FAIR_SAMPLE);
}
