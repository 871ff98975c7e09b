/* What a world held when it had just been loaded, counted once so that the overview need not walk a
 * million keys to be drawn. Bytes are what MEMORY USAGE would add up, with every element sampled.
 */
#pragma once

#include "engine.h"
#include "origin/packing.h"

enum {
    SURVEY_KEYS = 32,
    SURVEY_SHARES = 16,
    /* Deadlines run from seconds to years, so each step of the plot is a third later than the last:
     * eight steps make ten times. The first is the first second, and the last has all the rest. */
    SURVEY_STEPS = 60,
    STEPS_PER_TENFOLD = 8
};

/* All the keys of one type and encoding. */
typedef struct {
    ValueType type;
    Encoding encoding;
    size_t keys, bytes;
} TypeShare;

typedef struct {
    Sds *name;
    size_t db;
    ValueType type;
    Encoding encoding;
    size_t count, bytes;
    Verdict verdict;
    size_t packed_bytes; /* with its name, as `bytes` is */
    size_t rank_by;
} SurveyedKey;

/* The highest first. */
typedef struct {
    SurveyedKey of[SURVEY_KEYS];
    size_t count;
} Ranking;

typedef struct {
    size_t keys, bytes, databases;
    TypeShare shares[SURVEY_SHARES]; /* the largest first */
    size_t share_count;
    Ranking largest;
    Ranking near_limit; /* by what packing would save */
    size_t near_keys, near_bytes, near_packed_bytes;
    size_t deadlines, dead;
    size_t due[SURVEY_STEPS];
    int64_t first_due_ms, last_due_ms; /* from now, among the living */
} Survey;

/* The names are copies, in `pool`. */
void survey_take(Survey *survey, const Engine *engine, Pool *pool);
void survey_release(Survey *survey, Pool *pool);

/* The step in which a deadline so far off falls, and when a step ends. */
size_t survey_step_of(int64_t in_ms);
int64_t survey_step_end_ms(size_t step);
