/* Sends the same commands to the engine and to each real redis-server, on one connection. A new
 * command needs a rule in support/grammar/, and a row in judges.c if its reply can vary. */
#include "oracle/duel.h"
#include "oracle/replies.h"
#include "oracle/versions.h"

#include "strings/lines.h"
#include "support/mistakes.h"

#include <stdlib.h>
#include <string.h>

enum {
    COMMANDS_PER_SEED = 500
};

static Duel *start(void **state, uint64_t seed) {
    Opponent *const opponent = *state;
    return duel_new(&opponent->server, opponent->profile, seed);
}

static void play_all(void **state, const char *const *commands, size_t count) {
    Duel *const duel = start(state, 1);
    for (size_t i = 0; i < count; i++) {
        duel_play(duel, commands[i]);
    }
    duel_finish(duel);
}

/* This must run first, while the server still has the settings it was built with. */
TEST(settings_start_the_same) {
    Opponent *const opponent = *state;
    Rig *const rig = rig_of(opponent->profile->name, 1);
    Buffer answer = {.pool = &rig->scratch};
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        const Bytes ours = rig_run(rig, "CONFIG GET %s", setting_name(opponent->profile, i));
        const Bytes theirs =
            server_ask(&opponent->server, rig->phrase.argv, rig->phrase.argc, &answer);
        /* The limit on open files may lower maxclients. */
        if (reply_number(theirs) > 0 && setting_exists(opponent->profile, i) &&
            i != SETTING_MAX_CLIENTS && !bytes_equal(ours, theirs)) {
            fail_msg("%s starts differently", setting_rule(i)->name);
        }
    }
    buffer_release(&answer);
    rig_free(rig);
}

TEST(values_convert_at_the_same_limits) {
    static const char *const COMMANDS[] = {
        "SET short <fill:44>",         "SET long <fill:45>",
        "SET roomy <fill:130>",        "DEBUG SDSLEN roomy",
        "SET big <fill:65535>",        "APPEND big x",
        "SETRANGE new 100 x",          "SETRANGE huge 1048576 x",
        "APPEND huge <fill:200000>",   "APPEND huge <fill:200000>",
        "HSET h <times:512> f<i> v",   "HSET h one more",
        "HSET h2 <fill:64> <fill:64>", "HSET h2 f <fill:65>",
        "SADD i <times:512> <i>",      "SADD i 0",
        "SADD s <times:128> m<i>",     "SADD s more",
        "SADD t <times:127> <i>",      "SADD t text",
        "SADD u <times:128> <i>",      "SADD u text",
        "ZADD z <times:128> <i> m<i>", "ZADD z 0 more",
        "ZADD z2 1 <fill:64>",         "ZADD z2 1 <fill:65>",
    };
    play_all(state, COMMANDS, COUNT_OF(COMMANDS));
}

TEST(a_sparse_sketch_takes_the_same_room) {
    static const char *const COMMANDS[] = {
        "PFADD a <times:30> <i>",   "DEBUG SDSLEN a", "PFADD a <times:400> <i>",
        "DEBUG SDSLEN a",           "PFMERGE b a",    "DEBUG SDSLEN b",
        "PFADD a <times:1600> <i>", "DEBUG SDSLEN a",
    };
    play_all(state, COMMANDS, COUNT_OF(COMMANDS));
}

TEST(unknown_commands_get_the_same_errors) {
    static const char *const COMMANDS[] = {
        "NOPE",
        "nope a b",
        "NOPE <fill:100> <fill:100> c",
        "<empty>",
        "<fill:200> a",
        "NOPE a<nul>b <high>",
        "NOPE two\r\nlines",
        "CONFIG",
        "config nope",
        "OBJECT nope k",
        "MEMORY",
        "MEMORY <fill:200>",
        "EXPIRE k 100 <fill:1000>",
        "CONFIG SET <fill:1000> 1",
    };
    play_all(state, COMMANDS, COUNT_OF(COMMANDS));
}

