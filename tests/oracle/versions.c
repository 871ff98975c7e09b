/* Starting each server that the environment names. */
#include "oracle/versions.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_COMMANDS = 20000,
    ASKED_FOR_EACH_SKIPPED = 100,
    TESTS_MAX = 32
};

static const struct {
    const char *profile, *variable, *configuration;
} VERSIONS[] = {{"6.2", "KEYSTEP_REDIS_6_2", ""},
                {"7.0", "KEYSTEP_REDIS_7_0", "enable-debug-command yes"},
                {"7.2", "KEYSTEP_REDIS_7_2", "enable-debug-command yes"},
                {"8.8", "KEYSTEP_REDIS_8_8", "enable-debug-command yes"},
                {"valkey-9.1", "KEYSTEP_VALKEY_9_1", "enable-debug-command yes"}};

static uint64_t number_from(const char *variable, uint64_t usual) {
    const char *const text = getenv(variable);
    int64_t number = 0;
    if (text != NULL && (!integer_parse(bytes_of(text), &number) || number < 1)) {
        fail_msg("%s must be a whole number above 0", variable);
    }
    return text == NULL ? usual : (uint64_t)number;
}

uint64_t oracle_commands(void) {
    return number_from("KEYSTEP_ORACLE_COMMANDS", USUAL_COMMANDS);
}

uint64_t oracle_seed(void) {
    return number_from("KEYSTEP_ORACLE_SEED", 1);
}

/* A comparison that quietly skipped much would pass whatever the engine did. */
static bool report_leniency(const Opponent *opponent) {
    const size_t asked = opponent->server.tally.asked;
    const size_t skipped = opponent->server.tally.skipped;
    if (asked > 0) {
        printf("%s: of %zu commands, %zu were skipped (the cap is 1 in %d), and %zu errors "
               "had the same code but other words\n",
               opponent->profile->title, asked, skipped, ASKED_FOR_EACH_SKIPPED,
               opponent->server.tally.worded_otherwise);
    }
    return skipped * ASKED_FOR_EACH_SKIPPED <= asked;
}

/* Returns how many tests failed. */
static int challenge(Opponent *opponent, const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest given[TESTS_MAX];
    for (size_t i = 0; i < count; i++) {
        given[i] = tests[i];
        given[i].initial_state = opponent;
    }
    if (!server_start(&opponent->server, opponent->program, opponent->configuration)) {
        return 1;
    }
    printf("%s\n", opponent->profile->title);
    const int failed = _cmocka_run_group_tests(opponent->profile->name, given, count, NULL, NULL);
    const bool is_within_cap = report_leniency(opponent);
    server_stop(&opponent->server);
    return failed + (is_within_cap ? 0 : 1);
}

int challenge_each_version(const struct CMUnitTest *tests, size_t count) {
    const char *const only = getenv("KEYSTEP_ORACLE_PROFILE");
    const char *const wanted = getenv("KEYSTEP_ORACLE_TEST");
    if (wanted != NULL) {
        cmocka_set_test_filter(wanted);
    }
    size_t challenged = 0;
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(VERSIONS); i++) {
        Opponent opponent = {.profile = profile_named(bytes_of(VERSIONS[i].profile)),
                             .program = getenv(VERSIONS[i].variable),
                             .configuration = VERSIONS[i].configuration};
        if (only != NULL && strcmp(only, VERSIONS[i].profile) != 0) {
            continue;
        }
        if (opponent.program == NULL || *opponent.program == '\0') {
            printf("%s skipped: set %s to the path of its server\n", opponent.profile->title,
                   VERSIONS[i].variable);
        } else {
            challenged++;
            failed += challenge(&opponent, tests, count);
        }
    }
    if (challenged == 0) {
        return SUITE_SKIPPED;
    }
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
