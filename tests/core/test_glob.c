/* Patterns: by example, and against a matcher that simply tries every way. */
#include "base/glob.h"
#include "support/phrase.h"
#include "support/testing.h"

TEST(patterns_mean_what_they_do_in_redis) {
    static const struct {
        const char *pattern, *text;
        bool matches;
    } CASES[] = {
        {"h?llo", "hello", true}, {"h?llo", "hllo", false},    {"h*llo", "hllo", true},
        {"h*o", "hello!", false}, {"h[ae]llo", "hallo", true}, {"h[^e]llo", "hello", false},
        {"[a-c]", "b", true},     {"[c-a]", "b", true},        {"[a-c]", "d", false},
        {"\\*", "*", true},       {"\\*", "a", false},         {"[\\]]", "]", true},
        {"a\\", "a\\", true},     {"[ab", "b", true},          {"[]", "a", false},
        {"[^]", "a", true},       {"A", "a", false},           {"", "", true},
        {"*", "", true},          {"**", "", false},           {"", "a", false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        if (glob_match(bytes_of(CASES[i].pattern), bytes_of(CASES[i].text), GLOB_EXACT_CASE) !=
            CASES[i].matches) {
            fail_msg("\"%s\" against \"%s\"", CASES[i].pattern, CASES[i].text);
        }
    }
    assert_true(glob_match(bytes_of("H[X-Z]"), bytes_of("hz"), GLOB_ANY_CASE));
}

static bool naive_match(const char *pattern, const char *text) {
    if (*pattern == '*') {
        return naive_match(pattern + 1, text) || (*text != '\0' && naive_match(pattern, text + 1));
    }
    if (*pattern == '\0' || *text == '\0') {
        return *pattern == *text;
    }
    return (*pattern == '?' || *pattern == *text) && naive_match(pattern + 1, text + 1);
}

TEST(going_back_to_the_latest_star_is_enough) {
    Random random = {1};
    for (size_t turn = 0; turn < 50000; turn++) {
        char pattern[9] = "";
        char text[9] = "";
        for (size_t i = random_below(&random, 9); i-- > 0;) {
            pattern[i] = "ab*?"[random_below(&random, 4)];
        }
        for (size_t i = 1 + random_below(&random, 8); i-- > 0;) {
            text[i] = "ab"[random_below(&random, 2)];
        }
        assert_int_equal(glob_match(bytes_of(pattern), bytes_of(text), GLOB_EXACT_CASE),
                         naive_match(pattern, text));
    }
}

/* Trying every way would never finish this one. */
TEST(many_stars_do_not_explode) {
    static Phrase phrase;
    phrase_read(&phrase, "*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*y <fill:5000>");
    assert_false(glob_match(phrase.argv[0], phrase.argv[1], GLOB_EXACT_CASE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_mean_what_they_do_in_redis),
        cmocka_unit_test(going_back_to_the_latest_star_is_enough),
        cmocka_unit_test(many_stars_do_not_explode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
