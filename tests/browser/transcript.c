/* Prints what keystep makes of a file. It is built both natively and to WebAssembly, so that the
 * two can be compared.
 *
 *     transcript frames REQUESTS STATE-FOLDER    the page's answer to each line
 *     transcript replies SCRIPT                  each reply, as redis-cli prints it */
#include "host/host_memory.h"
#include "host/whole_file.h"
#include "script/read.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "web/page.h"

#include <stdlib.h>
#include <string.h>

static void print_frames(Bytes requests) {
    Page *const page = page_open(NULL);
    for (Bytes line; lines_next(&requests, &line);) {
        char *const request = must(strndup(line.data, line.length));
        char *const frame = page_answer(page, request);
        puts(frame);
        free(frame);
        free(request);
    }
    page_close(page);
}

static bool print_reply(void *user, const Moment *moment) {
    (void)user;
    if (moment_prints(moment)) {
        cli_reply_print(stdout, moment_printed(moment), CLI_EXACT);
    }
    return true;
}

static bool print_replies(Bytes text) {
    Script *const script = script_read(text, FORMAT_SCRIPT);
    const Preferences preferences = {.seed = SEED_FROM_FILE, .memory_mib = 256};
    Runner runner;
    runner_open(&runner, options_for(script, &preferences));
    bool ok = script->problem.kind == PROBLEM_NONE;
    for (size_t i = 0; i < script->count && ok; i++) {
        ok = runner_play(&runner, &script->inputs[i], NOT_CUT, (Listener){.hear = print_reply}) ==
             RUN_FINISHED;
    }
    runner_close(&runner);
    script_free(script);
    return ok;
}

int main(int argc, char **argv) {
    size_t length = 0;
    char *const text = argc < 3 ? NULL : whole_file_read(argv[2], SIZE_MAX, &length);
    bool ok = text != NULL;
    if (ok && argc > 3 && strcmp(argv[1], "frames") == 0) {
        setenv("XDG_STATE_HOME", argv[3], 1);
        print_frames((Bytes){text, length});
    } else {
        ok = ok && print_replies((Bytes){text, length});
    }
    free(text);
    return ok ? 0 : 1;
}
