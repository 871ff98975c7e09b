/* SDS, the simple dynamic string. A header just before the bytes holds their length and the room
 * set aside for them, so STRLEN is O(1), any byte is allowed, and most appends need no new block.
 *
 *     [length][capacity][type] b y t e s \0 (spare room)
 *                              ^ an Sds pointer points here
 *
 * The two numbers are 1, 2, 4 or 8 bytes wide, as the size requires. A string of under 32 bytes
 * that has never grown drops them both and keeps its length in the type byte.
 *
 * Redis 3.0 has one header for every string: [length: 4][spare room: 4]. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

typedef struct Sds Sds;

Sds *sds_new(Pool *pool, Bytes bytes);
Sds *sds_new_zeroed(Pool *pool, size_t length);
Sds *sds_new_with_capacity(Pool *pool, Bytes bytes, size_t capacity); /* exactly that */
void sds_free(Pool *pool, Sds *sds);

/* An embstr is an SDS at the end of its object's block, which comes from `pool`. */
size_t sds_embedded_size(const Pool *pool, size_t length);
Sds *sds_embed(const Pool *pool, char *place, Bytes bytes);

/* A spare bit of an embedded string's type byte, by which its owner knows what lies before it. */
void sds_mark(Sds *sds);
bool sds_is_marked(const Sds *sds);

/* The narrowest header for a string that will never change, such as a name inside a larger block.
 */
size_t sds_header_size_for(size_t length);

/* Makes room for `length` bytes in all, with more to spare, unless it has that much. It may move.
 */
void sds_reserve(Pool *pool, Sds **sds, size_t length);

/* Moves it to where it has this capacity, which is at least its length: with whatever the allocator
 * adds, or exactly. */
void sds_enlarge(Pool *pool, Sds **sds, size_t capacity);
void sds_resize(Pool *pool, Sds **sds, size_t capacity);

/* Writes at `offset`, growing the string and padding with zeros as needed. It may move. */
void sds_write(Pool *pool, Sds **sds, size_t offset, Bytes bytes);

/* Shortens a string that has been written to. The room stays. */
void sds_truncate(Sds *sds, size_t length);

/* Forgets spare room of over a tenth of its length. The block stays, since no smaller one fits. */
void sds_trim(Sds *sds);

Bytes sds_bytes(const Sds *sds);
size_t sds_capacity(const Sds *sds);

/* The header's own bytes. */
Bytes sds_header(const Sds *sds);

/* Header, capacity and the closing NUL. */
size_t sds_block_size(const Sds *sds);
