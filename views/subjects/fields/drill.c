/* Drill questions on field deadlines, and on what each server does with a dead field. */
#include "subjects/question.h"

static const char *const NAMES[] = {"a", "b", "c", "d"};
static const char FILL[] = "HSET h a 1 b 2 c 3 d 4";

/* Which writes keep a deadline. */
static Question after_a_write(Random *r) {
    static const char *const THEN[] = {"HSET h a 5",
                                       "HINCRBY h a 5",
                                       "HSET h b 5",
                                       "HDEL h a",
                                       "HPERSIST h FIELDS 1 a",
                                       "HEXPIRE h 5 GT FIELDS 1 a",
                                       "HEXPIRE h 5 LT FIELDS 1 a",
                                       "HEXPIRE h 0 FIELDS 1 a",
                                       "HSETEX h KEEPTTL FIELDS 1 a 5"};
    const int seconds = between(r, 3, 9) * 10;
    const int waited = between(r, 1, 4) * 6;
    return asks_reply(text_format("%s\nHEXPIRE h %d FIELDS 1 a\n@wait %ds\n%s", FILL, seconds,
                                  waited, ONE_OF(r, THEN)),
                      text_format("HTTL h FIELDS 1 a"));
}

/* They die well before the first tick. */
static Question about_a_dead_field(Random *r) {
    static const char *const DYING[] = {"1 a", "2 a b", "3 a b c"};
    static const char *const READS[] = {"HGET h a", "HEXISTS h a", "HMGET h a b d",
                                        "HKEYS h",  "HGET h d",    "HTTL h FIELDS 1 a"};
    static const char *const WRITES[] = {"HDEL h a b", "HSET h a 5 b 6", "HEXPIRE h 60 FIELDS 1 a",
                                         "HINCRBY h a 5"};
    const bool counts = between(r, 0, 2) == 0;
    const char *const dying = ONE_OF(r, DYING);
    Question question = asks_reply(text_format("%s\nHPEXPIRE h 20 FIELDS %s\n@wait 50ms\n%s", FILL,
                                               dying, counts ? ONE_OF(r, READS) : ""),
                                   text_of_string(counts ? "HLEN h" : ONE_OF(r, WRITES)));
    question.question = MSG_DRILL_UNSWEPT;
    return question;
}

static Text with_two_deadlines(Random *r) {
    const size_t first = random_below(r, COUNT_OF(NAMES));
    const size_t second = (first + 1 + random_below(r, COUNT_OF(NAMES) - 1)) % COUNT_OF(NAMES);
    const int even = between(r, 1, 4) * 20;
    const int odd = between(r, 1, 4) * 20 + 10;
    return text_format("%s\nHEXPIRE h %d FIELDS 1 %s\nHEXPIRE h %d FIELDS 1 %s", FILL, even,
                       NAMES[first], odd, NAMES[second]);
}

static Question about_the_order(Random *r) {
    Question question = asks_reply(with_two_deadlines(r), text_format("HKEYS h"));
    question.question = MSG_DRILL_FIELD_ORDER;
    return question;
}

static Question about_the_encoding(Random *r) {
    static const char *const THEN[] = {"HEXPIRE h 60 FIELDS 1 a", "HEXPIRE h 60 FIELDS 1 z",
                                       "EXPIRE h 60", "HTTL h FIELDS 1 a",
                                       "HEXPIRE h 60 FIELDS 1 a\nHPERSIST h FIELDS 1 a"};
    return asks_reply(text_format("%s\n%s", FILL, ONE_OF(r, THEN)),
                      text_format("OBJECT ENCODING h"));
}

Question about_fields(Random *r) {
    static Question (*const KINDS[])(Random * r) = {
        after_a_write, about_a_dead_field, about_a_dead_field, about_the_encoding, about_the_order};
    /* Only Redis's order can be worked out, so Valkey is never asked the last. */
    const bool is_valkey = between(r, 0, 1) == 0;
    Question question = KINDS[random_below(r, COUNT_OF(KINDS) - (is_valkey ? 1 : 0))](r);
    question.profile = is_valkey ? "valkey-9.1" : "8.8";
    return question;
}
