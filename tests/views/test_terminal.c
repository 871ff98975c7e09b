/* The real program in a real terminal, tmux: key codes, pastes, resizing, and how it leaves. */
#include "views/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TMUX "tmux -u -S socket -f /dev/null "

/* Polls rather than sleeps, so that a slow machine only takes longer. */
static const char *wait_for(const char *command, const char *part) {
    for (int attempt = 0; attempt < 600; attempt++) {
        const char *const text = shell("%s", command)->text;
        if (strstr(text, part) != NULL) {
            return text;
        }
        nanosleep(&(const struct timespec){0, 50000000}, NULL);
    }
    fail_msg("never saw \"%s\" in:\n%s", part, shell("%s", command)->text);
    return "";
}

static const char *see(const char *part) {
    return wait_for(TMUX "capture-pane -p", part);
}

/* Kills rather than hangs up: LeakSanitizer's check at exit can spin for ever after a hang-up. */
static void stop(void) {
    shell("{ pane=$(" TMUX "display -p '#{pane_pid}') && kill -s KILL -- -$pane; " TMUX
          "kill-server; } 2>/dev/null; rm -f socket");
}

static void start(const char *command) {
    stop();
    assert_int_equal(shell("SHELL=/bin/sh " TMUX
                           "set -g status off \\; new-session -d -x 80 -y 24 '%s; echo \"exit "
                           "$?\"; stty -a | grep -o \" -*icanon\"; sleep 600'",
                           command)
                         ->status,
                     0);
}

static void keys(const char *names) {
    assert_int_equal(shell(TMUX "send-keys %s", names)->status, 0);
}

TEST(a_lesson_is_stepped_branched_and_quit) {
    start("$K play rehash");
    see(" s  1/");
    keys("Right Space PageDown PageUp Left F5 . C-F9 Escape");
    see("SET plum 1 › add");
    keys("Down : 'SET 名字 值' Enter End");
    see("[名字]");
    keys("Escape r");
    assert_lacks(see("SET plum 1 › reply"), "WHAT IF");
    keys("q");
    assert_lacks(see("exit 0\n icanon"), "rehash");
}

TEST(a_long_line_shows_its_progress_and_escape_undoes_it) {
    start("$K");
    see("Sandbox");
    keys("s 'SET kept 1' Enter '@repeat 10000000 ZADD z {rand 1 9999} m{rand 1 9999}' Enter");
    see("%  @repeat");
    keys("Escape");
    see("undone");
    keys("C-u DBSIZE Enter");
    see("(integer) 1");
}

TEST(a_piped_script_plays_and_a_dumb_terminal_is_told_what_to_do) {
    start("echo SET piped 1 | $K play -");
    see("fresh");
    keys("End");
    see("SET piped 1");
    keys("q");
    see("exit 0");
    start("TERM=dumb $K play tour");
    assert_contains(see("exit 2"), "TERM=dumb");
}

TEST(a_clicker_runs_a_class_of_several_lessons) {
    shell("echo 'SET own 1' >own.redis");
    start("$K play own.redis rehash");
    see("own.redis");
    keys("End PageDown");
    see("Incremental rehash");
    keys("PageUp");
    see("SET own 1");
}

TEST(a_paste_runs_and_a_resize_redraws) {
    start("$K");
    see("Sandbox");
    shell("printf 'SET a 1\\n\\tINCRBY a 41\\n' | " TMUX "load-buffer - \\; paste-buffer -p");
    see("(integer) 42");
    shell(TMUX "resize-window -x 20 -y 6");
    see("too");
    shell(TMUX "resize-window -x 130 -y 40");
    see("what the client sees");
}

TEST(control_c_stops_a_long_line_and_then_quits) {
    start("trap : INT; $K");
    see("Sandbox");
    keys("s '@repeat 10000000 SET k v' Enter");
    see("Running");
    keys("C-c");
    see("Interrupted");
    keys("C-c");
    see("Enter run");
    keys("C-c");
    see("exit 0\n icanon");
}

TEST(it_starts_under_an_unknown_terminal_and_a_missing_locale) {
    start("TERM=unheard-of LC_ALL=zh_CN.NOPE $K play rehash");
    see("渐进式 rehash");
    keys("Right");
    see("┌ 键字典");
}

