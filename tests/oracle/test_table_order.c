/* The tables of Valkey and of Redis 8.8 against the real ones. Valkey can be told its hash key, so
 * there every key must be in the very slot that the server has it in. */
#include "oracle/versions.h"
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    COMMANDS = 6000,
    TIDE = 1500, /* commands in which the table fills and then empties */
    NAMES = 400
};

/* Valkey's key is the first 16 bytes of SHA-256("keystep"): ab1924821b5f19de 332b79bb3610e5cd. */
#define HASH_SEED "keystep"
static const HashKey HASH_KEY = {0xde195f1b822419ab, 0xcde51036bb792b33};

/* The server gets all the commands in one transaction, which keeps its cron from resizing or
 * rehashing between them. The engine's replies wait here for the server's. */
typedef struct {
    Server server;
    Rig *rig;
    Buffer expected; /* for each command: its text, a NUL, its reply, a NUL */
    Buffer answer;
    Random random;
} Match;

/* Runs it in the engine, and queues it in the server. */
#define BOTH(m, ...) ((void)rig_run((m)->rig, __VA_ARGS__), queue_latest(m))

static void tell_server(Match *m, const char *command) {
    phrase_read(&m->rig->phrase, command);
    server_ask(&m->server, m->rig->phrase.argv, m->rig->phrase.argc, &m->answer);
}

static void queue_latest(Match *m) {
    const Phrase *const phrase = &m->rig->phrase;
    assert_bytes(server_ask(&m->server, phrase->argv, phrase->argc, &m->answer), "+QUEUED\r\n");
    for (size_t i = 0; i < phrase->argc && i < 4; i++) {
        buffer_append(&m->expected, phrase->argv[i]);
        buffer_append(&m->expected, bytes_of(" "));
    }
    buffer_append(&m->expected, (Bytes){"", 1});
    buffer_append(&m->expected, buffer_bytes(&m->rig->reply));
    buffer_append(&m->expected, (Bytes){"", 1});
}

static Match match_new(const char *profile, const char *variable, const char *configuration) {
    const char *const program = getenv(variable);
    if (program == NULL || *program == '\0') {
        printf("%s skipped: set %s to the path of its server\n", profile, variable);
        skip();
    }
    Rig *const rig = rig_of(profile, 1);
    rig->ctx->hash_key = HASH_KEY;
    Match m = {.rig = rig,
               .expected = {.pool = &rig->scratch},
               .answer = {.pool = &rig->scratch},
               .random = {oracle_seed()}};
    assert_true(server_start(&m.server, program, configuration));
    tell_server(&m, "MULTI");
    return m;
}

static Match with_valkey(void) {
    return match_new("valkey-9.1", "KEYSTEP_VALKEY_9_1",
                     "enable-debug-command yes\nsave \"\"\nhash-seed " HASH_SEED);
}

static Match with_redis(void) {
    return match_new("8.8", "KEYSTEP_REDIS_8_8", "enable-debug-command yes\nsave \"\"");
}

static void match_finish(Match *m) {
    tell_server(m, "EXEC");
    server_stop(&m->server);
    buffer_append(&m->answer, (Bytes){"", 1});
    const char *real = strchr(buffer_bytes(&m->answer).data, '\n') + 1;
    const Bytes expected = buffer_bytes(&m->expected);
    const char *before = "";
    for (const char *command = expected.data; command < expected.data + expected.length;) {
        const char *const reply = command + strlen(command) + 1;
        const size_t length = strlen(reply);
        if (strncmp(real, reply, length) != 0) {
            (void)fprintf(stderr, "keystep:\n%s\nthe server:\n%.*s\n", reply, (int)length, real);
            fail_msg("they differ in %s, after %s", command, before);
        }
        real += length;
        before = command;
        command = reply + length + 1;
    }
    assert_string_equal(real, "");
    buffer_release(&m->expected);
    buffer_release(&m->answer);
    rig_free(m->rig);
}

