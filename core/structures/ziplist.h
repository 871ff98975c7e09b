/* The ziplist: the listpack's forerunner, used up to Redis 6.2.
 *
 *     [total bytes: 4][offset of the last entry: 4][count: 2] entry entry ... [FF]
 *     entry = [prevlen][encoding][data]
 *
 * To be walked backwards, each entry starts with the size of the one before it: one byte if that
 * is under 254, else five. So an entry's size depends on its neighbour's. When one entry grows past
 * 253 bytes, the next may have to grow, which may push that one past 253 too: a cascade.
 *
 * An entry is named by its offset in the block. The bytes are exactly Redis's. */
#pragma once

#include "base/numbers.h"
#include "context.h"

typedef struct Packed Ziplist;

enum {
    ZIPLIST_FIRST = 10,     /* the offset of the first entry */
    ZIPLIST_WIDE_FROM = 254 /* the least size that needs a five-byte prevlen */
};

typedef struct {
    size_t previous;                           /* what its prevlen says */
    size_t prevlen_size, head_size, data_size; /* of the prevlen, the encoding and the data */
    size_t size;                               /* of all three */
    bool is_integer;
    int64_t integer;
} ZiplistEntry;

Ziplist *ziplist_new(Context *ctx);

/* The whole block. */
Bytes ziplist_bytes(const Ziplist *list);
size_t ziplist_count(const Ziplist *list);

/* The offset of the closing FF, which has a previous entry too. */
size_t ziplist_end(const Ziplist *list);
size_t ziplist_previous(const Ziplist *list, size_t offset);
ZiplistEntry ziplist_entry(const Ziplist *list, size_t offset);

/* An entry as text. An integer is printed into `digits`. */
Bytes ziplist_text(const Ziplist *list, size_t offset, Digits *digits);

/* Looks at every `stride`th entry. Returns ziplist_end() if the text is not there. */
size_t ziplist_find(Context *ctx, const Ziplist *list, Bytes text, size_t stride);

/* Edits may move the block. The text given must not point into it. */
void ziplist_insert(Context *ctx, Ziplist **list, size_t offset, Bytes text);
void ziplist_replace(Context *ctx, Ziplist **list, size_t offset, Bytes text);
void ziplist_delete(Context *ctx, Ziplist **list, size_t offset, size_t count);

/* Appends the entries of `second`. */
void ziplist_append_all(Context *ctx, Ziplist **list, const Ziplist *second);
