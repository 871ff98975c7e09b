/* Visiting the elements of a table of cache lines: by cursor, and at random. Either way the unit is
 * a whole chain, which is cheap to read and has about five elements where a dict's has one. */
#pragma once

#include "structures/line_table.h"

/* The same cursor as dict_scan's, with the same promise. */
uint64_t lines_scan(Context *ctx, LineTable *table, uint64_t cursor, TableVisit *visit,
                    void *visitor);

/* Up to `wanted` entries, from the chains at random cursors. One may come up twice. */
size_t lines_some_entries(Context *ctx, LineTable *table, const TableEntry **found, size_t wanted);

/* Both need a table that is not empty, and pick evenly from a sample: of one line's worth, or of
 * ten. The larger the sample, the less it matters how full an element's own chain is. */
const TableEntry *lines_random(Context *ctx, LineTable *table);
const TableEntry *lines_fair_random(Context *ctx, LineTable *table);
