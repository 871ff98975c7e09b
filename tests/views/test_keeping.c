/* What outlasts the program: progress through the lessons. */
#include "player/keeping.h"
#include "player/menu.h"
#include "views/shell.h"
#include "views/viewer.h"

#include <string.h>

static Viewer *start(void) {
    Viewer *const v = viewer_open(NULL);
    keeping_start(&v->app, stdout);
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
    assert_contains(look(v), "1/5");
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
    assert_int_equal(playback_place(v->app.current)->chapter, 3);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_shows_progress_and_resumes),
        cmocka_unit_test(version_1_opens_and_finds_its_chapter_in_a_lesson_that_has_changed),
        cmocka_unit_test(a_file_that_cannot_be_read_is_reported_and_kept),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
