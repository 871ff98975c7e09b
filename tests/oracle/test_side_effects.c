/* What a command does besides its reply: what it logs, what INFO counts, and what is left after a
 * kill. */
#include "base/resp.h"
#include "oracle/duel.h"
#include "oracle/replies.h"
#include "oracle/versions.h"
#include "persistence/persistence.h"
#include "persistence/restart.h"
#include "strings/lines.h"

#include "oracle/judges.h"
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    COMMANDS_PER_SEED = 500
};

static Bytes ask(Duel *duel, const char *notation) {
    phrase_read(&duel->rig->phrase, notation);
    duel_ask(duel, duel->rig->phrase.argv, duel->rig->phrase.argc);
    return duel->theirs;
}

static int64_t field_of(Bytes info, const char *name) {
    const size_t at = line_find(info, name);
    assert_true(at < info.length);
    return strtoll(info.data + at + strlen(name) + 1, NULL, 10);
}

static void finish_rewrites(Duel *duel) {
    while (field_of(ask(duel, "INFO persistence"), "aof_rewrite_in_progress") != 0 ||
           field_of(duel->theirs, "aof_rewrite_scheduled") != 0) {
        nanosleep(&(const struct timespec){.tv_nsec = 5 * NS_PER_MS}, NULL);
    }
    duel->rig->engine.ledger.child.done_ns = 0;
    persistence_cron(&duel->rig->engine);
}

/* Whether two logs have the same words, but for the few milliseconds between their clocks. */
static bool logs_agree(Bytes ours, Bytes theirs) {
    while (ours.length > 0 && theirs.length > 0) {
        const Bytes a = resp_take_string(&ours);
        const Bytes b = resp_take_string(&theirs);
        int64_t x = 0;
        int64_t y = 0;
        if (!bytes_equal(a, b) &&
            !(integer_parse(a, &x) && integer_parse(b, &y) && x > CLOCK_START_UNIX_MS &&
              y > CLOCK_START_UNIX_MS && llabs(x - y) < 1000)) {
            return false;
        }
    }
    return ours.length == theirs.length;
}

static FILE *open_log(const Server *server) {
    char pattern[128];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, "%s/appendonlydir/*.incr.aof", server->folder);
    if (glob(pattern, 0, NULL, &found) != 0) {
        (void)snprintf(pattern, sizeof pattern, "%s/appendonly.aof", server->folder);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    }
    FILE *const log = fopen(found.gl_pathv[found.gl_pathc - 1], "rb");
    globfree(&found);
    assert_int_equal(fseek(log, 0, SEEK_END), 0);
    return log;
}

static void compare_logs(Duel *duel, FILE *log, bool must_agree) {
    Buffer *const ours = &duel->rig->engine.ledger.aof.buffer;
    char piece[4096];
    duel->answer.length = 0;
    clearerr(log);
    for (size_t count = 0; (count = fread(piece, 1, sizeof piece, log)) > 0;) {
        buffer_append(&duel->answer, (Bytes){piece, count});
    }
    duel->ours = buffer_bytes(ours);
    duel->theirs = buffer_bytes(&duel->answer);
    duel_require(duel, !must_agree || logs_agree(duel->ours, duel->theirs), "the AOF");
    ours->length = 0;
}

static Duel *start_logging(void **state, uint64_t seed) {
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, seed);
    ask(duel, "CONFIG SET appendfsync no");
    ask(duel, "CONFIG SET appendonly yes");
    finish_rewrites(duel);
    return duel;
}

TEST(the_same_commands_are_logged) {
    for (uint64_t seed = oracle_seed(); seed < oracle_seed() + oracle_commands() / 2000; seed++) {
        Duel *const duel = start_logging(state, seed);
        FILE *const log = open_log(duel->server);
        for (size_t i = 0; i < COMMANDS_PER_SEED; i++) {
            duel_play_random(duel);
            ask(duel, "CONFIG SET appendfsync no"); /* under everysec a write may be put off */
            compare_logs(duel, log, !is_left_to_luck(&duel->command));
        }
        (void)fclose(log);
        duel_finish(duel);
    }
}