/* These take a run of luck that the usual number of random commands does not bring. */
TEST(rare_arithmetic_gets_the_same_replies) {
    static const char *const COMMANDS[] = {
        "ZADD z inf a -0 b",
        "ZINCRBY z -inf a",
        "ZADD z GT INCR -inf a",
        "ZINCRBY z -0 b",
        "ZADD z 1e23 c 5e-324 d",
        "HSET h f inf g 1e4932",
        "HINCRBYFLOAT h f 1",
        "HINCRBYFLOAT h g 1e4932",
        "HINCRBYFLOAT h g -1e4931",
        "HINCRBYFLOAT h n x",
        "HINCRBYFLOAT new f inf",
        "HINCRBYFLOAT h tiny -1e-30",
        "SET n -9223372036854775808",
        "DECR n",
        "DECRBY n -9223372036854775808",
        "ZADD lex inf a inf b",
        "ZRANGE lex - + BYLEX",
        "ZRANGE lex + + BYLEX",
        "ZADD lex -inf a -inf b",
        "ZRANGE lex + - BYLEX REV",
        "ZRANGE lex - - BYLEX",
    };
    play_all(state, COMMANDS, COUNT_OF(COMMANDS));
}

/* Which members stay is luck, but with members all alike the encoding is not. */
TEST(a_large_pop_leaves_the_same_encoding) {
    static const char *const SETS[] = {"<times:600> <i>", "<times:600> m<i>", "<times:60> <i>",
                                       "<times:60> m<i>", "<times:900> m<i>"};
    static const char *const COUNTS[] = {"50", "59", "499", "500", "599", "771", "772"};
    Duel *const duel = start(state, 1);
    for (size_t i = 0; i < COUNT_OF(SETS) * COUNT_OF(COUNTS); i++) {
        char add[64];
        (void)snprintf(add, sizeof add, "SADD s %s", SETS[i / COUNT_OF(COUNTS)]);
        duel_play(duel, add);
        const Bytes pop[] = {bytes_of("SPOP"), bytes_of("s"),
                             bytes_of(COUNTS[i % COUNT_OF(COUNTS)])};
        duel_ask(duel, pop, COUNT_OF(pop));
        duel_play(duel, "OBJECT ENCODING s");
        duel_play(duel, "DEL s");
    }
    duel_finish(duel);
}

/* Of Valkey's child buckets, by its HTSTATS; 0 for any other table. */
static int64_t child_bytes(Bytes stats) {
    static const char LABEL[] = "child buckets:";
    return line_has(stats, LABEL)
               ? 64 * strtoll(stats.data + line_find(stats, LABEL) + strlen(LABEL), NULL, 10)
               : 0;
}

/* Once its rehash is over, only the number of a table's children depends on the hash key. */
TEST(settled_tables_use_the_same_memory) {
    static const char *const CASES[][2] = {
        {"HSET k <times:513> f<i> <fill:40>", "HEXISTS k f1"},
        {"HSET k a <fill:65> b 1 c 2 d 3 e 4", "HEXISTS k a"},
        {"SADD k <times:513> <i>", "SISMEMBER k 1"},
        {"SADD k <times:200> member<i>", "SISMEMBER k 1"},
    };
    Duel *const duel = start(state, 1);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        duel_play(duel, "DEL k");
        duel_play(duel, CASES[i][0]);
        for (size_t step = 0; step < 600; step++) {
            duel_play(duel, CASES[i][1]);
        }
        duel_ask(duel,
                 (const Bytes[]){bytes_of("DEBUG"), bytes_of("HTSTATS-KEY"), bytes_of("k"),
                                 bytes_of("full")},
                 4);
        const int64_t by_luck = child_bytes(duel->ours) - child_bytes(duel->theirs);
        duel_play(duel, "MEMORY USAGE k SAMPLES 0");
        duel_require(duel,
                     !duel->same_classes ||
                         reply_number(duel->ours) - by_luck == reply_number(duel->theirs),
                     "memory");
    }
    duel_finish(duel);
}

static Bytes ask_server_only(Duel *duel, const char *notation) {
    Phrase *const phrase = &duel->rig->phrase;
    phrase_read(phrase, notation);
    return server_ask(duel->server, phrase->argv, phrase->argc, &duel->answer);
}

/* The server watches every word of the command, which covers whichever are keys. */
static void play_watched(void *player, const char *command, const char *expected) {
    (void)expected;
    Duel *const duel = player;
    char watch[256];
    (void)snprintf(watch, sizeof watch, "WATCH %s", command);
    ask_server_only(duel, watch);
    const Engine *const engine = &duel->rig->engine;
    const int64_t before = (int64_t)engine->changes;
    duel_play(duel, command);
    ask_server_only(duel, "MULTI");
    const bool touched = reply_number(ask_server_only(duel, "EXEC")) == -1;
    const bool names_no_key = strncmp(command, "SWAPDB", strlen("SWAPDB")) == 0;
    duel_require(duel, names_no_key || touched == ((int64_t)engine->changes != before),
                 "whether a key changed");
}

