/* The page in Chromium, against the same C built natively and given the same requests. KEYSTEP_WEB
 * names the page's build folder. */
#include "host/host_memory.h"
#include "stopwatch.h"
#include "web/page.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef enum {
    OPENING,
    STEPPING,
    SMALL_JOB,
    LARGE_JOB,
    BACK_IN_LARGE,
    KIND_COUNT
} Kind;

enum {
    REQUESTS_MAX = 4000,
    STEPS_IN_LARGE = 20
};

typedef struct {
    Page *page;
    FILE *file;
    Kind kinds[REQUESTS_MAX];
    size_t count;
    double seconds[KIND_COUNT], times[KIND_COUNT];
} Trial;

static void ask(Trial *trial, Kind kind, Text request) {
    const double start = seconds_now();
    free(page_answer(trial->page, request.s));
    trial->seconds[kind] += seconds_now() - start;
    trial->times[kind]++;
    trial->kinds[trial->count++] = kind;
    (void)fprintf(trial->file, "%s\n", request.s);
}

static Text pressing(const char *key) {
    return text_format("{\"do\":\"press\",\"key\":\"%s\"}", key);
}

static Text pasting(const char *line) {
    return text_format("{\"do\":\"paste\",\"text\":\"%s\\n\"}", line);
}

static void run_natively(Trial *trial) {
    for (const Lesson *lesson = LESSONS; lesson < LESSONS + LESSON_COUNT; lesson++) {
        ask(trial, OPENING,
            text_format("{\"do\":\"go\",\"address\":{\"lesson\":\"%s\",\"screen\":\"1\"}}",
                        lesson->name));
        for (size_t i = 1; i < trial->page->app.current->screens.count; i++) {
            ask(trial, STEPPING, pressing("PageDown"));
        }
    }
    ask(trial, OPENING, text_of_string("{\"do\":\"go\",\"address\":{\"show\":\"sandbox\"}}"));
    for (size_t i = 0; i < 200; i++) {
        ask(trial, SMALL_JOB, pasting(text_format("ZADD board %zu player%zu", i * 37 % 101, i).s));
    }
    ask(trial, LARGE_JOB, pasting("@repeat 200000 HSET user:{rand 1 50000} f{rand 1 9} {i}"));
    for (size_t i = 0; i < STEPS_IN_LARGE; i++) {
        ask(trial, BACK_IN_LARGE, pressing("["));
    }
}

static double next_figure(FILE *browser) {
    char line[64];
    return strtod(must(fgets(line, sizeof line, browser)), NULL);
}

static void compare(const Trial *trial, FILE *browser) {
    static const char *const LABELS[KIND_COUNT] = {"opening a lesson", "a step in a lesson",
                                                   "a typed command", "200,000 HSETs",
                                                   "a step back after them"};
    report_ratio("the menu's first screen, against a second", next_figure(browser), 1, false);
    report_ratio("a lesson's first screen, against a second", next_figure(browser), 1, false);
    const double middle = next_figure(browser);
    printf("From a key to the page's layout: median %.1f ms, worst %.1f ms\n", 1e3 * middle,
           1e3 * next_figure(browser));
    double seconds[KIND_COUNT] = {0};
    for (size_t i = 0; i < trial->count; i++) {
        seconds[trial->kinds[i]] += next_figure(browser);
    }
    puts("The engine's mean time in Chromium, against native");
    for (Kind kind = OPENING; kind < KIND_COUNT; kind++) {
        report_ratio(
            text_format("%s, %.2f ms", LABELS[kind], 1e3 * seconds[kind] / trial->times[kind]).s,
            seconds[kind] / trial->seconds[kind], 2, false);
    }
}

int main(void) {
    const char *const web = must(getenv("KEYSTEP_WEB"));
    /* The page's files are in memory, so these must be too. */
    char folder[] = "/dev/shm/keystep-bench-XXXXXX";
    setenv("XDG_STATE_HOME", must(mkdtemp(folder)), 1);
    static Trial trial;
    trial.page = page_open(NULL);
    trial.file = must(fopen(text_format("%s/requests", folder).s, "w"));
    run_natively(&trial);
    (void)fclose(trial.file);
    page_close(trial.page);

    struct stat page = {0};
    (void)stat(text_format("%s/course.html", web).s, &page);
    report_ratio(text_format("keystep.html, %.2f MB, against 4 MB", (double)page.st_size / 1e6).s,
                 (double)page.st_size / 4e6, 1, false);
    FILE *const browser =
        must(popen("cd \"$KEYSTEP_WEB/tools\" && node bench.js \"$KEYSTEP_WEB/course.html\" "
                   "\"$XDG_STATE_HOME/requests\"; rm -r \"$XDG_STATE_HOME\"",
                   "r"));
    compare(&trial, browser);
    return pclose(browser) == 0 ? 0 : 1;
}
