/* Drill questions on deadlines, lazy expiry and the sweep. */
#include "subjects/question.h"

Question about_ttls(Random *r) {
    static const char *const THEN[] = {"SET k 2",       "INCR k",          "APPEND k 0",
                                       "PERSIST k",     "SET k 2 KEEPTTL", "EXPIRE k 5 GT",
                                       "EXPIRE k 5 LT", "GETSET k 2",      "DEL k"};
    const int seconds = between(r, 2, 6) * 10;
    const int waited = between(r, 1, 5) * 7;
    return asks_reply(text_format("SET k 1 EX %d\n@wait %ds\n%s", seconds, waited, ONE_OF(r, THEN)),
                      text_format("TTL k"));
}

Question about_the_sweep(Random *r) {
    const int dead = between(r, 0, 1) == 0 ? 1 : between(r, 2, 7); /* only 1 is under a tenth */
    return (Question){
        .setup = text_format(
            "@repeat %d SET dead{i} v PX 10\n@repeat %d SET live{i} v EX 99\n@wait 50ms", dead,
            between(r, 17, 20) - dead),
        .picture = "client",
        .predict = "expire.decide again",
        .command = text_format("@wait 100ms"),
        .question = MSG_DRILL_AGAIN};
}