TEST(the_mistakes_of_clones_are_not_made) {
    for (size_t i = 0; i < mistake_count(); i++) {
        Duel *const duel = start(state, 1);
        mistake_play(i, play_watched, duel);
        duel_finish(duel);
    }
}

TEST(compressed_dumps_are_restored) {
    static const char *const VALUES[] = {
        "SET k <fill:5000>", "HSET k <times:100> field<i> <fill:30>",
        "HSET k <times:9> <fill:70><i> <fill:300>", "SADD k <times:300> <i>0000000000",
        "ZADD k <times:200> <i> <fill:40><i>"};
    Duel *const duel = start(state, 1);
    Buffer payload = {.pool = &duel->rig->scratch};
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        duel_play(duel, VALUES[i]);
        const size_t plain_size = ask_server_only(duel, "DUMP k").length;
        ask_server_only(duel, "CONFIG SET rdbcompression yes");
        buffer_append(&payload, ask_server_only(duel, "DUMP k"));
        ask_server_only(duel, "CONFIG SET rdbcompression no");
        assert_true(payload.length < plain_size);
        const Items items = items_of(buffer_bytes(&payload));
        duel_ask(duel,
                 (const Bytes[]){bytes_of("RESTORE"), bytes_of("new"), bytes_of("0"), items.at[0]},
                 4);
        assert_bytes(duel->ours, "+OK\r\n");
        duel_play(duel, "PERSIST new"); /* a write, after which the whole value is compared */
        duel_play(duel, "DEL k new");
        items_free(items);
        buffer_release(&payload);
    }
    duel_finish(duel);
}

TEST(patterns_match_the_same_keys) {
    Duel *const duel = start(state, oracle_seed());
    duel_play(duel, "MSET <times:150> <glob:3> v");
    for (uint64_t left = oracle_commands() / 10; left > 0; left--) {
        duel_play(duel, "KEYS <glob:7>");
    }
    duel_finish(duel);
}

TEST(scores_print_the_same) {
    Duel *const duel = start(state, oracle_seed());
    for (uint64_t left = oracle_commands() / 20; left > 0; left--) {
        duel_play(duel, "ZADD z <times:20> <double> m<i>");
    }
    duel_finish(duel);
}

static void play_random(void **state, Protocol protocol, uint64_t commands) {
    uint64_t seed = oracle_seed();
    for (uint64_t left = commands; left > 0; seed++) {
        Duel *const duel = start(state, seed);
        duel_ask(duel, (const Bytes[]){bytes_of("HELLO"), bytes_of(protocol == RESP3 ? "3" : "2")},
                 2);
        for (size_t i = 0; i < COMMANDS_PER_SEED && left > 0; i++, left--) {
            duel_play_random(duel);
        }
        duel_finish(duel);
    }
}

TEST(random_commands_get_the_same_replies) {
    play_random(state, RESP2, oracle_commands());
}

TEST(random_commands_get_the_same_replies_in_resp3) {
    play_random(state, RESP3, oracle_commands() / 2);
}

TEST(a_reload_picks_the_same_encodings) {
    for (uint64_t seed = 1; seed <= oracle_commands() / 2000; seed++) {
        Duel *const duel = start(state, seed);
        for (size_t i = 0; i < COMMANDS_PER_SEED; i++) {
            duel_play_random(duel);
        }
        duel_reload(duel);
        duel_finish(duel);
    }
}

TEST(lists_split_and_merge_into_the_same_nodes) {
    static const char *const EDITS[] = {"LINSERT l BEFORE <below:6> $item",
                                        "LINSERT l AFTER <below:6> $item",
                                        "LINSERT l AFTER <fill:250> $wide",
                                        "RPUSH l $item+",
                                        "LPUSH l $item",
                                        "LREM l $small $item",
                                        "LSET l $small $item",
                                        "LPOP l",
                                        "RPOPLPUSH l l"};
    for (uint64_t seed = 1; seed <= oracle_commands() / 500; seed++) {
        Duel *const duel = start(state, seed);
        duel_play(duel, "CONFIG SET list-max-ziplist-size $fill");
        duel_play(duel, seed % 3 == 0 ? "DEBUG QUICKLIST-PACKED-THRESHOLD 251" : "PING");
        for (size_t i = 0; i < 200; i++) {
            duel_play(duel, EDITS[random_below(&duel->command.random, COUNT_OF(EDITS))]);
        }
        duel_play(duel, duel->rig->ctx->profile->plain_past_fill
                            ? "DEBUG QUICKLIST-PACKED-THRESHOLD 0"
                            : "DEBUG QUICKLIST-PACKED-THRESHOLD 1gb");
        duel_finish(duel);
    }
}

