/* The engine and a real server, given the same commands. Any difference fails the test.
 *
 * Neither side sweeps for dead keys, so both hold the same ones. The engine's clock is set from
 * the wall before each command, and a time may differ by as long as the command then took. */
#pragma once

#include "oracle/server.h"
#include "support/rig.h"

typedef struct {
    Server *server;
    Rig *rig;
    Buffer answer;     /* the server's latest reply */
    Bytes ours;        /* the engine's */
    Bytes theirs;      /* the bytes of `answer` */
    int64_t slack_ms;  /* how far the server's clock may have been ahead for that command */
    bool same_classes; /* the server's allocator rounds sizes as the engine's does */
    bool is_older;     /* than 7.0, so that it words its errors otherwise */
    uint64_t seed;
    size_t played;
    Phrase command;
} Duel;

/* Empties the server and resets its settings, and makes a new engine. */
Duel *duel_new(Server *server, const Profile *profile, uint64_t seed);

/* Compares every key one last time. */
void duel_finish(Duel *duel);

/* Plays one command, written as phrase.h describes, or a random one. Both compare the replies,
 * and then the key that it named. */
void duel_play(Duel *duel, const char *notation);
void duel_play_random(Duel *duel);

/* Has both sides save and load their data. */
void duel_reload(Duel *duel);

/* For judges: gives both sides a command and leaves their replies in `ours` and `theirs`. */
void duel_ask(Duel *duel, const Bytes *argv, size_t argc);

/* Fails the test with a report, unless `agreed`. */
void duel_require(const Duel *duel, bool agreed, const char *what);
