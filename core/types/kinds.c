/* Spellings, in the order of the enums. */
#include "types/kinds.h"

const char *const TYPE_NAMES[TYPE_COUNT] = {"string", "hash", "set", "zset", "list"};
const char *const ENCODING_NAMES[ENCODING_COUNT] = {
    "int",      "embstr",  "raw",        "listpack",  "intset",    "hashtable",
    "skiplist", "ziplist", "linkedlist", "quicklist", "listpackex"};