/* Not LINSERT: after one, a real server may leave a node open until it is next touched. 6.2 does so
 * after LINDEX too, and now and then LSET there compresses a node at the end. */
TEST(lists_compress_the_same_nodes) {
    static const char *const EDITS[] = {
        "RPUSH l $item+", "LPUSH l $item+", "LPUSH l $wide",       "LPOP l",
        "RPOPLPUSH l l",  "LRANGE l 0 -1",  "LSET l $small $item", "LINDEX l $small"};
    for (uint64_t seed = 1; seed <= oracle_commands() / 1000; seed++) {
        Duel *const duel = start(state, seed);
        duel_play(duel, "CONFIG SET list-max-ziplist-size $fill");
        duel_play(duel, seed % 3 == 0 ? "CONFIG SET list-compress-depth 2"
                                      : "CONFIG SET list-compress-depth 1");
        for (size_t i = 0; i < 100; i++) {
            duel_play(duel, EDITS[random_below(&duel->command.random,
                                               COUNT_OF(EDITS) - (duel->is_older ? 2 : 0))]);
        }
        duel_reload(duel);
        duel_finish(duel);
    }
}

TEST(the_server_tells_of_itself_in_the_same_shape) {
    static const char *const COMMANDS[] = {"HELLO x",
                                           "HELLO 2 NOPE",
                                           "HELLO 4",
                                           "HELLO 3 AUTH ann secret",
                                           "HELLO 3 AUTH default",
                                           "RESET",
                                           "SET a 1",
                                           "SET b 2",
                                           "SET w_1 9",
                                           "SET w_2 3",
                                           "RPUSH l 1 2 3",
                                           "SORT l BY w_* GET # GET w_*",
                                           "SORT l BY w_* ALPHA DESC",
                                           "OBJECT IDLETIME none",
                                           "CONFIG SET maxmemory-policy allkeys-lfu",
                                           "OBJECT IDLETIME a",
                                           "SET n v",
                                           "OBJECT FREQ n",

                                           "CONFIG SET save 100<space>1",
                                           "CONFIG GET save",
                                           "CONFIG SET save <empty>",
                                           "SLOWLOG GET -2",
                                           "DEBUG HTSTATS 16",
                                           "DEBUG HTSTATS-KEY a",
                                           "CLIENT UNBLOCK 99999",
                                           "SCRIPT FLUSH"};
    play_all(state, COMMANDS, COUNT_OF(COMMANDS));
    Duel *const duel = start(state, 1);
    duel_play(duel, "SET k v");
    if (duel->rig->ctx->profile == profile_default()) {
        duel_play(duel, "DEBUG HTSTATS 0 full");
        duel_play(duel, "DEBUG HTSTATS 0");
    }
    duel_finish(duel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_start_the_same),
        cmocka_unit_test(values_convert_at_the_same_limits),
        cmocka_unit_test(a_sparse_sketch_takes_the_same_room),
        cmocka_unit_test(unknown_commands_get_the_same_errors),
        cmocka_unit_test(rare_arithmetic_gets_the_same_replies),
        cmocka_unit_test(a_large_pop_leaves_the_same_encoding),
        cmocka_unit_test(settled_tables_use_the_same_memory),
        cmocka_unit_test(the_mistakes_of_clones_are_not_made),
        cmocka_unit_test(compressed_dumps_are_restored),
        cmocka_unit_test(patterns_match_the_same_keys),
        cmocka_unit_test(scores_print_the_same),
        cmocka_unit_test(random_commands_get_the_same_replies),
        cmocka_unit_test(random_commands_get_the_same_replies_in_resp3),
        cmocka_unit_test(a_reload_picks_the_same_encodings),
        cmocka_unit_test(lists_split_and_merge_into_the_same_nodes),
        cmocka_unit_test(lists_compress_the_same_nodes),
        cmocka_unit_test(the_server_tells_of_itself_in_the_same_shape),
    };
    return challenge_each_version(tests, COUNT_OF(tests));
}
