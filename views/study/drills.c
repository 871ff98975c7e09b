/* A question has commands that set the scene, a picture to show it in, and one more to predict. */
#include "study/drills.h"

#include "script/read.h"

#include <stdio.h>

typedef struct {
    Text setup;
    const char *picture;
    const char *predict; /* "kind field" */
    Text command;
    Message question; /* in which {1} is that command */
} Question;

static int between(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint64_t)(high - low) + 1);
}

#define ONE_OF(random, array) ((array)[random_below(random, COUNT_OF(array))])

static Question asks_reply(Text setup, Text command) {
    return (Question){setup, "client", "command.reply resp", command, MSG_DRILL_REPLY};
}

static Question about_strings(Random *r) {
    static const char *const SHORT[] = {
        "007", "-12", "1.5", "+3", "9223372036854775807", "9223372036854775808", "42", "cat"};
    static const char *const EDITS[] = {"", "", "", "\nAPPEND k 0", "\nGETRANGE k 0 0"};
    const int length = between(r, 37, 47);
    const Text value = between(r, 0, 2) == 0
                           ? text_format("%d-bytes-%.*s", length, length - 9,
                                         "long-long-long-long-long-long-long-long")
                           : text_of_string(ONE_OF(r, SHORT));
    return asks_reply(text_format("SET k %s%s", value.s, ONE_OF(r, EDITS)),
                      text_format("OBJECT ENCODING k"));
}

