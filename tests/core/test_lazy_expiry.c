/* When a key dies, and what each command does on meeting a dead one. */
#include "support/rig.h"
#include "support/testing.h"

/* Key k has a deadline 2000 ms after the start. */
static Rig *at_time(int64_t ms) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k v PX 2000");
    rig_set_time(rig, ms);
    rig_listen(rig);
    return rig;
}

TEST(a_key_lives_through_the_millisecond_of_its_deadline) {
    Rig *const rig = at_time(2000);
    assert_bytes(rig_run(rig, "PTTL k"), ":0\r\n");
    rig_cron(rig);
    assert_heard(&rig->log, "expire.sample key=k dead=false", 1);
    rig->ctx->clock.now_ns = 2001 * NS_PER_MS - 1;
    assert_bytes(rig_run(rig, "MGET k k"), "*2\r\n$1\r\nv\r\n$1\r\nv\r\n");
    assert_bytes(rig_run(rig, "GET k"), "$-1\r\n");
    assert_heard(&rig->log, "expire.delete key=k by=lazy late_ms=1", 1);
    rig_free(rig);
}

TEST(ttl_rounds_to_the_nearest_second) {
    static const struct {
        int64_t left_ms;
        const char *reply;
    } CASES[] = {{1600, ":2\r\n"}, {1500, ":2\r\n"}, {1499, ":1\r\n"}, {400, ":0\r\n"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = at_time(2000 - CASES[i].left_ms);
        assert_bytes(rig_run(rig, "TTL k"), CASES[i].reply);
        rig_free(rig);
    }
}

TEST(most_commands_delete_a_dead_key_but_not_all) {
    static const struct {
        const char *command, *reply;
        bool deletes;
    } CASES[] = {
        {"GET k", "$-1\r\n", true},
        {"EXISTS k", ":0\r\n", true},
        {"TTL k", ":-2\r\n", true},
        {"TYPE k", "+none\r\n", true},
        {"DEL k", ":0\r\n", true},
        {"PERSIST k", ":0\r\n", true},
        {"OBJECT ENCODING k", "$-1\r\n", true},
        {"EXPIRE k 10", ":0\r\n", true},
        {"KEYS *", "*0\r\n", false},
        {"DBSIZE", ":1\r\n", false},
        {"MEMORY USAGE k", ":56\r\n", false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = at_time(2500);
        assert_bytes(rig_run(rig, "%s", CASES[i].command), CASES[i].reply);
        assert_heard(&rig->log, "expire.delete by=lazy late_ms=500", CASES[i].deletes);
        assert_int_equal(table_count(&rig->engine.dbs[0].keys), !CASES[i].deletes);
        assert_int_equal(table_count(&rig->engine.dbs[0].expires), !CASES[i].deletes);
        rig_free(rig);
    }
}

TEST(a_picture_can_look_at_a_dead_key_without_deleting_it) {
    Rig *const rig = at_time(2500);
    const Db *const db = &rig->engine.dbs[0];
    assert_int_equal(db_peek_deadline(rig->ctx, db, bytes_of("k")), CLOCK_START_UNIX_MS + 2000);
    assert_int_equal(db_peek_deadline(rig->ctx, db, bytes_of("other")), NO_DEADLINE);
    assert_non_null(db_peek(rig->ctx, db, bytes_of("k")));
    assert_string_equal(event_log_text(&rig->log), "");
    rig_free(rig);
}

TEST(a_write_over_a_dead_key_starts_afresh) {
    static const char *const WRITES[] = {"SET k w KEEPTTL", "SET k w NX", "INCR k", "SADD k a"};
    for (size_t i = 0; i < COUNT_OF(WRITES); i++) {
        Rig *const rig = at_time(2500);
        rig_run(rig, "%s", WRITES[i]);
        assert_bytes(rig_run(rig, "TTL k"), ":-1\r\n");
        rig_free(rig);
    }
}

TEST(a_deadline_that_is_now_deletes_at_once) {
    Rig *const rig = at_time(1000);
    assert_bytes(rig_run(rig, "PEXPIRE k 0"), ":1\r\n");
    assert_heard(&rig->log, "deadline.clear key=k", 1);
    assert_bytes(rig_run(rig, "DBSIZE"), ":0\r\n");
    rig_free(rig);
}

TEST(replacing_a_value_clears_its_deadline_and_editing_keeps_it) {
    static const char *const CASES[][2] = {{"SET k w", ":-1\r\n"},
                                           {"GETSET k w", ":-1\r\n"},
                                           {"SET k w KEEPTTL", ":1000\r\n"},
                                           {"APPEND k w", ":1000\r\n"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = at_time(1000);
        rig_run(rig, "%s", CASES[i][0]);
        assert_bytes(rig_run(rig, "PTTL k"), CASES[i][1]);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_lives_through_the_millisecond_of_its_deadline),
        cmocka_unit_test(ttl_rounds_to_the_nearest_second),
        cmocka_unit_test(most_commands_delete_a_dead_key_but_not_all),
        cmocka_unit_test(a_picture_can_look_at_a_dead_key_without_deleting_it),
        cmocka_unit_test(a_write_over_a_dead_key_starts_afresh),
        cmocka_unit_test(a_deadline_that_is_now_deletes_at_once),
        cmocka_unit_test(replacing_a_value_clears_its_deadline_and_editing_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
