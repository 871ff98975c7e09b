/* A real server loads the files that the engine wrote, and must then hold the same data. */
#include "oracle/duel.h"
#include "oracle/judges.h"

#include "oracle/replies.h"
#include "oracle/versions.h"
#include "support/disk_files.h"
#include "support/lines.h"

#include <time.h>

/* The engine alone runs them. */
static void run_random(Rig *rig, size_t count) {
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
        if (command != NULL && command->family != FAMILY_SERVER &&
            (is_plain || rig->ctx->profile == profile_default())) {
            rig_execute(rig, &rig->phrase);
        }
        persistence_flush(&rig->engine);
    }
}

static void finish_child(Rig *rig) {
    rig->ctx->clock.now_ns += 1000 * NS_PER_MS;
    rig_cron(rig);
    assert_int_equal(rig->engine.persistence.child.job, JOB_NONE);
}

static void require_same_data(Duel *duel) {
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
            READERS[db_peek(duel->rig->ctx, duel->rig->engine.dbs, keys.at[i])->type], "PTTL k"};
        for (size_t p = 0; p < COUNT_OF(probes); p++) {
            phrase_read(&duel->command, probes[p]);
            duel->command.argv[1] = keys.at[i];
            judge(duel, duel->command.argv, duel->command.argc);
        }
    }
    items_free(keys);
    buffer_release(&listing);
}

typedef enum {
    AS_SNAPSHOT,
    AS_LOG,
    AS_REWRITTEN_LOG,
    IN_MID_REWRITE,
    WAYS
} Way;

static void write_and_load(const Opponent *opponent, const char *profile, Way way, uint64_t seed) {
    Server server;
    assert_true(server_start(&server, opponent->program, opponent->configuration));
    Duel *const duel = duel_new(&server, profile_named(bytes_of(profile)), seed);
    Rig *const rig = duel->rig;
    duel_play(duel, "PING"); /* which sets the engine's clock by the wall */
    rig_run(rig, "CONFIG SET appendonly %s", way == AS_SNAPSHOT ? "no" : "yes");
    finish_child(rig);
    run_random(rig, 1500);
    rig_run(rig, "BF.ADD filter item");
    rig_run(rig, way == AS_SNAPSHOT ? "BGSAVE" : "PING");
    rig_run(rig, way >= AS_REWRITTEN_LOG ? "BGREWRITEAOF" : "PING");
    run_random(rig, way == AS_SNAPSHOT ? 0 : 300);
    if (way != IN_MID_REWRITE) {
        finish_child(rig);
    }
    assert_true(disk_write_out(&rig->engine, server.folder, &(Path){""}));
    char configuration[128];
    (void)snprintf(configuration, sizeof configuration, "%s\nappendonly %s",
                   opponent->configuration, way == AS_SNAPSHOT ? "no" : "yes");
    assert_true(server_restart(&server, opponent->program, configuration));
    require_same_data(duel);
    rig_run(rig, "FLUSHALL");
    duel_play(duel, "FLUSHALL");
    duel_finish(duel);
    server_stop(&server);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_real_server_loads_every_kind_of_file)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
