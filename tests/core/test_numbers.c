/* Numbers as text. The expected strings are what Redis 7.2 replies. */
#include "base/numbers.h"
#include "base/random.h"
#include "support/testing.h"

#include <float.h>
#include <math.h>

TEST(only_canonical_integers_parse) {
    static const char *const GOOD[] = {"0", "-1", "10", "9223372036854775807",
                                       "-9223372036854775808"};
    static const char *const BAD[] = {"",
                                      "-",
                                      "-0",
                                      "007",
                                      "+1",
                                      " 1",
                                      "1 ",
                                      "1.0",
                                      "-01",
                                      "9223372036854775808",
                                      "-9223372036854775809",
                                      "18446744073709551617"};
    int64_t value = 0;
    Digits digits;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(integer_parse(bytes_of(GOOD[i]), &value));
        assert_bytes(integer_text(value, &digits), GOOD[i]);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(integer_parse(bytes_of(BAD[i]), &value));
    }
}

TEST(addition_refuses_to_overflow) {
    int64_t sum = 7;
    assert_false(integer_add(INT64_MAX, 1, &sum));
    assert_false(integer_add(-1, INT64_MIN, &sum));
    assert_int_equal(sum, 7);
    assert_true(integer_add(INT64_MAX, INT64_MIN, &sum));
    assert_int_equal(sum, -1);
}

TEST(scores_print_as_redis_prints_them) {
    static const struct {
        double value;
        const char *text;
    } CASES[] = {
        {0.0, "0"},
        {-0.0, "-0"},
        {INFINITY, "inf"},
        {-INFINITY, "-inf"},
        {-3, "-3"},
        {0.1, "0.1"},
        {0.1 + 0.2, "0.30000000000000004"},
        {-1.5, "-1.5"},
        {0.00001, "0.00001"},
        {1e-6, "0.000001"},
        {1e-7, "1e-7"},
        {0.0012345, "0.0012345"},
        {0.0001234, "1.234e-4"},
        {1234.56789012, "1234.56789012"},
        {12345.6789012, "1.23456789012e+4"},
        {1e17, "100000000000000000"},
        {0x1p62, "4611686018427387904"},
        {5e18, "5e+18"},
        {0x1p63, "9223372036854776000"},
        {1e23, "99999999999999990000000"},
        {DBL_MAX, "1.7976931348623157e+308"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {DBL_TRUE_MIN, "5e-324"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Digits digits;
        assert_bytes(score_text(CASES[i].value, &digits), CASES[i].text);
    }
}

static void assert_reads_back(double value) {
    Digits digits;
    double read = 0;
    assert_true(score_parse(score_text(value, &digits), &read));
    assert_true(read == value);
}

TEST(a_printed_score_reads_back_unchanged) {
    Random random = {1};
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        assert_reads_back(ldexp(1, exponent));
        assert_reads_back(nextafter(ldexp(1, exponent), 0));
        for (size_t i = 0; i < 20; i++) {
            assert_reads_back(ldexp(2 * random_fraction(&random) - 1, exponent));
        }
    }
}

TEST(a_range_bound_is_laxer_than_a_score) {
    static const char *const ONLY_BOUNDS[] = {"", " 1", "1e400", "1e-400"};
    static const char *const NEITHER[] = {"nan", "1x", "1 "};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(ONLY_BOUNDS); i++) {
        assert_false(score_parse(bytes_of(ONLY_BOUNDS[i]), &value));
        assert_true(score_bound_parse(bytes_of(ONLY_BOUNDS[i]), &value));
    }
    for (size_t i = 0; i < COUNT_OF(NEITHER); i++) {
        assert_false(score_parse(bytes_of(NEITHER[i]), &value));
        assert_false(score_bound_parse(bytes_of(NEITHER[i]), &value));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_canonical_integers_parse),
        cmocka_unit_test(addition_refuses_to_overflow),
        cmocka_unit_test(scores_print_as_redis_prints_them),
        cmocka_unit_test(a_printed_score_reads_back_unchanged),
        cmocka_unit_test(a_range_bound_is_laxer_than_a_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
