/* Drill questions on where ebuckets files a deadline, and on how long a window holds one back. */
#include "structures/ebuckets.h"
#include "structures/volatile_set.h"
#include "subjects/question.h"

/* A packed hash is sorted already, and has no ebuckets. */
#define NEVER_PACKED "@setup CONFIG SET hash-max-listpack-entries 0\n"
#define WITH_CODE "@setup HSET h code v\n"

/* Sixteen fields in four runs of equal deadlines, which a split may not part. */
static Question about_a_split(Random *r) {
    const int first = between(r, 1, 5);
    const int second = between(r, 2, 5);
    const int runs[] = {first, second, between(r, 2, 5)};
    Text setup = text_format(NEVER_PACKED WITH_CODE);
    int left = SEGMENT_MAX;
    for (int i = 0; left > 0; i++) {
        const int count = i < (int)COUNT_OF(runs) ? runs[i] : left;
        text_append(&setup, text_format("%s@repeat %d HSETEX h EX %d FIELDS 1 %c{i} v",
                                        i > 0 ? "\n" : "", count, 10 * (i + 1), 'a' + i)
                                .s);
        left -= count;
    }
    return (Question){.setup = setup,
                      .predict = "ebuckets.split kept",
                      .command = text_format("HEXPIRE h %d FIELDS 1 code", between(r, 11, 49)),
                      .question = MSG_DRILL_KEPT};
}

/* Deadlines 10 s apart, in three buckets of which the last may be full. */
static Question about_a_bucket(Random *r) {
    const int count = between(r, 0, 2) == 0 ? 32 : between(r, 25, 31);
    return (Question){
        .setup = text_format(NEVER_PACKED WITH_CODE "@repeat %d HSETEX h EX {i}0 FIELDS 1 f{i} v",
                             count),
        .predict = "ebuckets.add bucket_ms",
        .command = text_format("HEXPIRE h %d FIELDS 1 code", between(r, 0, count) * 10 + 5),
        .question = MSG_DRILL_WHICH_KEY};
}

Question about_ebuckets(Random *r) {
    Question question = (between(r, 0, 1) == 0 ? about_a_split : about_a_bucket)(r);
    question.picture = "ebuckets";
    question.profile = "8.8";
    return question;
}

/* The field may be the last that the array takes, and then it does not wait at all. */
Question about_windows(Random *r) {
    const int count = BAG_ARRAY_MAX + between(r, -1, 2);
    const bool asks_end = count >= BAG_ARRAY_MAX && between(r, 0, 1) == 0;
    return (Question){
        .setup =
            text_format(WITH_CODE "@repeat %d HSETEX h EX {rand 40 60} FIELDS 1 f{i} v", count),
        .picture = "windows",
        .predict = asks_end ? "volatile.add end_ms" : "volatile.add wait_ms",
        .command = text_format("HPEXPIRE h %d FIELDS 1 code", between(r, 1, 22) * 1000),
        .question = asks_end ? MSG_DRILL_WHICH_END : MSG_DRILL_WAIT,
        .profile = "valkey-9.1"};
}
