/* The WebAssembly build against this one. KEYSTEP_WEB names its folder; `./dev test-web` sets it.
 */
#include "player/playback.h"
#include "script/writing.h"
#include "study/drills.h"
#include "support/phrase.h"
#include "views/shell.h"

#include <stdlib.h>

enum {
    COMMANDS_A_PROFILE = 30000,
    COMMANDS_A_CLIENT = 12,
    DRILLS_A_TOPIC = 12
};

/* Returns how many lines both printed. */
static long compare_builds(const char *arguments) {
    const Output *const output = shell(
        "rm -rf state; '" TRANSCRIPT_PROGRAM "' %s \"$PWD/state\" >native && rm -rf state && "
        "node --no-experimental-fetch \"$KEYSTEP_WEB/transcript.js\" %s \"$PWD/state\" >web && "
        "cmp -s native web && wc -l <web || { diff -a native web | head -c 900; false; }",
        arguments, arguments);
    if (output->status != 0) {
        fail_msg("One build failed, or they differ:\n%s", output->text);
    }
    return strtol(output->text, NULL, 10);
}

static FILE *create(const char *name) {
    FILE *const file = fopen(name, "w");
    assert_non_null(file);
    return file;
}

static void ask_to_go(FILE *requests, const char *language, const char *name, const char *value) {
    (void)fprintf(requests,
                  "{\"do\":\"go\",\"address\":{\"lang\":\"%s\",\"seed\":\"7\",\"%s\":\"%s\"}}\n",
                  language, name, value);
}

static void ask_to_press(FILE *requests, const char *key, size_t times) {
    for (size_t i = 0; i < times; i++) {
        (void)fprintf(requests, "{\"do\":\"press\",\"key\":\"%s\"}\n", key);
    }
}

static size_t screens_of(const Lesson *lesson) {
    Playback *const playback =
        playback_open(lesson_script(lesson, ENGLISH), bytes_of(""),
                      &(const Preferences){.seed = SEED_FROM_FILE}, &(Problem){0});
    const size_t count = playback->screens.count;
    playback_close(playback);
    return count;
}

TEST(every_screen_of_every_lesson_is_the_same) {
    FILE *const requests = create("requests");
    size_t screens = 0;
    for (const Lesson *lesson = LESSONS; lesson < LESSONS + LESSON_COUNT; lesson++) {
        const size_t count = screens_of(lesson);
        ask_to_go(requests, "en", "lesson", lesson->name);
        ask_to_press(requests, "PageDown", count - 1);
        ask_to_press(requests, "l", 1);
        ask_to_press(requests, "PageUp", count - 1);
        screens += 2 * count;
    }
    assert_int_equal(fclose(requests), 0);
    assert_int_equal(compare_builds("frames requests"), screens);
    print_message("%zu screens\n", screens);
}

TEST(drills_the_race_the_lab_and_other_versions_are_the_same) {
    FILE *const requests = create("requests");
    for (size_t topic = 0; topic < DRILL_TOPIC_COUNT; topic++) {
        ask_to_go(requests, "zh", "drill", DRILL_TOPICS[topic]);
        for (size_t i = 0; i < DRILLS_A_TOPIC; i++) {
            (void)fputs("{\"do\":\"answer\",\"line\":\"1\"}\n", requests);
            ask_to_press(requests, "Enter", 1);
        }
    }
    ask_to_go(requests, "en", "show", "race");
    ask_to_press(requests, "End", 1);
    ask_to_press(requests, "Tab", 3);
    ask_to_go(requests, "en", "show", "eviction");
    ask_to_press(requests, "w", 1);
    ask_to_go(requests, "en", "lesson", "encodings");
    ask_to_press(requests, "PageDown", 6);
    ask_to_press(requests, "v", 6);
    assert_int_equal(fclose(requests), 0);
    assert_true(compare_builds("frames requests") > (long)(DRILL_TOPIC_COUNT * DRILLS_A_TOPIC));
}

/* A client that has blocked or subscribed would send no more, so each soon gives way to a new one.
 */
TEST(random_commands_have_the_same_replies) {
    static Phrase phrase;
    for (size_t profile = 0; profile < profile_count(); profile++) {
        FILE *const script = create("random.redis");
        phrase.random = (Random){profile + 1};
        (void)fprintf(script, "@profile %s\n", profile_at(profile)->name);
        for (size_t i = 1; i <= COMMANDS_A_PROFILE; i++) {
            phrase_invent(&phrase);
            for (size_t word = 0; word < phrase.argc; word++) {
                script_write_word(script, phrase.argv[word]);
                (void)fputc(word + 1 < phrase.argc ? ' ' : '\n', script);
            }
            (void)fputs(i % COMMANDS_A_CLIENT == 0 ? "@disconnect\n@wait 7ms\n" : "", script);
        }
        assert_int_equal(fclose(script), 0);
        assert_true(compare_builds("replies random.redis") > COMMANDS_A_PROFILE);
    }
}

int main(void) {
    if (getenv("KEYSTEP_WEB") == NULL) {
        puts("Skipped: KEYSTEP_WEB names no WebAssembly build.");
        return SUITE_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_of_every_lesson_is_the_same),
        cmocka_unit_test(drills_the_race_the_lab_and_other_versions_are_the_same),
        cmocka_unit_test(random_commands_have_the_same_replies),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
