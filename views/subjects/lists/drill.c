/* Drill questions on linked lists and quicklists. */
#include "subjects/question.h"

Question about_lists(Random *r) {
    const int fill = between(r, 3, 6);
    return (Question){.setup =
                          text_format("CONFIG SET list-max-ziplist-size %d\n@repeat %d RPUSH k {i}",
                                      fill, fill * between(r, 2, 6)),
                      .picture = "client",
                      .predict = "quicklist.node nodes",
                      .command = text_format("RPUSH k last"),
                      .question = MSG_DRILL_NODES,
                      .needs_quicklist = true};
}
