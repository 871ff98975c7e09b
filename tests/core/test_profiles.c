/* What differs between versions where no server can be asked: in Redis 3.0, or out of sight. */
#include "base/murmur.h"
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

#include <math.h>

TEST(redis_3_has_one_sds_header_and_no_slack) {
    Rig *const rig = rig_of("3.0", 1);
    rig_run(rig, "APPEND s hello");
    rig_run(rig, "APPEND s !");
    rig_run(rig, "APPEND s <fill:10>");
    assert_hex(sds_header(rig_value(rig, "s")->text), "10000000 10000000");
    rig_run(rig, "MSET a <fill:39> b <fill:40>");
    assert_true(rig_value(rig, "a")->encoding == ENCODING_EMBSTR &&
                rig_value(rig, "b")->encoding == ENCODING_RAW);
    rig_free(rig);
}

TEST(redis_3_counts_the_users_of_a_shared_integer) {
    Rig *const rig = rig_of("3.0", 1);
    rig_run(rig, "MSET a 7 b 7");
    assert_bytes(rig_run(rig, "OBJECT REFCOUNT a"), ":3\r\n");
    rig_free(rig);
}

TEST(only_redis_3_lets_keys_free_the_dead_and_object_see_them) {
    for (size_t i = 0; i < profile_count(); i++) {
        Rig *const rig = rig_of(profile_at(i)->name, 1);
        rig_run(rig, "SET a v PX 1");
        rig_run(rig, "SET b v PX 1");
        rig_set_time(rig, 50);
        assert_bytes(rig_run(rig, "OBJECT ENCODING a"), i == 0 ? "$6\r\nembstr\r\n" : "$-1\r\n");
        assert_bytes(rig_run(rig, "KEYS *"), "*0\r\n");
        assert_bytes(rig_run(rig, "DBSIZE"), i == 0 ? ":0\r\n" : ":1\r\n");
        rig_free(rig);
    }
}

TEST(set_takes_three_rehash_steps_until_7_2_takes_two) {
    for (size_t i = 0; profile_at(i)->version <= V7_2; i++) {
        Rig *const rig = rig_of(profile_at(i)->name, 1);
        rig_run(rig, "MSET <times:1025> k<i> v");
        rig_listen(rig);
        rig_run(rig, "SET new v");
        assert_heard(&rig->log, "rehash.step", profile_at(i) == profile_default() ? 2 : 3);
        rig_free(rig);
    }
}

/* SMHasher's check: hash the prefixes of 0, 1, 2... with falling seeds, then hash the hashes. */
TEST(murmur_gives_its_published_check_value) {
    char key[256];
    uint32_t hashes[256];
    for (uint32_t i = 0; i < 256; i++) {
        key[i] = (char)i;
        hashes[i] = murmur32(256 - i, (Bytes){key, i});
    }
    assert_int_equal(murmur32(0, (Bytes){(const char *)hashes, sizeof hashes}), 0x27864c1e);
}

enum {
    RUNS = 3
};
static const int SECONDS[] = {1, 2, 5, 10, 15, 20, 25, 30};

static void add_run(const Profile *profile, uint64_t seed, double *mean) {
    Rig *const rig = rig_of(profile->name, seed);
    for (int i = 0; i < 200000; i++) {
        rig_run(rig, "SET k%d v EX %d", i, i % 4 == 0 ? 1 : 3600);
    }
    const int64_t loaded_ms = clock_ms(&rig->ctx->clock);
    for (int64_t tick = 1, next = 0; next < (int64_t)COUNT_OF(SECONDS); tick++) {
        rig_set_time(rig, loaded_ms + 100 * tick);
        rig_cron(rig);
        if (tick == INT64_C(10) * SECONDS[next]) {
            mean[next++] += (double)(50000 - rig->engine.ledger.stats.expired) / RUNS;
        }
    }
    rig_free(rig);
}

/* The figures are means from real servers: 200,000 keys, every fourth with a TTL of 1 s, loaded in
 * under a second and never touched; the dead still held, by seconds since; 0 if not measured. */
TEST(each_sweep_leaves_as_many_dead_keys_as_its_redis) {
    static const double MEASURED[][COUNT_OF(SECONDS)] = {
        {49994, 49903, 49679, 49301, 48883, 48508, 48163, 47769},
        {49953, 49137, 47380, 44876, 42228, 39447, 35755, 32683},
        {49940, 49454, 47519, 44571, 41550, 38831, 36084, 33189},
        {49975, 49239, 47377, 44600, 42196, 38966, 36449, 33305},
        {0, 0, 47928, 44576, 0, 38794, 0, 33115},
        {0, 0, 46107, 40374, 0, 29746, 0, 19402}};
    for (size_t p = 0; p < profile_count(); p++) {
        double mean[COUNT_OF(SECONDS)] = {0};
        double worst = 0;
        for (uint64_t seed = 1; seed <= RUNS; seed++) {
            add_run(profile_at(p), seed, mean);
        }
        for (size_t i = 0; i < COUNT_OF(SECONDS); i++) {
            worst = MEASURED[p][i] == 0 ? worst : fmax(worst, fabs(mean[i] / MEASURED[p][i] - 1));
        }
        print_message("%s: at most %.1f%% from the measured curve\n", profile_at(p)->title,
                      100 * worst);
        assert_true(worst < 0.07);
    }
}

