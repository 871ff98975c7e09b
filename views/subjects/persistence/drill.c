/* Drill questions on what a crash loses. */
#include "subjects/question.h"

/* Some writes are made safe, by a snapshot or by a second's wait, and some come after that. */
Question about_persistence(Random *r) {
    static const char *const WAYS[][2] = {
        {"@config appendonly no", "SAVE"},
        {"@config appendonly yes", "@wait 2s\nINCR n"},
        {"@config appendonly yes\n@config appendfsync always", "@wait 1s"}};
    const char *const *const way = ONE_OF(r, WAYS);
    const int before = between(r, 1, 3);
    const bool cuts_power = between(r, 0, 2) > 0;
    return (Question){.setup = text_format("%s\n@repeat %d SET a{i} v\n%s\n@wait 10ms\n"
                                           "@repeat %d SET b{i} v",
                                           way[0], before, way[1], between(r, 1, 3)),
                      .picture = "disk",
                      .predict = "server.restart lost",
                      .command = text_of_string(cuts_power ? "@crash" : "@crash process"),
                      .question = cuts_power ? MSG_DRILL_LOST : MSG_DRILL_LOST_PROCESS};
}
