/* The listpackex: a small hash whose fields may expire. It is a listpack of triples,
 *
 *     field, value, deadline in Unix milliseconds (0 for none)
 *
 * kept in order of deadline, with the fields that have none at the end. So the block is its own
 * timer: whatever dies next is at the front. The price is that a new deadline moves its field.
 *
 * A triple is named by the offset of its field. */
#pragma once

#include "structures/listpack.h"

enum {
    LISTPACKEX_STRIDE = 3
};

size_t listpackex_next(const Listpack *pack, size_t offset);

/* NO_DEADLINE if it has none. */
int64_t listpackex_deadline(const Listpack *pack, size_t offset);

/* Puts a triple in its place, before any with the same deadline. The texts must not point into the
 * block. Returns its offset. */
size_t listpackex_add(Context *ctx, Listpack **pack, Bytes field, Bytes value, int64_t deadline_ms);

/* Takes a triple out, and adds it again with another deadline. */
void listpackex_move(Context *ctx, Listpack **pack, size_t offset, int64_t deadline_ms);
