/* The object: what a key points at. It pairs a type, which commands see, with an encoding, which
 * they do not. Each type starts in a compact encoding and converts to a faster, larger one when
 * it outgrows it. */
#pragma once

#include "structures/intset.h"
#include "structures/linked_list.h"
#include "structures/quicklist.h"
#include "structures/skiplist.h"
#include "structures/table.h"
#include "types/hash_timers.h"

/* A large sorted set is two structures over the same member strings. */
typedef struct {
    Skiplist list; /* for order and rank */
    Table table;   /* for member to score in O(1) */
} SortedSet;

/* A large hash. */
typedef struct {
    Table table;
    HashTimers *timers; /* NULL until a field is given a deadline */
} FieldTable;

typedef struct Object {
    ValueType type;
    Encoding encoding;
    bool is_shared; /* one of the ready-made small integers, at which many keys may point */
    bool has_had_name : 1, has_deadline_room : 1; /* where it holds its key: see keyed.h */
    bool is_held : 1;                             /* by the running command too */
    uint32_t access; /* when, or how often, it was last used: see keyspace/access.h */
    union {
        int64_t integer; /* an int takes the place of the pointer */
        Sds *text;
        Packed *pack;
        LinkedList *linked;
        Quicklist *quick;
        Intset *ints;
        Table *table;
        FieldTable *fields; /* of a hash; `table` reaches its first part */
        HashTimers *timers; /* of a listpackex */
        SortedSet *sorted;
    };
} Object;

static inline bool object_is_packed(const Object *object) {
    return object->encoding == ENCODING_LISTPACK || object->encoding == ENCODING_ZIPLIST ||
           object->encoding == ENCODING_LISTPACKEX;
}

static inline Pack object_pack(const Object *object) {
    return object->encoding == ENCODING_LISTPACKEX ? (Pack){ENCODING_LISTPACK, object->timers->pack}
                                                   : (Pack){object->encoding, object->pack};
}

/* How many entries of a packed block make one element. */
static inline size_t object_stride(const Object *object) {
    if (object->encoding == ENCODING_LISTPACKEX) {
        return 3;
    }
    return object->type == TYPE_HASH || object->type == TYPE_ZSET ? 2 : 1;
}

/* NULL unless it is a hash that has been given field deadlines. */
static inline HashTimers *object_timers(const Object *object) {
    if (object->type == TYPE_HASH && object->encoding == ENCODING_HASHTABLE) {
        return object->fields->timers;
    }
    return object->encoding == ENCODING_LISTPACKEX ? object->timers : NULL;
}

/* The measurement that decided an encoding. */
typedef struct {
    EncodingReason reason;
    size_t amount;
    uint64_t limit;
    const char *setting; /* "" if no setting is involved */
} Verdict;

Verdict verdict_against(const Context *ctx, EncodingReason reason, size_t amount, Setting setting);

static inline bool verdict_is_over(Verdict verdict) {
    return verdict.amount > verdict.limit;
}

/* One with no contents yet, and `embedded` bytes after it in the same block. */
Object *object_new(Context *ctx, ValueType type, Encoding encoding, size_t embedded);

/* An empty collection. `room` sizes its table, if it has one; 0 leaves that to the first add. */
Object *object_new_collection(Context *ctx, ValueType type, Encoding encoding, size_t room);
void object_free(Context *ctx, Object *object);

/* The one block of a packed value or an intset; and a value around a copy of a sound one. */
Bytes object_block(const Object *object);
Object *object_of_block(Context *ctx, ValueType type, Encoding encoding, Bytes block);

/* Elements in a collection; a hash's field and value are one. */
size_t object_count(const Object *object);

/* The dict inside the value, or NULL. */
const Table *object_table(const Object *object);

/* Deletes a field or member from a hashtable value. Returns whether it was there. */
bool object_remove_entry(Context *ctx, Object *object, Bytes name);

/* Around a command's removals, so that where the profile says so a table shrinks once, to fit what
 * is left at the end. `object` may be NULL. */
void object_start_removing(const Context *ctx, Object *object);
void object_end_removing(Context *ctx, Object *object);

/* Reports why a new value has its encoding. */
void object_report_choice(Context *ctx, const Object *object, Verdict verdict);

/* A conversion builds the new form beside the old, then swaps it in:
 *
 *     conversion_begin(ctx, object, ENCODING_HASHTABLE, verdict);
 *     ... copy every element into `built` ...
 *     conversion_finish(ctx, object, built, verdict);
 *
 * Finishing frees the old contents and `built`'s shell. `object` keeps its address. */
void conversion_begin(Context *ctx, const Object *object, Encoding to, Verdict verdict);
void conversion_finish(Context *ctx, Object *object, Object *built, Verdict verdict);

/* Ends a conversion whose result is an object of its own, as a string's is. */
void conversion_report(Context *ctx, const Object *before, const Object *after, Verdict verdict);