TEST(no_color_is_obeyed) {
    start("TERM=xterm-256color $K play rehash");
    wait_for(TMUX "capture-pane -pe", "[38;5;");
    start("NO_COLOR=1 TERM=xterm-256color $K play rehash");
    assert_lacks(wait_for(TMUX "capture-pane -pe", "quit"), "38;5;");
}

TEST(it_ends_when_the_terminal_closes) {
    start("trap \"\" HUP; $K; echo gone >ended; exit");
    see("Sandbox");
    shell(TMUX "kill-server");
    wait_for("cat ended 2>/dev/null", "gone");
}

static int leave(void **state) {
    stop();
    return shell_leave(state);
}

TEST(a_lesson_reloads_when_it_is_saved_and_survives_a_mistake) {
    shell("printf '# Mine\\n\\nFirst words.\\n' >mine.md");
    start("$K play mine.md");
    see("First words.");
    shell("printf '# Mine\\n\\n```redis\\n@wiat 1s\\n```\\n' >mine.md");
    see("There is no directive @wiat");
    shell("printf '# Mine\\n\\nOther words.\\n' >new.md; mv new.md mine.md");
    see("read again");
    keys("Home");
    see("Other words.");
}

TEST(a_long_line_shows_how_far_it_is) {
    start("$K");
    see("Sandbox");
    keys("s '@repeat 10000000 ZADD z {i} m' Enter");
    see("%  @repeat");
}

TEST(control_z_gives_the_terminal_back_until_fg) {
    start("sh -i");
    keys("'$K play tour' Enter");
    see(" s  1/");
    keys("C-z");
    see("Stopped");
    keys("'stty -a | grep -o \" -*icanon\"' Enter");
    see("\n icanon");
    keys("fg Enter");
    see(" s  1/");
    keys("End");
    see("4/4");
}

TEST(a_hang_up_keeps_typed_work) {
    start("$K");
    see("Sandbox");
    keys("s 'INCRBY n 4242' Enter");
    see("(integer) 4242");
    shell(TMUX "kill-server");
    wait_for("cat keystep/sessions/*.redis 2>/dev/null", "INCRBY n 4242");
}

TEST(what_was_served_is_saved_as_a_script_that_replays_it) {
    start("$K serve --port 0 --save served.redis --headless | tee listening");
    const long port =
        strtol(strrchr(wait_for("cat listening 2>/dev/null", "127.0.0.1:"), ':') + 1, NULL, 10);
    shell("redis-cli -p %ld --no-raw BLPOP q 0 >popped &", port);
    char info[64];
    (void)snprintf(info, sizeof info, "redis-cli -p %ld INFO clients", port);
    wait_for(info, "blocked_clients:1");
    shell("redis-cli -p %ld RPUSH q 'two words'", port);
    wait_for("cat popped", "2) \"two words\"");
    keys("C-c");
    wait_for("$K run served.redis", "(integer) 1\n1) \"q\"\n2) \"two words\"");
}

int main(void) {
    if (shell("command -v tmux")->status != 0) {
        puts("Skipped: tmux is not installed.");
        return SUITE_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_is_stepped_branched_and_quit),
        cmocka_unit_test(a_long_line_shows_its_progress_and_escape_undoes_it),
        cmocka_unit_test(a_piped_script_plays_and_a_dumb_terminal_is_told_what_to_do),
        cmocka_unit_test(a_clicker_runs_a_class_of_several_lessons),
        cmocka_unit_test(a_paste_runs_and_a_resize_redraws),
        cmocka_unit_test(control_c_stops_a_long_line_and_then_quits),
        cmocka_unit_test(it_starts_under_an_unknown_terminal_and_a_missing_locale),
        cmocka_unit_test(no_color_is_obeyed),
        cmocka_unit_test(it_ends_when_the_terminal_closes),
        cmocka_unit_test(a_lesson_reloads_when_it_is_saved_and_survives_a_mistake),
        cmocka_unit_test(a_long_line_shows_how_far_it_is),
        cmocka_unit_test(control_z_gives_the_terminal_back_until_fg),
        cmocka_unit_test(a_hang_up_keeps_typed_work),
        cmocka_unit_test(what_was_served_is_saved_as_a_script_that_replays_it),
    };
    return cmocka_run_group_tests(tests, shell_enter, leave);
}
