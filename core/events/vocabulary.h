/* The closed sets of words that events use. vocabulary.c spells each as it appears in JSON and
 * in @expect. */
#pragma once

typedef enum {
    TYPE_STRING,
    TYPE_HASH,
    TYPE_SET,
    TYPE_ZSET
} ValueType;

typedef enum {
    ENCODING_INT,
    ENCODING_EMBSTR,
    ENCODING_RAW,
    ENCODING_LISTPACK,
    ENCODING_INTSET,
    ENCODING_HASHTABLE,
    ENCODING_SKIPLIST,
    ENCODING_ZIPLIST
} Encoding;

/* Why a value has the encoding it has. */
typedef enum {
    REASON_FITS,        /* within the limits of the compact form */
    REASON_INTEGER,     /* it reads as a canonical integer */
    REASON_NOT_INTEGER, /* an intset was offered text */
    REASON_ENTRIES,     /* too many entries */
    REASON_LENGTH,      /* one string is too long */
    REASON_BATCH,       /* one command carries more items than the limit */
    REASON_EDITED       /* a string is changed in place */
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

extern const char *const TYPE_NAMES[];
extern const char *const ENCODING_NAMES[];
extern const char *const REASON_NAMES[];
extern const char *const BIT_OPERATION_NAMES[];
extern const char *const DICT_NAMES[];
extern const char *const GOAL_NAMES[];
extern const char *const EXPIRED_NAMES[];
extern const char *const CYCLE_NAMES[];
extern const char *const TIMER_NAMES[];
