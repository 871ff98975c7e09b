/* The listpack: a whole small collection in one block, with no pointers at all.
 *
 *     [total bytes: 4][count: 2] entry entry ... [FF]
 *     entry = [encoding][data][backlen]
 *
 * The encoding says whether the entry is an integer or a string, and how long. The backlen
 * repeats the entry's size at its end, so the block can be walked backwards too. Finding an
 * entry means walking, and an edit shifts everything after it: cheap only while the block is
 * small, which is why values convert once they pass a limit.
 *
 * An entry is named by its offset in the block. The bytes are exactly Redis's. */
#pragma once

#include "base/numbers.h"
#include "context.h"

typedef struct Packed Listpack;

enum {
    LISTPACK_FIRST = 6 /* the offset of the first entry */
};

typedef struct {
    size_t head_size, data_size, back_size; /* of the encoding, the data and the backlen */
    bool is_integer;
    int64_t integer;
} ListpackEntry;

Listpack *listpack_new(Context *ctx);
void listpack_free(Context *ctx, Listpack *pack);

/* The whole block. */
Bytes listpack_bytes(const Listpack *pack);
size_t listpack_count(const Listpack *pack);

/* The offset of the closing FF, where an append goes. */
size_t listpack_end(const Listpack *pack);
size_t listpack_next(const Listpack *pack, size_t offset);
size_t listpack_previous(const Listpack *pack, size_t offset);

/* The offset of the entry at `index`. */
size_t listpack_seek(const Listpack *pack, size_t index);

ListpackEntry listpack_entry(const Listpack *pack, size_t offset);

/* The width of the backlen after `size` bytes of encoding and data. */
size_t listpack_backlen_size(size_t size);                    /* as servers up to 7.2 write it */
size_t listpack_backlen_starting(size_t size, uint8_t first); /* as it is found, in any */

/* An entry as text. An integer is printed into `digits`. */
Bytes listpack_text(const Listpack *pack, size_t offset, Digits *digits);

/* Looks at every `stride`th entry: 2 skips the values of a hash. Returns listpack_end() if the
 * text is not there. */
size_t listpack_find(Context *ctx, const Listpack *pack, Bytes text, size_t stride);

/* Edits may move the block. The texts given must not point into it. */
void listpack_insert(Context *ctx, Listpack **pack, size_t offset, const Bytes *texts,
                     size_t count);
void listpack_replace(Context *ctx, Listpack **pack, size_t offset, Bytes text);
void listpack_delete(Context *ctx, Listpack **pack, size_t offset, size_t count);

/* Appends the entries of `second`. */
void listpack_append_all(Context *ctx, Listpack **pack, const Listpack *second);
