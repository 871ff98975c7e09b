/* Each knob's name, usual value and range. */
#include "script/traffic_plan.h"

#include "script/duration.h"

#include <string.h>

static const struct {
    const char *name;
    int64_t usual, lowest, highest;
} KNOBS[TRAFFIC_KNOBS] = {{"rate", 2000, 100, 100000},  {"keys", 1000, 1, 1000000},
                          {"capacity", 400, 1, 100000}, {"hot", 0, 0, 100},
                          {"missing", 0, 0, 100},       {"lock", 0, 0, 1},
                          {"bloom", 0, 0, 1},           {"ttl", 10000, 1, INT32_MAX},
                          {"jitter", 0, 0, INT32_MAX},  {"latency", 20, 1, 60000}};

const char *traffic_knob_name(TrafficKnob knob) {
    return KNOBS[knob].name;
}

static bool read_knob(Bytes word, TrafficPlan *plan) {
    for (TrafficKnob knob = TRAFFIC_RATE; knob < TRAFFIC_KNOBS; knob++) {
        const size_t length = strlen(KNOBS[knob].name);
        if (word.length > length && word.data[length] == '=' &&
            bytes_is(bytes_slice(word, 0, length), KNOBS[knob].name)) {
            int64_t *const value = &plan->of[knob];
            return (knob >= TRAFFIC_TTL ? duration_parse : integer_parse)(
                       bytes_slice(word, length + 1, word.length), value) &&
                   *value >= KNOBS[knob].lowest && *value <= KNOBS[knob].highest;
        }
    }
    return false;
}

bool traffic_plan_read(const Words *words, TrafficPlan *plan, Problem *problem) {
    *plan = (TrafficPlan){{0}};
    if (words->count == 1 && bytes_is(words->at[0], "off")) {
        return true;
    }
    for (size_t knob = 0; knob < TRAFFIC_KNOBS; knob++) {
        plan->of[knob] = KNOBS[knob].usual;
    }
    for (size_t i = 0; i < words->count; i++) {
        if (!read_knob(words->at[i], plan)) {
            return problem_set(problem, PROBLEM_TRAFFIC, words->at[i]);
        }
    }
    return true;
}
