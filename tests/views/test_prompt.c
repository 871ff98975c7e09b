/* Typing in the sandbox. */
#include "views/viewer.h"

static Viewer *sandbox(const char *typed) {
    Viewer *const v = viewer_open(NULL);
    press(v, 's');
    type_text(v, typed);
    return v;
}

#define assert_line(v, text) assert_bytes(editor_line(&(v)->app.editor), text)

TEST(editing_moves_by_whole_characters) {
    Viewer *const v = sandbox("ET 名字 x");
    press(v, PRESS_HOME);
    press(v, 'S');
    press(v, PRESS_END);
    press(v, PRESS_CONTROL('w'));
    press(v, PRESS_LEFT);
    press(v, PRESS_BACKSPACE);
    assert_line(v, "SET 名 ");
    look(v);
    assert_int_equal(v->caret.x, 3 + 6);
    press(v, PRESS_LEFT);
    press(v, PRESS_DELETE);
    assert_line(v, "SET  ");
    viewer_close(v);
}

TEST(history_keeps_the_unfinished_line) {
    Viewer *const v = sandbox("SET a 1\nGET a\nGET a\nDE");
    press(v, PRESS_UP);
    assert_line(v, "GET a");
    press(v, PRESS_UP);
    press(v, PRESS_UP);
    assert_line(v, "SET a 1");
    for (int i = 0; i < 3; i++) {
        press(v, PRESS_DOWN);
    }
    assert_line(v, "DE");
    viewer_close(v);
}

TEST(tab_completes_commands_keys_and_pictures) {
    Viewer *const v = sandbox("MSET user:1 a user:2 b other c\nobject e\tu\t");
    assert_line(v, "OBJECT ENCODING user:");
    assert_contains(look(v), "user:2");
    type_text(v, "\003@sh\tsk\t");
    assert_line(v, "@show skiplist ");
    type_text(v, "\003@repeat 3 hincrbyf\t");
    assert_line(v, "@repeat 3 HINCRBYFLOAT ");
    viewer_close(v);
}

TEST(the_hint_gives_the_syntax) {
    Viewer *const v = sandbox("expire k ");
    assert_contains(look(v), "EXPIRE key seconds [NX|XX|GT|LT]");
    viewer_close(v);
}

TEST(a_typo_gets_the_real_error_and_a_suggestion) {
    Viewer *const v = sandbox("GTE a\n");
    assert_contains(look(v), "ERR unknown command 'GTE'");
    assert_contains(v->screen, "Did you mean GET?");
    type_text(v, "SET a\n");
    assert_contains(look(v), "The right form is: SET key value");
    viewer_close(v);
}

TEST(a_line_that_cannot_be_read_stays_to_be_corrected) {
    Viewer *const v = sandbox("SET a \"open\n");
    assert_contains(look(v), "never closed");
    type_text(v, "\"\n");
    assert_contains(look(v), "\"open\"  → OK");
    type_text(v, "@wiat 1s\n");
    assert_contains(look(v), "Did you mean @wait?");
    viewer_close(v);
}

TEST(a_paste_runs_as_one_script) {
    Viewer *const v = sandbox("");
    app_paste(&v->app,
              bytes_of("127.0.0.1:6379> SET a 1\r\nOK\r\n127.0.0.1:6379> INCR a\r\n(integer) 2"));
    assert_contains(look(v), "> INCR a  → (integer) 2");
    app_paste(&v->app, bytes_of("INCR a\nSET b \"open\n"));
    assert_contains(look(v), "Line 2: ");
    app_paste(&v->app, bytes_of("GET a"));
    assert_line(v, "GET a");
    press(v, PRESS_ENTER);
    assert_contains(look(v), "> GET a  → \"2\"");
    viewer_close(v);
}

TEST(directives_work_at_the_prompt) {
    Viewer *const v = sandbox("SET a 1 PX 5\n@wait 1s\n@expect expire.delete by=active\n");
    assert_contains(look(v), "Yes:");
    type_text(v, "@expect expire.delete by=lazy\n");
    assert_contains(look(v), "No:");
    type_text(v, "@seed 9\n");
    assert_contains(look(v), "Seed 9");
    viewer_close(v);
}

TEST(an_interrupted_line_is_undone_and_kept) {
    Viewer *const v = sandbox("SET a 1\n");
    volatile sig_atomic_t interrupted = 1;
    v->app.preferences.interrupt = &interrupted;
    type_text(v, "@repeat 9999999 SET k{i} v\n");
    assert_contains(look(v), "Interrupted");
    assert_line(v, "@repeat 9999999 SET k{i} v");
    interrupted = 0;
    type_text(v, "\003DBSIZE\n");
    assert_contains(look(v), "→ (integer) 1");
    viewer_close(v);
}

TEST(a_long_reply_covers_nothing_and_can_be_read_whole) {
    Viewer *const v = sandbox("@repeat 100 ZADD z {i} member:{i}\nZRANGE z 0 -1\n");
    assert_contains(look(v), "→ 1) \"member:1\"");
    assert_contains(v->screen, "(Enter shows it all)");
    assert_lacks(v->screen, "\"member:100\"");
    press(v, PRESS_ENTER);
    assert_contains(look(v), "lines 1 to");
    press(v, PRESS_END);
    assert_contains(look(v), "100) \"member:100\"");
    type_text(v, "\033PING\n");
    assert_contains(look(v), "→ PONG");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editing_moves_by_whole_characters),
        cmocka_unit_test(history_keeps_the_unfinished_line),
        cmocka_unit_test(tab_completes_commands_keys_and_pictures),
        cmocka_unit_test(the_hint_gives_the_syntax),
        cmocka_unit_test(a_typo_gets_the_real_error_and_a_suggestion),
        cmocka_unit_test(a_line_that_cannot_be_read_stays_to_be_corrected),
        cmocka_unit_test(a_paste_runs_as_one_script),
        cmocka_unit_test(directives_work_at_the_prompt),
        cmocka_unit_test(an_interrupted_line_is_undone_and_kept),
        cmocka_unit_test(a_long_reply_covers_nothing_and_can_be_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
