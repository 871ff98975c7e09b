/* The reply to MEMORY USAGE, item by item: a line for each kind of block that a key has. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A block comes after the one that points at it, and before that one's next. */
typedef enum {
    BLOCK_KEY_ENTRY,
    BLOCK_KEY_NAME,
    BLOCK_OBJECT, /* with whatever is embedded in it */
    BLOCK_STRING,
    BLOCK_PACK_TIMERS,
    BLOCK_PACK, /* a listpack, a ziplist or an intset */
    BLOCK_LIST,
    BLOCK_LIST_NODE,
    BLOCK_NODE_PACK,
    BLOCK_ITEM,
    BLOCK_SORTED_SET,
    BLOCK_SKIPLIST_HEAD,
    BLOCK_SKIPLIST_NODE,
    BLOCK_SORTED_MEMBER,
    BLOCK_TABLE,
    BLOCK_BUCKETS,
    BLOCK_ENTRY,
    BLOCK_MEMBER,
    BLOCK_FIELD, /* with its value and its timer */
    BLOCK_OVERCOUNT,
    BLOCK_FIELD_TIMERS,
    BLOCK_KIND_COUNT
} BlockKind;

/* All the blocks of one kind. A kind that the key does not have takes no bytes. */
typedef struct {
    size_t count;
    size_t bytes;    /* as MEMORY USAGE counts them */
    size_t rounding; /* the part of those that the allocator added */
    bool is_sampled; /* scaled up from the first few */
} BillLine;

typedef struct {
    BillLine lines[BLOCK_KIND_COUNT];
    size_t total;
    size_t sampled, elements; /* how many were looked at, of how many */
} MemoryBill;
