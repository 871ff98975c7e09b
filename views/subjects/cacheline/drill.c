/* Drill questions on Valkey's table. */
#include "subjects/question.h"

/* The lookups finish the last rehash. No time passes, in which cron would start the next. */
static Text keys_at_rest(int count) {
    return text_format("@repeat %d SET k{i} v\n@repeat 20 GET k1", count);
}

Question about_cacheline(Random *r) {
    const int buckets = 2 << between(r, 0, 2);
    const int sought = between(r, 1, 10);
    Question question = {.picture = "rehash", .profile = "valkey-9.1"};
    switch (between(r, 0, 2)) {
    case 0:
        question.setup = keys_at_rest(7 * buckets);
        question.predict = "rehash.start to";
        question.command = text_format("SET more v");
        question.question = MSG_DRILL_LINES_GROW;
        break;
    case 1:
        question.setup = keys_at_rest(between(r, 4 * buckets, 6 * buckets));
        question.predict = "rehash.start used";
        question.command = text_format("@repeat %d DEL k{i}", 6 * buckets);
        question.question = MSG_DRILL_SHRINK_WHEN;
        break;
    default: /* a write that adds no key brings its tag on the screen, and not the answer */
        question.setup = text_format("%s\nSET k%d v XX", keys_at_rest(between(r, 3, 7)).s, sought);
        question.picture = "cacheline";
        question.predict = "dict.find compared";
        question.command = text_format("GET k%d", sought);
        question.question = MSG_DRILL_LINES_COMPARED;
    }
    return question;
}
