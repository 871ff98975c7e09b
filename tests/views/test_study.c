/* Taking part in a lesson: predictions, finding, pseudocode and drills. */
#include "player/asking.h"
#include "study/answers.h"
#include "views/viewer.h"

#include <string.h>

static void answer(Viewer *v, const char *text) {
    type_text(v, text);
    press(v, PRESS_ENTER);
}

static void step_to_the_question(Viewer *v) {
    for (int presses = 0; v->app.mode != MODE_ASKING; presses++) {
        assert_true(presses < 50);
        press(v, PRESS_RIGHT);
    }
}

TEST(a_prediction_is_graded_by_the_engine) {
    static const char *const GIVEN[][2] = {{"Listpack", "Right: listpack"},
                                           {"intset", "Not intset. The answer: listpack"},
                                           {"", " The answer: listpack"}};
    for (size_t i = 0; i < COUNT_OF(GIVEN); i++) {
        Viewer *const v = viewer_open("SADD s 1\n@predict encoding.convert to\nSADD s a");
        step_to_the_question(v);
        answer(v, GIVEN[i][0]);
        assert_contains(look(v), GIVEN[i][1]);
        assert_int_equal(current_kind(v), EVENT_ENCODING_CONVERT);
        viewer_close(v);
    }
}

TEST(a_clicker_skips_a_question) {
    Viewer *const v = viewer_open("@predict command.reply resp\nINCR n");
    step_to_the_question(v);
    press(v, PRESS_PAGE_DOWN);
    assert_contains(look(v), "The answer: (integer) 1");
    viewer_close(v);
}

TEST(an_aborted_transaction_answers_nil) {
    Viewer *const v = viewer_open("WATCH k\nSET k 1\nMULTI\n@predict command.reply resp\nEXEC");
    step_to_the_question(v);
    answer(v, "nil");
    assert_contains(look(v), "Right: (nil)");
    assert_contains(v->screen, "EXEC ran nothing");
    viewer_close(v);
}

TEST(setup_is_no_stop_unless_it_fails) {
    Viewer *const v = viewer_open("@setup SET a 1\n@setup LPUSH a x\n@setup SET b 2\nPING");
    press(v, PRESS_RIGHT);
    assert_contains(look(v), "WRONGTYPE");
    press(v, PRESS_RIGHT);
    assert_contains(look(v), "PONG");
    viewer_close(v);
}

TEST(find_goes_by_kind_or_by_key_in_both_directions) {
    Viewer *const v = viewer_open("SET a 1\nSADD s 1\nSADD s x\nSET b 2\nAPPEND a 1");
    answer(v, "/encoding.convert");
    assert_contains(look(v), "s: intset → listpack");
    press(v, 'f');
    assert_contains(look(v), "a: int → raw");
    press(v, 'f');
    assert_contains(look(v), "No later step");
    press(v, 'F');
    assert_contains(look(v), "s: intset → listpack");
    answer(v, "/b");
    assert_contains(look(v), "> SET b 2");
    viewer_close(v);
}

TEST(why_goes_to_the_cause_of_an_encoding) {
    Viewer *const v = viewer_open("SET t text\n@repeat 600 SADD s {i}\nSCARD s");
    press(v, PRESS_END);
    press(v, 'w');
    assert_contains(look(v), "513 members");
    answer(v, "/why t");
    assert_int_equal(current_kind(v), EVENT_ENCODING_CHOOSE);
    assert_contains(look(v), "> SET t text");
    viewer_close(v);
}

TEST(the_pseudocode_marks_the_line_of_this_step) {
    Viewer *const v = viewer_open("@repeat 5 SET k{i} v\nGET k1");
    assert_lacks(look_at(v, EVENT_REHASH_STEP, 1), "pseudocode");
    press(v, 'c');
    assert_contains(look(v), "▶   move one old bucket");
    assert_contains(look_at(v, EVENT_REHASH_START, 1), "▶   open a larger table");
    viewer_close(v);
}

