/* A packed block of either generation: a ziplist up to Redis 6.2, a listpack from 7.0. They hold
 * the same things in different bytes, so hashes, sorted sets and lists are written once, on this.
 *
 * An entry is named by its offset in the block. */
#pragma once

#include "structures/listpack.h"
#include "structures/ziplist.h"

typedef struct Packed Packed;

/* A block does not say what format it is in, so reading one takes both. */
typedef struct {
    Encoding format;
    const Packed *block;
} Pack;

/* These make and change blocks, always in the format of the context's profile. */
Packed *pack_new(Context *ctx);
Packed *pack_copy(Context *ctx, Bytes block);
void pack_free(Context *ctx, Packed *block);

/* The whole block. */
Bytes pack_bytes(Pack pack);
size_t pack_count(Pack pack);

/* pack_end is the offset of the closing FF, where an append goes; it has a previous entry too. */
size_t pack_first(Pack pack);
size_t pack_end(Pack pack);
size_t pack_next(Pack pack, size_t offset);
size_t pack_previous(Pack pack, size_t offset);

/* The offset of the entry at `index`, walking from the nearer end. */
size_t pack_seek(Pack pack, size_t index);

/* An entry as text. An integer is printed into `digits`. */
Bytes pack_text(Pack pack, size_t offset, Digits *digits);

/* Looks at every `stride`th entry: 2 skips the values of a hash. Returns pack_end if the text is
 * not there. */
size_t pack_find(Context *ctx, Pack pack, Bytes text, size_t stride);

/* Edits may move the block. The texts given must not point into it. */
void pack_insert(Context *ctx, Packed **block, size_t offset, const Bytes *texts, size_t count);
void pack_replace(Context *ctx, Packed **block, size_t offset, Bytes text);

/* Both take out a run of entries. A ziplist can tell the difference: going one at a time may start
 * a cascade that one cut would not. */
void pack_delete(Context *ctx, Packed **block, size_t offset, size_t count);
void pack_delete_each(Context *ctx, Packed **block, size_t offset, size_t count);

/* Finds `text` and deletes the `stride` entries that start there. Returns whether it was found. */
bool pack_remove(Context *ctx, Packed **block, Bytes text, size_t stride);

/* Appends the entries of `second`. */
void pack_append_all(Context *ctx, Packed **block, const Packed *second);

/* Whether `count` entries remain from `offset`. A ziplist takes a pair one entry at a time, so a
 * walk that looks on in between may find half of one. */
bool pack_has_from(Pack pack, size_t offset, size_t count);
