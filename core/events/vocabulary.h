/* The closed sets of words that events use. vocabulary.c spells each as it appears in JSON and
 * in @expect. */
#pragma once

#include "keyspace/policy.h"
#include "persistence/fsync_policy.h"
#include "types/kinds.h"

/* Why a value has the encoding it has. */
typedef enum {
    REASON_FITS,        /* within the limits of the compact form */
    REASON_INTEGER,     /* it reads as a canonical integer */
    REASON_NOT_INTEGER, /* an intset was offered text */
    REASON_ENTRIES,     /* too many entries */
    REASON_LENGTH,      /* one string is too long */
    REASON_BATCH,       /* one command carries more items than the limit */
    REASON_EDITED,      /* a string is changed in place */
    REASON_SORTED,      /* SORT reads a sorted set only as a skiplist */
    REASON_BYTES,       /* the whole block is too large */
    REASON_SHRUNK,      /* a list is down to one node, within half the limit */
    REASON_SAVED,       /* it loads as the block that was saved */
    REASON_DEADLINE     /* a field of a hash is to have one */
} EncodingReason;

typedef enum {
    BITS_AND,
    BITS_OR,
    BITS_XOR,
    BITS_NOT,
    BITS_DIFF,   /* in the first, and in no other */
    BITS_DIFF1,  /* in some other, and not in the first */
    BITS_AND_OR, /* in the first, and in some other */
    BITS_ONE     /* in exactly one */
} BitOperation;

typedef enum {
    DICT_KEYS,
    DICT_EXPIRES,
    DICT_HASH,
    DICT_SET,
    DICT_ZSET
} DictRole;

typedef enum {
    GOAL_INSERT,
    GOAL_DELETE,
    GOAL_RESCORE,
    GOAL_RANK,
    GOAL_RANGE
} SearchGoal;

typedef enum {
    EXPIRED_LAZY,
    EXPIRED_ACTIVE
} ExpiredBy;

/* Why an expiry cycle stopped. */
typedef enum {
    CYCLE_FEW_DEAD,
    CYCLE_TIME_LIMIT,
    CYCLE_EMPTY,
    CYCLE_SPARSE
} CycleEnd;

typedef enum {
    TIMER_HEAP,
    TIMER_WHEEL,
    TIMER_TIERED
} TimerKind;

/* What made the server look at its memory. */
typedef enum {
    EVICT_FOR_COMMAND,
    EVICT_FOR_CONFIG,
    EVICT_FOR_TIMER
} EvictionCause;

/* What a forked child is for. */
typedef enum {
    JOB_NONE,
    JOB_SNAPSHOT,
    JOB_REWRITE
} ChildJob;

/* What a restarted server loads. */
typedef enum {
    SOURCE_NOTHING,
    SOURCE_RDB,
    SOURCE_AOF
} LoadSource;

/* Why a client stopped waiting. */
typedef enum {
    WAKE_SERVED,
    WAKE_TIMEOUT,
    WAKE_UNBLOCKED
} WakeReason;

extern const char *const WAKE_NAMES[];
extern const char *const JOB_NAMES[];
extern const char *const SOURCE_NAMES[];
extern const char *const REASON_NAMES[];
extern const char *const BIT_OPERATION_NAMES[];
extern const char *const DICT_NAMES[];
extern const char *const GOAL_NAMES[];
extern const char *const EXPIRED_NAMES[];
extern const char *const CYCLE_NAMES[];
extern const char *const TIMER_NAMES[];
extern const char *const EVICTION_CAUSE_NAMES[];
