/* The closed sets of words that events use. vocabulary.c spells each as it appears in JSON and
 * in @expect. */
#pragma once

/* These two take a byte each, so that an object is as small as Redis's. */
typedef enum __attribute__((packed)) {
    TYPE_STRING,
    TYPE_HASH,
    TYPE_SET,
    TYPE_ZSET,
    TYPE_LIST
} ValueType;

typedef enum __attribute__((packed)) {
    ENCODING_INT,
    ENCODING_EMBSTR,
    ENCODING_RAW,
    ENCODING_LISTPACK,
    ENCODING_INTSET,
    ENCODING_HASHTABLE,
    ENCODING_SKIPLIST,
    ENCODING_ZIPLIST,
    ENCODING_LINKEDLIST,
    ENCODING_QUICKLIST
} Encoding;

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
    REASON_SHRUNK       /* a list is down to one node, within half the limit */
} EncodingReason;

typedef enum {
    BITS_AND,
    BITS_OR,
    BITS_XOR,
    BITS_NOT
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

/* A volatile policy may evict only keys that have a deadline. */
typedef enum {
    POLICY_VOLATILE_LRU,
    POLICY_VOLATILE_LFU,
    POLICY_VOLATILE_RANDOM,
    POLICY_VOLATILE_TTL,
    POLICY_ALL_LRU,
    POLICY_ALL_LFU,
    POLICY_ALL_RANDOM,
    POLICY_NO_EVICTION
} Policy;

typedef enum {
    FSYNC_EVERY_SECOND,
    FSYNC_ALWAYS,
    FSYNC_NEVER
} FsyncPolicy;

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

extern const char *const POLICY_NAMES[];
extern const char *const FSYNC_NAMES[];
extern const char *const WAKE_NAMES[];
extern const char *const JOB_NAMES[];
extern const char *const SOURCE_NAMES[];
extern const char *const TYPE_NAMES[];
extern const char *const ENCODING_NAMES[];
extern const char *const REASON_NAMES[];
extern const char *const BIT_OPERATION_NAMES[];
extern const char *const DICT_NAMES[];
extern const char *const GOAL_NAMES[];
extern const char *const EXPIRED_NAMES[];
extern const char *const CYCLE_NAMES[];
extern const char *const TIMER_NAMES[];
