/* Drill questions on clients. */
#include "subjects/question.h"

Question about_transactions(Random *r) {
    static const char *const MIDDLE[] = {
        "INCR n", "LPUSH n x", "INCR", "NOPE", "DECRBY n 3", "@client bob\nINCR n\n@client main"};
    const int start = between(r, 1, 9);
    const char *const watch = between(r, 0, 1) == 0 ? "\nWATCH n" : "";
    Question question =
        asks_reply(text_format("SET n %d%s\nMULTI\nINCR n\n%s", start, watch, ONE_OF(r, MIDDLE)),
                   text_format("EXEC"));
    question.question = MSG_DRILL_EXEC;
    return question;
}
