/* Intset bytes, and membership against an array of flags. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

static Bytes block(const Rig *rig) {
    return intset_bytes(rig_value(rig, "s")->ints);
}

TEST(a_wide_value_widens_all_and_nothing_narrows) {
    Rig *const rig = rig_new(1);
    rig_listen(rig);
    rig_run(rig, "SADD s 32767 -32768 1");
    assert_hex(block(rig), "02000000 03000000 0080 0100 ff7f");
    rig_run(rig, "SADD s 32768");
    assert_heard(&rig->log, "intset.widen from=2 to=4 count=3", 1);
    assert_hex(block(rig), "04000000 04000000 0080ffff 01000000 ff7f0000 00800000");
    rig_run(rig, "SREM s 32768 32767 -32768");
    assert_hex(block(rig), "04000000 01000000 01000000");
    rig_run(rig, "SADD s -2147483649");
    assert_hex(block(rig), "08000000 02000000 ffffff7fffffffff 0100000000000000");
    rig_free(rig);
}

TEST(a_search_halves_the_array) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SADD s <times:511> <i>");
    rig_listen(rig);
    rig_run(rig, "SMISMEMBER s 256 1 512");
    assert_heard(&rig->log, "intset.find value=256 found=true compared=1 index=255", 1);
    assert_heard(&rig->log, "intset.find value=1 found=true compared=9 index=0", 1);
    assert_heard(&rig->log, "intset.find value=512 found=false compared=1 index=511", 1);
    rig_free(rig);
}

TEST(membership_matches_an_array_of_flags) {
    static const int64_t VALUES[] = {0,
                                     1,
                                     -1,
                                     2,
                                     100,
                                     -100,
                                     INT16_MAX,
                                     INT16_MIN,
                                     INT16_MAX + 1,
                                     INT16_MIN - 1,
                                     INT32_MAX,
                                     INT32_MIN,
                                     INT32_MAX + INT64_C(1),
                                     INT32_MIN - INT64_C(1),
                                     INT64_MAX,
                                     INT64_MIN};
    Rig *const rig = rig_new(1);
    Random random = {1};
    for (size_t round = 0; round < 300; round++) {
        Intset *set = intset_new(rig->ctx);
        bool held[COUNT_OF(VALUES)] = {false};
        for (size_t turn = 0; turn < 60; turn++) {
            /* The wide values come into play late, so that there is something to widen. */
            const size_t reach = 4 + turn / 4 < COUNT_OF(VALUES) ? 4 + turn / 4 : COUNT_OF(VALUES);
            const size_t pick = random_below(&random, reach);
            const bool adding = random_below(&random, 3) > 0;
            assert_int_equal((adding ? intset_add : intset_remove)(rig->ctx, &set, VALUES[pick]),
                             held[pick] != adding);
            held[pick] = adding;
            check_intset(set);
            for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
                assert_int_equal(intset_contains(rig->ctx, set, VALUES[i]), held[i]);
            }
        }
        intset_free(rig->ctx, set);
    }
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_value_widens_all_and_nothing_narrows),
        cmocka_unit_test(a_search_halves_the_array),
        cmocka_unit_test(membership_matches_an_array_of_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
