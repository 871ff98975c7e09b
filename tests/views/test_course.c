/* A lesson as screens: their count, chapters, questions and scenes, and what `check` warns of. */
#include "script/read.h"
#include "study/review.h"
#include "views/viewer.h"

#include <string.h>

#define BLOCK(lines) "\n```redis\n" lines "\n```\n\n"

static const char OWN[] = "# Own\n\n## Counting\n\nA counter.\n" BLOCK("@setup SET n 40") //
    BLOCK("INCR n") "> And again?\n" BLOCK("@predict command.reply resp\nINCR n")         //
    "## Lists\n\nA queue.\n" BLOCK("@setup RPUSH jobs mail bill") BLOCK("LPOP jobs")      //
    "> Who is next?\n\nIt is bill.\n";

static Viewer *open_own(const char *text) {
    const Lesson own = {"own", 0, {(const unsigned char *)text, NULL}};
    Viewer *const v = viewer_open_lesson(&own, ENGLISH);
    v->app.opened->lesson = NULL;
    return v;
}

static const char *go_on_to(Viewer *v, const char *words) {
    while (strstr(look(v), words) == NULL) {
        assert_false(playback_is_at_end(v->app.current));
        press(v, PRESS_RIGHT);
    }
    return v->screen;
}

TEST(the_counter_goes_up_by_one_at_each_press_and_back_again) {
    Viewer *const v = open_own(OWN);
    const size_t count = v->app.current->screens.count;
    for (size_t number = 1; number <= count; number++, press(v, PRESS_PAGE_DOWN)) {
        assert_contains(look(v), text_format(" s  %zu/%zu", number, count).s);
        assert_lacks(v->screen, ", step ");
    }
    for (size_t number = count; number >= 1; number--, press(v, PRESS_PAGE_UP)) {
        assert_contains(look(v), text_format(" s  %zu/%zu", number, count).s);
    }
    press(v, ']');
    assert_contains(look(v), ", step ");
    viewer_close(v);
}

TEST(the_chapter_list_jumps) {
    Viewer *const v = open_own(OWN);
    press(v, 't');
    assert_contains(look(v), "Lists");
    press(v, PRESS_DOWN);
    press(v, PRESS_ENTER);
    assert_contains(look(v), "A queue.");
    type_text(v, "t1");
    assert_contains(look(v), "A counter.");
    viewer_close(v);
}

TEST(a_chapter_opens_over_its_own_scene) {
    Viewer *const v = open_own(OWN);
    assert_contains(look(v), "A counter.");
    assert_contains(v->screen, "40");
    assert_contains(go_on_to(v, "A queue."), "mail");
    viewer_close(v);
}

TEST(the_scene_of_a_question_waits_for_the_question) {
    Viewer *const v = open_own("Words.\n" BLOCK("@setup SET first 1") "> And now?\n" //
                               BLOCK("@setup SET second 2\n@predict command.reply resp\nDBSIZE"));
    assert_lacks(look(v), "second");
    assert_contains(go_on_to(v, "And now?"), "second");
    viewer_close(v);
}

TEST(a_chapter_with_no_scene_yet_shows_the_chapters) {
    Viewer *const v = open_own("# T\n\n## One\n\nA list.\n" BLOCK("RPUSH jobs mail") //
                               "## Two\n\nA set.\n" BLOCK("SADD ids 1"));
    assert_contains(look(v), "in this lesson");
    assert_contains(go_on_to(v, "A set."), "in this lesson");
    viewer_close(v);
}

TEST(a_question_is_a_screen_and_its_answer_fires_no_key) {
    Viewer *const v = open_own(OWN);
    assert_lacks(go_on_to(v, "And again?"), "42");
    type_text(v, "qmlt:");
    assert_false(v->app.has_quit);
    assert_contains(look(v), "qmlt:");
    press(v, PRESS_CONTROL('u'));
    type_text(v, "42\n");
    assert_contains(look(v), "(integer) 42");
    assert_int_equal(v->app.verdict_role, ROLE_ALIVE);
    press(v, PRESS_LEFT);
    assert_contains(look(v), "And again?");
    assert_int_equal(v->app.mode, MODE_ASKING);
    viewer_close(v);
}

TEST(an_open_question_takes_an_answer_too) {
    Viewer *const v = open_own(OWN);
    go_on_to(v, "Who is next?");
    type_text(v, "queue\n");
    assert_false(v->app.has_quit);
    assert_contains(look(v), "It is bill.");
    assert_contains(v->screen, "You said: queue");
    viewer_close(v);
}

