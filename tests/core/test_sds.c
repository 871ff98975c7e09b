/* SDS headers and growth. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

#include <string.h>

enum {
    MIB = 1024 * 1024
};

TEST(the_header_is_as_small_as_the_length_allows) {
    static const size_t CASES[][2] = {{0, 3},   {1, 1},   {31, 1},    {32, 3},
                                      {255, 3}, {256, 5}, {65535, 5}, {65536, 9}};
    Rig *const rig = rig_new(1);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Sds *const sds = sds_new_zeroed(&rig->ctx->memory, CASES[i][0]);
        check_sds(sds);
        assert_int_equal(sds_bytes(sds).length, CASES[i][0]);
        assert_int_equal(sds_header(sds).length, CASES[i][1]);
        sds_free(&rig->ctx->memory, sds);
    }
    rig_free(rig);
}

TEST(growth_doubles_and_keeps_the_allocators_rounding) {
    Rig *const rig = rig_new(1);
    Pool *const pool = &rig->ctx->memory;
    Sds *sds = sds_new(pool, bytes_of("hello"));
    assert_hex(sds_header(sds), "28");
    sds_write(pool, &sds, 5, bytes_of("!"));
    assert_hex(sds_header(sds), "06 0c 01");
    const Sds *const before = sds;
    sds_write(pool, &sds, 6, bytes_of("123456"));
    assert_ptr_equal(sds, before);
    sds_write(pool, &sds, 12, bytes_of("7890"));
    assert_bytes(sds_bytes(sds), "hello!1234567890");
    assert_int_equal(sds_capacity(sds), 16 + 20);
    sds_free(pool, sds);
    rig_free(rig);
}

TEST(past_a_mebibyte_growth_adds_one_more) {
    Rig *const rig = rig_new(1);
    Sds *sds = sds_new(&rig->ctx->memory, bytes_of(""));
    sds_write(&rig->ctx->memory, &sds, (size_t)4 * MIB, bytes_of("x"));
    assert_int_equal(sds_block_size(sds), size_class((size_t)5 * MIB + 11));
    sds_free(&rig->ctx->memory, sds);
    rig_free(rig);
}

TEST(writes_match_a_plain_array) {
    Rig *const rig = rig_new(1);
    Random random = {1};
    for (size_t round = 0; round < 200; round++) {
        char model[2048] = "abc";
        size_t length = random_below(&random, 4);
        memset(model + length, 0, 3);
        Sds *sds = sds_new(&rig->ctx->memory, (Bytes){model, length});
        for (size_t turn = 0; turn < 40; turn++) {
            const Bytes text = {"0123456789\0abcdefghij", 1 + random_below(&random, 20)};
            const size_t offset = random_below(&random, 20) + (turn % 2 == 0 ? length : 0);
            sds_write(&rig->ctx->memory, &sds, offset, text);
            memcpy(model + offset, text.data, text.length);
            length = offset + text.length > length ? offset + text.length : length;
            check_sds(sds);
            assert_true(bytes_equal(sds_bytes(sds), (Bytes){model, length}));
        }
        sds_free(&rig->ctx->memory, sds);
    }
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_is_as_small_as_the_length_allows),
        cmocka_unit_test(growth_doubles_and_keeps_the_allocators_rounding),
        cmocka_unit_test(past_a_mebibyte_growth_adds_one_more),
        cmocka_unit_test(writes_match_a_plain_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
