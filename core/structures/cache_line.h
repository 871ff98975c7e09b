/* One bucket of Valkey's hash table: seven elements in 64 bytes, which a processor reads at once.
 *
 *     | child bit, 7 presence bits | 7 tags | 7 pointers |
 *                 1 byte            7 bytes    56 bytes
 *
 * A tag is one byte of an element's hash. Following a pointer costs a trip to memory, so a lookup
 * follows only those whose tag is the one it seeks: of the others, 255 in 256 are ruled out unread.
 *
 * A bucket that overflows gives its last slot to a pointer to a child, which is another such line.
 * A line and its descendants are a chain. line_table.h makes a table of them. */
#pragma once

#include "structures/table_entry.h"

enum {
    LINE_SLOTS = 7,
    PRESENCE_MASK = (1 << LINE_SLOTS) - 1,
    LINK_SLOT = LINE_SLOTS - 1
};

/* Zero is an empty line. */
typedef struct CacheLine {
    uint8_t has_child : 1;
    uint8_t presence : LINE_SLOTS; /* bit n: slot n holds an element */
    uint8_t tags[LINE_SLOTS];
    union {
        TableEntry *entry;
        struct CacheLine *child; /* in LINK_SLOT, if has_child */
    } slots[LINE_SLOTS];
} CacheLine;

/* A place in a chain. With no line, it is nowhere. */
typedef struct {
    CacheLine *line;
    size_t index;
} LineSlot;

/* The low bits of a hash chose the bucket, so all in it share those. The top byte is still news. */
static inline uint8_t line_tag(uint64_t hash) {
    return (uint8_t)(hash >> 56);
}

static inline bool line_holds(const CacheLine *line, size_t index) {
    return (line->presence >> index & 1) != 0;
}

static inline CacheLine *line_child(const CacheLine *line) {
    return line->has_child ? line->slots[LINK_SLOT].child : NULL;
}

/* NULL for nowhere. */
static inline TableEntry *slot_entry(LineSlot slot) {
    return slot.line == NULL ? NULL : slot.line->slots[slot.index].entry;
}

size_t line_count(const CacheLine *line);
size_t chain_children(const CacheLine *chain);

/* The first element of a chain, and the one after `slot`, which itself may have been emptied. */
LineSlot chain_first(CacheLine *chain);
LineSlot chain_next(LineSlot slot);

/* Adds to `compared` the number of names that it reads. */
LineSlot chain_find(CacheLine *chain, Bytes key, uint8_t tag, size_t *compared);

/* The first slot that could take an element; nowhere if the chain is full. */
LineSlot chain_vacancy(CacheLine *chain);

/* Gives a full chain one more line, and returns it. Its slot 0 has the element that made way. */
CacheLine *chain_extend(Context *ctx, CacheLine *chain);

void slot_fill(LineSlot slot, TableEntry *entry, uint8_t tag);
void slot_empty(LineSlot slot);
void slot_move(LineSlot from, LineSlot to);

/* The line whose child ends the chain. The chain must have a child. */
CacheLine *chain_last_parent(CacheLine *chain);

/* Frees the child, which has no child itself and one element at most. That takes the link's slot.
 */
void line_absorb_child(Context *ctx, CacheLine *parent);

/* Leaves one empty line, and returns how many it freed. The elements are the caller's. */
size_t chain_clear(Context *ctx, CacheLine *chain);