TEST(a_question_keeps_its_options) {
    static const char *const FORMS[] = {
        "> Which?\n>\n> - plum\n> - lime\n", "> Which?\n> - plum\n> - lime\n",
        "> Which?\n\n- plum\n- lime\n", "> Which?\n\n1. plum\n2. lime\n"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const Text text =
            text_format("%s" BLOCK("@predict command.reply resp\nECHO fig"), FORMS[i]);
        Viewer *const v = open_own(text.s);
        assert_contains(go_on_to(v, "Which?"), "lime");
        assert_int_not_equal(v->app.current->answer_step, 0);
        viewer_close(v);
    }
}

TEST(a_forward_key_at_the_end_opens_the_next_lesson) {
    Viewer *const v = viewer_open_lesson(&LESSONS[0], ENGLISH);
    press(v, PRESS_END);
    press(v, PRESS_PAGE_DOWN);
    assert_ptr_equal(v->app.current->lesson, &LESSONS[1]);
    assert_int_equal(playback_screen_number(v->app.current), 1);
    viewer_close(v);
}

TEST(the_heap_stays_out_until_a_lesson_shows_it) {
    Viewer *const v = open_own("No timer.\n" BLOCK("SET a 1 PX 50\n@wait 200ms") //
                               "But a heap.\n" BLOCK("@show heap\nSET b 1 PX 50\n@wait 200ms"));
    int heap_steps = 0;
    for (int64_t before = 0; v->app.current->step > before; press(v, ']')) {
        before = v->app.current->step;
        if (strncmp(event_name(current_kind(v)), "heap.", strlen("heap.")) == 0) {
            assert_true(before >= v->app.current->screens.timers_from);
            heap_steps++;
        }
    }
    assert_true(heap_steps > 0);
    viewer_close(v);
}

TEST(a_tall_window_looks_deeper_but_not_at_a_question) {
    Viewer *const v = open_own(OWN);
    assert_lacks(look(v), "by MEMORY USAGE");
    v->width = 200;
    v->height = 50;
    assert_contains(look(v), "by MEMORY USAGE");
    assert_lacks(go_on_to(v, "And again?"), "by MEMORY USAGE");
    viewer_close(v);
}

static void collect(const void *place, size_t line, Text warning) {
    print_message("%s:%zu: %s\n", (const char *)place, line, warning.s);
}

static size_t warnings_of(const char *text) {
    Viewer *const v = open_own(text);
    const size_t count = review_lesson(v->app.current, ENGLISH, collect, "expected");
    viewer_close(v);
    return count;
}

TEST(an_author_is_warned_of_each_kind_of_fault) {
    assert_int_equal(warnings_of(OWN), 0);
    assert_int_equal(warnings_of(BLOCK("SET city paris") "> It is?\n" BLOCK(
                         "@predict command.reply resp\nGET city")),
                     1);
    assert_int_equal(warnings_of("One.\n\nTwo, over nothing.\n" BLOCK("SET a 1")), 1);
    Text long_note = {BLOCK("SET a 1")};
    for (int i = 0; i < 40; i++) {
        text_append(&long_note, "Many words. ");
    }
    assert_int_equal(warnings_of(long_note.s), 1);
}

TEST(the_course_has_no_warning) {
    size_t count = 0;
    for (size_t i = 0; i < LESSON_COUNT * LANGUAGE_COUNT; i++) {
        const Lesson *const lesson = &LESSONS[i / LANGUAGE_COUNT];
        const Language language = (Language)(i % LANGUAGE_COUNT);
        Viewer *const v = viewer_open_lesson(lesson, language);
        count += review_lesson(v->app.current, language, collect, lesson->name);
        viewer_close(v);
    }
    assert_int_equal(count, 0);
}

TEST(no_heading_of_the_course_is_cut_at_80_columns) {
    for (size_t i = 0; i < LESSON_COUNT * LANGUAGE_COUNT; i++) {
        Viewer *const v =
            viewer_open_lesson(&LESSONS[i / LANGUAGE_COUNT], (Language)(i % LANGUAGE_COUNT));
        Playback *const playback = v->app.current;
        for (size_t left = playback->screens.count; left > 0; left--) {
            const char *const screen = look(v);
            const Text heading = text_format("%.*s", (int)strcspn(screen, "\n"), screen);
            assert_contains(heading.s, text_format(" %zu/%zu", playback->screens.count + 1 - left,
                                                   playback->screens.count)
                                           .s);
            assert_lacks(heading.s, "…");
            if (left > 1) {
                press(v, PRESS_PAGE_DOWN);
            }
        }
        viewer_close(v);
    }
}

