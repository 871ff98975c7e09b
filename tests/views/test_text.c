/* Short texts: where they are cut, how messages are filled, and how they are measured. */
#include "strings/escape.h"
#include "support/testing.h"
#include "text/catalogue.h"

#include <string.h>

TEST(a_full_text_ends_at_a_whole_character) {
    Text text;
    Pen pen = pen_start(&text);
    for (size_t i = 0; i < sizeof text.s; i++) {
        pen_write(&pen, bytes_of("键"));
    }
    assert_int_equal(strlen(text.s), (sizeof text.s - 1) / 3 * 3);
    assert_int_equal(pen.length, strlen(text.s));
    assert_string_equal(text_of_string("键\xe9\x94").s, "键");
}

TEST(a_name_is_cut_only_when_it_is_too_wide) {
    assert_string_equal(text_cut(bytes_of("abcd"), 4).s, "abcd");
    assert_string_equal(text_cut(bytes_of("abcde"), 4).s, "abc…");
    assert_string_equal(text_cut(bytes_of("a\n"), 4).s, "a…");
    assert_string_equal(text_cut(bytes_of("键值"), 4).s, "键值");
    assert_string_equal(text_cut(bytes_of("a"), -1).s, "");
    assert_string_equal(text_name(bytes_of(""), 4).s, "\"\"");
}

TEST(numbers_of_five_digits_have_commas) {
    assert_string_equal(text_number(-9999).s, "-9999");
    assert_string_equal(text_number(-100000).s, "-100,000");
    assert_string_equal(text_number(INT64_MIN).s, "-9,223,372,036,854,775,808");
}

TEST(a_noun_agrees_with_an_argument_of_any_type) {
    assert_string_equal(SAY(ENGLISH, MSG_BYTES, 1).s, "1 byte");
    assert_string_equal(SAY(ENGLISH, MSG_BYTES, "11").s, "11 bytes");
    assert_string_equal(SAY(ENGLISH, MSG_BYTES, text_number(1)).s, "1 byte");
}

TEST(what_passes_ends_before_anything_invisible_or_broken) {
    static const char *const TEXTS[] = {"a键é\n", "a键é\xe2\x80\x8b", "a键é\xc2\x9b",
                                        "a键é\xe9\x94"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Bytes rest = bytes_of(TEXTS[i]);
        assert_bytes(escape_take_passing(&rest), "a键é");
        assert_int_equal(escape_next(&rest).text[0], '\\');
    }
}

TEST(a_line_breaks_at_the_last_place_that_fits) {
    Bytes rest = bytes_of("see redis.conf 键值");
    Bytes line;
    assert_int_equal(text_width(rest.data), 19);
    assert_true(text_wrap_next(&rest, 13, &line));
    assert_bytes(line, "see");
    assert_true(text_wrap_next(&rest, 13, &line));
    assert_bytes(line, "redis.conf 键");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_text_ends_at_a_whole_character),
        cmocka_unit_test(a_name_is_cut_only_when_it_is_too_wide),
        cmocka_unit_test(numbers_of_five_digits_have_commas),
        cmocka_unit_test(a_noun_agrees_with_an_argument_of_any_type),
        cmocka_unit_test(what_passes_ends_before_anything_invisible_or_broken),
        cmocka_unit_test(a_line_breaks_at_the_last_place_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