/* Whether to add or to remove, and which. An ebb goes through the names in order, to leave few. */
static bool next_change(Match *m, size_t turn, size_t *name) {
    const bool is_flood = turn % TIDE < TIDE / 2;
    const bool goes_with_tide = random_below(&m->random, is_flood ? 5 : 100) > 0;
    *name = !is_flood && goes_with_tide ? turn % NAMES : random_below(&m->random, NAMES);
    return is_flood == goes_with_tide;
}

static void compare_order(bool with_deadlines) {
    Match m = with_valkey();
    for (size_t turn = 0; turn < COMMANDS; turn++) {
        size_t name = 0;
        if (next_change(&m, turn, &name)) {
            const bool expires = with_deadlines && random_below(&m.random, 2) == 0;
            BOTH(&m, "SET k%zu v%s", name, expires ? " EX 1000" : "");
        } else {
            BOTH(&m, "DEL k%zu", name);
        }
        BOTH(&m, "DEBUG HTSTATS 0 FULL");
        if (random_below(&m.random, 4) == 0) {
            BOTH(&m, "GET k%zu", (size_t)random_below(&m.random, NAMES));
        }
        BOTH(&m, "KEYS *");
        BOTH(&m, "SCAN %zu COUNT %zu", (size_t)random_below(&m.random, 128),
             (size_t)random_below(&m.random, 12) + 1);
    }
    match_finish(&m);
}

TEST(valkey_has_each_key_in_the_same_slot) {
    compare_order(false);
}

TEST(valkey_takes_the_same_steps_for_keys_with_deadlines) {
    compare_order(true);
}

/* Under an unknown hash key a rehash takes an unknown number of steps, so each is run to its end.
 */
static void compare_sizes(Match m) {
    BOTH(&m, "SADD s <fill:100>");
    for (size_t turn = 0; turn < (size_t)2 * TIDE; turn++) {
        size_t name = 0;
        const bool adds = next_change(&m, turn, &name);
        BOTH(&m, adds ? "SET k%zu v" : "DEL k%zu", name);
        BOTH(&m, adds ? "SADD s m%zu" : "SREM s m%zu", name);
        BOTH(&m, "EXISTS <times:300> x");
        BOTH(&m, "SMISMEMBER s <times:300> x");
        BOTH(&m, "DEBUG HTSTATS 0");
        BOTH(&m, "DEBUG HTSTATS-KEY s");
    }
    static const char *const EMPTIED[][3] = {
        {"SADD", "m<i>", "SREM"}, {"HSET", "m<i> v", "HDEL"}, {"ZADD", "1 m<i>", "ZREM"}};
    for (size_t i = 0; i < COUNT_OF(EMPTIED); i++) {
        BOTH(&m, "%s big%zu <times:1000> %s", EMPTIED[i][0], i, EMPTIED[i][1]);
        BOTH(&m, "%s big%zu <times:990> m<i>", EMPTIED[i][2], i);
        BOTH(&m, "DEBUG HTSTATS-KEY big%zu", i);
    }
    match_finish(&m);
}

TEST(redis_resizes_at_the_same_counts) {
    compare_sizes(with_redis());
}

TEST(valkey_resizes_a_value_at_the_same_counts) {
    compare_sizes(with_valkey());
}

int main(void) {
    if (getenv("KEYSTEP_VALKEY_9_1") == NULL && getenv("KEYSTEP_REDIS_8_8") == NULL) {
        printf("skipped: set KEYSTEP_VALKEY_9_1 or KEYSTEP_REDIS_8_8 to the path of its server\n");
        return SUITE_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valkey_has_each_key_in_the_same_slot),
        cmocka_unit_test(valkey_takes_the_same_steps_for_keys_with_deadlines),
        cmocka_unit_test(redis_resizes_at_the_same_counts),
        cmocka_unit_test(valkey_resizes_a_value_at_the_same_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
