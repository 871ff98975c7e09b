/* The object that holds its key. Up to Redis 7.2 a key is three or four blocks: a table entry, the
 * name, the object and perhaps the text. In later servers it is one, and both tables point at it:
 *
 *     Redis 8.8   [deadline] [header: 16] [name] [short string]
 *     Valkey      [header: 16] [deadline] [name] [short string]
 *
 * So how long an embstr may be depends on its name, and in Valkey on having a deadline too. There a
 * string inside the block takes the place of the header's pointer, which leaves 8 bytes of header.
 *
 * keystep keeps the parts at addresses of their own, so that a command's pointer to its value stays
 * good. This file lays out the block that they would share, and charges that in their place. */
#pragma once

#include "types/object.h"

static inline bool objects_hold_keys(const Profile *profile) {
    return profile->key_home != KEY_IN_ENTRY;
}

/* In bytes. A part that the block does not have is 0. */
typedef struct {
    size_t header, deadline;
    size_t name;  /* the size of its SDS header, that header, the text and a NUL */
    size_t text;  /* an SDS header, the text and a NUL */
    size_t block; /* as the allocator rounds it up */
} KeyedLayout;

KeyedLayout keyed_layout(const Profile *profile, const Object *value, Bytes key);

static inline size_t keyed_spare_bytes(KeyedLayout layout) {
    return layout.block - (layout.header + layout.deadline + layout.name + layout.text);
}

/* That block, and a raw string's own. */
size_t keyed_string_bytes(const Profile *profile, const Object *string, Bytes key);

/* In place of conversion_report. Both sizes are under this name: so after a RENAME, the first is
 * the block that the string would have needed. */
void keyed_report_conversion(Context *ctx, const Object *before, const Object *after, Bytes key,
                             Verdict verdict);

/* The longest string that is embstr under this name, in any profile; negative if none is. */
int64_t embstr_limit(const Profile *profile, Bytes key, bool has_deadline);

/* Gives a value its name, with room for a deadline or without; and takes it away again. A string
 * that does not fit beside them turns raw, and never turns back. */
void keyed_enter(Context *ctx, Object *value, const Sds *key, bool with_deadline);
void keyed_leave(Context *ctx, const Object *value, const Sds *key);

/* A block cannot grow, so a key's first deadline builds it anew. Clearing one leaves the room. */
void keyed_make_room_for_deadline(Context *ctx, Object *value, const Sds *key);
