/* Drill questions on the heap and the wheel. */
#include "subjects/question.h"

static const char *const NAMES[] = {"ann", "bob", "cy", "dee", "eve", "fay", "gus"};

/* The deadlines are all different, and dealt out of order. */
Question about_the_heap(Random *r) {
    const int count = between(r, 4, (int)COUNT_OF(NAMES));
    const int stride = between(r, 2, 9);
    const int first = between(r, 0, 6);
    Question question = {.picture = "heap"};
    for (int i = 0; i < count; i++) {
        text_append(&question.setup, text_format("SET %s v EX %d\n", NAMES[(first + i) % 7],
                                                 10 * (2 + (first + i * stride) % 11))
                                         .s);
    }
    const bool adds = between(r, 0, 1) == 0;
    question.predict = adds ? "heap.swap other" : "heap.fill key";
    question.command = adds ? text_format("SET new v EX %d", between(r, 1, 3) * 5)
                            : text_format("DEL %s", NAMES[(first + between(r, 0, 1)) % 7]);
    question.question = adds ? MSG_DRILL_SWAP : MSG_DRILL_FILL;
    return question;
}

/* The deadline is never a whole number of laps away, where the count would be in doubt. */
Question about_wheels(Random *r) {
    const bool asks_slot = between(r, 0, 2) > 0;
    const int waited = between(r, 1, 7);
    const int laps = between(r, 0, 3);
    const int ticks = between(r, 1, 7);
    return (Question){.setup = text_format("SET other v EX 60\n@wait %dms", waited * 100),
                      .picture = "wheel",
                      .predict =
                          asks_slot ? "timer.add slot timer=wheel" : "timer.add laps timer=wheel",
                      .command = text_format("SET k v PX %d", laps * 800 + ticks * 100),
                      .question = asks_slot ? MSG_DRILL_SLOT : MSG_DRILL_LAPS};
}
