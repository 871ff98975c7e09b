/* What Redis's own structs take on a 64-bit machine, in bytes, before the allocator rounds them up.
 * Every figure of memory comes from here and never from sizeof: keystep's structs carry a field or
 * two more for clarity, and its pointers may be narrower. Each profile has a row. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t quantum; /* of the allocator in the build that the profile is checked against */
    size_t object;  /* the embstr limit rests on this */
    size_t table;   /* a dict, less its buckets */
    size_t bucket, entry;
    size_t set_entry;  /* where a set's entries have no value, and the last of a chain none at all;
                          or 0 */
    size_t sorted_set; /* its two pointers, and the skiplist's own header */
    size_t skiplist_node, skiplist_level;
    size_t skiplist_head; /* the node with every level, as the allocator rounds it */
    size_t member_mark;   /* before a member that is inside its node */
    size_t field_timer;   /* in each field of a table that has a deadline */
    size_t hash_timers;   /* what a hash keeps in order to have any, beside its table */
    size_t linked_list, linked_node;
    size_t quicklist, quicklist_node;
    size_t lzf_header; /* of a compressed quicklist node */
} Sizes;
