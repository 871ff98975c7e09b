/* A real server loads the files that the engine wrote, and the engine those that a server wrote.
 * Both must then hold the same data. */
#include "oracle/duel.h"
#include "oracle/judges.h"

#include "host/disk_files.h"
#include "oracle/older.h"
#include "oracle/replies.h"
#include "oracle/versions.h"
#include "origin/origin.h"
#include "persistence/persistence.h"
#include "strings/lines.h"

#include <time.h>

/* Valkey cannot replay a ZADD of Redis's with a score in hexadecimal. */
static bool can_be_read_by(const Profile *reader, const Phrase *phrase) {
    bool can = true;
    for (size_t i = 0; i < phrase->argc && reader->decimal_scores; i++) {
        can = can && !bytes_is(phrase->argv[i], "0x10");
    }
    return can;
}

/* The engine alone runs them. */
static void run_random(Rig *rig, const Profile *reader, size_t count) {
    for (size_t i = 0; i < count; i++) {
        phrase_invent(&rig->phrase);
        const Command *const command = command_find(rig->phrase.argv, rig->phrase.argc);
        /* An older server could not replay a newer command. */
        const bool is_plain =
            command != NULL &&
            (command->handler == command_set || command->handler == command_hset ||
             command->handler == command_sadd || command->handler == command_rpush ||
             command->handler == command_zadd || command->handler == command_spop ||
             command->handler == command_expire || command->handler == command_del);
        /* Redis 3.0 logs SET EX as it came, so that a replay starts the TTL again. */
        const bool replays_alike =
            rig->ctx->profile->logs_absolute_set || !rig->phrase.counts_from_now;
        if (command != NULL && command->family != FAMILY_SERVER && replays_alike &&
            can_be_read_by(reader, &rig->phrase) &&
            (is_plain || rig->ctx->profile->version >= V7_2)) {
            rig_execute(rig, &rig->phrase);
        }
        persistence_flush_now(&rig->engine);
    }
}

static void finish_child(Rig *rig) {
    rig->ctx->clock.now_ns += 1000 * NS_PER_MS;
    rig_cron(rig);
    assert_int_equal(rig->engine.ledger.child.job, JOB_NONE);
}

/* `after_loading` on both sides, the encodings must be the same too. */
static void require_same_data(Duel *duel, bool after_loading) {
    static const char *const READERS[] = {[TYPE_STRING] = "GET k",
                                          [TYPE_HASH] = "HGETALL k",
                                          [TYPE_SET] = "SMEMBERS k",
                                          [TYPE_ZSET] = "ZRANGE k 0 -1",
                                          [TYPE_LIST] = "LRANGE k 0 -1"};
    while (line_starts_with(
        server_ask(duel->server, (const Bytes[]){bytes_of("DBSIZE")}, 1, &duel->answer),
        "-LOADING")) {
        nanosleep(&(const struct timespec){.tv_nsec = NS_PER_MS}, NULL);
    }
    duel_play(duel, "KEYS *");
    Buffer listing = {.pool = &duel->rig->scratch};
    buffer_append(&listing, duel->ours);
    const Items keys = items_of(buffer_bytes(&listing));
    assert_true(keys.count > 3);
    for (size_t i = 0; i < keys.count; i++) {
        const char *const probes[] = {
            READERS[db_peek(duel->rig->ctx, duel->rig->engine.dbs, keys.at[i])->type], "PTTL k",
            "OBJECT ENCODING k"};
        for (size_t p = 0; p < COUNT_OF(probes) - (after_loading ? 0 : 1); p++) {
            phrase_read(&duel->command, probes[p]);
            duel->command.argv[p == 2 ? 2 : 1] = keys.at[i];
            judge(duel, duel->command.argv, duel->command.argc);
        }
    }
    items_free(keys);
    buffer_release(&listing);
}

/* The engine loads what is in the server's folder, as the server has just done. */
static LoadReport load_as_server_did(Duel *duel) {
    Origin origin = {0};
    Problem problem;
    LoadReport report = {0};
    assert_true(origin_read_data(&origin, duel->server->folder, &problem));
    duel_play(duel, "PING");
    for (const DataFile *file = origin.files; file < origin.files + origin.file_count; file++) {
        Loader loader = loader_new(&duel->rig->engine, (Bytes){file->bytes, file->length},
                                   origin.is_aof, &report);
        loader_advance(&duel->rig->engine, &loader, SIZE_MAX);
        assert_int_equal(loader.flaw.kind, FLAW_NONE);
        loader_release(&loader);
    }
    origin_release(&origin);
    return report;
}

static void tell_server(Duel *duel, const char *notation) {
    phrase_read(&duel->command, notation);
    server_ask(duel->server, duel->command.argv, duel->command.argc, &duel->answer);
}

typedef enum {
    AS_SNAPSHOT,
    AS_LOG,
    AS_REWRITTEN_LOG,
    IN_MID_REWRITE,
    WAYS
} Way;

static void restart(const Opponent *opponent, Server *server, Way way) {
    char configuration[128];
    (void)snprintf(configuration, sizeof configuration, "%s\nappendonly %s",
                   opponent->configuration, way == AS_SNAPSHOT ? "no" : "yes");
    assert_true(server_restart(server, opponent->program, configuration));
}

