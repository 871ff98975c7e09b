/* Hash fields that expire: what each server does with a dead one, and how soon it frees them. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/field_deadlines.h"

#include <math.h>

static const char *const SERVERS[] = {"8.8", "valkey-9.1"};

enum {
    FIELDS = 300
};

/* What a client may count on, whichever dead fields are still held. */
typedef struct {
    bool is_set[FIELDS];
    int64_t deadline_ms[FIELDS]; /* since the start; 0 for none */
} Model;

static bool is_alive(const Model *model, size_t field, int64_t now_ms) {
    return model->is_set[field] &&
           (model->deadline_ms[field] == 0 || now_ms <= model->deadline_ms[field]);
}

static void edit_at_random(Rig *rig, Model *model, Random *random, size_t field, int64_t now_ms) {
    const int64_t deadline_ms = now_ms + 1 + (int64_t)random_below(random, 20000);
    const long long at = CLOCK_START_UNIX_MS + deadline_ms;
    const uint64_t choice = random_below(random, 8);
    if (choice < 4) {
        rig_run(rig, "HSETEX h PXAT %lld FIELDS 1 f%zu v", at, field);
    } else if (choice == 4) {
        rig_run(rig, "HSET h f%zu v", field);
    } else if (choice == 5) {
        rig_run(rig, "HDEL h f%zu", field);
    } else if (choice == 6) {
        rig_run(rig, "HPERSIST h FIELDS 1 f%zu", field);
    } else {
        rig_run(rig, "HGETEX h PXAT %lld FIELDS 1 f%zu", at, field);
    }
    model->is_set[field] = choice < 5 || (choice > 5 && is_alive(model, field, now_ms));
    model->deadline_ms[field] = choice < 4 || choice == 7 ? deadline_ms : 0;
}

static void follow_model(const char *server, uint64_t seed, size_t fields) {
    Rig *const rig = rig_of(server, seed);
    Random random = {seed};
    Model model = {.is_set = {false}};
    rig_run(rig, "CONFIG SET hash-max-listpack-entries 100");
    for (int64_t now_ms = 0; now_ms < 30000; now_ms += 10) {
        rig_set_time(rig, now_ms);
        edit_at_random(rig, &model, &random, random_below(&random, fields), now_ms);
        const size_t asked = random_below(&random, fields);
        assert_bytes(rig_run(rig, "HEXISTS h f%zu", asked),
                     is_alive(&model, asked, now_ms) ? ":1\r\n" : ":0\r\n");
        if (now_ms % 100 == 0) {
            rig_cron(rig);
            check_db(rig->ctx, &rig->engine.dbs[0]);
        }
    }
    size_t lasting = 0;
    for (size_t field = 0; field < fields; field++) {
        lasting += model.is_set[field] && model.deadline_ms[field] == 0 ? 1 : 0;
    }
    rig_set_time(rig, 60000);
    rig_cron(rig);
    const Object *const hash = db_peek(rig->ctx, &rig->engine.dbs[0], bytes_of("h"));
    assert_int_equal(hash == NULL ? 0 : object_count(hash), lasting);
    rig_free(rig);
}

TEST(no_client_sees_a_dead_field_and_the_sweep_frees_them_all) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        follow_model(SERVERS[seed % 2], seed, seed < 4 ? 12 : FIELDS);
    }
}

static Rig *with_a_dead_field(const char *server) {
    Rig *const rig = rig_of(server, 1);
    rig_run(rig, "HSET h a 1 b 2");
    rig_run(rig, "HPEXPIRE h 10 FIELDS 1 a");
    rig_set_time(rig, 50);
    return rig;
}

/* Each reply, and HLEN after it, is the real server's. */
TEST(each_server_has_its_own_way_with_a_dead_field) {
    static const struct {
        const char *command, *replies[2];
        size_t left[2];
    } CASES[] = {{"HGET h a", {"$-1\r\n", "$-1\r\n"}, {1, 2}},
                 {"HKEYS h", {"*1\r\n$1\r\nb\r\n", "*1\r\n$1\r\nb\r\n"}, {2, 2}},
                 {"HRANDFIELD h", {"$1\r\nb\r\n", "$1\r\nb\r\n"}, {1, 2}},
                 {"HTTL h FIELDS 1 a", {"*1\r\n:-2\r\n", "*1\r\n:-2\r\n"}, {2, 2}},
                 {"HEXPIRE h 9 FIELDS 1 a", {"*1\r\n:1\r\n", "*1\r\n:-2\r\n"}, {2, 2}},
                 {"HDEL h a", {":1\r\n", ":0\r\n"}, {1, 2}},
                 {"HSET h a 5", {":0\r\n", ":1\r\n"}, {2, 2}},
                 {"HINCRBY h a 5", {":5\r\n", ":5\r\n"}, {2, 2}}};
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        Rig *const rig = with_a_dead_field(SERVERS[i % 2]);
        assert_bytes(rig_run(rig, "%s", CASES[i / 2].command), CASES[i / 2].replies[i % 2]);
        assert_int_equal(object_count(rig_value(rig, "h")), CASES[i / 2].left[i % 2]);
        rig_free(rig);
    }
}

