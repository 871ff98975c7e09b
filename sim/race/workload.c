/* Each workload is up to three streams merged by time: keys being made, what follows, and reads. */
#include "race/workload.h"

const char *const WORKLOAD_NAMES[WORKLOAD_COUNT] = {"uniform", "burst", "mixed", "sessions",
                                                    "cancel",  "far",   "script"};

enum {
    MAKING,
    FOLLOWING,
    READING,
    REFRESHES_PER_KEY = 12
};

Workload workload_new(WorkloadPlan plan) {
    const int64_t duration = plan.duration_ms;
    Workload workload = {.plan = plan};
    Random seeds = {(uint64_t)plan.seed};
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        workload.luck[i].state = random_next(&seeds);
    }
    workload.streams[MAKING].count =
        plan.kind == WORKLOAD_SCRIPT ? (int64_t)plan.recorded_count : plan.keys;
    workload.streams[READING] = (Stream){plan.reads_per_second * duration / 1000, 1, duration, 0};
    if (plan.kind == WORKLOAD_SESSIONS) {
        workload.streams[FOLLOWING] = (Stream){REFRESHES_PER_KEY * plan.keys, 1, duration, 0};
    } else if (plan.kind == WORKLOAD_CANCEL) {
        workload.streams[MAKING].span_ms = duration * 7 / 10;
        workload.streams[FOLLOWING] = (Stream){plan.keys, duration / 20 + 1, duration * 7 / 10, 0};
    }
    return workload;
}

static int64_t next_ms_of(const Workload *workload, size_t index) {
    const Stream *const stream = &workload->streams[index];
    if (stream->taken == stream->count) {
        return INT64_MAX;
    }
    if (index == MAKING && workload->plan.kind == WORKLOAD_SCRIPT) {
        return workload->plan.recorded[stream->taken].at_ms;
    }
    return stream->start_ms +
           (int64_t)((double)stream->taken * (double)stream->span_ms / (double)stream->count);
}

static size_t next_stream(const Workload *workload) {
    size_t next = 0;
    for (size_t i = 1; i < STREAM_COUNT; i++) {
        next = next_ms_of(workload, i) < next_ms_of(workload, next) ? i : next;
    }
    return next;
}

int64_t workload_next_ms(const Workload *workload) {
    return next_ms_of(workload, next_stream(workload));
}

static int64_t between(Random *luck, int64_t low, int64_t high) {
    return low + (int64_t)random_below(luck, (uint64_t)(high - low + 1));
}

static int64_t lifetime_ms(const WorkloadPlan *plan, int64_t key, Random *luck) {
    const int64_t duration = plan->duration_ms;
    switch (plan->kind) {
    case WORKLOAD_UNIFORM:
        return between(luck, 1, duration * 9 / 10);
    case WORKLOAD_BURST:
        return duration / 3 + 1;
    case WORKLOAD_MIXED:
        return key % 4 == 0 ? 1001 : 3600001;
    case WORKLOAD_FAR:
        return between(luck, duration * 9 / 10, 20 * duration);
    default:
        return between(luck, duration / 5, duration * 3 / 10);
    }
}

KeyAction workload_take(Workload *workload) {
    const WorkloadPlan *const plan = &workload->plan;
    const size_t index = next_stream(workload);
    Random *const luck = &workload->luck[index];
    KeyAction action = {next_ms_of(workload, index), KEY_IS_SET, 0, 0};
    int64_t key = workload->streams[index].taken++;
    if (index == MAKING && plan->kind == WORKLOAD_SCRIPT) {
        return plan->recorded[key];
    }
    if (index == FOLLOWING && plan->kind == WORKLOAD_CANCEL) {
        action.kind = key % 10 == 0 ? KEY_IS_READ : KEY_IS_DELETED;
    } else if (index != MAKING) {
        key = between(luck, 0, plan->keys - 1);
        action.kind = index == READING ? KEY_IS_READ : KEY_IS_SET;
    }
    action.key = (uint32_t)key;
    action.due_ms = action.kind == KEY_IS_SET ? action.at_ms + lifetime_ms(plan, key, luck) : 0;
    return action;
}
