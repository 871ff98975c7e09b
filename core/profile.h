/* What differs between Redis versions, as one row of data for each. Code asks for a behaviour
 * and never for a version number. */
#pragma once

#include "base/bytes.h"

#include "events/vocabulary.h"

typedef enum {
    LISTS_PACKED_THEN_LINKED, /* one block while small, then a linked list for good */
    LISTS_ALWAYS_QUICK,       /* a quicklist from the first item */
    LISTS_PACKED_OR_QUICK     /* one block or a quicklist, converting both ways */
} ListLayout;

typedef struct {
    const char *name;
    Encoding pack; /* the format of a packed block */
    ListLayout lists;
    size_t embstr_limit;  /* the longest string that shares a block with its object */
    bool listpack_sets;   /* small sets of text are packed, rather than hash tables */
    bool size_hints;      /* a command with more items than the limit converts before it adds */
    unsigned rdb_version; /* of the dump format: 6 in Redis 3.0, then 9, 10 and 11 */
    bool counts_shared_integers; /* Redis 3.0 gives them a true refcount, and not INT_MAX */
} Profile;

size_t profile_count(void);
const Profile *profile_at(size_t index);
const Profile *profile_default(void);

/* NULL if there is no such profile. */
const Profile *profile_named(Bytes name);
