/* Several connections at once, on the engine and on each real server: who is blocked, who is woken
 * with what, and which transactions run. */
#include "clients/blocking.h"
#include "oracle/duel.h"
#include "oracle/older.h"
#include "oracle/replies.h"
#include "oracle/versions.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CLIENTS = 4,
    TURNS_PER_SEED = 120,
    POLLS_MAX = 20000
};

typedef struct {
    Duel *duel;
    Server links[CLIENTS];
    Session *sessions[CLIENTS];
} Party;

static size_t blocked_on_server(const Party *party) {
    Duel *const duel = party->duel;
    server_ask(duel->server, (const Bytes[]){bytes_of("INFO"), bytes_of("clients")}, 2,
               &duel->answer);
    buffer_append(&duel->answer, (Bytes){"", 1});
    return strtoul(strstr(duel->answer.data, "blocked_clients:") + strlen("blocked_clients:"), NULL,
                   10);
}

/* Nothing answers a blocking command, or a hang-up, so the server is asked until it has seen it. */
static void require_same_blocked(const Party *party) {
    const size_t expected = party->duel->rig->engine.sessions.waiting;
    for (int polls = 0; polls < POLLS_MAX && blocked_on_server(party) != expected; polls++) {
        nanosleep(&(const struct timespec){.tv_nsec = 50000}, NULL);
    }
    party->duel->ours = party->duel->theirs = bytes_of("");
    duel_require(party->duel, blocked_on_server(party) == expected, "how many are blocked");
}

static void require_same_reply(Party *party, size_t client, Bytes ours) {
    Duel *const duel = party->duel;
    duel->ours = ours;
    duel->theirs = server_receive(&party->links[client], &duel->answer);
    duel_require(duel,
                 bytes_equal(ours, duel->theirs) ||
                     (duel->is_older && older_says_the_same(ours, duel->theirs)),
                 "a reply");
}

static void join(Party *party, size_t client) {
    party->links[client] = server_connect(party->duel->server);
    party->sessions[client] = engine_connect(&party->duel->rig->engine, bytes_of("client"));
}

static void leave(Party *party, size_t client) {
    server_hang_up(&party->links[client]);
    engine_disconnect(&party->duel->rig->engine, party->sessions[client]);
    require_same_blocked(party);
}

static void say(Party *party, size_t client) {
    Rig *const rig = party->duel->rig;
    const Phrase *const phrase = &party->duel->command;
    party->duel->played++;
    server_send(&party->links[client], phrase->argv, phrase->argc);
    rig->reply.length = 0;
    engine_execute(&rig->engine, party->sessions[client], phrase->argv, phrase->argc, &rig->reply);
    if (rig->reply.length > 0) {
        require_same_reply(party, client, buffer_bytes(&rig->reply));
    }
    require_same_blocked(party);
    for (Session *woken = NULL; (woken = blocking_take_answered(&rig->engine.sessions)) != NULL;
         buffer_release(&woken->late_reply)) {
        protocol_render(woken->protocol, &woken->late_reply, 0);
        for (size_t i = 0; i < CLIENTS; i++) {
            if (party->sessions[i] == woken) {
                require_same_reply(party, i, buffer_bytes(&woken->late_reply));
            }
        }
    }
}

/* A server looks through the keys that are waited for in the order of its hash table. */
static bool wakes_by_luck(const Party *party, size_t client) {
    const Table *const interests = party->duel->rig->engine.sessions.interests.of_db;
    return bytes_is(party->duel->command.argv[0], "SWAPDB") &&
           (table_count(interests) > 1 || party->sessions[client]->transaction.is_open);
}

static void play(Opponent *opponent, uint64_t seed) {
    Party party = {.duel = duel_new(&opponent->server, opponent->profile, seed)};
    Phrase *const phrase = &party.duel->command;
    for (size_t i = 0; i < CLIENTS; i++) {
        join(&party, i);
    }
    for (size_t turn = 0; turn < TURNS_PER_SEED; turn++) {
        const size_t client = random_below(&phrase->random, CLIENTS);
        phrase_read(phrase, "$turn");
        if (!session_is_waiting(party.sessions[client])) {
            if (!older_differs(party.duel->rig, phrase->argv, phrase->argc) &&
                !wakes_by_luck(&party, client)) {
                say(&party, client);
            }
        } else if (random_below(&phrase->random, 8) == 0) {
            leave(&party, client);
            join(&party, client);
        }
    }
    for (size_t i = 0; i < CLIENTS; i++) {
        leave(&party, i);
    }
    duel_play(party.duel, "FLUSHALL");
    duel_finish(party.duel);
}

