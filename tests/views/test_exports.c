/* The four formats, the worksheet, and the reports of diff and race. */
#include "base/bytes.h"
#include "views/shell.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_hostile_lesson(void) {
    FILE *const file = fopen("hostile.md", "w");
    assert_non_null(file);
    (void)fputs("# `</title><script>x`\n\nSee `<img src=x>` & [this](x) \\[a](b).\n\n## "
                "`</pre><i>`\n\n```redis\n"
                "SET <script>k \"\\x1b[31m]]>```\"\n```\n\nThe end.\n",
                file);
    assert_int_equal(fclose(file), 0);
}

TEST(keys_and_prose_stay_text_in_every_format) {
    write_hostile_lesson();
    static const char *const MARKUP[] = {"html", "svg"};
    for (size_t i = 0; i < COUNT_OF(MARKUP); i++) {
        const char *const text =
            shell("$K export hostile.md --format %s >out; grep -c "
                  "'&#60;script&#62;k\\|u003cscript>k' out "
                  ">/dev/null && echo escaped; grep -o '<script>[kx]\\|<img\\|<i>\\|\033' out",
                  MARKUP[i])
                ->text;
        assert_string_equal(text, "escaped\n");
    }
    const char *const handout = shell("$K export hostile.md --format md")->text;
    assert_contains(handout, "See \\<img src=x\\> \\& this \\[a\\](b).");
    assert_contains(handout, "\n    redis> SET <script>k");
    assert_lacks(handout, "\033");
    assert_string_equal(shell("$K export hostile.md --format cast | grep -ci 'u001b.31m'")->text,
                        "0\n");
}

TEST(a_handout_shows_what_a_question_needs_and_keeps_its_answer_for_the_end) {
    shell("printf '%%s\\n' '~~~redis' '@setup SET n 40' '~~~' '> After 2 more?' '' '~~~redis' "
          "'@predict command.reply resp' 'INCRBY n 2' '~~~' >own.md");
    const char *const handout = shell("$K export own.md --format md")->text;
    const char *const question = strstr(handout, "After 2 more?");
    assert_non_null(question);
    assert_in_range(strstr(handout, "┌") - handout, 0, question - handout);
    assert_true(strstr(handout, "(integer) 42") > strstr(handout, "## Answers"));
}

TEST(a_screen_is_exported_by_its_number) {
    assert_contains(shell("$K frame tour --screen 3")->text, " s  3/");
    assert_contains(shell("$K export tour --screen 3 --format svg")->text, "3/");
    assert_int_equal(shell("$K frame tour --screen 3 --step 3 2>&1")->status, 2);
    assert_int_equal(shell("$K run tour --screen 3 2>&1")->status, 2);
    assert_int_equal(shell("$K frame tour --screen 0 2>&1")->status, 2);
}

TEST(a_recording_is_asciicast_2_with_a_marker_for_each_chapter) {
    shell("$K export tour --format cast --output tour.cast");
    FILE *const file = fopen("tour.cast", "r");
    json_t *line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    assert_int_equal(json_integer_value(json_object_get(line, "version")), 2);
    assert_int_equal(json_integer_value(json_object_get(line, "width")), 80);
    int markers = 0;
    double latest = 0;
    for (json_decref(line); (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)) != NULL;
         json_decref(line)) {
        assert_true(json_number_value(json_array_get(line, 0)) >= latest);
        latest = json_number_value(json_array_get(line, 0));
        markers += strcmp(json_string_value(json_array_get(line, 1)), "m") == 0 ? 1 : 0;
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(
        markers,
        strtol(shell("grep -c '^## ' '" PROJECT_DIR "/lessons/en/11-tour.md'")->text, NULL, 10));
}

TEST(a_full_disk_leaves_the_old_file_as_it_was) {
    const Output *const output =
        shell("mkdir full; echo old >full/page; (ulimit -f 4; $K export tour --format html "
              "--output full/page 2>&1; echo $?); cat full/*");
    assert_contains(output->text, "Cannot write the output");
    assert_contains(output->text, "\n2\nold\n");
    assert_string_equal(shell("ls full")->text, "page\n");
}

TEST(a_worksheet_and_its_key_come_from_the_seed) {
    assert_string_equal(
        shell("$K drill --worksheet --seed 5 >a; $K drill --worksheet --seed 5 >b; $K drill "
              "--worksheet --seed 6 >c; cmp a b && ! cmp -s a c && grep -c '^[0-9]*\\. [RV]' a")
            ->text,
        "10\n");
    assert_contains(
        shell("$K drill --answers --seed 5 | sed -n 's/^[0-9]*\\. //p' | $K drill --seed 5")->text,
        "10 of 10 right.");
    assert_contains(shell("$K drill ttl --worksheet --profile valkey-9.1")->text,
                    "\n1. Valkey 9.1\n");
    assert_contains(shell("$K drill lists --worksheet --profile 3.0")->text, ". Redis 7.2\n");
    assert_int_equal(shell("$K drill nonsense 2>/dev/null")->status, 2);
}

