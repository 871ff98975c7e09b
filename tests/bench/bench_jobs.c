/* Each job of the command line on a file, and on one ten times as long. */
#include "base/bytes.h"
#include "base/random.h"
#include "child.h"
#include "host/host_memory.h"
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RUNS = 5,
    GROWTH = 10
};

typedef void LineWriter(FILE *out, size_t number, unsigned luck);

static void write_set(FILE *out, size_t number, unsigned luck) {
    (void)fprintf(out, "SET key:%zu value%u\n", number, luck);
}

static void write_mixed(FILE *out, size_t number, unsigned luck) {
    static const char *const COMMANDS[] = {"SADD", "RPUSH", "PFADD", "APPEND"};
    (void)fprintf(out, "%s name:%u %zu\n", COMMANDS[luck % 4], luck % 100, number);
}

static void write_exchange(FILE *out, size_t number, unsigned luck) {
    (void)fprintf(out, "redis> INCRBY n%zu %u\n(integer) %u\n", number, luck, luck);
}

static void write_paragraph(FILE *out, size_t number, unsigned luck) {
    (void)fprintf(out, "Now counter %zu goes up.\n\n```redis\n", number);
    write_exchange(out, number, luck);
    (void)fputs("```\n\n", out);
}

static void write_logged(FILE *out, size_t number, unsigned luck) {
    (void)fprintf(out, "%zu.%06zu [0 127.0.0.1:%u] \"SET\" \"k%u\" \"v\" \"EX\" \"9\"\n",
                  1700000000 + number / 1000, number % 1000 * 1000, 40000 + luck % 50, luck);
}

/* In the words, FILE stands for the file and COUNT for its size. */
typedef struct {
    const char *label;
    LineWriter *write;
    size_t size;
    const char *words[6];
} Job;

static const Job JOBS[] = {
    {"export as html, SETs", write_set, 100, {"export", "FILE", "--format", "html"}},
    {"export as cast, SETs", write_set, 100, {"export", "FILE", "--format", "cast"}},
    {"export as md, paragraphs", write_paragraph, 100, {"export", "FILE", "--format", "md"}},
    {"export as svg, commands", write_mixed, 10000, {"export", "FILE", "--format", "svg"}},
    {"diff, commands", write_mixed, 2000, {"diff", "FILE", "6.2", "valkey-9.1"}},
    {"check, exchanges", write_exchange, 10000, {"check", "FILE"}},
    {"check, paragraphs", write_paragraph, 300, {"check", "FILE"}},
    {"grade, answers", write_exchange, 1000, {"grade", "FILE", "FILE"}},
    {"frame, a MONITOR log's lines", write_logged, 10000, {"frame", "FILE"}},
    {"race, a MONITOR log's lines", write_logged, 5000, {"race", "FILE", "--csv"}},
    {"drill --worksheet, questions", write_set, 100, {"drill", "--worksheet", "--count", "COUNT"}}};

static double seconds_for(const Job *job, size_t size) {
    char path[] = "/tmp/keystep-bench-XXXXXX";
    FILE *const file = must(fdopen(mkstemp(path), "w"));
    Random random = {size};
    for (size_t i = 0; i < size; i++) {
        job->write(file, i, (unsigned)random_below(&random, 1000000));
    }
    (void)fclose(file);
    char count[24];
    (void)snprintf(count, sizeof count, "%zu", size);
    const char *argv[COUNT_OF(job->words) + 1] = {KEYSTEP_PROGRAM};
    for (size_t i = 0; job->words[i] != NULL; i++) {
        argv[i + 1] = strcmp(job->words[i], "FILE") == 0 ? path : job->words[i];
        argv[i + 1] = strcmp(job->words[i], "COUNT") == 0 ? count : argv[i + 1];
    }
    double seconds[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        seconds[i] = run_child(argv, NULL).seconds;
    }
    (void)remove(path);
    return median(seconds, RUNS);
}

int main(void) {
    printf("Each job against a tenth of it, median of %d\n", RUNS);
    for (const Job *job = JOBS; job < JOBS + COUNT_OF(JOBS); job++) {
        const double small = seconds_for(job, job->size);
        const double large = seconds_for(job, GROWTH * job->size);
        char label[96];
        (void)snprintf(label, sizeof label, "%s: %zu in %.0f ms", job->label, GROWTH * job->size,
                       1e3 * large);
        report_ratio(label, large / small, 1.3 * GROWTH, false);
    }
    return 0;
}
