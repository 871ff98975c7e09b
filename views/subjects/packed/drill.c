/* Drill questions on choosing an encoding, and the encodings that are one block of bytes. */
#include "subjects/question.h"

Question about_encodings(Random *r) {
    static const char *const FILLS[] = {"HSET k f{i} v", "SADD k {i}", "SADD k m{i}",
                                        "ZADD k {i} m{i}"};
    static const char *const REMOVALS[] = {"HDEL k f1 f2", "SREM k 1 2", "SREM k m1 m2",
                                           "ZREM k m1 m2"};
    static const int COUNTS[] = {100, 128, 129, 300, 512, 513};
    const size_t type = random_below(r, COUNT_OF(FILLS));
    const int count = ONE_OF(r, COUNTS);
    return asks_reply(text_format("@repeat %d %s\n%s", count, FILLS[type],
                                  between(r, 0, 1) == 0 ? REMOVALS[type] : ""),
                      text_format("OBJECT ENCODING k"));
}

Question about_intsets(Random *r) {
    static const char *const VALUES[] = {"32767",      "32768",      "-32768", "70000",
                                         "2147483647", "2147483648", "-40000", "5000000000"};
    const int small = between(r, 1, 99);
    const char *const visitor = between(r, 0, 2) == 0 ? "\nSADD k 100000\nSREM k 100000" : "";
    return (Question){.setup = text_format("SADD k %d 200%s", small, visitor),
                      .picture = "client",
                      .predict = "intset.insert width",
                      .command = text_format("SADD k %s", ONE_OF(r, VALUES)),
                      .question = MSG_DRILL_WIDTH};
}
