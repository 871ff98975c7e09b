/* Drill questions on hash tables. */
#include "subjects/question.h"

Question about_rehash(Random *r) {
    const int full = 4 << between(r, 0, 7);
    if (between(r, 0, 1) == 0) {
        return (Question){.setup = text_format("@repeat %d SET k{i} v\n@wait 1s", full),
                          .picture = "rehash",
                          .predict = "rehash.start to",
                          .command = text_format("SET more v"),
                          .question = MSG_DRILL_GROW};
    }
    const int lookups = between(r, 0, 2);
    Question question = {.setup = text_format("@repeat 8 SET k{i} v\n@wait 1s\nSET k9 v"),
                         .picture = "rehash",
                         .predict = "rehash.step bucket",
                         .command = text_format("GET k%d", between(r, 1, 9)),
                         .question = MSG_DRILL_BUCKET};
    for (int i = 0; i < lookups; i++) {
        text_append(&question.setup, text_format("\nGET k%d", between(r, 1, 9)).s);
    }
    if (between(r, 0, 4) == 0) {
        question.predict = "dict.add table";
        question.command = text_format("SET more v");
        question.question = MSG_DRILL_HOME_BUCKET;
    }
    return question;
}

Question about_scan(Random *r) {
    const int buckets = 8 << between(r, 0, 1);
    return (Question){.setup = text_format("@repeat %d SET k{i} v\n@wait 1s", buckets - 1),
                      .picture = "rehash",
                      .predict = "scan.bucket next",
                      .command = text_format("SCAN %d COUNT 1", between(r, 0, buckets - 2)),
                      .question = MSG_DRILL_CURSOR};
}

/* The table starts short of full, or cron would grow it. */
Question about_shrink(Random *r) {
    const int buckets = 16 << between(r, 0, 3);
    const int keys = between(r, buckets / 2 + 1, buckets - 1);
    Question question = {.setup = text_format("@repeat %d SET k{i} v\n@wait 1s", keys),
                         .picture = "rehash",
                         .predict = "rehash.start used",
                         .command = text_format("@repeat %d DEL k{i}", keys),
                         .question = MSG_DRILL_SHRINK_WHEN,
                         .profile = "8.8"};
    if (between(r, 0, 1) == 0) {
        text_append(&question.setup,
                    text_format("\n@repeat %d DEL k{i}", keys - buckets / 8 - 1).s);
        question.predict = "rehash.start to";
        question.command = text_format("DEL k%d", keys);
        question.question = MSG_DRILL_SHRINK;
    }
    return question;
}
