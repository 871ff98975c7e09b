/* The catalogue and the lessons: that both languages say the same, in characters of a known width.
 */
#include "script/read.h"
#include "text/ascii.h"
#include "views/viewer.h"
#include "world/check.h"

#include <string.h>
#include <unistr.h>
#include <uniwidth.h>

static void assert_placeholders_within(const char *from, const char *in) {
    for (const char *open = strchr(from, '{'); open != NULL; open = strchr(open + 1, '{')) {
        const Text name = text_format("%.*s", (int)strcspn(open, "|:?}"), open);
        if (strstr(in, name.s) == NULL) {
            fail_msg("%s} is missing from: %s", name.s, in);
        }
    }
}

TEST(both_languages_have_the_same_placeholders) {
    for (Message id = 0; id < MESSAGE_COUNT; id++) {
        assert_placeholders_within(message(ENGLISH, id), message(CHINESE, id));
        assert_placeholders_within(message(CHINESE, id), message(ENGLISH, id));
    }
}

/* Chinese characters are two columns wide in every terminal. Anything else beyond ASCII may not be.
 */
static void assert_no_ambiguous_width(const char *text) {
    ucs4_t character = 0;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at)) != NULL;) {
        if (ascii_stand_in(character) > 127 && uc_width(character, "UTF-8") != 2) {
            fail_msg("U+%04X has no stand-in: %s", character, text);
        }
    }
}

TEST(every_message_can_be_shown_in_ascii) {
    for (Message id = 0; id < MESSAGE_COUNT; id++) {
        assert_no_ambiguous_width(message(ENGLISH, id));
        assert_no_ambiguous_width(message(CHINESE, id));
    }
}

TEST(lines_of_keys_fit_the_screen) {
    for (Message id = MSG_KEYS_PLAYER; id <= MSG_KEYS_MENU; id++) {
        assert_in_range(text_width(message(ENGLISH, id)), 1, 78);
        assert_in_range(text_width(message(CHINESE, id)), 1, 78);
    }
}

TEST(a_lesson_has_the_same_steps_in_both_languages) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Script *const english = lesson_script(&LESSONS[i], ENGLISH);
        Script *const chinese = lesson_script(&LESSONS[i], CHINESE);
        assert_int_equal(english->count, chinese->count);
        for (size_t k = 0; k < english->count; k++) {
            const Input *const a = &english->inputs[k];
            const Input *const b = &chinese->inputs[k];
            const bool is_prose =
                a->kind == INPUT_NOTE || a->kind == INPUT_CHAPTER || a->kind == INPUT_PREDICT;
            assert_int_equal(a->kind, b->kind);
            assert_true(is_prose ? a->kind != INPUT_NOTE || a->form == b->form
                                 : bytes_equal(a->text, b->text) &&
                                       bytes_equal(a->expected, b->expected));
        }
        script_free(english);
        script_free(chinese);
    }
}

TEST(every_note_can_be_shown_in_ascii) {
    for (size_t i = 0; i < LESSON_COUNT * LANGUAGE_COUNT; i++) {
        Script *const script =
            lesson_script(&LESSONS[i / LANGUAGE_COUNT], (Language)(i % LANGUAGE_COUNT));
        for (const Input *note = script->inputs; note < script->inputs + script->count; note++) {
            if (note->kind == INPUT_NOTE || note->kind == INPUT_PREDICT) {
                assert_no_ambiguous_width(
                    text_format("%.*s", (int)note->text.length, note->text.data).s);
            }
        }
        script_free(script);
    }
}

static void fail_on(void *user, const Input *input, const char *actual) {
    fail_msg("%s:%zu: got %s", (const char *)user, input->line,
             actual == NULL ? "no such event" : actual);
}

TEST(what_a_lesson_claims_holds_under_any_seed) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Script *const script = lesson_script(&LESSONS[i], ENGLISH);
        for (int64_t seed = 1; seed <= 4; seed++) {
            const CheckResult result = check_script(script, run_options(script->profile, seed),
                                                    fail_on, text_of_string(LESSONS[i].name).s);
            assert_true(result.passed >= 3);
        }
        size_t predictions = 0;
        for (size_t k = 0; k < script->count; k++) {
            predictions += script->inputs[k].kind == INPUT_PREDICT ? 1 : 0;
        }
        assert_true(predictions >= 2);
        script_free(script);
    }
}

TEST(a_lesson_opens_with_words_and_is_short_enough_for_a_class) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Viewer *const v = viewer_open_lesson(&LESSONS[i], (Language)(i % LANGUAGE_COUNT));
        const Timeline *const timeline = &v->app.current->timeline;
        if (timeline->runner.options.mode == ARENA_PASS_THROUGH &&
            timeline_steps(timeline) > 2000) {
            print_message("Skipped %s: with no checkpoints, each step would replay it.\n",
                          LESSONS[i].name);
            viewer_close(v);
            continue;
        }
        v->app.preferences.ascii = true;
        assert_int_equal(current_kind(v), EVENT_NOTE);
        int stops = 0;
        for (; !playback_is_at_end(v->app.current); press(v, PRESS_RIGHT), stops++) {
            assert_no_ambiguous_width(look(v));
        }
        if (stops < 15 || stops > 85) {
            fail_msg("%s has %d stops", LESSONS[i].name, stops);
        }
        viewer_close(v);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_languages_have_the_same_placeholders),
        cmocka_unit_test(every_message_can_be_shown_in_ascii),
        cmocka_unit_test(lines_of_keys_fit_the_screen),
        cmocka_unit_test(a_lesson_has_the_same_steps_in_both_languages),
        cmocka_unit_test(every_note_can_be_shown_in_ascii),
        cmocka_unit_test(what_a_lesson_claims_holds_under_any_seed),
        cmocka_unit_test(a_lesson_opens_with_words_and_is_short_enough_for_a_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
