/* The WebAssembly module's one entry, which worker.js calls. */
#include "web/page.h"

#include <stdlib.h>

/* Is told how far a long job has come. */
typedef void Onlooker(const char *label, double done);

/* The answer is good until the next call. */
const char *keystep_answer(const char *request, Onlooker *onlooker);

static Onlooker *hears;

static void report(const Input *input, double done) {
    const Text label = text_cut(input == NULL ? bytes_of("") : input->text, 40);
    hears(label.s, done);
}

const char *keystep_answer(const char *request, Onlooker *onlooker) {
    static Page *page;
    static char *answer;
    hears = onlooker;
    page = page != NULL ? page : page_open(report);
    free(answer);
    answer = page_answer(page, request);
    return answer;
}
