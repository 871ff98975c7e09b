/* One strategy's scores. They are kept from outside it, so that none pays for being measured. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SAMPLES_MAX = 200,
    LATENESS_BINS = 1024 + 64 * 54
};

/* A touch is a look at, or a change to, one key, timer or slot, beyond the writing of the expires
 * dict, which all strategies need. */
typedef enum {
    WORK_SET,
    WORK_MOVE,
    WORK_CANCEL,
    WORK_EXPIRE, /* finding what is due */
    WORK_COUNT
} WorkKind;

typedef struct {
    int64_t dead_keys, dead_bytes;
    int64_t pause_us; /* the longest since the sample before */
} Sample;

typedef struct {
    int64_t interval_ms;
    Sample samples[SAMPLES_MAX + 1]; /* the first is at time 0 */
    size_t sample_count;
    int64_t held[SAMPLES_MAX + 2]; /* keys, by the first sample at which they are dead */
    int64_t freed[LATENESS_BINS];  /* keys, by how late */
    int64_t freed_count, freed_by_reads, worst_late_ms;
    int64_t work[WORK_COUNT];
    int64_t wakeups, longest_pause_us;
    int64_t most_deadlines;
    double bytes_per_deadline; /* when there were most */
} Tally;

/* A round length of time that cuts the run into at most SAMPLES_MAX. */
int64_t sample_interval_ms(int64_t duration_ms);

/* A key with this deadline is now held (+1), or no longer (-1). */
void tally_hold(Tally *tally, int64_t due_ms, int change, int64_t duration_ms);
void tally_free(Tally *tally, int64_t late_ms);
void tally_pause(Tally *tally, int64_t us);
void tally_sample(Tally *tally, double bytes_per_key);

typedef struct {
    int64_t dead_keys, dead_bytes, most_dead_keys;
    int64_t p50_ms, p99_ms, worst_ms;
    int64_t work;
} Summary;

/* A dead key that is still held counts as being as late as it is by now, or leaving keys to rot
 * would look prompt. */
Summary tally_summary(const Tally *tally);
