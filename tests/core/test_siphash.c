/* Known answers, from OpenSSL 3: openssl mac -macopt hexkey:000102030405060708090a0b0c0d0e0f
 * -macopt size:8 -macopt c-rounds:1 -macopt d-rounds:2 SIPHASH */
#include "base/siphash.h"
#include "support/testing.h"

TEST(it_is_siphash_with_one_round_and_two) {
    static const struct {
        size_t length;
        uint64_t hash;
    } KNOWN[] = {{0, UINT64_C(0xcea28b51565c12e2)},  {1, UINT64_C(0x94aaf38c34ce7ba6)},
                 {7, UINT64_C(0xf03c4cbcf492b05a)},  {8, UINT64_C(0x606845b4d093af74)},
                 {15, UINT64_C(0xec8f61bc1c8966a6)}, {63, UINT64_C(0xff6d07afacbad6d9)}};
    const HashKey key = {UINT64_C(0x0706050403020100), UINT64_C(0x0f0e0d0c0b0a0908)};
    char counting[63];
    for (size_t i = 0; i < sizeof counting; i++) {
        counting[i] = (char)i;
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        assert_int_equal(siphash(key, (Bytes){counting, KNOWN[i].length}), KNOWN[i].hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_siphash_with_one_round_and_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