TEST(every_drill_has_an_answer_that_it_accepts_in_every_version) {
    for (size_t i = 0; i < DRILL_TOPIC_COUNT * profile_count(); i++) {
        Viewer *const v = viewer_open(NULL);
        v->app.preferences.profile = profile_at(i / DRILL_TOPIC_COUNT);
        v->app.drill.topic = i % DRILL_TOPIC_COUNT;
        Text first = {""};
        bool varies = false;
        for (size_t question = 1; question <= 12; question++) {
            asking_next_drill(&v->app);
            assert_true(v->app.answer_step > v->app.current->step);
            assert_contains(look(v), "your answer");
            const Text right = v->app.asked.answer;
            first = question == 1 ? right : first;
            varies = varies || strcmp(first.s, right.s) != 0;
            answer(v, right.s);
            assert_int_equal(v->app.drill.right, question);
        }
        if (!varies) {
            fail_msg("%s always has the answer %s in %s", DRILL_TOPICS[v->app.drill.topic], first.s,
                     v->app.preferences.profile->name);
        }
        viewer_close(v);
    }
}

TEST(a_drill_neither_repeats_a_question_nor_leans_on_one_answer) {
    enum {
        QUESTIONS = 20
    };
    for (size_t topic = 0; topic < DRILL_TOPIC_COUNT; topic++) {
        Viewer *const v = viewer_open(NULL);
        v->app.drill = (Drill){.topic = topic, .seed = 7};
        Text answers[QUESTIONS];
        for (size_t i = 0; i < QUESTIONS; i++) {
            asking_next_drill(&v->app);
            answers[i] = v->app.asked.answer;
            const PastQuestion *const past = v->app.drill.past;
            assert_true(past[i % DRILL_MEMORY].question != past[(i + 1) % DRILL_MEMORY].question);
            size_t same = 0;
            for (size_t k = 0; k <= i; k++) {
                same += strcmp(answers[k].s, answers[i].s) == 0 ? 1 : 0;
            }
            if (same > 2 * QUESTIONS / 3) {
                fail_msg("%s is mostly %s", DRILL_TOPICS[topic], answers[i].s);
            }
        }
        viewer_close(v);
    }
}

TEST(a_mixed_drill_keeps_to_the_profile_that_was_asked_for) {
    for (size_t i = 0; i < profile_count(); i++) {
        Viewer *const v = viewer_open(NULL);
        v->app.preferences.profile = profile_at(i);
        for (size_t question = 0; question < DRILL_TOPIC_COUNT; question++) {
            asking_next_drill(&v->app);
            assert_contains(look(v), text_format("%s  ", profile_at(i)->title).s);
        }
        viewer_close(v);
    }
}

TEST(a_wrong_answer_in_a_drill_can_be_replayed) {
    Viewer *const v = viewer_open(NULL);
    press(v, 'd');
    answer(v, "wrong");
    assert_contains(look(v), "Not wrong.");
    press(v, 'p');
    assert_true(v->app.is_playing && v->app.current->step < v->app.answer_step);
    press(v, PRESS_ENTER);
    assert_contains(look(v), "Question 2");
    assert_contains(v->screen, "(0/1 right), seed ");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prediction_is_graded_by_the_engine),
        cmocka_unit_test(a_clicker_skips_a_question),
        cmocka_unit_test(an_aborted_transaction_answers_nil),
        cmocka_unit_test(setup_is_no_stop_unless_it_fails),
        cmocka_unit_test(find_goes_by_kind_or_by_key_in_both_directions),
        cmocka_unit_test(why_goes_to_the_cause_of_an_encoding),
        cmocka_unit_test(the_pseudocode_marks_the_line_of_this_step),
        cmocka_unit_test(every_drill_has_an_answer_that_it_accepts_in_every_version),
        cmocka_unit_test(a_drill_neither_repeats_a_question_nor_leans_on_one_answer),
        cmocka_unit_test(a_mixed_drill_keeps_to_the_profile_that_was_asked_for),
        cmocka_unit_test(a_wrong_answer_in_a_drill_can_be_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
