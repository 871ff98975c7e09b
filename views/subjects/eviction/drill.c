/* Drill questions on eviction, and the stamps that it goes by. */
#include "subjects/question.h"

Question about_eviction(Random *r) {
    Text setup = text_format("CONFIG SET maxmemory-policy allkeys-lru\nMSET a 1 b 2 c 3 d 4");
    for (int i = 0, first = between(r, 0, 3), stride = 1 + 2 * between(r, 0, 1); i < 3; i++) {
        text_append(&setup, text_format("\n@wait 1s\nGET %c", 'a' + (first + i * stride) % 4).s);
    }
    text_append(&setup, "\nCONFIG SET maxmemory 1000200");
    return (Question){.setup = setup,
                      .picture = "client",
                      .predict = "evict.key key",
                      .command = text_format("PING"),
                      .question = MSG_DRILL_VICTIM};
}
