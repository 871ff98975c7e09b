/* Only what can be used now is offered, the most likely first: a phone shows the start of the row.
 */
#include "web/controls.h"

#include "race/scores.h"
#include "subjects/timers/race.h"
#include "text/json_text.h"
#include "web/address.h"

typedef struct {
    Message label;
    const char *key;
} Button;

json_t *control_new(const char *label, json_t *request) {
    json_t *const control = json_pack("{so}", "request", request);
    json_set_text(control, "label", label);
    return control;
}

json_t *control_to(const char *label, const char *name, const char *value) {
    return control_new(label, json_pack("{sss{ss}}", "do", "go", "address", name, value));
}

static json_t *pressing(const char *label, const char *key) {
    return control_new(label, json_pack("{ssss}", "do", "press", "key", key));
}

static void add(const Page *page, const char *row, bool is_offered, Button button) {
    if (is_offered) {
        json_array_append_new(json_object_get(page->frame, row),
                              pressing(message(page_language(page), button.label), button.key));
    }
}

static void add_tool(const Page *page, bool is_offered, Button button) {
    add(page, "tools", is_offered, button);
}

/* Returns its options, to be filled. */
static json_t *add_list(const Page *page, Message label) {
    json_t *const options = json_array();
    json_array_append_new(
        json_object_get(page->frame, "lists"),
        json_pack("{ssso}", "label", message(page_language(page), label), "options", options));
    return options;
}

static void add_for_race(const Page *page) {
    add_tool(page, true, (Button){page->race.is_playing ? MSG_WEB_PAUSE : MSG_WEB_PLAY, "p"});
    static const Button BUTTONS[] = {{MSG_WEB_TO_THE_END, "End"}, {MSG_WEB_NEXT_PAGE, "Tab"},
                                     {MSG_WEB_WORKLOAD, "w"},     {MSG_WEB_KNOB, "ArrowDown"},
                                     {MSG_WEB_LESS, "-"},         {MSG_WEB_MORE, "+"}};
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        add_tool(page, true, BUTTONS[i]);
    }
    json_t *const options = add_list(page, MSG_WEB_SHOW_OR_HIDE);
    for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
        json_array_append_new(options,
                              pressing(numbered_name(i).s, text_format("%d", (int)i + 1).s));
    }
}

static void add_profiles(const Page *page) {
    json_t *const options = add_list(page, MSG_WEB_START_AFRESH);
    for (size_t i = 0; i < profile_count(); i++) {
        const Text line = text_format("@profile %s\n", profile_at(i)->name);
        json_array_append_new(
            options,
            control_new(profile_at(i)->title, json_pack("{ssss}", "do", "paste", "text", line.s)));
    }
}

static void add_topics(const Page *page) {
    json_t *const options = add_list(page, MSG_WEB_TOPIC);
    json_array_append_new(
        options, control_to(message(page_language(page), MSG_WEB_ALL_TOPICS), "drill", "all"));
    for (size_t i = 0; i < DRILL_TOPIC_COUNT; i++) {
        json_array_append_new(options, control_to(drill_topic_title(i, page_language(page)),
                                                  "drill", DRILL_TOPICS[i]));
    }
}

static bool add_rivals(void *user, const Moment *moment) {
    const Page *const page = user;
    json_t *const options = add_list(page, MSG_WEB_SHOW_OR_HIDE);
    for (size_t number = 1; number <= RIVAL_COUNT; number++) {
        const Text heading = rival_heading(moment->world, number, page_language(page));
        if (heading.s[0] != '\0') {
            json_array_append_new(options, pressing(heading.s, text_of_count(number).s));
        }
    }
    return true;
}

static void add_for_player(Page *page, Playback *playback, bool has_long_reply) {
    static const Message NEXT_CODE[CODE_VIEWS] = {MSG_WEB_CODE, MSG_WEB_REAL_CODE, MSG_WEB_NO_CODE};
    const App *const app = &page->app;
    const bool is_told = playback->answer_step == 0; /* else these would give the answer away */
    add_tool(page, playback->timeline.branch != NULL, (Button){MSG_WEB_LEAVE_WHAT_IF, "r"});
    json_t *const lesson = playback->timeline.branch == NULL ? address_left_behind(page) : NULL;
    if (lesson != NULL) {
        json_array_append_new(json_object_get(page->frame, "tools"),
                              control_new(message(page_language(page), MSG_WEB_LEAVE_WHAT_IF),
                                          json_pack("{ssso}", "do", "go", "address", lesson)));
    }
    add_tool(page, playback->is_drill && is_told, (Button){MSG_WEB_NEXT_QUESTION, "Enter"});
    add_tool(page, has_long_reply && !playback->is_drill, (Button){MSG_WEB_WHOLE_REPLY, "Enter"});
    add_tool(page, playback->wanted != PICTURE_AUTO, (Button){MSG_WEB_FOLLOW, "a"});
    add_tool(page, true, (Button){MSG_WEB_PICTURE, "Tab"});
    add_tool(page, is_told, (Button){MSG_WEB_VERSIONS, "v"});
    add_tool(page, is_told, (Button){NEXT_CODE[app->code_view], "c"});
    add_tool(page, is_told, (Button){MSG_WEB_WHY, "w"});
    add_tool(page, is_told, (Button){app->is_playing ? MSG_WEB_PAUSE : MSG_WEB_PLAY, "p"});
    add_tool(page, is_told, (Button){MSG_WEB_FIND, "/"});
    add_tool(page, playback->is_sandbox || playback->timeline.branch != NULL,
             (Button){MSG_WEB_SAVE, "s"});
    if (playback->is_drill) {
        add_topics(page);
    } else {
        json_array_append_new(json_object_get(page->frame, "tools"),
                              control_new(message(page_language(page), MSG_WEB_LINK),
                                          json_pack("{ss}", "do", "link")));
    }
    if (playback->is_sandbox) {
        add_profiles(page);
    }
    if (playback_picture(playback) == PICTURE_RACE) {
        timeline_scan(&playback->timeline, playback->step, playback->step, add_rivals, page);
    }
}

void controls_add(Page *page, bool has_long_reply) {
    const App *const app = &page->app;
    Playback *const playback = page_playback(page);
    const bool is_seeking = app->mode == MODE_FINDING || app->mode == MODE_JUMP;
    add(page, "header", playback != NULL || app->activity.self != NULL,
        (Button){MSG_WEB_MENU, "m"});
    add(page, "header", true, (Button){MSG_WEB_OTHER_LANGUAGE, "l"});
    add(page, "header", true, (Button){MSG_WEB_HELP, "?"});
    add_tool(page, app->versions != NULL || (playback != NULL && is_seeking),
             (Button){MSG_WEB_RETURN, "Escape"});
    add_tool(page, app->versions != NULL, (Button){MSG_WEB_NEXT_VERSION, "v"});
    add_tool(page, app->versions != NULL, (Button){MSG_WEB_PICTURE, "Tab"});
    add_tool(page, app->activity.self == &page->lab, (Button){MSG_WEB_WORKLOAD, "w"});
    if (app->activity.self == &page->race) {
        add_for_race(page);
    } else if (playback != NULL) {
        add_for_player(page, playback, has_long_reply);
    }
}
