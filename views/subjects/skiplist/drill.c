/* Drill questions on the skiplist of a large sorted set. */
#include "subjects/question.h"

Question about_skiplists(Random *r) {
    const int count = between(r, 5, 7);
    const int member = between(r, 1, count);
    return (Question){
        .setup = text_format(
            "CONFIG SET zset-max-ziplist-entries 0\n@repeat %d ZADD k {rand 10 99} m{i}", count),
        .picture = "skiplist",
        .predict = "command.reply resp",
        .command = text_format("%s k m%d", between(r, 0, 1) == 0 ? "ZRANK" : "ZREVRANK", member),
        .question = MSG_DRILL_REPLY};
}
