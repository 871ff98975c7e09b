/* When a table of cache lines changes its size, and how its elements move a chain at a time. */
#pragma once

#include "structures/line_table.h"

/* Starts moving to the size that suits `count` elements, unless a move is under way. */
void lines_resize(Context *ctx, LineTable *table, size_t count);

/* Whether one more element would be more than the buckets have slots for. */
bool lines_are_full(const LineTable *table);
void lines_grow_if_full(Context *ctx, LineTable *table);

/* Whether at most 13% of the slots are used, or 3% while a child exists. */
bool lines_are_sparse(const Context *ctx, const LineTable *table);

void lines_rehash(Context *ctx, LineTable *table, size_t steps);

/* The toll for using a table that is being rehashed. Every lookup pays it; but while a child shares
 * the memory, only an insertion, which writes to the table in any case. */
void lines_step_to_read(Context *ctx, LineTable *table);
void lines_step_to_write(Context *ctx, LineTable *table);

/* With its children. The elements are the caller's. */
void lines_free_array(Context *ctx, LineArray *array);
