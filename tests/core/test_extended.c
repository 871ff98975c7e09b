/* The 80-bit float: known digits on any host, and the processor's own on an x86. */
#include "base/extended.h"
#include "base/random.h"
#include "support/testing.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static Extended parsed(const char *text) {
    Extended value;
    assert_true(extended_parse(bytes_of(text), &value));
    return value;
}

TEST(sums_have_the_digits_of_an_x86_server) {
    static const char *const SUMS[][3] = {{"0.1", "0.2", "0.3"},
                                          {"10.5", "0.1", "10.6"},
                                          {"100", "0", "100"},
                                          {"1000", "1.8", "1001.79999999999999999"},
                                          {"5.0e3", "2.0e2", "5200"},
                                          {"-1e-30", "0", "0"},
                                          {"0x1.8p1", "-.5", "2.5"},
                                          {"18446744073709551616", "1", "18446744073709551616"},
                                          {"-3", "3", "0"}};
    LongDigits digits;
    for (size_t i = 0; i < COUNT_OF(SUMS); i++) {
        assert_bytes(extended_text(extended_add(parsed(SUMS[i][0]), parsed(SUMS[i][1])), &digits),
                     SUMS[i][2]);
    }
    assert_true(extended_add(parsed("1e4932"), parsed("1e4932")).is_infinite);
    assert_bytes(extended_text(extended_of_double(-0.1), &digits), "-0.10000000000000001");
}

TEST(what_is_no_number_is_refused) {
    static const char *const BAD[] = {"",       " 1",      "1 ",  "nan",
                                      "1e",     "e1",      ".",   "0x",
                                      "1e5000", "1e-5000", "+-1", "0x1p99999999999",
                                      "1.2.3",  "infinit"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(extended_parse(bytes_of(BAD[i]), &(Extended){0}));
    }
}

TEST(the_longest_texts_fit) {
    static char text[sizeof(LongDigits)];
    memset(text, '7', sizeof text - 1);
    memcpy(text + sizeof text - sizeof "e-10060", "e-10060", sizeof "e-10060");
    LongDigits digits;
    assert_int_equal(extended_text(extended_add(parsed(text), parsed("-1.1e4932")), &digits).length,
                     4934);
}

static long double native(Extended value) {
    const long double size =
        value.is_infinite ? INFINITY : ldexpl((long double)value.significand, value.exponent);
    return value.is_negative ? -size : size;
}

/* Reads a random text both ways. Returns false if both refuse it. */
static bool draw(Random *random, Extended *ours) {
    static const int REACH[] = {1, 4, 25, 400, 4970};
    const int reach = REACH[random_below(random, COUNT_OF(REACH))];
    char text[96];
    const bool is_hex = random_below(random, 8) == 0;
    size_t at =
        (size_t)sprintf(text, "%s%s", random_below(random, 2) ? "-" : "", is_hex ? "0x" : "");
    const size_t count = 1 + (size_t)random_below(random, 40);
    for (size_t i = 0, point = (size_t)random_below(random, count); i < count; i++) {
        at += (size_t)sprintf(text + at, "%s%d", i == point ? "." : "",
                              (int)random_below(random, 10));
    }
    const int power =
        reach == 4970 ? (random_below(random, 2) ? 1 : -1) * (4890 + (int)random_below(random, 100))
                      : (int)random_below(random, 2 * (uint64_t)reach) - reach;
    (void)sprintf(text + at, is_hex ? "p%d" : "e%d", is_hex ? power * 10 / 3 : power);
    errno = 0;
    const long double theirs = strtold(text, NULL);
    const bool is_valid = !(errno == ERANGE && (isinf(theirs) || theirs == 0));
    assert_int_equal(extended_parse(bytes_of(text), ours), is_valid);
    assert_true(!is_valid || native(*ours) == theirs);
    return is_valid;
}

TEST(it_agrees_with_the_processor) {
    if (LDBL_MANT_DIG != 64) {
        print_message("Skipped: this processor's long double is not the 80-bit one.\n");
        skip();
    }
    Random random = {11};
    for (int round = 0; round < 10000; round++) {
        Extended a;
        Extended b;
        if (!draw(&random, &a) || !draw(&random, &b)) {
            continue;
        }
        const Extended sum = extended_add(a, b);
        assert_true(native(sum) == native(a) + native(b));
        const long double ms = native(a) * 1000;
        int64_t whole = 0;
        assert_int_equal(extended_to_integer(extended_times(a, 1000), ROUND_UP, &whole),
                         fabsl(ceill(ms)) < 0x1p63L);
        assert_true(fabsl(ms) >= 0x1p63L || (long double)whole == ceill(ms));
        if (fabsl(native(sum)) > 1e-17L && fabsl(native(sum)) < 1e500L) {
            LongDigits ours;
            char theirs[600];
            size_t length = (size_t)snprintf(theirs, sizeof theirs, "%.17Lf", native(sum));
            while (theirs[length - 1] == '0') {
                length--;
            }
            theirs[length - (theirs[length - 1] == '.' ? 1 : 0)] = '\0';
            assert_bytes(extended_text(sum, &ours), theirs);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_have_the_digits_of_an_x86_server),
        cmocka_unit_test(what_is_no_number_is_refused),
        cmocka_unit_test(the_longest_texts_fit),
        cmocka_unit_test(it_agrees_with_the_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
