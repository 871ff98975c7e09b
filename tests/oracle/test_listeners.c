/* What clients hear unasked, from the engine and from each real server: messages, keyspace
 * notifications and MONITOR's lines. */
#include "base/resp.h"
#include "oracle/duel.h"
#include "oracle/judges.h"
#include "oracle/older.h"
#include "oracle/versions.h"
#include "strings/lines.h"

enum {
    CLIENTS = 3,
    COMMANDS_PER_SEED = 500
};

/* One more connection to each side. */
typedef struct {
    Duel *duel;
    Server link;
    Session *session;
    Buffer ours, theirs;
} Ear;

static Ear ear_new(Duel *duel) {
    Pool *const pool = &duel->rig->scratch;
    return (Ear){duel,
                 server_connect(duel->server),
                 engine_connect(&duel->rig->engine, bytes_of("ear")),
                 {.pool = pool},
                 {.pool = pool}};
}

static void ear_free(Ear *ear) {
    server_hang_up(&ear->link);
    engine_disconnect(&ear->duel->rig->engine, ear->session);
    buffer_release(&ear->ours);
    buffer_release(&ear->theirs);
}

static void collect_mail(Ear *ears, size_t count) {
    Channels *const all = &ears[0].duel->rig->engine.ledger.channels;
    for (Subscriber *each = NULL; (each = channels_take_addressee(all)) != NULL;
         buffer_release(&each->mail)) {
        protocol_render(each->session->protocol, &each->mail, 0);
        for (Ear *ear = ears; ear < ears + count; ear++) {
            buffer_append(&ear->ours,
                          ear->session == each->session ? buffer_bytes(&each->mail) : bytes_of(""));
        }
    }
}

static void say(Ear *ear, const Bytes *argv, size_t argc) {
    server_send(&ear->link, argv, argc);
    engine_execute(&ear->duel->rig->engine, ear->session, argv, argc, &ear->ours);
}

static void say_text(Ear *ear, const char *notation) {
    phrase_read(&ear->duel->command, notation);
    say(ear, ear->duel->command.argv, ear->duel->command.argc);
}

/* Nothing says that the last message has come, so a PING is sent after it. Leaves all that each
 * side has sent in the duel's `ours` and `theirs`. */
static void hear_out(Ear *ear) {
    Duel *const duel = ear->duel;
    say(ear, (const Bytes[]){bytes_of("PING"), bytes_of("over")}, 2);
    do {
        buffer_append(&ear->theirs, server_receive(&ear->link, &duel->answer));
    } while (!line_ends_with(buffer_bytes(&duel->answer), "\nover\r\n"));
    duel->ours = buffer_bytes(&ear->ours);
    duel->theirs = buffer_bytes(&ear->theirs);
    ear->ours.length = ear->theirs.length = 0;
}

static void require_alike(const Duel *duel, const char *what) {
    duel_require(duel,
                 bytes_equal(duel->ours, duel->theirs) ||
                     (duel->is_older && resp_is_error(duel->ours) &&
                      older_says_the_same(duel->ours, duel->theirs)),
                 what);
}

/* Before 7.2 a client's own message comes ahead of PUBLISH's reply, and keystep has it after. */
static bool publishes_to_itself(const Ear *ear) {
    return bytes_is(ear->duel->command.argv[0], "PUBLISH") &&
           ear->duel->rig->ctx->profile->version < V7_2 &&
           subscriber_subscriptions(&ear->session->subscriber) > 0;
}

