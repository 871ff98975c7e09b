/* Reading a dumped value, from any version up to the profile's own. All of it is read and checked
 * before a value is built, so a corrupt payload changes nothing. */
#pragma once

#include "base/reader.h"
#include "types/dump.h"
#include "types/results.h"

typedef struct {
    const DumpedForm *form;
    Buffer block; /* a string, or a packed value's bytes */
    /* A hash has two for each field, and a sorted set two for each member, with the score on the
     * first. */
    Results items;
    Results nodes; /* a quicklist's blocks, if all of them are in the profile's own format */
} Dumped;

/* Reads the value that follows the type byte `code`. Release it whether or not this succeeds. */
bool dumped_read(const Profile *profile, Reader *in, uint64_t code, Pool *scratch, Dumped *dumped);
void dumped_release(Dumped *dumped);

/* Reads one string, in place of what `text` held. */
Bytes dumped_read_string(Reader *in, Buffer *text);

/* Items for each element. */
size_t dumped_stride(const Dumped *dumped);

/* Appends the entries of a ziplist, a listpack or an intset. Returns whether it is sound. */
bool dumped_read_block(Encoding format, Bytes block, Results *items);

/* Building has two halves, so that the value can be in the keyspace while it is filled. The
 * encoding is chosen afresh, by today's limits. */
Object *dumped_start(Context *ctx, const Dumped *dumped, Verdict *verdict);
void dumped_fill(Context *ctx, const Dumped *dumped, Object *value, Verdict verdict);
