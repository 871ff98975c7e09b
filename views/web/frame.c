/* The screen is drawn by the terminal's own code, on a canvas with a caption. */
#include "web/frame.h"

#include "player/completion.h"
#include "player/prompt.h"
#include "text/json_text.h"
#include "web/controls.h"
#include "web/menu_json.h"
#include "web/screen_json.h"

enum {
    ACTIVITY_ROWS_MIN = 19
};

json_t *frame_new(void) {
    return json_pack("{s[]s[]s[]s[]s[]}", "header", "tools", "lists", "choices", "changed");
}

/* Returns whether it has a reply that is too long to show whole. */
static bool add_screen(Page *page) {
    App *const app = &page->app;
    const bool is_activity = app->activity.self != NULL;
    Caption caption = caption_new(page->visible_columns);
    Canvas canvas =
        canvas_new(page->columns,
                   (is_activity ? max_int(page->rows, ACTIVITY_ROWS_MIN) : page->rows) + 2, false);
    canvas.caption = &caption;
    if (is_activity) {
        app->activity.draw(app->activity.self, page_language(page), canvas_area(&canvas));
    } else {
        app_draw_step(app, canvas_area(&canvas));
    }
    json_object_set_new(page->frame, "screen", json_of_screen(&canvas));
    const bool has_long_reply = caption.has_long_reply;
    canvas_free(&canvas);
    caption_free(&caption);
    return has_long_reply;
}

static json_t *json_of_place(const Playback *playback) {
    const bool by_screens = playback_jumps_by_screens(playback);
    return json_pack(
        "{sIsIso}", "at",
        by_screens ? (json_int_t)playback_screen_number(playback) : (json_int_t)playback->step,
        "count",
        by_screens ? (json_int_t)playback->screens.count : (json_int_t)playback_last_step(playback),
        "chapters", json_of_chapters(playback));
}

static void add_choices(const Page *page) {
    const Asked *const asked = &page->app.asked;
    for (size_t i = 0; i < asked->choice_count; i++) {
        const char *const choice = asked->choices[i].s;
        json_array_append_new(
            json_object_get(page->frame, "choices"),
            control_new(choice, json_pack("{ssss}", "do", "answer", "line", choice)));
    }
}

/* The characters that are keys, and not text, while the line is empty. */
static Text passing_characters(const App *app) {
    Text passing = text_of_string(app->mode == MODE_ASKING ? " ?" : "");
    for (Key key = ' '; key <= '~' && app->mode == MODE_PROMPT; key++) {
        text_append(&passing, prompt_passes(app, key) ? text_format("%c", (char)key).s : "");
    }
    return passing;
}

static json_t *json_of_line(const Page *page, const Playback *playback) {
    const App *const app = &page->app;
    const Language language = page_language(page);
    const Message prompt = playback->is_sandbox ? MSG_WEB_COMMAND : MSG_WEB_WHAT_IF;
    const Message jump = playback_jumps_by_steps(playback) ? MSG_JUMP_PROMPT : MSG_JUMP_TO_SCREEN;
    const struct {
        Message label, button;
    } KINDS[] = {[MODE_STEPPING] = {prompt, MSG_WEB_RUN},
                 [MODE_PROMPT] = {prompt, MSG_WEB_RUN},
                 [MODE_ASKING] = {MSG_ASK_PROMPT, MSG_WEB_ANSWER},
                 [MODE_FINDING] = {MSG_FIND_PROMPT, MSG_WEB_FIND},
                 [MODE_JUMP] = {jump, MSG_WEB_GO}};
    const bool is_prompt = app->mode == MODE_PROMPT;
    const Bytes text = editor_line(is_prompt ? &app->editor : &app->short_line);
    json_t *const line =
        json_pack("{sssssbsbss}", "label", message(language, KINDS[app->mode].label), "button",
                  message(language, KINDS[app->mode].button), "isOpen", app->mode != MODE_STEPPING,
                  "isPrompt", is_prompt, "passing", passing_characters(app).s);
    json_object_set_new(line, "text",
                        json_of_bytes(app->mode == MODE_STEPPING ? bytes_of("") : text));
    const Text hint = is_prompt && text.length > 0 ? syntax_hint(text) : (Text){""};
    json_set_text(line, "hint", app->choices.s[0] != '\0' ? app->choices.s : hint.s);
    return line;
}

static json_t *json_of_help(const Page *page) {
    const Language language = page_language(page);
    const char *const title = message(language, MSG_WEB_HELP);
    if (page->app.activity.self != NULL) {
        return json_pack("{ssss}", "title", title, "words",
                         message(language, page->app.activity.help));
    }
    const Text marks =
        text_format("%s\t[%s]  (%s)  [×%s]", message(language, MSG_HELP_MARKS),
                    message(language, MSG_HELP_CHANGED), message(language, MSG_HELP_VISITED),
                    message(language, MSG_HELP_LEAVING));
    return json_pack("{sssss[ssss]}", "title", title, "words", message(language, MSG_WEB_TOUCH),
                     "tables", message(language, MSG_HELP_MOVING),
                     message(language, MSG_HELP_DOING), message(language, MSG_HELP_PROMPT),
                     marks.s);
}

static json_t *json_of_contents(const Page *page) {
    json_t *const chapters = json_of_chapters(page->app.current);
    json_t *const buttons = json_array();
    for (size_t i = 0; i < json_array_size(chapters); i++) {
        const json_t *const chapter = json_array_get(chapters, i);
        json_array_append_new(
            buttons,
            control_new(text_format("%zu  %s", i + 1, json_text_of(chapter, "title").data).s,
                        json_pack("{sssO}", "do", "jump", "to", json_object_get(chapter, "at"))));
    }
    json_decref(chapters);
    return json_pack("{ssso}", "title", message(page_language(page), MSG_WEB_CHAPTERS), "buttons",
                     buttons);
}

/* What the terminal draws over the player is a dialog here, which the browser closes by itself. */
static void add_dialog(Page *page) {
    App *const app = &page->app;
    if (app->is_helping) {
        json_object_set_new(page->frame, "dialog", json_of_help(page));
        app->is_helping = false;
    } else if (app->mode == MODE_CHAPTERS) {
        json_object_set_new(page->frame, "dialog", json_of_contents(page));
        app->mode = MODE_STEPPING;
    } else if (app->mode == MODE_READING) {
        json_object_set_new(page->frame, "dialog",
                            json_pack("{ssso}", "title", app->reply.command.s, "text",
                                      json_of_bytes(bytes_of(app->reply.text))));
        long_reply_close(&app->reply);
        app->mode = app->mode_behind;
    }
}

void frame_fill(Page *page) {
    const App *const app = &page->app;
    const Playback *const playback = page_playback(page);
    json_t *const frame = page->frame;
    const bool is_menu = playback == NULL && app->activity.self == NULL;
    json_object_set_new(frame, "labels", json_of_labels(page_language(page)));
    json_object_set_new(frame, "delay", json_integer(app_delay_ms(app)));
    add_dialog(page);
    controls_add(page, !is_menu && add_screen(page));
    if (is_menu) {
        json_object_set_new(frame, "menu", json_of_menu(page));
    }
    if (playback != NULL) {
        json_object_set_new(frame, "place", json_of_place(playback));
        json_object_set_new(frame, "line", json_of_line(page, playback));
    }
    if (playback != NULL && playback->answer_step > 0 && app->mode != MODE_PROMPT) {
        add_choices(page);
    }
}
