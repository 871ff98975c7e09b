/* The web page's C, without a browser: requests in, frames out. */
#include "base/random.h"
#include "views/shell.h"
#include "web/page.h"

#include <stdlib.h>
#include <string.h>

static Page *page;
static char *frame;

/* The request is written with ' for ". The frame is good until the next. */
static const char *ask(const char *request) {
    char *const json = strdup(request);
    assert_non_null(json);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    free(frame);
    frame = page_answer(page, json);
    free(json);
    return frame;
}

static const char *go(const char *address) {
    return ask(text_format("{'do':'go','address':{%s}}", address).s);
}

static const char *enter(const char *line) {
    return ask(text_format("{'do':'key','key':'Enter','line':'%s'}", line).s);
}

static const char *press(const char *key) {
    return ask(text_format("{'do':'press','key':'%s'}", key).s);
}

static void reload(void) {
    page_close(page);
    page = page_open(NULL);
}

static int open_page(void **state) {
    (void)state;
    page = page_open(NULL);
    return 0;
}

static int close_page(void **state) {
    (void)state;
    page_close(page);
    free(frame);
    frame = NULL;
    return shell("rm -rf keystep")->status;
}

TEST(an_address_names_the_lesson_the_screen_and_the_language) {
    assert_contains(go("'lesson':'rehash','screen':'12','lang':'zh'"), "\"language\":\"zh-CN\"");
    assert_contains(frame, "  12/");
    assert_contains(press("PageDown"), "{\"lesson\":\"rehash\",\"screen\":\"13\",\"lang\":\"zh\"}");
    assert_contains(ask("{'do':'start','language':'en-GB','address':{}}"),
                    "Go on: Incremental rehash");
}

TEST(a_damaged_address_is_named_and_loses_nothing) {
    go("'show':'sandbox'");
    enter("SET mine 1");
    assert_contains(go("'lesson':'nope'"), "no lesson called nope");
    assert_contains(go("'lesson':'tour','screen':'x'"), "screen cannot be x");
    assert_contains(go("'script':'SET a','sum':'0'"), "cut short");
    assert_contains(go("'session':'77'"), "not in this browser");
    assert_contains(go("'file':'gone.md'"), "needs gone.md");
    assert_contains(enter("GET mine"), "\\\"1\\\"");
}

TEST(typed_work_is_kept_as_a_script_and_opens_where_it_was_left) {
    go("'show':'sandbox'");
    enter("RPUSH jobs a b");
    assert_contains(enter("LPOP jobs"), "\"sessions/session-1.redis\"");
    assert_string_equal(shell("$K run keystep/sessions/session-1.redis")->text,
                        "(integer) 2\n\"a\"\n");
    reload();
    go("'session':'1','back':'0'");
    assert_contains(enter("LPOP jobs"), "\\\"b\\\"");
    assert_string_equal(shell("ls keystep/sessions")->text, "session-1.redis\n");
}

TEST(a_session_that_another_tab_has_changed_is_not_written_over) {
    go("'show':'sandbox'");
    enter("SET a 1");
    shell("echo 'SET theirs 1' >>keystep/sessions/session-1.redis");
    enter("SET mine 1");
    assert_string_equal(shell("cd keystep/sessions; grep -l theirs *; grep -l mine *")->text,
                        "session-1.redis\nsession-2.redis\n");
}

TEST(leaving_a_what_if_deletes_only_what_this_tab_wrote) {
    for (int has_company = 0; has_company < 2; has_company++) {
        go("'lesson':'tour','screen':'2'");
        press(":");
        enter("SET mine 1");
        shell("%s", has_company ? "echo 'SET theirs 1' >>keystep/sessions/session-1.redis" : ":");
        press("r");
        assert_string_equal(shell("ls keystep/sessions")->text,
                            has_company ? "session-1.redis\n" : "");
    }
}

TEST(a_link_to_a_what_if_shows_the_same_step_in_another_browser) {
    go("'lesson':'tour','screen':'2'");
    press(":");
    enter("SET fig 1");
    press("[");
    json_t *const sent = json_loads(ask("{'do':'link'}"), 0, NULL);
    json_t *const request = json_pack("{sssO}", "do", "go", "address",
                                      json_object_get(json_object_get(sent, "dialog"), "link"));
    char *const text = json_dumps(request, 0);
    shell("rm -r keystep");
    reload();
    json_t *const seen = json_loads(ask(text), 0, NULL);
    assert_true(json_equal(json_object_get(json_object_get(sent, "screen"), "picture"),
                           json_object_get(json_object_get(seen, "screen"), "picture")));
    free(text);
    json_decref(seen);
    json_decref(request);
    json_decref(sent);
}