TEST(transactions_and_pops_are_logged_alike) {
    static const char *const COMMANDS[] = {
        "MULTI",   "SET a 1",  "EXEC",   "MULTI",      "SET a 2",  "SET b 2",  "EXEC",
        "MULTI",   "GET a",    "EXEC",   "SELECT 1",   "MULTI",    "SET a 3",  "SET b 3",
        "EXEC",    "SADD s 7", "SPOP s", "SADD s 1 2", "SPOP s 2", "FLUSHALL", "FLUSHALL",
        "FLUSHDB", "MULTI",    "SAVE",   "DISCARD"};
    Duel *const duel = start_logging(state, 1);
    FILE *const log = open_log(duel->server);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        phrase_read(&duel->command, COMMANDS[i]);
        ask(duel, COMMANDS[i]);
        duel_require(duel, duel->ours.data[0] == duel->theirs.data[0], "the kind of reply");
        compare_logs(duel, log, true);
    }
    ask(duel, "SADD s 1 2 3 4");
    ask(duel, "SPOP s 3");
    compare_logs(duel, log, false);
    assert_int_equal(duel->ours.length, duel->theirs.length); /* which members is luck */
    (void)fclose(log);
    ask(duel, "FLUSHALL");
    duel_finish(duel);
}

static const char *const COUNTERS[] = {"keyspace_hits",
                                       "keyspace_misses",
                                       "expired_keys",
                                       "rdb_changes_since_last_save",
                                       "total_error_replies",
                                       "expired_subkeys",
                                       "expired_fields",
                                       "subexpiry",
                                       ",keys_with_volatile_items"};

/* -1 where INFO has no such counter. */
static int64_t counter_in(Bytes info, const char *name) {
    return line_has(info, name) ? field_of(info, name) : -1;
}

TEST(info_counts_the_same) {
    Opponent *const opponent = *state;
    for (uint64_t seed = oracle_seed(); seed < oracle_seed() + oracle_commands() / 2000; seed++) {
        Duel *const duel = duel_new(&opponent->server, opponent->profile, seed);
        int64_t apart[COUNT_OF(COUNTERS)] = {0};
        for (size_t i = 0; i < COMMANDS_PER_SEED; i++) {
            duel_play_random(duel);
            ask(duel, "INFO");
            for (size_t c = 0; c < COUNT_OF(COUNTERS); c++) {
                const int64_t now =
                    counter_in(duel->ours, COUNTERS[c]) - counter_in(duel->theirs, COUNTERS[c]);
                if (now != apart[c] && i > 0 && !is_left_to_luck(&duel->command) &&
                    !bytes_is(duel->command.argv[0], "CONFIG") &&
                    duel->command.argv[0].length > 0 &&
                    command_find(duel->command.argv, duel->command.argc)->family != FAMILY_SCAN) {
                    print_error("keystep counts %" PRId64 " more\n", now - apart[c]);
                    duel->ours = duel->theirs = bytes_of("");
                    duel_require(duel, false, COUNTERS[c]);
                }
                apart[c] = now;
            }
        }
        duel_finish(duel);
    }
}

/* Gives both the commands, kills both, and compares what each starts again with. */
static void compare_restart(Opponent *opponent, const char *line_then, const char *const *commands,
                            size_t count) {
    Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
    Rig *const rig = duel->rig;
    ask(duel, "SAVE");
    for (size_t i = 0; i < count; i++) {
        ask(duel, commands[i]);
        finish_rewrites(duel);
        persistence_flush_now(&rig->engine);
    }
    char lines[128];
    (void)snprintf(lines, sizeof lines, "%s\n%s", opponent->configuration, line_then);
    rig->engine.config_file.of[SETTING_APPEND_ONLY] = line_then[0] != '\0';
    server_end(duel->server);
    assert_true(server_restart(duel->server, opponent->program, lines));
    engine_disconnect(&rig->engine, rig->session);
    restart_after_crash(&rig->engine, false);
    rig->session = engine_connect(&rig->engine, bytes_of("rig"));
    while (line_starts_with(ask(duel, "DBSIZE"), "-LOADING")) {
    }
    duel_play(duel, "CONFIG GET appendonly");
    duel_play(duel, "CONFIG GET save");
    duel_play(duel, "CONFIG GET hz");
    duel_finish(duel);
    server_stop(&opponent->server);
    assert_true(server_start(&opponent->server, opponent->program, opponent->configuration));
}

