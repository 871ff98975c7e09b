/* The world that answers clients. Nobody looks at its past, so it needs no timeline: only one copy
 * of itself and the inputs since, with which to undo a command that runs out of memory. */
#pragma once

#include "timeline/checkpoints.h"

typedef struct {
    Runner runner;
    Checkpoints copy;
    char *log; /* each input, and then its operand */
    size_t length, capacity;
} Live;

void live_open(Live *live, RunOptions options);
void live_close(Live *live);

/* For an input that came over a socket, which need not outlast the call. False if it was undone. */
bool live_play(Live *live, const Input *input, Listener listener);
