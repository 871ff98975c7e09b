/* The real servers to compare with. Each is named by a variable that holds the path of its
 * redis-server: KEYSTEP_REDIS_6_2, KEYSTEP_REDIS_7_0 and KEYSTEP_REDIS_7_2.
 *
 *     KEYSTEP_ORACLE_COMMANDS  how many random commands to send
 *     KEYSTEP_ORACLE_SEED      the first seed; a failure's report gives the one that repeats it */
#pragma once

#include "oracle/server.h"
#include "profile.h"
#include "support/testing.h"

typedef struct {
    Server server;
    const Profile *profile;
    const char *program, *configuration;
} Opponent;

/* Runs the tests against each server there is, with an Opponent as their state, and says which it
 * skipped. Returns the suite's exit status. */
int challenge_each_version(const struct CMUnitTest *tests, size_t count);

uint64_t oracle_commands(void);
uint64_t oracle_seed(void);