TEST(several_clients_block_wake_and_watch_alike) {
    for (uint64_t seed = oracle_seed(); seed < oracle_seed() + oracle_commands() / 200; seed++) {
        play(*state, seed);
    }
}

/* Each line is a client's digit, a space and its command. */
static void play_lines(Opponent *opponent, const char *lines) {
    Party party = {.duel = duel_new(&opponent->server, opponent->profile, 1)};
    join(&party, 0);
    join(&party, 1);
    for (Bytes rest = bytes_of(lines), line; lines_next(&rest, &line);) {
        char command[64];
        snprintf(command, sizeof command, "%.*s", (int)line.length - 2, line.data + 2);
        phrase_read(&party.duel->command, command);
        say(&party, (size_t)(line.data[0] - '0'));
    }
    phrase_read(&party.duel->command, "CONFIG SET maxmemory 0");
    say(&party, 1);
    leave(&party, 0);
    leave(&party, 1);
    duel_finish(party.duel);
}

#define FULL "1 CONFIG SET maxmemory 1\n"
#define ROOMY "1 CONFIG SET maxmemory 0\n"

TEST(a_full_server_refuses_the_same_parts_of_a_transaction) {
    static const char *const CASES[] = {
        "0 SET a 1\n" FULL "0 MULTI\n0 GET a\n0 EXPIRE b 9\n0 DEL a\n0 PING\n0 UNWATCH\n0 EXEC",
        FULL "0 MULTI\n0 GET a\n0 SET a 2\n0 DEL a\n0 EXEC",
        FULL "0 MULTI\n0 SET a 2\n" ROOMY "0 EXEC",
        FULL "0 MULTI\n0 EXEC\n0 MULTI\n0 DISCARD\n0 MULTI\n0 RESET\n0 EXEC",
        FULL "0 MULTI\n0 WATCH a\n0 MULTI\n0 EXEC",
        FULL "0 MULTI\n0 SAVE\n0 DISCARD",
        FULL "0 MULTI\n0 CONFIG SET maxmemory 0\n0 EXEC",
        "0 MULTI\n0 CONFIG SET maxmemory 1\n0 SET a 2\n0 EXEC",
        "0 MULTI\n0 SET a 2\n" FULL "0 EXEC\n0 MULTI\n0 EXEC",
        "0 MULTI\n0 GET a\n0 DEL a\n" FULL "0 EXEC",
        "0 MULTI\n0 SET a 2\n" FULL "0 GET a\n" ROOMY "0 EXEC",
        "0 MULTI\n0 SET a 2\n" FULL "0 SET a 3\n0 EXEC",
        "0 MULTI\n0 SET a 2\n0 GET\n" FULL "0 EXEC",
        "0 MULTI\n0 GET\n0 SET a 2\n" FULL "0 EXEC",
        "0 WATCH a\n0 MULTI\n0 SET a 2\n1 SET a 3\n" FULL "0 EXEC",
        "0 WATCH a\n1 SET a 3\n0 MULTI\n0 SET a 2\n" FULL "0 EXEC",
        "0 SET a 1\n0 WATCH a\n0 MULTI\n0 SET b 2\n1 FLUSHALL\n" FULL "0 EXEC",
        FULL "0 SUBSCRIBE c",
        FULL "0 PSUBSCRIBE c",
        FULL "0 MULTI\n0 SUBSCRIBE c\n0 DISCARD",
        "0 MULTI\n0 SUBSCRIBE c\n" FULL "0 EXEC"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        play_lines(*state, CASES[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_server_refuses_the_same_parts_of_a_transaction),
        cmocka_unit_test(several_clients_block_wake_and_watch_alike)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
