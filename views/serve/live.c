/* The copy is made again whenever the log has grown to half the world's size, so that copying costs
 * a command about as much as logging it does. */
#include "serve/live.h"

#include "host/host_memory.h"

#include <stdlib.h>

enum {
    LOG_BYTES_MIN = 256 << 10
};

void live_open(Live *live, RunOptions options) {
    *live = (Live){.copy = checkpoints_new(0, 0)};
    runner_open(&live->runner, options);
}

void live_close(Live *live) {
    checkpoints_release(&live->copy);
    runner_close(&live->runner);
    free(live->log);
}

static void log_input(Live *live, const Input *input) {
    const size_t length = live->length + sizeof *input + input->operand.length;
    if (live->log == NULL || length > live->capacity) {
        live->capacity = length + length / 2;
        live->log = must(realloc(live->log, live->capacity));
    }
    memcpy(live->log + live->length, input, sizeof *input);
    if (input->operand.length > 0) {
        memcpy(live->log + live->length + sizeof *input, input->operand.data,
               input->operand.length);
    }
    live->length = length;
}

static void undo(Live *live) {
    checkpoints_restore(&live->copy, &live->runner, INT64_MAX);
    Input input;
    for (size_t at = 0; at < live->length; at += sizeof input + input.operand.length) {
        memcpy(&input, live->log + at, sizeof input);
        input.operand.data = live->log + at + sizeof input;
        runner_play(&live->runner, &input, NOT_CUT, (Listener){0});
    }
}

bool live_play(Live *live, const Input *input, Listener listener) {
    const bool has_run = runner_play(&live->runner, input, NOT_CUT, listener) == RUN_FINISHED;
    if (has_run) {
        log_input(live, input);
    } else {
        undo(live);
    }
    /* One refusal is seldom the last. */
    const bool is_due = live->length > (has_run ? LOG_BYTES_MIN + live->runner.arena->used / 2 : 0);
    if (is_due && checkpoints_save_near(&live->copy, &live->runner)) {
        live->length = 0;
    }
    return has_run;
}