TEST(subscribers_get_the_same_messages) {
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, oracle_seed());
    Ear ears[CLIENTS];
    for (size_t i = 0; i < CLIENTS; i++) {
        ears[i] = ear_new(duel);
    }
    for (; duel->played < oracle_commands() / 4; duel->played++) {
        Ear *const speaker = &ears[random_below(&duel->command.random, CLIENTS)];
        if (random_below(&duel->command.random, 20) == 0) {
            say_text(speaker, "HELLO 3");
            hear_out(speaker); /* which gives each side's own id */
        }
        phrase_read(&duel->command, "$listening");
        if (publishes_to_itself(speaker)) {
            continue;
        }
        say(speaker, duel->command.argv, duel->command.argc);
        collect_mail(ears, CLIENTS);
        for (size_t i = 0; i < CLIENTS; i++) {
            hear_out(&ears[((size_t)(speaker - ears) + i) % CLIENTS]);
            require_alike(duel, "what a client is sent");
        }
    }
    for (size_t i = 0; i < CLIENTS; i++) {
        say_text(&ears[i], "RESET");
        hear_out(&ears[i]);
        ear_free(&ears[i]);
    }
    duel_finish(duel);
}

TEST(the_same_changes_are_announced) {
    Opponent *const opponent = *state;
    for (uint64_t seed = oracle_seed(); seed < oracle_seed() + oracle_commands() / 1000; seed++) {
        Duel *const duel = duel_new(&opponent->server, opponent->profile, seed);
        Ear ear = ear_new(duel);
        say_text(&ear, "PSUBSCRIBE __key*");
        hear_out(&ear);
        duel_play(duel, seed % 4 == 0 ? "CONFIG SET notify-keyspace-events K$lzx"
                                      : "CONFIG SET notify-keyspace-events EAm");
        duel_play(duel, seed % 2 == 0 ? "PING" : "CONFIG SET notify-keyspace-events EAmn");
        duel_play(duel, "CONFIG GET notify-keyspace-events");
        for (size_t i = 0; i < COMMANDS_PER_SEED; i++) {
            duel_play_random(duel);
            collect_mail(&ear, 1);
            hear_out(&ear);
            duel_require(duel,
                         is_left_to_luck(&duel->command) || bytes_equal(duel->ours, duel->theirs),
                         "the notifications");
        }
        ear_free(&ear);
        duel_finish(duel);
    }
}

/* Each line's time and client are the side's own. */
static Bytes without_senders(Bytes heard, Buffer *kept) {
    for (Bytes line; lines_next(&heard, &line);) {
        buffer_append(kept, line_has(line, "] ")
                                ? bytes_slice(line, line_find(line, "["), line_find(line, "[") + 3)
                                : line);
        buffer_append(kept, bytes_slice(line, line_find(line, "] "), line.length));
    }
    return buffer_bytes(kept);
}

TEST(a_monitor_is_told_of_the_same_commands) {
    static const char *const COMMANDS[] = {"SET k a<space>b<high><nul>",
                                           "get k",
                                           "NOPE",
                                           "GET",
                                           "INCR k",
                                           "SELECT 1",
                                           "MULTI",
                                           "SET k 1",
                                           "EXEC",
                                           "CONFIG GET hz",
                                           "DEBUG SET-ACTIVE-EXPIRE 0",
                                           "SLOWLOG RESET",
                                           "CLIENT GETNAME",
                                           "BLPOP k 0",
                                           "PUBLISH c m",
                                           "SAVE",
                                           "DEL k"};
    Opponent *const opponent = *state;
    Duel *const duel = duel_new(&opponent->server, opponent->profile, 1);
    Ear ear = ear_new(duel);
    say_text(&ear, "MONITOR");
    hear_out(&ear);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        phrase_read(&duel->command, COMMANDS[i]);
        duel_ask(duel, duel->command.argv, duel->command.argc);
        collect_mail(&ear, 1);
        hear_out(&ear);
        Buffer kept[2] = {{.pool = &duel->rig->scratch}, {.pool = &duel->rig->scratch}};
        duel->ours = without_senders(duel->ours, &kept[0]);
        duel->theirs = without_senders(duel->theirs, &kept[1]);
        require_alike(duel, "MONITOR's lines");
        buffer_release(&kept[0]);
        buffer_release(&kept[1]);
    }
    ear_free(&ear);
    duel_finish(duel);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(subscribers_get_the_same_messages),
                                       cmocka_unit_test(the_same_changes_are_announced),
                                       cmocka_unit_test(a_monitor_is_told_of_the_same_commands)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