#define RESTART(state, line, ...)                                                                  \
    compare_restart(*(state), line, (const char *const[]){__VA_ARGS__},                            \
                    sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))

TEST(a_kill_leaves_the_same_data_and_settings) {
    Opponent *const opponent = *state;
    server_stop(&opponent->server); /* with the files of earlier tests */
    assert_true(server_start(&opponent->server, opponent->program, opponent->configuration));
    RESTART(state, "", "SET old 1", "SAVE", "CONFIG SET hz 50", "CONFIG SET appendonly yes",
            "SET new 1");
    RESTART(state, "appendonly yes", "CONFIG SET appendfsync always", "CONFIG SET appendonly yes",
            "SET a 1 EX 1000", "PERSIST a", "SADD s 1 2");
    RESTART(state, "appendonly yes", "SET a 1", "SAVE");
    RESTART(state, "", "CONFIG SET save 100<space>1", "SET a 1", "SAVE", "FLUSHALL");
    RESTART(state, "", "SET a 1", "SAVE", "FLUSHALL");
}

/* Each # stands for the number. */
static void ask_numbered(Duel *duel, const char *pattern, int number) {
    char command[96] = "";
    for (size_t length = 0; *pattern != '\0'; pattern++) {
        length +=
            (size_t)snprintf(command + length, sizeof command - length,
                             *pattern == '#' ? "%d" : "%c", *pattern == '#' ? number : *pattern);
    }
    ask(duel, command);
}

/* By the last key, the rehash that began at 4096, or in Valkey at 7168, is over on both sides. */
TEST(used_memory_grows_alike) {
    static const char *const FILLS[] = {
        "SET key:# #",          "SET key:# 9#0000",    "SET key:# value-# EX 9999",
        "SET key:# <fill:100>", "HSET big field:# #",  "HSET small:# a 1 b two",
        "SADD big member:#",    "SADD big #",          "SADD small:# 1 2 3",
        "SADD small:# a b",     "ZADD big # member:#", "ZADD small:# 1 a 2 b",
        "RPUSH big <fill:200>", "RPUSH small:# a b c"};
    Opponent *const opponent = *state;
    for (size_t i = 0; i < COUNT_OF(FILLS); i++) {
        Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
        ask(duel, "DEBUG REPLYBUFFER RESIZING 0"); /* or its own buffers would shrink meanwhile */
        while (field_of(ask(duel, "INFO memory"), "lazyfree_pending_objects") > 0) {
            nanosleep(&(const struct timespec){.tv_nsec = NS_PER_MS}, NULL);
        }
        const int last = opponent->profile->has_cache_lines ? 14000 : 8000;
        int64_t grown[2] = {0};
        for (int n = 0; n <= last; n++) {
            ask_numbered(duel, FILLS[i], n);
            if (n % last == 0) {
                ask(duel, "INFO memory");
                ask(duel, "INFO memory"); /* a server sets memory aside at a command's first use */
                grown[0] = field_of(duel->ours, "used_memory") - grown[0];
                grown[1] = field_of(duel->theirs, "used_memory") - grown[1];
            }
        }
        const double ratio = (double)grown[0] / (double)grown[1];
        print_message("used_memory: %.3f times the server's for %s\n", ratio, FILLS[i]);
        assert_true(ratio > 0.95 && ratio < 1.05);
        ask(duel, "FLUSHALL");
        duel_finish(duel);
    }
}

/* The old buckets that still hold something, in the key dict or the expires dict. Valkey moves
 * the empty ones one at a time too, so there it is its index that tells. */
static int64_t buckets_left(Bytes stats, const char *dict) {
    const Bytes own = bytes_slice(stats, line_find(stats, dict), stats.length);
    return line_has(own, "rehashing index") ? -field_of(own, "rehashing index")
                                            : field_of(own, "different slots");
}

