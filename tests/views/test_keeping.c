/* What outlasts the program: progress through the lessons, and typed work. */
#include "player/keeping.h"
#include "player/menu.h"
#include "views/shell.h"
#include "views/viewer.h"

#include <string.h>

static Viewer *start(void) {
    Viewer *const v = viewer_open(NULL);
    keeping_start(&v->app);
    return v;
}

static void write_progress(const char *text) {
    assert_int_equal(
        shell("mkdir -p keystep; printf '%%s' '%s' >keystep/progress.json", text)->status, 0);
}

TEST(the_menu_shows_progress_and_resumes) {
    shell("rm -rf keystep");
    Viewer *v = start();
    type_text(v, "3\n   ");
    const int64_t step = v->app.current->step;
    assert_true(step > 1);
    viewer_close(v);
    v = start();
    press(v, PRESS_ENTER);
    assert_string_equal(v->app.current->lesson->name, "rehash");
    assert_int_equal(v->app.current->step, step);
    press(v, PRESS_END);
    viewer_close(v);
    v = start();
    assert_contains(look(v), "1/4");
    assert_contains(v->screen, "done");
    assert_string_equal(LESSONS[v->app.chosen].name, "scan");
    viewer_close(v);
    assert_string_equal(shell("ls keystep")->text, "progress.json\n");
}

/* This text is the format. It must open in every later release. */
TEST(version_1_opens_and_finds_its_chapter_in_a_lesson_that_has_changed) {
    write_progress("{\"version\": 1, \"latest\": \"rehash\", \"lessons\": {"
                   "\"rehash\": {\"step\": 7, \"steps\": 9, \"chapter\": 3, \"done\": false},"
                   "\"retired\": {\"step\": 2, \"steps\": 2, \"chapter\": 1, \"done\": true}}}");
    Viewer *const v = start();
    press(v, PRESS_ENTER);
    assert_int_equal(v->app.current->place.chapter, 3);
    viewer_close(v);
    assert_contains(shell("cat keystep/progress.json")->text, "retired");
}

TEST(a_file_that_cannot_be_read_is_reported_and_kept) {
    static const char *const FILES[][2] = {
        {"", "is damaged"},
        {"{\"version\": 1, \"less", "is damaged"},
        {"{\"version\": 1, \"lessons\": {\"tour\": 3}}", "is damaged"},
        {"{\"version\": 2}", "newer keystep"}};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_progress(FILES[i][0]);
        Viewer *const v = start();
        v->width = 100;
        assert_contains(record_trouble(&v->app.record, ENGLISH).s, FILES[i][1]);
        assert_contains(look(v), "progress.json");
        press(v, PRESS_ENTER);
        press(v, PRESS_END);
        viewer_close(v);
        assert_string_equal(shell("cat keystep/progress.json")->text, FILES[i][0]);
    }
}

TEST(a_saved_script_replays_what_was_typed_and_replaces_nothing) {
    Viewer *const v = viewer_open(NULL);
    type_text(v, "s@seed 9\n@repeat 20 SADD s m{rand 1 999}\nSET 名 \"a\\xff\" PX 50\n@wait "
                 "1s\nSPOP s\n\033ss");
    assert_contains(look(v), "keystep-2.redis");
    const Timeline *const timeline = &v->app.current->timeline;
    assert_contains(shell("$K run keystep-1.redis")->text,
                    timeline->entries[timeline->count - 1].reply);
    assert_contains(shell("$K frame keystep-1.redis")->text,
                    text_format("/%lld", (long long)timeline_steps(timeline)).s);
    viewer_close(v);
}

TEST(quitting_keeps_typed_work) {
    shell("rm -rf keystep");
    Viewer *const v = start();
    type_text(v, "sINCRBY n 42\n\033m1\n:INCRBY m 7\n");
    viewer_close(v);
    assert_string_equal(shell("for f in keystep/sessions/*; do $K run $f | tail -1; done")->text,
                        "(integer) 7\n(integer) 42\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_shows_progress_and_resumes),
        cmocka_unit_test(version_1_opens_and_finds_its_chapter_in_a_lesson_that_has_changed),
        cmocka_unit_test(a_file_that_cannot_be_read_is_reported_and_kept),
        cmocka_unit_test(a_saved_script_replays_what_was_typed_and_replaces_nothing),
        cmocka_unit_test(quitting_keeps_typed_work),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
