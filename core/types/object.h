/* The object: what a key points at. It pairs a type, which commands see, with an encoding, which
 * they do not. Each type starts in a compact encoding and converts to a faster, larger one when
 * it outgrows it. */
#pragma once

#include "structures/dict.h"
#include "structures/intset.h"
#include "structures/listpack.h"
#include "structures/skiplist.h"

/* A large sorted set is two structures over the same member strings. */
typedef struct {
    Skiplist list; /* for order and rank */
    Dict dict;     /* for member to score in O(1) */
} SortedSet;

typedef struct Object {
    ValueType type;
    Encoding encoding;
    union {
        int64_t integer; /* an int takes the place of the pointer */
        Sds *text;
        Listpack *pack;
        Intset *ints;
        Dict *dict;
        SortedSet *sorted;
    };
} Object;

_Static_assert(sizeof(Object) == 16, "the embstr limit rests on Redis's 16-byte object");

/* The measurement that decided an encoding. */
typedef struct {
    EncodingReason reason;
    size_t amount;
    size_t limit;
    const char *setting; /* "" if no setting is involved */
} Verdict;

Verdict verdict_against(const Context *ctx, EncodingReason reason, size_t amount, Setting setting);

static inline bool verdict_is_over(Verdict verdict) {
    return verdict.amount > verdict.limit;
}

/* An empty collection. `room` sizes its table, if it has one; 0 leaves that to the first add. */
Object *object_new_collection(Context *ctx, ValueType type, Encoding encoding, size_t room);
void object_free(Context *ctx, Object *object);

/* Elements in a collection; a hash's field and value are one. */
size_t object_count(const Object *object);

/* The dict inside the value, or NULL. */
const Dict *object_dict(const Object *object);

/* Deletes a field or member from a hashtable value. Returns whether it was there. */
bool object_remove_entry(Context *ctx, Object *object, Bytes name);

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