TEST(a_world_outgrows_its_first_block_and_stops_at_the_limit) {
    go("'show':'sandbox'");
    enter("SET small 1");
    assert_contains(enter("SETRANGE large 40000000 x"), "40000001");
    assert_contains(enter("SETRANGE huge 400000000 x"), "past its memory limit");
    assert_contains(enter("DBSIZE"), "(integer) 2");
}

TEST(files_play_as_they_do_on_the_command_line) {
    shell("printf 'SET city paris\\nSAVE\\n' | $K run --disk . ; echo 'GET city' >ask.redis; "
          "head -c 30 dump.rdb >cut.rdb");
    go("'file':'dump.rdb'");
    assert_contains(enter("GET city"), "paris");
    json_t *const sent = json_loads(ask("{'do':'link'}"), 0, NULL);
    assert_contains(frame, "Send dump.rdb too");
    json_t *const request = json_pack("{sssO}", "do", "go", "address",
                                      json_object_get(json_object_get(sent, "dialog"), "link"));
    char *const text = json_dumps(request, 0);
    assert_lacks(ask(text), "\"trouble\"");
    free(text);
    json_decref(request);
    json_decref(sent);
    go("'file':'ask.redis/dump.rdb'");
    assert_contains(press("End"), "paris");
    assert_contains(go("'file':'cut.rdb'"), "cut.rdb: ");
    assert_contains(frame, "ask.redis");
}

TEST(a_tapped_choice_is_marked) {
    go("'drill':'sweep','seed':'3'");
    assert_contains(frame, "\"do\":\"answer\",\"line\":\"yes\"");
    const bool is_yes =
        strstr(ask("{'do':'answer','line':'yes'}"), "\"footerRole\":\"alive\"") != NULL;
    go("'drill':'sweep','seed':'3'");
    assert_int_equal(strstr(ask("{'do':'answer','line':'no'}"), "\"footerRole\":\"alive\"") == NULL,
                     is_yes);
}

/* Whatever is asked, in whatever order, there is a menu or a screen to show. */
TEST(any_run_of_requests_gives_a_frame) {
    static const char *const KEYS[] = {
        "PageDown", "PageDown", "PageUp", "ArrowUp", "Enter", "Escape", "Tab", "End",
        ":",        "m",        "l",      "v",       "c",     "w",      "p",   "/",
        "g",        "t",        "r",      "s",       "q",     "?",      "n",   "2"};
    static const char *const OTHERS[] = {"{'do':'go','address':{'lesson':'keys','screen':'9'}}",
                                         "{'do':'go','address':{'show':'sandbox'}}",
                                         "{'do':'go','address':{'drill':'all','seed':'1'}}",
                                         "{'do':'go','address':{'session':'1','back':'3'}}",
                                         "{'do':'go','address':{'script':'SET a 1','back':'99'}}",
                                         "{'do':'go'}",
                                         "{'do':'jump','to':4}",
                                         "{'do':'paste','text':'SADD s 1\\nSADD s x\\n'}",
                                         "{'do':'key','key':'Enter','line':'INCR n'}",
                                         "{'do':'answer','line':'1'}",
                                         "{'do':'tick'}",
                                         "{'do':'link'}",
                                         "{'do':'delete','session':1}",
                                         "{'do':'download','session':0}",
                                         "{'do':'look','columns':9999,'rows':-1}",
                                         "not JSON"};
    Random random = {1};
    for (size_t i = 0; i < 3000; i++) {
        const size_t way = random_below(&random, 3);
        ask(way == 0 ? OTHERS[random_below(&random, COUNT_OF(OTHERS))]
                     : text_format("{'do':'%s','key':'%s'}", way == 1 ? "key" : "press",
                                   KEYS[random_below(&random, COUNT_OF(KEYS))])
                           .s);
        assert_true((strstr(frame, "\"menu\":{") == NULL) !=
                    (strstr(frame, "\"screen\":{") == NULL));
    }
}

#define PAGE_TEST(name) cmocka_unit_test_setup_teardown(name, open_page, close_page)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(an_address_names_the_lesson_the_screen_and_the_language),
        PAGE_TEST(a_damaged_address_is_named_and_loses_nothing),
        PAGE_TEST(typed_work_is_kept_as_a_script_and_opens_where_it_was_left),
        PAGE_TEST(a_session_that_another_tab_has_changed_is_not_written_over),
        PAGE_TEST(leaving_a_what_if_deletes_only_what_this_tab_wrote),
        PAGE_TEST(a_link_to_a_what_if_shows_the_same_step_in_another_browser),
        PAGE_TEST(a_world_outgrows_its_first_block_and_stops_at_the_limit),
        PAGE_TEST(files_play_as_they_do_on_the_command_line),
        PAGE_TEST(a_tapped_choice_is_marked),
        PAGE_TEST(any_run_of_requests_gives_a_frame),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
