/* The engine against the mistakes that Redis clones have shipped, and against huge requests. */
#include "core/invariants.h"
#include "support/mistakes.h"
#include "support/rig.h"
#include "support/testing.h"

#include <string.h>

static void run_step(void *player, const char *command, const char *expected) {
    Rig *const rig = player;
    const Bytes reply = rig_run(rig, "%s", command);
    char got[256] = "";
    for (size_t i = 0, used = 0; i + 2 < reply.length && used + 1 < sizeof got; i++) {
        if (reply.data[i] != '\r') {
            got[used++] = (char)(reply.data[i] == '\n' ? ' ' : reply.data[i]);
        }
    }
    const char *const dots = expected == NULL ? NULL : strstr(expected, "...");
    const size_t compared = dots == NULL ? sizeof got : (size_t)(dots - expected);
    if (expected == NULL ? got[0] == '-' : strncmp(got, expected, compared) != 0) {
        fail_msg("%s gave %s", command, got);
    }
    check_db(rig->ctx, &rig->engine.dbs[0]);
}

TEST(every_script_gets_its_replies_in_every_encoding) {
    for (size_t i = 0; i < mistake_count(); i++) {
        Rig *const rig = rig_new(1);
        mistake_play(i, run_step, rig);
        rig_free(rig);
    }
}

TEST(huge_requests_are_refused) {
    static const char *const COMMANDS[] = {"SRANDMEMBER s -9223372036854775807",
                                           "HRANDFIELD h -1000001",
                                           "ZRANDMEMBER z -4611686018427387903 WITHSCORES",
                                           "SETBIT b 4294967296 1",
                                           "BITFIELD b SET i64 #9223372036854775807 1",
                                           "LCS long long",
                                           "ZUNION 9223372036854775807 z",
                                           "ZMPOP 9223372036854775807 z MIN",
                                           "SINTERCARD 9223372036854775807 s"};
    Rig *const rig = rig_new(1);
    rig_run(rig, "SADD s a");
    rig_run(rig, "HSET h a 1");
    rig_run(rig, "ZADD z 1 a");
    rig_run(rig, "SET long <fill:12000>");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        run_step(rig, COMMANDS[i], "-ERR ...");
    }
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_script_gets_its_replies_in_every_encoding),
        cmocka_unit_test(huge_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