static Question about_encodings(Random *r) {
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

static Question about_intsets(Random *r) {
    static const char *const VALUES[] = {"32767",      "32768",      "-32768", "70000",
                                         "2147483647", "2147483648", "-40000", "5000000000"};
    const int small = between(r, 1, 99);
    const char *const visitor = between(r, 0, 2) == 0 ? "\nSADD k 100000\nSREM k 100000" : "";
    return (Question){text_format("SADD k %d 200%s", small, visitor), "client",
                      "intset.insert width", text_format("SADD k %s", ONE_OF(r, VALUES)),
                      MSG_DRILL_WIDTH};
}

static Question about_lists(Random *r) {
    const int fill = between(r, 3, 6);
    return (Question){text_format("CONFIG SET list-max-ziplist-size %d\n@repeat %d RPUSH k {i}",
                                  fill, fill * between(r, 2, 6)),
                      "client", "quicklist.node nodes", text_format("RPUSH k last"),
                      MSG_DRILL_NODES};
}

static Question about_rehash(Random *r) {
    const int full = 4 << between(r, 0, 7);
    if (between(r, 0, 1) == 0) {
        return (Question){text_format("@repeat %d SET k{i} v\n@wait 1s", full), "rehash",
                          "rehash.start to", text_format("SET more v"), MSG_DRILL_GROW};
    }
    return (Question){text_format("@repeat 8 SET k{i} v\n@wait 1s\nSET k9 v\n@repeat %d GET k1",
                                  between(r, 0, 1)),
                      "rehash", "rehash.step bucket", text_format("GET k2"), MSG_DRILL_BUCKET};
}

static Question about_scan(Random *r) {
    const int buckets = 8 << between(r, 0, 1);
    return (Question){text_format("@repeat %d SET k{i} v\n@wait 1s", buckets - 1), "rehash",
                      "scan.bucket next",
                      text_format("SCAN %d COUNT 1", between(r, 0, buckets - 2)), MSG_DRILL_CURSOR};
}

static Question about_skiplists(Random *r) {
    const int count = between(r, 5, 7);
    return (Question){
        text_format("CONFIG SET zset-max-ziplist-entries 0\n@repeat %d ZADD k {rand 10 99} m{i}",
                    count),
        "skiplist", "command.reply resp",
        text_format("%s k m%d", between(r, 0, 1) == 0 ? "ZRANK" : "ZREVRANK", between(r, 1, count)),
        MSG_DRILL_REPLY};
}

static Question about_ttls(Random *r) {
    static const char *const THEN[] = {"SET k 2",       "INCR k",          "APPEND k 0",
                                       "PERSIST k",     "SET k 2 KEEPTTL", "EXPIRE k 5 GT",
                                       "EXPIRE k 5 LT", "GETSET k 2",      "DEL k"};
    const int seconds = between(r, 2, 6) * 10;
    const int waited = between(r, 1, 5) * 7;
    return asks_reply(text_format("SET k 1 EX %d\n@wait %ds\n%s", seconds, waited, ONE_OF(r, THEN)),
                      text_format("TTL k"));
}

static Question about_the_sweep(Random *r) {
    const int dead = between(r, 1, 7);
    return (Question){
        text_format("@repeat %d SET dead{i} v PX 10\n@repeat %d SET live{i} v EX 99\n@wait 50ms",
                    dead, between(r, 17, 20) - dead),
        "client", "expire.decide again", text_format("@wait 100ms"), MSG_DRILL_AGAIN};
}

static Question about_eviction(Random *r) {
    Text setup = text_format("CONFIG SET maxmemory-policy allkeys-lru\nMSET a 1 b 2 c 3 d 4");
    for (int i = 0, first = between(r, 0, 3), stride = 1 + 2 * between(r, 0, 1); i < 3; i++) {
        text_append(&setup, text_format("\n@wait 1s\nGET %c", 'a' + (first + i * stride) % 4).s);
    }
    text_append(&setup, "\nCONFIG SET maxmemory 1000200");
    return (Question){setup, "client", "evict.key key", text_format("PING"), MSG_DRILL_VICTIM};
}

static Question about_transactions(Random *r) {
    static const char *const MIDDLE[] = {
        "INCR n", "LPUSH n x", "INCR", "NOPE", "DECRBY n 3", "@client bob\nINCR n\n@client main"};
    const int start = between(r, 1, 9);
    const char *const watch = between(r, 0, 1) == 0 ? "\nWATCH n" : "";
    return asks_reply(
        text_format("SET n %d%s\nMULTI\nINCR n\n%s\nEXEC", start, watch, ONE_OF(r, MIDDLE)),
        text_format("GET n"));
}

static Question about_bitmaps(Random *r) {
    return asks_reply(text_format("SETBIT k %d 1", between(r, 0, 200)), text_format("STRLEN k"));
}

const char *const DRILL_TOPICS[] = {"strings", "encodings", "intset",       "lists",
                                    "rehash",  "scan",      "skiplist",     "ttl",
                                    "sweep",   "eviction",  "transactions", "bitmaps"};
const size_t DRILL_TOPIC_COUNT = COUNT_OF(DRILL_TOPICS);

static Question (*const MAKERS[COUNT_OF(DRILL_TOPICS)])(Random *random) = {
    about_strings,   about_encodings, about_intsets,      about_lists,
    about_rehash,    about_scan,      about_skiplists,    about_ttls,
    about_the_sweep, about_eviction,  about_transactions, about_bitmaps};

static bool is_answer(void *user, const Moment *moment) {
    (void)user;
    return moment->prediction != NULL;
}

Playback *drill_open(const Drill *drill, const Preferences *preferences, int64_t *answer_step) {
    Random random = {drill->seed};
    random.state = random_next(&random) + drill->number;
    const size_t topic = drill->topic < DRILL_TOPIC_COUNT
                             ? drill->topic
                             : (drill->seed + 5 * drill->number) % DRILL_TOPIC_COUNT;
    const Question q = MAKERS[topic](&random);
    Preferences own = preferences_for_course(preferences);
    own.seed = (int64_t)random_below(&random, 1000000);
    /* Redis 3.0 has no quicklist to ask about. */
    if (MAKERS[topic] == about_lists && own.profile != NULL &&
        own.profile->lists == LISTS_PACKED_THEN_LINKED) {
        own.profile = NULL;
    }
    char lesson[5 * sizeof(Text)];
    (void)snprintf(
        lesson, sizeof lesson,
        "# %s\n```redis\n@show %s\n%s\n```\n> %s\n```redis\n@predict %s\n@show auto\n%s\n```\n",
        SAY(own.language, MSG_DRILL_TITLE, drill->number, DRILL_TOPICS[topic], drill->right,
            drill->asked)
            .s,
        q.picture, q.setup.s, SAY(own.language, q.question, q.command).s, q.predict, q.command.s);
    Playback *const playback = playback_open(script_read(bytes_of(lesson), FORMAT_LESSON),
                                             bytes_of(""), &own, &(Problem){0});
    const Timeline *const timeline = &playback->timeline;
    *answer_step = timeline_find(&playback->timeline, 1, FORWARD, is_answer, NULL);
    playback_go_to(playback, timeline->entries[timeline->count - 3].last_step);
    playback->is_drill = true;
    return playback;
}
