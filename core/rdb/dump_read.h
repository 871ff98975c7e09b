/* Reading a dumped value, from any version of the format. All of it is read and checked
 * before a value is built, so a corrupt payload changes nothing. */
#pragma once

#include "base/reader.h"
#include "rdb/dump.h"
#include "types/results.h"

typedef struct {
    const DumpedForm *form;
    Buffer block; /* a string, or a packed value's bytes */
    /* A hash has two for each field, and a sorted set two for each member, with the score on the
     * first. A hash with deadlines has a third, as a listpackex does. */
    Results items;
    /* A quicklist's blocks, each with its count of items as its score. One that was no block has no
     * bytes. */
    Results nodes;
} Dumped;

/* It can be read into many times. */
Dumped dumped_new(Pool *scratch);

/* Reads the value that follows a type byte. It may be sound and yet empty, as no key can be. */
bool dumped_read(Reader *in, const DumpedForm *form, Dumped *dumped);
bool dumped_is_empty(const Dumped *dumped);
void dumped_release(Dumped *dumped);

uint64_t dumped_read_length(Reader *in);

/* Reads one string, in place of what `text` held. */
Bytes dumped_read_string(Reader *in, Buffer *text);

/* Items for each element. */
size_t dumped_stride(const Dumped *dumped);

/* Of the field that starts at this item; or NO_DEADLINE. */
int64_t dumped_deadline(const Dumped *dumped, size_t item);

/* Leaves out the fields that have died. */
void dumped_drop_dead(Dumped *dumped, int64_t now_ms);

/* Appends the entries of a ziplist, a listpack or an intset. Returns whether it is sound. */
bool dumped_read_block(Encoding format, Bytes block, Results *items);
bool dumped_read_zipmap(Bytes block, Results *items);

/* Building has two halves, so that the value can be in the keyspace while it is filled. The
 * encoding is chosen afresh, by today's limits. */
Object *dumped_start(Context *ctx, const Dumped *dumped, Verdict *verdict);
void dumped_fill(Context *ctx, const Dumped *dumped, Object *value, Verdict verdict);