static void finish(Duel *duel) {
    Server *const server = duel->server;
    rig_run(duel->rig, "FLUSHALL");
    duel_play(duel, "FLUSHALL");
    duel_finish(duel);
    server_stop(server);
}

static void write_and_load(const Opponent *opponent, const char *profile, Way way, uint64_t seed) {
    Server server;
    assert_true(server_start(&server, opponent->program, opponent->configuration));
    Duel *const duel = duel_new(&server, profile_named(bytes_of(profile)), seed);
    Rig *const rig = duel->rig;
    duel_play(duel, "PING"); /* which sets the engine's clock by the wall */
    rig_run(rig, "CONFIG SET appendonly %s", way == AS_SNAPSHOT ? "no" : "yes");
    finish_child(rig);
    run_random(rig, opponent->profile, 1500);
    rig_run(rig, "BF.ADD filter item");
    rig_run(rig, way == AS_SNAPSHOT ? "BGSAVE" : "PING");
    rig_run(rig, way >= AS_REWRITTEN_LOG ? "BGREWRITEAOF" : "PING");
    run_random(rig, opponent->profile, way == AS_SNAPSHOT ? 0 : 300);
    if (way != IN_MID_REWRITE) {
        finish_child(rig);
    }
    assert_true(disk_write_out(&rig->engine, server.folder, &(Path){""}));
    restart(opponent, &server, way);
    require_same_data(duel, false);
    /* And the server's own version must make of an older one's files what the server does. */
    buffer_release(&duel->answer);
    rig_free(rig);
    duel->rig = rig_of(opponent->profile->name, seed);
    duel->answer = (Buffer){.pool = &duel->rig->scratch};
    load_as_server_did(duel);
    require_same_data(duel, true);
    finish(duel);
}

static bool server_is_rewriting(Duel *duel) {
    tell_server(duel, "INFO persistence");
    return line_has(buffer_bytes(&duel->answer), "aof_rewrite_in_progress:1") ||
           line_has(buffer_bytes(&duel->answer), "aof_rewrite_scheduled:1");
}

/* The server alone runs them. */
static void send_random(Duel *duel, size_t count) {
    Phrase *const phrase = &duel->rig->phrase;
    for (size_t i = 0; i < count; i++) {
        phrase_invent(phrase);
        const Command *const command = command_find(phrase->argv, phrase->argc);
        if (command != NULL && command->family <= FAMILY_KEY &&
            command->family != FAMILY_BLOCKING && command->key_position > 0 &&
            !older_differs(duel->rig, phrase->argv, phrase->argc)) {
            server_ask(duel->server, phrase->argv, phrase->argc, &duel->answer);
        }
    }
}

TEST(the_engine_loads_every_kind_of_file_that_a_server_writes) {
    /* What keystep passes over. A server that lacks one of these just refuses it. */
    static const char *const OTHERS[] = {"XADD events * f v",
                                         "XGROUP CREATE events g 0",
                                         "XREADGROUP GROUP g ann STREAMS events >",
                                         "XADD events IDMP ann first * f v",
                                         "ARSET slots 5 short 77 1.5 <fill:40>",
                                         "ARINSERT slots last",
                                         "VADD points VALUES 2 1 2 p"};
    const Opponent *const opponent = *state;
    for (Way way = AS_SNAPSHOT; way <= AS_REWRITTEN_LOG; way++) {
        Server server;
        assert_true(server_start(&server, opponent->program, opponent->configuration));
        Duel *const duel = duel_new(&server, opponent->profile, oracle_seed() + way);
        restart(opponent, &server, way);
        tell_server(duel, "CONFIG SET rdbcompression yes");
        for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
            tell_server(duel, OTHERS[i]);
        }
        send_random(duel, 3000);
        tell_server(duel, way == AS_REWRITTEN_LOG ? "BGREWRITEAOF" : "PING");
        while (server_is_rewriting(duel)) {
            nanosleep(&(const struct timespec){.tv_nsec = NS_PER_MS}, NULL);
        }
        send_random(duel, 300);
        tell_server(duel, way == AS_SNAPSHOT ? "SAVE" : "PING");
        restart(opponent, &server, way);
        do {
            tell_server(duel, "DBSIZE");
        } while (line_starts_with(buffer_bytes(&duel->answer), "-LOADING"));
        const LoadReport report = load_as_server_did(duel);
        assert_true(report.passed[way == AS_LOG ? PASSED_COMMAND : PASSED_STREAM].count > 0);
        tell_server(duel, "DEL events slots points");
        require_same_data(duel, true);
        finish(duel);
    }
}

/* There is no Redis 3.0 to ask, but every later one reads its files. */
TEST(a_real_server_loads_every_kind_of_file) {
    const Opponent *const opponent = *state;
    for (Way way = AS_SNAPSHOT; way < WAYS; way++) {
        write_and_load(opponent, opponent->profile->name, way, oracle_seed() + way);
        write_and_load(opponent, "3.0", way, oracle_seed() + way);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_server_loads_every_kind_of_file),
        cmocka_unit_test(the_engine_loads_every_kind_of_file_that_a_server_writes)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
