/* Several connections at once, on the engine and on each real server: who is blocked, who is woken
 * with what, and which transactions run. */
#include "clients/blocking.h"
#include "oracle/duel.h"
#include "oracle/older.h"
#include "oracle/replies.h"
#include "oracle/versions.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_clients_block_wake_and_watch_alike)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
