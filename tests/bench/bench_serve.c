/* `keystep serve` against Redis 7.2, under redis-benchmark; and a PING while its screen is at work.
 */
#include "host/host_memory.h"
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUNS = 5,
    REQUESTS = 3000000
};

/* In the command, $K is keystep, $R a redis-server, and $B the start of the name of a tool beside
 * it. $D is a folder of the benchmark's own. Returns the first number that is printed. */
static double figure_of(const char *command) {
    FILE *const pipe = must(popen(command, "r"));
    char line[256] = "";
    const double figure = fgets(line, sizeof line, pipe) == NULL ? 0 : strtod(line, NULL);
    (void)pclose(pipe);
    return figure;
}

static double rate(const char *server, const char *test, const char *keys, int requests) {
    char command[256];
    (void)snprintf(command, sizeof command,
                   "\"$B\"benchmark -p $(cat $D/%s) -t %s %s -P 16 -n %d --csv 2>/dev/null | "
                   "tail -n 1 | cut -d'\"' -f4",
                   server, test, keys, requests);
    return figure_of(command);
}

static void compare_rates(const char *test, const char *keys) {
    double theirs[RUNS];
    double ratios[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        theirs[i] = rate("redis", test, keys, REQUESTS);
        ratios[i] = rate("keystep", test, keys, REQUESTS) / theirs[i];
    }
    char label[80];
    (void)snprintf(label, sizeof label, "%s %s, against Redis's %.0fk a second", test, keys,
                   median(theirs, RUNS) / 1e3);
    report_ratio(label, median(ratios, RUNS), 1, true);
}

#define TMUX "tmux -S $D/tmux -f /dev/null "
#define PORT "grep -o '127.0.0.1:[0-9]*' | head -n 1 | cut -d: -f2"
#define WORST_PING "\"$B\"cli -p $(cat $D/screen) --latency -i 2 --raw | cut -d' ' -f2"

int main(void) {
    const char *const redis = getenv("KEYSTEP_REDIS_7_2");
    if (redis == NULL) {
        puts("Skipped: set KEYSTEP_REDIS_7_2 to the path of a redis-server 7.2.");
        return 0;
    }
    char folder[] = "/tmp/keystep-bench-XXXXXX";
    setenv("D", must(mkdtemp(folder)), 1);
    setenv("XDG_STATE_HOME", folder, 1);
    setenv("K", KEYSTEP_PROGRAM, 1);
    setenv("R", redis, 1);
    setenv("B", must(strndup(redis, strlen(redis) - strlen("server"))), 1);
    /* Redis cannot choose a free port, so it is given one that keystep has just had. */
    figure_of(
        "timeout 1 \"$K\" serve --headless --port 0 | " PORT " >$D/redis;"
        "\"$R\" --bind 127.0.0.1 --port $(cat $D/redis) --save '' >/dev/null & echo $! >$D/pids;"
        "\"$K\" serve --headless --port 0 >$D/out & echo $! >>$D/pids; sleep 1; <$D/out " PORT
        " >$D/keystep");
    printf("redis-benchmark, 50 clients, 16 in a pipeline, median of %d\n", RUNS);
    compare_rates("set", "");
    compare_rates("get", "");
    compare_rates("set", "-r 100000");
    compare_rates("get", "-r 100000");

    figure_of("kill $(cat $D/pids);" TMUX "new -d -x 80 -y 24 \"$K\" serve --port 0; sleep 1;" TMUX
              "capture-pane -p | " PORT " >$D/screen");
    printf("With the screen following: %.0fk SETs a second\n",
           rate("screen", "set", "-r 100000", 1000000) / 1e3);
    const double idle_ms = figure_of("sleep 6;" WORST_PING);
    const double searching_ms = figure_of(TMUX "send-keys Home / nothing Enter f f f;" WORST_PING);
    printf("The worst PING in 2 s: %.0f ms, and %.0f ms while / searches that million\n", idle_ms,
           searching_ms);
    figure_of(TMUX "kill-server; sleep 1; rm -r $D");
    return 0;
}