/* The replies are those of 6.2.6, 7.0.15 and 7.2.11, which the later servers give too. Packing is
 * what turns -0 into 0 from 7.0 on.
 */
TEST(a_stored_range_and_a_huge_index_are_treated_as_by_each_version) {
    for (size_t i = 1; i < profile_count(); i++) {
        Rig *const rig = rig_of(profile_at(i)->name, 1);
        rig_run(rig, "CONFIG SET zset-max-ziplist-entries 2");
        rig_run(rig, "ZADD z 1 a 2 b 3 c");
        rig_run(rig, "ZADD z -0 e");
        rig_run(rig, "ZRANGESTORE d z 0 -1");
        assert_bytes(rig_run(rig, "ZSCORE d e"), "$2\r\n-0\r\n");
        rig_run(rig, "RPUSH l a");
        assert_bytes(rig_run(rig, "LSET l 4294967296 x"),
                     profile_at(i)->version >= V7_2 ? "+OK\r\n" : "-ERR index out of range\r\n");
        rig_free(rig);
    }
}

TEST(a_lack_names_the_maker_and_the_release) {
    static const struct {
        const char *profile, *command;
        Lack lack;
    } CASES[] = {
        {"valkey-9.1", "DELEX k", {LACKS_UNTIL, V8_4, "DELEX", MAKER_REDIS}},
        {"valkey-9.1", "SET k v IFEQ v", {.kind = LACKS_NOTHING}},
        {"valkey-9.1",
         "SET k v IFNE v",
         {LACKS_UNTIL, V8_4, "SET … IFNE|IFDEQ|IFDNE", MAKER_REDIS}},
        {"valkey-9.1", "CONFIG GET lookahead", {LACKS_BY, V8_8, "lookahead", MAKER_REDIS}},
        {"valkey-9.1", "CONFIG GET bio-cpulist", {.kind = LACKS_NOTHING}},
        {"valkey-9.1", "CONFIG GET dynamic-hz", {LACKS_SINCE, V9_1, "dynamic-hz", MAKER_VALKEY}},
        {"8.8", "DELIFEQ k v", {LACKS_UNTIL, V9_0, "DELIFEQ", MAKER_VALKEY}},
        {"8.8", "COMMANDLOG LEN", {LACKS_UNTIL, V8_1, "COMMANDLOG", MAKER_VALKEY}},
        {"8.8", "CONFIG GET hash-seed", {LACKS_BY, V9_1, "hash-seed", MAKER_VALKEY}},
        {"7.2", "MSETEX 1 k v", {LACKS_UNTIL, V8_4, "MSETEX", MAKER_REDIS}}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = rig_of(CASES[i].profile, 1);
        rig_run(rig, "%s", CASES[i].command);
        const Lack lack = rig->engine.lacked;
        assert_int_equal(lack.kind, CASES[i].lack.kind);
        if (lack.kind != LACKS_NOTHING) {
            assert_string_equal(lack.what, CASES[i].lack.what);
            assert_true(lack.version == CASES[i].lack.version && lack.maker == CASES[i].lack.maker);
        }
        rig_free(rig);
    }
}

TEST(only_valkey_frees_a_large_value_in_the_background_unasked) {
    for (size_t i = 0; i < profile_count(); i++) {
        Rig *const rig = rig_of(profile_at(i)->name, 1);
        rig_run(rig, "SADD s <times:200> m<i>");
        rig_run(rig, "DEL s");
        assert_int_equal(rig->engine.ledger.lazy.count, profile_at(i)->maker == MAKER_VALKEY);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(redis_3_has_one_sds_header_and_no_slack),
        cmocka_unit_test(redis_3_counts_the_users_of_a_shared_integer),
        cmocka_unit_test(only_redis_3_lets_keys_free_the_dead_and_object_see_them),
        cmocka_unit_test(set_takes_three_rehash_steps_until_7_2_takes_two),
        cmocka_unit_test(murmur_gives_its_published_check_value),
        cmocka_unit_test(each_sweep_leaves_as_many_dead_keys_as_its_redis),
        cmocka_unit_test(a_stored_range_and_a_huge_index_are_treated_as_by_each_version),
        cmocka_unit_test(a_lack_names_the_maker_and_the_release),
        cmocka_unit_test(only_valkey_frees_a_large_value_in_the_background_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
