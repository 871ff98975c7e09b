/* What a value is to commands, and how it is stored. */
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
    ENCODING_QUICKLIST,
    ENCODING_LISTPACKEX
} Encoding;

enum {
    TYPE_COUNT = TYPE_LIST + 1,
    ENCODING_COUNT = ENCODING_LISTPACKEX + 1
};

/* As TYPE and OBJECT ENCODING spell them. */
extern const char *const TYPE_NAMES[TYPE_COUNT];
extern const char *const ENCODING_NAMES[ENCODING_COUNT];