/* A step moves one bucket, however many empty ones it skips. */
TEST(commands_take_the_same_rehash_steps) {
    static const char *const COMMANDS[] = {"GET k#",           "GET none#",         "TTL k#",
                                           "EXPIRE k# 999",    "SET new# v EX 999", "DEL none#",
                                           "SET k# v KEEPTTL", "EXISTS k#"};
    static const char *const DICTS[] = {"[Dictionary HT]", "[Expires HT]"};
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
    ask(duel, "CONFIG SET activerehashing no");
    const int capacity = opponent->profile->has_cache_lines ? 7 * 1024 : 4096;
    for (int n = 0; n <= capacity; n++) {
        ask_numbered(duel, "SET k# v EX 999", n);
    }
    size_t differences = 0;
    const char *const stats =
        opponent->profile->version < V7_2 ? "DEBUG HTSTATS 0" : "DEBUG HTSTATS 0 full";
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        int64_t moved[2][2] = {{0}};
        for (int n = 0; n <= 20; n++) {
            ask_numbered(duel, COMMANDS[i], n);
            for (size_t d = 0; d < 2 && n % 20 == 0; d++) {
                ask(duel, stats);
                moved[d][0] = buckets_left(duel->ours, DICTS[d]) - moved[d][0];
                moved[d][1] = buckets_left(duel->theirs, DICTS[d]) - moved[d][1];
            }
        }
        for (size_t d = 0; d < 2; d++) {
            if (llabs(moved[d][0] - moved[d][1]) > 2) { /* ten empty buckets in a row end a step */
                differences++;
                print_error("%s: %" PRId64 " steps in %s, and %" PRId64 " on the server\n",
                            COMMANDS[i], -moved[d][0], DICTS[d], -moved[d][1]);
            }
        }
    }
    assert_int_equal(differences, 0);
    ask(duel, "FLUSHALL");
    duel_finish(duel);
}

TEST(refusals_and_failures_are_counted_apart) {
    static const char *const COMMANDS[] = {"CONFIG RESETSTAT",
                                           "GET",
                                           "NOPE",
                                           "SET k v",
                                           "INCR k",
                                           "LPUSH k a",
                                           "MULTI",
                                           "INCR k",
                                           "EXEC",
                                           "MULTI",
                                           "INCR",
                                           "EXEC",
                                           "CONFIG SET maxmemory 1",
                                           "APPEND k v",
                                           "CONFIG SET maxmemory 0"};
    static const char *const FIELDS[][2] = {
        {"cmdstat_get:", "rejected_calls"},  {"cmdstat_incr:", "calls"},
        {"cmdstat_incr:", "rejected_calls"}, {"cmdstat_incr:", "failed_calls"},
        {"cmdstat_exec:", "failed_calls"},   {"cmdstat_append:", "rejected_calls"},
        {"errorstat_ERR:", "count"},         {"errorstat_WRONGTYPE:", "count"},
        {"errorstat_OOM:", "count"},         {"errorstat_EXECABORT:", "count"}};
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        ask(duel, COMMANDS[i]);
    }
    ask(duel, "INFO everything");
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        const Bytes ours =
            bytes_slice(duel->ours, line_find(duel->ours, FIELDS[i][0]), duel->ours.length);
        const Bytes theirs =
            bytes_slice(duel->theirs, line_find(duel->theirs, FIELDS[i][0]), duel->theirs.length);
        duel_require(duel, field_of(ours, FIELDS[i][1]) == field_of(theirs, FIELDS[i][1]),
                     FIELDS[i][0]);
    }
    duel_finish(duel);
}

TEST(a_client_is_described_by_the_same_fields) {
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
    ask(duel, "CLIENT INFO");
    Bytes ours = resp_take_piece(&(Bytes){duel->ours.data, duel->ours.length}).text;
    Bytes theirs = resp_take_piece(&(Bytes){duel->theirs.data, duel->theirs.length}).text;
    while (ours.length > 0 || theirs.length > 0) {
        const Bytes a = line_take_word(&ours);
        const Bytes b = line_take_word(&theirs);
        duel_require(
            duel,
            bytes_equal(bytes_slice(a, 0, line_find(a, "=")), bytes_slice(b, 0, line_find(b, "="))),
            "the fields");
    }
    duel_finish(duel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_commands_are_logged),
        cmocka_unit_test(transactions_and_pops_are_logged_alike),
        cmocka_unit_test(info_counts_the_same),
        cmocka_unit_test(a_kill_leaves_the_same_data_and_settings),
        cmocka_unit_test(used_memory_grows_alike),
        cmocka_unit_test(commands_take_the_same_rehash_steps),
        cmocka_unit_test(refusals_and_failures_are_counted_apart),
        cmocka_unit_test(a_client_is_described_by_the_same_fields),
    };
    return challenge_each_version(tests, COUNT_OF(tests));
}
