/* A packed block of either generation: a ziplist up to Redis 6.2, a listpack from 7.0. They hold
 * the same things in different bytes, so hashes, sorted sets and lists are written once, on this.
 *
 * An entry is named by its offset in the block. */
#pragma once

#include "base/numbers.h"
#include "context.h"

typedef struct {
    Encoding format; /* ENCODING_ZIPLIST or ENCODING_LISTPACK */
    union {
        struct Ziplist *ziplist;
        struct Listpack *listpack;
    };
} Pack;

Pack pack_new(Context *ctx, Encoding format);
Pack pack_copy(Context *ctx, Pack pack);
void pack_free(Context *ctx, Pack pack);

/* The whole block. */
Bytes pack_bytes(Pack pack);
size_t pack_count(Pack pack);

/* pack_end is the offset of the closing FF, where an append goes; it has a previous entry too. */
size_t pack_first(Pack pack);
size_t pack_end(Pack pack);
size_t pack_next(Pack pack, size_t offset);
size_t pack_previous(Pack pack, size_t offset);

/* The offset of the entry at `index`, or pack_end for the count. */
size_t pack_seek(Pack pack, size_t index);

/* An entry as text. An integer is printed into `digits`. */
Bytes pack_text(Pack pack, size_t offset, Digits *digits);

/* Looks at every `stride`th entry: 2 skips the values of a hash. Returns pack_end if the text is
 * not there. */
size_t pack_find(Context *ctx, Pack pack, Bytes text, size_t stride);

/* Edits may move the block, and update *pack before they report their event. The texts given must
 * not point into it. pack_delete takes out a run of entries in one edit. */
void pack_insert(Context *ctx, Pack *pack, size_t offset, const Bytes *texts, size_t count);
void pack_replace(Context *ctx, Pack *pack, size_t offset, Bytes text);
void pack_delete(Context *ctx, Pack *pack, size_t offset, size_t count);

/* Appends all of `second` to *first, and frees it. */
void pack_merge(Context *ctx, Pack *first, Pack second);
