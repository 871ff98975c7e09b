/* A workload: what clients do to keys with deadlines, in time order. It is a pure function of its
 * plan, so every strategy can be given its own copy of the very same one. */
#pragma once

#include "base/bytes.h"
#include "base/random.h"

#include <stdint.h>

typedef enum {
    WORKLOAD_UNIFORM,  /* deadlines spread evenly over the run */
    WORKLOAD_BURST,    /* all die together */
    WORKLOAD_MIXED,    /* one key in four lives a second, the rest an hour */
    WORKLOAD_SESSIONS, /* deadlines are pushed back constantly */
    WORKLOAD_CANCEL,   /* nine keys in ten are deleted before they are due */
    WORKLOAD_FAR,      /* due long after the run */
    WORKLOAD_SCRIPT,
    WORKLOAD_COUNT
} WorkloadKind;

extern const char *const WORKLOAD_NAMES[WORKLOAD_COUNT];

typedef enum {
    KEY_IS_SET, /* makes the key, or moves its deadline */
    KEY_IS_DELETED,
    KEY_IS_READ
} KeyActionKind;

typedef struct {
    int64_t at_ms;
    KeyActionKind kind;
    uint32_t key;
    int64_t due_ms; /* the first millisecond in which the key is dead */
} KeyAction;

typedef struct {
    WorkloadKind kind;
    int64_t keys, duration_ms, seed;
    int64_t reads_per_second;  /* of random keys, on top of the rest */
    const KeyAction *recorded; /* a script's */
    size_t recorded_count;
} WorkloadPlan;

enum {
    STREAM_COUNT = 3
};

/* `count` actions, evenly spaced over `span_ms`. */
typedef struct {
    int64_t count, start_ms, span_ms, taken;
} Stream;

typedef struct {
    WorkloadPlan plan;
    Stream streams[STREAM_COUNT];
    Random luck[STREAM_COUNT]; /* one each, so that changing the read rate moves no deadline */
} Workload;

Workload workload_new(WorkloadPlan plan);

/* When the next action is, or INT64_MAX; and taking it. */
int64_t workload_next_ms(const Workload *workload);
KeyAction workload_take(Workload *workload);
