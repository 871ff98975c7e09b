/* A million mixed commands on 200,000 names: `keystep run` against a real server fed by
 * `redis-cli --pipe`, the same with a history kept, and how both grow with the job.
 *
 * Redis is given the commands ready in RESP over a Unix socket, and has a second core for its
 * client. keystep reads the text and prints every reply. */
#include "child.h"
#include "mixed.h"
#include "oracle/server.h"
#include "stopwatch.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    COMMANDS = 1000000,
    NAMES = 200000,
    RUNS = 7
};
typedef enum {
    REDIS,
    RUN,
    HISTORY,
    SMALL_RUN,
    SMALL_HISTORY,
    SUBJECTS
} Subject;

static double resident_bytes(Server *server) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer reply = {.pool = &(Pool){.arena = &arena}};
    nanosleep(&(const struct timespec){.tv_nsec = 300000000}, NULL); /* its cron takes the figure */
    server_ask(server, (const Bytes[]){bytes_of("INFO"), bytes_of("memory")}, 2, &reply);
    buffer_append(&reply, (Bytes){"", 1});
    const double bytes =
        strtod(strstr(reply.data, "used_memory_rss:") + strlen("used_memory_rss:"), NULL);
    arena_reset(&arena);
    return bytes;
}

/* redis-cli is taken from beside the server. */
static ChildUsage run_redis(const char *program, const MixedFile *file) {
    Server server;
    char client[4096];
    char socket[128];
    if (!server_start(&server, program, "")) {
        abort();
    }
    (void)snprintf(client, sizeof client, "%.*scli", (int)(strlen(program) - strlen("server")),
                   program);
    (void)snprintf(socket, sizeof socket, "%s/socket", server.folder);
    ChildUsage usage =
        run_child((const char *const[]){client, "-s", socket, "--pipe", NULL}, file->path);
    usage.peak_bytes = resident_bytes(&server);
    server_stop(&server);
    return usage;
}

/* `frame` runs the whole script as `play` does, with every event, the timers and checkpoints. */
static ChildUsage run_keystep(const MixedFile *file, bool with_history) {
    return run_child(with_history ? (const char *const[]){KEYSTEP_PROGRAM, "frame", file->path,
                                                          "--step", "1", NULL}
                                  : (const char *const[]){KEYSTEP_PROGRAM, "run", file->path, NULL},
                     NULL);
}

int main(void) {
    static const char *const LABELS[SUBJECTS] = {"Redis 7.2", "keystep run", "with history",
                                                 "a tenth: run", "a tenth: with history"};
    const char *const redis = getenv("KEYSTEP_REDIS_7_2");
    const MixedFile resp = mixed_write(COMMANDS, NAMES, AS_RESP);
    const MixedFile lines = mixed_write(COMMANDS, NAMES, AS_LINES);
    const MixedFile tenth = mixed_write(COMMANDS / 10, NAMES / 10, AS_LINES);
    double times[SUBJECTS][RUNS] = {{0}};
    double seconds[SUBJECTS] = {0};
    double bytes[SUBJECTS] = {0};
    const Subject first = redis == NULL ? RUN : REDIS;
    for (size_t run = 0; run < RUNS; run++) {
        for (Subject s = first; s < SUBJECTS; s++) {
            const MixedFile *const file = s >= SMALL_RUN ? &tenth : &lines;
            const ChildUsage usage = s == REDIS
                                         ? run_redis(redis, &resp)
                                         : run_keystep(file, s == HISTORY || s == SMALL_HISTORY);
            times[s][run] = usage.seconds;
            bytes[s] = usage.peak_bytes;
        }
    }
    printf("A million mixed commands, a script of %.0f MB, median of %d runs\n", lines.bytes / 1e6,
           RUNS);
    for (Subject s = first; s < SUBJECTS; s++) {
        seconds[s] = median(times[s], RUNS);
        printf("  %-22s %6.3f s %6.1f MB\n", LABELS[s], seconds[s], bytes[s] / 1e6);
    }
    if (redis == NULL) {
        puts("  Skipped the comparison: set KEYSTEP_REDIS_7_2 to the path of a redis-server 7.2.");
    } else {
        report_ratio("run's time, against Redis", seconds[RUN] / seconds[REDIS], 0.5, false);
        report_ratio("run's memory less the script, against Redis",
                     (bytes[RUN] - lines.bytes) / bytes[REDIS], 1.5, false);
    }
    report_ratio("time with history, against run", seconds[HISTORY] / seconds[RUN], 2, false);
    printf("  ten times the job: run takes %.1fx the time and %.1fx the memory; with history, "
           "%.1fx and %.1fx\n",
           seconds[RUN] / seconds[SMALL_RUN], bytes[RUN] / bytes[SMALL_RUN],
           seconds[HISTORY] / seconds[SMALL_HISTORY], bytes[HISTORY] / bytes[SMALL_HISTORY]);
    return remove(resp.path) | remove(lines.path) | remove(tenth.path);
}