TEST(a_listpackex_has_the_bytes_that_redis_has) {
    Rig *const rig = rig_of("8.8", 1);
    rig_run(rig, "HSET h b 2 a 1");
    rig_run(rig, "HPEXPIREAT h 4102444800000 FIELDS 1 a");
    assert_hex(object_block(rig_value(rig, "h")),
               "1d000000 0600 816102 0101 f400d8c32cbb03000009 816202 0201 0001 ff");
    rig_free(rig);
}

static int64_t ms_until_freed(Rig *rig, int64_t fields) {
    int64_t now_ms = 0;
    while (rig->engine.ledger.stats.expired_fields < fields) {
        rig_set_time(rig, now_ms += 100);
        rig_cron(rig);
    }
    return now_ms;
}

TEST(redis_is_late_for_a_deadline_that_moved_by_under_four_seconds) {
    for (int64_t moved_ms = 3900; moved_ms <= 4000; moved_ms += 100) {
        Rig *const rig = rig_of("8.8", 1);
        rig_run(rig, "HSETEX h PX 5050 FIELDS 1 a 1");
        rig_run(rig, "HSETEX h PX %d FIELDS 1 b 1", (int)(5050 - moved_ms));
        assert_int_equal(ms_until_freed(rig, 1), moved_ms < 4000 ? 5100 : 1100);
        rig_free(rig);
    }
}

TEST(valkey_is_late_once_a_hash_has_128_deadlines) {
    for (int others = 126; others <= 127; others++) {
        Rig *const rig = rig_of("valkey-9.1", 1);
        const int64_t window_ms = 8192 - CLOCK_START_UNIX_MS % 8192;
        for (int i = 0; i < others; i++) {
            rig_run(rig, "HSETEX h EX 3600 FIELDS 1 f%d 1", i);
        }
        rig_run(rig, "HSETEX h PX %d FIELDS 1 a 1", (int)window_ms + 20);
        const int64_t late_ms = ms_until_freed(rig, 1) - window_ms - 20;
        assert_true(others == 126 ? late_ms <= 100 : late_ms >= 8172 && late_ms <= 8272);
        rig_free(rig);
    }
}

static const int SECONDS[] = {1, 2, 5, 10, 30};

enum {
    TIMED = 200000,
    DYING = TIMED / 4,
    RUNS = 3
};

static void add_run(const char *server, uint64_t seed, bool in_one_hash, double *mean) {
    Rig *const rig = rig_of(server, seed);
    const long long start_ms = CLOCK_START_UNIX_MS + 1000;
    for (int i = 0; i < TIMED; i++) {
        rig_run(rig, "HSETEX h%d PXAT %lld FIELDS 1 f%d v", in_one_hash ? 0 : i,
                start_ms + (i % 4 == 0 ? i / (TIMED / 1000) + 25 : 3600000), i);
    }
    for (int64_t tick = 1, next = 0; next < (int64_t)COUNT_OF(SECONDS); tick++) {
        rig_set_time(rig, 1000 + 100 * tick);
        rig_cron(rig);
        if (tick == INT64_C(10) * SECONDS[next]) {
            mean[next++] += (double)(DYING - rig->engine.ledger.stats.expired_fields) / RUNS;
        }
    }
    rig_free(rig);
}

/* From the real servers: 200,000 hashes of one field, a quarter of which die during the first
 * second; the dead still held, by seconds since. Redis's 1,200 are those of one part of a tick. */
TEST(each_sweep_leaves_as_many_dead_fields_as_its_server) {
    static const double MEASURED[][COUNT_OF(SECONDS)] = {{1200, 0, 0, 0, 0},
                                                         {49743, 48500, 45284, 40534, 19398}};
    for (size_t s = 0; s < COUNT_OF(SERVERS); s++) {
        double mean[COUNT_OF(SECONDS)] = {0};
        double worst = 0;
        for (uint64_t seed = 1; seed <= RUNS; seed++) {
            add_run(SERVERS[s], seed, false, mean);
        }
        for (size_t i = 0; i < COUNT_OF(SECONDS); i++) {
            /* How many of Redis's are left at first turns on when its tick happens to fall. */
            const double whole = s == 0 && i == 0 ? DYING : fmax(MEASURED[s][i], 1);
            worst = fmax(worst, fabs(round(mean[i]) - MEASURED[s][i]) / whole);
        }
        print_message("%s: at most %.1f%% from the measured curve\n", SERVERS[s], 100 * worst);
        assert_true(worst < 0.07);
    }
}

TEST(both_clear_one_large_hash_within_a_second) {
    for (size_t s = 0; s < COUNT_OF(SERVERS); s++) {
        double left[COUNT_OF(SECONDS)] = {0};
        add_run(SERVERS[s], 1, true, left);
        assert_true(left[1] == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_client_sees_a_dead_field_and_the_sweep_frees_them_all),
        cmocka_unit_test(each_server_has_its_own_way_with_a_dead_field),
        cmocka_unit_test(a_listpackex_has_the_bytes_that_redis_has),
        cmocka_unit_test(redis_is_late_for_a_deadline_that_moved_by_under_four_seconds),
        cmocka_unit_test(valkey_is_late_once_a_hash_has_128_deadlines),
        cmocka_unit_test(each_sweep_leaves_as_many_dead_fields_as_its_server),
        cmocka_unit_test(both_clear_one_large_hash_within_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
