/* A million timers of 1 to 60,000 ms: add all, cancel a random half, expire the rest. The heap and
 * the tiered wheels race libevent's timers.
 *
 * libevent is given every advantage. Its clock is a variable here, so it makes no system call to
 * read the time, and it expires everything in a single pass of its loop. Ours step through each
 * millisecond. */
#include "base/random.h"
#include "bench/stopwatch.h"
#include "host/host_memory.h"
#include "timers/heap.h"
#include "timers/tiered.h"

#include <event2/event.h>
#include <event2/event_struct.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TIMERS = 1000000,
    LONGEST_MS = 60000,
    RUNS = 7,
    LEVELS = 2,
    SLOTS = 256
};

typedef enum {
    ADD,
    CANCEL,
    EXPIRE,
    OVERALL,
    PHASE_COUNT
} Phase;

typedef struct {
    int64_t delay_ms[TIMERS];
    uint32_t order[TIMERS]; /* its first half is cancelled */
} Job;

typedef struct {
    double at[PHASE_COUNT]; /* the start of each phase, and the end */
    size_t fired;
} Run;

static time_t fake_seconds = 1;

/* Takes the place of the C library's, for libevent. */
int clock_gettime(clockid_t clock_id, struct timespec *tp) {
    (void)clock_id;
    *tp = (struct timespec){fake_seconds, 0};
    return 0;
}

static void count_event(evutil_socket_t socket, short what, void *run) {
    (void)socket;
    (void)what;
    ((Run *)run)->fired++;
}

/* Memory is touched beforehand on both sides, so that page faults are not what is measured. */
static void *touched(size_t size) {
    return memset(must(malloc(size)), 1, size);
}

static Run run_libevent(const Job *job) {
    Run run = {.fired = 0};
    struct event_base *const base = must(event_base_new());
    struct event *const events = touched(TIMERS * sizeof *events);
    for (size_t i = 0; i < TIMERS; i++) {
        evtimer_assign(&events[i], base, count_event, &run);
    }
    run.at[ADD] = seconds_now();
    for (size_t i = 0; i < TIMERS; i++) {
        const struct timeval delay = {job->delay_ms[i] / 1000, job->delay_ms[i] % 1000 * 1000};
        evtimer_add(&events[i], &delay);
    }
    run.at[CANCEL] = seconds_now();
    for (size_t i = 0; i < TIMERS / 2; i++) {
        evtimer_del(&events[job->order[i]]);
    }
    run.at[EXPIRE] = seconds_now();
    fake_seconds += LONGEST_MS / 1000 + 1;
    event_base_dispatch(base);
    run.at[OVERALL] = seconds_now();
    event_base_free(base);
    free(events);
    return run;
}

typedef struct {
    TimerHost host;
    Run run;
} Counter;

static void count_timer(TimerHost *host, TimerKind kind, Timer *timer) {
    (void)kind;
    (void)timer;
    ((Counter *)host)->run.fired++;
}

static Run run_ours(const Job *job, TimerKind kind, Arena *arena) {
    Pool memory = {.arena = arena};
    Counter counter = {.host = {.memory = &memory, .done = count_timer}};
    Timer *const timers = touched(TIMERS * sizeof *timers);
    Heap heap;
    Tiered tiered;
    arena_reset(arena);
    heap_init(&heap, &counter.host);
    tiered_init(&tiered, &counter.host, LEVELS, SLOTS, 1);
    counter.run.at[ADD] = seconds_now();
    for (size_t i = 0; i < TIMERS; i++) {
        kind == TIMER_HEAP ? heap_add(&heap, &timers[i], job->delay_ms[i])
                           : tiered_add(&tiered, &timers[i], job->delay_ms[i], 0);
    }
    counter.run.at[CANCEL] = seconds_now();
    for (size_t i = 0; i < TIMERS / 2; i++) {
        kind == TIMER_HEAP ? heap_cancel(&heap, &timers[job->order[i]])
                           : tiered_cancel(&tiered, &timers[job->order[i]]);
    }
    counter.run.at[EXPIRE] = seconds_now();
    while (heap.count + tiered.count > 0) {
        kind == TIMER_HEAP ? heap_wake(&heap) : tiered_wake(&tiered);
    }
    counter.run.at[OVERALL] = seconds_now();
    free(timers);
    return counter.run;
}

static double seconds_in(const Run *runs, Phase phase) {
    double seconds[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (runs[i].fired != TIMERS / 2) {
            abort();
        }
        seconds[i] = phase == OVERALL ? runs[i].at[OVERALL] - runs[i].at[ADD]
                                      : runs[i].at[phase + 1] - runs[i].at[phase];
    }
    return median(seconds, RUNS);
}

static Job *job_new(void) {
    Job *const job = must(calloc(1, sizeof *job));
    Random random = {1};
    for (uint32_t i = 0; i < TIMERS; i++) {
        const size_t other = random_below(&random, i + 1);
        job->delay_ms[i] = 1 + (int64_t)random_below(&random, LONGEST_MS);
        job->order[i] = job->order[other];
        job->order[other] = i;
    }
    return job;
}

int main(void) {
    static const char *const PHASES[] = {"add", "cancel", "expire", "overall"};
    const size_t arena_size = (size_t)128 << 20;
    Job *const job = job_new();
    Arena *const arena = touched(arena_size);
    arena_init(arena, ARENA_REGION, arena_size);
    Run runs[3][RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        runs[0][i] = run_libevent(job);
        runs[1][i] = run_ours(job, TIMER_HEAP, arena);
        runs[2][i] = run_ours(job, TIMER_TIERED, arena);
    }
    printf("Timers against libevent %s, median of %d runs\n", event_get_version(), RUNS);
    for (Phase phase = ADD; phase < PHASE_COUNT; phase++) {
        printf("  %-8s libevent %6.1f ms, heap %6.1f ms, tiered %6.1f ms\n", PHASES[phase],
               1e3 * seconds_in(runs[0], phase), 1e3 * seconds_in(runs[1], phase),
               1e3 * seconds_in(runs[2], phase));
    }
    report_ratio("heap's speed at adding", seconds_in(runs[0], ADD) / seconds_in(runs[1], ADD), 1,
                 true);
    report_ratio("heap's speed at cancelling",
                 seconds_in(runs[0], CANCEL) / seconds_in(runs[1], CANCEL), 1, true);
    report_ratio("heap's speed at expiring",
                 seconds_in(runs[0], EXPIRE) / seconds_in(runs[1], EXPIRE), 1, true);
    report_ratio("tiered wheels' speed overall",
                 seconds_in(runs[0], OVERALL) / seconds_in(runs[2], OVERALL), 3, true);
    printf("  tiered wheels: %.2f bytes a timer, slots included (goal: at most 48)\n",
           (double)(TIMERS * sizeof(Timer) + (LEVELS * SLOTS + 1) * sizeof(TimerList)) / TIMERS);
    free(arena);
    free(job);
    return 0;
}
