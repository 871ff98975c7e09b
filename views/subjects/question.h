/* A drill question has commands that set the scene, a picture to show it in, and one more command
 * to predict. A subject's drill.c makes them up. */
#pragma once

#include "base/random.h"
#include "text/catalogue.h"

typedef struct {
    Text setup;
    const char *picture;
    const char *predict; /* "kind field" */
    Text command;
    Message question; /* in which {1} is that command */
    int figure;       /* and {2} this */
    bool needs_quicklist;
    const char *profile; /* the one that it must run in, or NULL */
} Question;

#define TOPIC(name, title, maker) Question maker(Random *r);
#include "subjects/topics.def"
#undef TOPIC

/* At most one draw in an expression: C leaves the order of two open, and a seed must give the same
 * question under any compiler. */
static inline int between(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint64_t)(high - low) + 1);
}

#define ONE_OF(random, array) ((array)[random_below(random, COUNT_OF(array))])

static inline Question asks_reply(Text setup, Text command) {
    return (Question){.setup = setup,
                      .picture = "client",
                      .predict = "command.reply resp",
                      .command = command,
                      .question = MSG_DRILL_REPLY};
}
