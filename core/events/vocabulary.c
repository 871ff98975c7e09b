/* Spellings, in the order of the enums in vocabulary.h. Scripts and tools rely on them. */
#include "events/vocabulary.h"

const char *const REASON_NAMES[] = {"fits",   "integer", "not_integer", "entries",
                                    "length", "batch",   "edited",      "sorted",
                                    "bytes",  "shrunk",  "saved",       "deadline"};
const char *const DICT_NAMES[] = {"keys", "expires", "hash", "set", "zset"};
const char *const BIT_OPERATION_NAMES[] = {"AND",  "OR",    "XOR",   "NOT",
                                           "DIFF", "DIFF1", "ANDOR", "ONE"};
const char *const GOAL_NAMES[] = {"insert", "delete", "rescore", "rank", "range"};
const char *const EXPIRED_NAMES[] = {"lazy", "active"};
const char *const CYCLE_NAMES[] = {"few_dead", "time_limit", "empty", "sparse"};
const char *const TIMER_NAMES[] = {"heap", "wheel", "tiered"};
const char *const WAKE_NAMES[] = {"served", "timeout", "unblocked"};
const char *const JOB_NAMES[] = {"none", "snapshot", "rewrite"};
const char *const SOURCE_NAMES[] = {"nothing", "rdb", "aof"};
const char *const EVICTION_CAUSE_NAMES[] = {"command", "config", "timer"};
