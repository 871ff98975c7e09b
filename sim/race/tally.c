/* Counts in bins, so that the scores take the same room for any number of keys. */
#include "race/tally.h"

#include <string.h>

enum {
    EXACT_BINS = 1024, /* a millisecond each; after them, 64 for each doubling */
    FINE_BITS = 6
};

int64_t sample_interval_ms(int64_t duration_ms) {
    int64_t interval_ms = 1;
    for (int rank = 0; interval_ms * SAMPLES_MAX < duration_ms; rank++) {
        interval_ms = rank % 3 == 1 ? interval_ms * 5 / 2 : interval_ms * 2;
    }
    return interval_ms;
}

void tally_hold(Tally *tally, int64_t due_ms, int change, int64_t duration_ms) {
    const int64_t sample = (due_ms + tally->interval_ms - 1) / tally->interval_ms;
    tally->held[due_ms <= duration_ms ? sample : SAMPLES_MAX + 1] += change;
}

static size_t bin_of(int64_t ms) {
    if (ms < EXACT_BINS) {
        return (size_t)ms;
    }
    size_t doublings = 0;
    while (ms >> doublings >= 2 * (int64_t)EXACT_BINS) {
        doublings++;
    }
    return EXACT_BINS + (doublings << FINE_BITS) +
           (size_t)((ms >> doublings) - EXACT_BINS) / (EXACT_BINS >> FINE_BITS);
}

static int64_t start_of(size_t bin) {
    if (bin < EXACT_BINS) {
        return (int64_t)bin;
    }
    const size_t fine = (bin - EXACT_BINS) % (1U << FINE_BITS);
    return (int64_t)(EXACT_BINS + fine * (EXACT_BINS >> FINE_BITS))
           << ((bin - EXACT_BINS) >> FINE_BITS);
}

void tally_free(Tally *tally, int64_t late_ms) {
    tally->freed[bin_of(late_ms)]++;
    tally->freed_count++;
    tally->worst_late_ms = late_ms > tally->worst_late_ms ? late_ms : tally->worst_late_ms;
}

void tally_pause(Tally *tally, int64_t us) {
    Sample *const coming = &tally->samples[tally->sample_count];
    coming->pause_us = us > coming->pause_us ? us : coming->pause_us;
    tally->longest_pause_us = us > tally->longest_pause_us ? us : tally->longest_pause_us;
    tally->wakeups++;
}

void tally_sample(Tally *tally, double bytes_per_key) {
    Sample *const sample = &tally->samples[tally->sample_count++];
    for (size_t i = 0; i < tally->sample_count; i++) {
        sample->dead_keys += tally->held[i];
    }
    sample->dead_bytes = (int64_t)((double)sample->dead_keys * bytes_per_key);
}

static int64_t percentile(const int64_t *bins, int64_t total, int64_t percent) {
    int64_t left = (total * percent + 99) / 100;
    size_t bin = 0;
    while (left > bins[bin]) {
        left -= bins[bin++];
    }
    return start_of(bin);
}

Summary tally_summary(const Tally *tally) {
    const size_t last = tally->sample_count - 1;
    Summary summary = {.dead_keys = tally->samples[last].dead_keys,
                       .dead_bytes = tally->samples[last].dead_bytes,
                       .worst_ms = tally->worst_late_ms};
    int64_t bins[LATENESS_BINS];
    memcpy(bins, tally->freed, sizeof bins);
    for (size_t i = 0; i <= last; i++) {
        const int64_t at_least_ms = (int64_t)(last - i) * tally->interval_ms;
        const int64_t dead = tally->samples[i].dead_keys;
        bins[bin_of(at_least_ms)] += tally->held[i];
        summary.worst_ms =
            tally->held[i] > 0 && at_least_ms > summary.worst_ms ? at_least_ms : summary.worst_ms;
        summary.most_dead_keys = dead > summary.most_dead_keys ? dead : summary.most_dead_keys;
    }
    summary.p50_ms = percentile(bins, tally->freed_count + summary.dead_keys, 50);
    summary.p99_ms = percentile(bins, tally->freed_count + summary.dead_keys, 99);
    for (size_t kind = 0; kind < WORK_COUNT; kind++) {
        summary.work += tally->work[kind];
    }
    return summary;
}