TEST(a_heading_too_long_drops_the_lessons_name_whole) {
    Viewer *const v = open_own(
        "# A lesson with a rather long name\n\n## And a chapter to match it\n\nA key.\n" BLOCK(
            "SET a 1"));
    assert_contains(look(v), " 1/1 And a chapter to match it ");
    assert_lacks(v->screen, "› 1/1");
    v->width = 100;
    assert_contains(look(v), "A lesson with a rather long name › 1/1 And a chapter to match it ");
    viewer_close(v);
}

TEST(a_trail_too_long_drops_its_middle_and_keeps_its_last_step) {
    Viewer *const v = viewer_open("BF.RESERVE known 0.1 2\n@repeat 5 BF.ADD known more{i}");
    assert_contains(look_at(v, EVENT_BLOOM_GROW, 1), "more{i} › BF.ADD known more3 › add a layer");
    v->width = 50;
    assert_contains(look(v), "more{i} › … › add a layer");
    viewer_close(v);
}

TEST(a_long_error_is_quoted_to_the_end_of_its_first_sentence) {
    Viewer *const v = viewer_open("SET a 1\nOBJECT FREQ a");
    assert_contains(look_at_end(v), " tracked.");
    assert_lacks(v->screen, "Please note");
    viewer_close(v);
}

TEST(labels_and_sentences_name_what_they_mean) {
    static const struct {
        const char *lesson;
        Language language;
        const char *words;
    } SHOWN[] = {{"cacheline", ENGLISH, "from the last child"},
                 {"cascade", CHINESE, "大小 253"},
                 {"fields", ENGLISH, " key and value in one object "},
                 {"geo", ENGLISH, "┌ 1 ───────────────┐╔ 3 "},
                 {"geo", ENGLISH, "└────────────────····─────···─"},
                 {"locks", CHINESE, "键 quota 视同不存在"},
                 {"recipes", CHINESE, "所以 ann 从高到低的排名是 1"},
                 {"ttl", CHINESE, "此后过期时间没有改过"},
                 {"lists", ENGLISH, "at most half full"},
                 {"timers", ENGLISH, " keys shown "}};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
        const Lesson *lesson = LESSONS;
        while (strcmp(lesson->name, SHOWN[i].lesson) != 0) {
            lesson++;
        }
        Viewer *const v = viewer_open_lesson(lesson, SHOWN[i].language);
        while (strstr(look(v), SHOWN[i].words) == NULL) {
            assert_false(playback_is_at_end(v->app.current));
            press(v, PRESS_PAGE_DOWN);
        }
        viewer_close(v);
    }
}

TEST(a_skiplist_counts_a_member_until_it_has_gone) {
    Viewer *const v =
        viewer_open("CONFIG SET zset-max-ziplist-entries 0\nZADD z 1 a 2 b 3 c\nZREM z b");
    assert_contains(look_at(v, EVENT_SKIPLIST_UNLINK, 1), "skiplist, 3 members");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skiplist_counts_a_member_until_it_has_gone),
        cmocka_unit_test(the_counter_goes_up_by_one_at_each_press_and_back_again),
        cmocka_unit_test(the_chapter_list_jumps),
        cmocka_unit_test(a_chapter_opens_over_its_own_scene),
        cmocka_unit_test(the_scene_of_a_question_waits_for_the_question),
        cmocka_unit_test(a_chapter_with_no_scene_yet_shows_the_chapters),
        cmocka_unit_test(a_question_is_a_screen_and_its_answer_fires_no_key),
        cmocka_unit_test(an_open_question_takes_an_answer_too),
        cmocka_unit_test(a_question_keeps_its_options),
        cmocka_unit_test(a_forward_key_at_the_end_opens_the_next_lesson),
        cmocka_unit_test(the_heap_stays_out_until_a_lesson_shows_it),
        cmocka_unit_test(a_tall_window_looks_deeper_but_not_at_a_question),
        cmocka_unit_test(an_author_is_warned_of_each_kind_of_fault),
        cmocka_unit_test(the_course_has_no_warning),
        cmocka_unit_test(no_heading_of_the_course_is_cut_at_80_columns),
        cmocka_unit_test(a_heading_too_long_drops_the_lessons_name_whole),
        cmocka_unit_test(a_trail_too_long_drops_its_middle_and_keeps_its_last_step),
        cmocka_unit_test(a_long_error_is_quoted_to_the_end_of_its_first_sentence),
        cmocka_unit_test(labels_and_sentences_name_what_they_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
