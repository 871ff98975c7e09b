/* Drill questions on what a key costs, and on the object that holds its key where there is one. */
#include "subjects/question.h"
#include "types/keyed.h"

#include <string.h>

static const char *const NAMES[] = {"k", "city", "user:42", "session:1234", "cart:2026:spring"};

/* The value says how long it is, so that nobody need count. */
static Text set_command(const char *name, int length) {
    Text value = text_format("%d-bytes-", length);
    while (strlen(value.s) < (size_t)length) {
        text_append(&value, "x");
    }
    return text_format("SET %s %s", name, value.s);
}

static int limit_for(const Profile *profile, const char *name) {
    return (int)embstr_limit(profile, bytes_of(name), false);
}

static Question asks_encoding_after(Text set, Text then, const char *name) {
    return asks_reply(text_format("%s\n%s", set.s, then.s),
                      text_format("OBJECT ENCODING %s", name));
}

static Question about_the_limit(Random *r, const Profile *profile) {
    const char *const name = ONE_OF(r, NAMES);
    const int length = limit_for(profile, name) + between(r, -2, 3);
    return asks_encoding_after(set_command(name, length), text_of_string(""), name);
}

/* To a longer name or a shorter, from either encoding. */
static Question about_renaming(Random *r, const Profile *profile) {
    const size_t from = random_below(r, COUNT_OF(NAMES));
    const char *const to =
        NAMES[(from + 1 + random_below(r, COUNT_OF(NAMES) - 1)) % COUNT_OF(NAMES)];
    const int length = limit_for(profile, NAMES[from]) + between(r, -8, 2);
    return asks_encoding_after(set_command(NAMES[from], length),
                               text_format("RENAME %s %s", NAMES[from], to), to);
}

static Question about_expiring(Random *r, const Profile *profile) {
    const char *const name = ONE_OF(r, NAMES);
    const int length = limit_for(profile, name) - between(r, 0, 12);
    return asks_encoding_after(set_command(name, length), text_format("EXPIRE %s 60", name), name);
}

/* Small blocks go up by 8, so the deadline always shows. */
static Question about_the_block(Random *r, const Profile *profile) {
    (void)profile;
    const char *const name = ONE_OF(r, NAMES);
    const Text set = set_command(name, between(r, 10, 20));
    return (Question){.setup = set,
                      .picture = "object",
                      .predict = "object.rebuild to",
                      .command = text_format("EXPIRE %s 60", name),
                      .question = MSG_DRILL_BLOCK};
}

Question about_object(Random *r) {
    static const char *const PROFILES[] = {"8.8", "valkey-9.1"};
    static Question (*const KINDS[])(Random *, const Profile *) = {about_the_limit, about_renaming,
                                                                   about_expiring, about_the_block};
    const char *const name = ONE_OF(r, PROFILES);
    Question question = ONE_OF(r, KINDS)(r, profile_named(bytes_of(name)));
    question.profile = name;
    return question;
}

/* Against a key whose every block is drawn; or whether a number has a block at all. */
Question about_memory(Random *r) {
    static const char *const NUMBERS[] = {"0", "77", "9999", "10000", "-1", "007", "123456"};
    if (between(r, 0, 2) == 0) {
        Question question = asks_reply(text_format("SET k %s", ONE_OF(r, NUMBERS)),
                                       text_format("OBJECT REFCOUNT k"));
        question.question = MSG_DRILL_SHARED;
        question.profile = "7.2";
        return question;
    }
    const int length = between(r, 21, 44);
    return (Question){.setup = text_format("%s\n%s\nMEMORY USAGE a", set_command("b", length).s,
                                           set_command("a", between(r, 10, 20)).s),
                      .picture = "object",
                      .predict = "command.reply resp",
                      .command = text_format("MEMORY USAGE b"),
                      .question = MSG_DRILL_USAGE,
                      .figure = length,
                      .profile = "7.2"};
}