TEST(diff_prints_where_two_versions_part) {
    const char *const text =
        shell("printf 'SET a 1\\nHSET h f v\\nOBJECT ENCODING h\\n' | $K diff - 3.0 7.2")->text;
    assert_contains(
        text, "<stdin>:3: OBJECT ENCODING h\n  reply\n    3.0  \"ziplist\"\n    7.2  \"listpack\"");
    assert_lacks(text, "SET a 1");
    assert_contains(
        shell("echo UNLINK a | $K diff - 3.0 7.2")->text,
        "  Redis 3.0 does not have UNLINK, which came in Redis 4.0; Redis 7.2 has it.\n");
    assert_int_equal(shell("echo PING | $K diff - 3.0 9 2>/dev/null")->status, 2);
}

TEST(a_race_reports_each_strategy_and_names_a_bad_option) {
    shell("$K race --keys 500 --duration 5s --json >race.json");
    json_t *const report = json_load_file("race.json", 0, NULL);
    assert_int_equal(json_array_size(json_object_get(report, "results")), 9);
    assert_string_equal(json_string_value(json_object_get(
                            json_array_get(json_object_get(report, "results"), 4), "strategy")),
                        "heap");
    json_decref(report);
    assert_string_equal(shell("$K race --keys 500 --duration 5s --csv | grep -c .")->text, "10\n");
    assert_string_equal(
        shell("$K race --keys 500 --csv --compare windows,lazy | cut -d, -f1")->text,
        "strategy\nlazy\nwindows\n");
    assert_contains(shell("$K race --keys 500 --compare lazy")->text, "late p99");
    assert_contains(shell("echo 'HSETEX h EX 1 FIELDS 2 a 1 b 2' | $K race - --profile 8.8")->text,
                    "2 keys");
    static const char *const BAD[] = {
        "--tick 0",        "--workload nope", "--keys 999999999999", "--eviction --keys 1",
        "--compare heap,", "--compare nope"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        const Output *const output = shell("$K race %s 2>&1", BAD[i]);
        assert_int_equal(output->status, 2);
        assert_contains(output->text, "keystep: --");
    }
}

TEST(a_picture_places_each_word_in_its_own_columns) {
    const char *const picture = shell("echo 'SET name ann' | $K export - --format svg")->text;
    assert_contains(picture, "<text x='37' y='42' textLength='27' fill='#ffffff' "
                             "font-weight='bold'>SET</text><text x='73' y='42' textLength='36'");
    assert_lacks(picture, " </text>");
}

TEST(no_output_replaces_its_own_input_by_any_spelling) {
    static const char *const WAYS[] = {"l.md --output l.md",    "l.md --output ./sub/../l.md",
                                       "l.md --output soft.md", "soft.md --output l.md",
                                       "l.md --output hard.md", "- --output l.md <l.md"};
    shell("mkdir sub; echo PING >l.md; ln -s l.md soft.md; ln l.md hard.md");
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const Output *const out = shell("$K export --format md %s 2>&1", WAYS[i]);
        assert_contains(out->text, "the file being read");
        assert_int_equal(out->status, 2);
        assert_string_equal(shell("cat l.md soft.md hard.md")->text, "PING\nPING\nPING\n");
    }
}

TEST(the_disk_is_written_out_whole_or_not_at_all_and_replaces_nothing) {
    shell("mkdir data; echo mine >data/dump.rdb");
    const Output *const out =
        shell("printf 'CONFIG SET appendonly yes\\n@wait 1s\\nSET a 1\\nSAVE' "
              "| $K run --disk data 2>&1");
    assert_contains(out->text, "data/dump.rdb: It is already there");
    assert_int_equal(out->status, 2);
    assert_string_equal(shell("ls data; cat data/dump.rdb")->text, "dump.rdb\nmine\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_prose_stay_text_in_every_format),
        cmocka_unit_test(a_handout_shows_what_a_question_needs_and_keeps_its_answer_for_the_end),
        cmocka_unit_test(a_screen_is_exported_by_its_number),
        cmocka_unit_test(a_recording_is_asciicast_2_with_a_marker_for_each_chapter),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_as_it_was),
        cmocka_unit_test(a_worksheet_and_its_key_come_from_the_seed),
        cmocka_unit_test(diff_prints_where_two_versions_part),
        cmocka_unit_test(a_race_reports_each_strategy_and_names_a_bad_option),
        cmocka_unit_test(a_picture_places_each_word_in_its_own_columns),
        cmocka_unit_test(no_output_replaces_its_own_input_by_any_spelling),
        cmocka_unit_test(the_disk_is_written_out_whole_or_not_at_all_and_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
