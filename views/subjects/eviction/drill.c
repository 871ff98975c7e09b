/* Drill questions on eviction, and the stamps that it goes by. */
#include "subjects/question.h"

Question about_eviction(Random *r) {
    Text setup = text_format("CONFIG SET maxmemory-policy allkeys-lru\nMSET a v b v c v d v");
    for (int i = 0, first = between(r, 0, 3), stride = 1 + 2 * between(r, 0, 1); i < 3; i++) {
        text_append(&setup, text_format("\n@wait 1s\nGET %c", 'a' + (first + i * stride) % 4).s);
    }
    return (Question){.setup = setup,
                      .picture = "client",
                      .predict = "evict.key key",
                      .command = text_format("CONFIG SET maxmemory 1000200"),
                      .question = MSG_DRILL_VICTIM};
}
