/* The real servers to compare with. Each is named by a variable that holds the path of its
 * program: KEYSTEP_REDIS_6_2, _7_0, _7_2 and _8_8, and KEYSTEP_VALKEY_9_1.
 *
 *     KEYSTEP_ORACLE_PROFILE   the one profile to compare, such as valkey-9.1
 *     KEYSTEP_ORACLE_TEST      a pattern for the tests to run, such as random_*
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
