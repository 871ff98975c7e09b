/* What each request does. The line that is being typed lives in the browser's own input, so a
 * request that depends on it brings it along. */
#include "web/page.h"

#include "host/host_memory.h"
#include "host/whole_file.h"
#include "player/asking.h"
#include "player/keeping.h"
#include "player/screen.h"
#include "strings/lines.h"
#include "text/json_text.h"
#include "text/problem_text.h"
#include "web/address.h"
#include "web/frame.h"
#include "web/menu_json.h"
#include "web/sessions.h"

#include <stdlib.h>
#include <unistr.h>

enum {
    /* A browser gives 2 GiB in all, for up to four worlds and their checkpoints. It also commits
     * what is asked for, which a phone cannot spare, so a world starts small. */
    MEMORY_MIB = 256,
    MEMORY_AT_FIRST = 16 << 20,
    COLUMNS_MIN = 80,
    ROWS_MIN = 17,
    SIDE_MAX = 300
};

Page *page_open(Reporter *report) {
    Page *const page = must(calloc(1, sizeof *page));
    app_open(&page->app,
             &(const Preferences){.seed = SEED_FROM_FILE,
                                  .memory_mib = MEMORY_MIB,
                                  .memory_at_first = MEMORY_AT_FIRST,
                                  .report = report},
             NULL);
    keeping_start(&page->app, NULL);
    page->own_lessons = json_array();
    page->names = json_array();
    page->class_address = json_object();
    return page;
}

void page_close(Page *page) {
    page_leave_activity(page);
    app_close(&page->app);
    menu_release(page);
    json_decref(page->own_lessons);
    json_decref(page->names);
    json_decref(page->class_paths);
    json_decref(page->class_address);
    json_decref(page->sandbox_address);
    free(page);
}

static int64_t number_of(const json_t *request, const char *name) {
    return json_integer_value(json_object_get(request, name));
}

static int side_of(const json_t *request, const char *name, int least) {
    const int64_t cells = number_of(request, name);
    return cells > SIDE_MAX ? SIDE_MAX : max_int(cells < 0 ? 0 : (int)cells, least);
}

/* By the name that a browser has for it. */
static Key key_of(const json_t *request) {
    static const struct {
        const char *name;
        Key key;
    } NAMED[] = {{"ArrowLeft", PRESS_LEFT}, {"ArrowRight", PRESS_RIGHT},
                 {"ArrowUp", PRESS_UP},     {"ArrowDown", PRESS_DOWN},
                 {"Home", PRESS_HOME},      {"End", PRESS_END},
                 {"PageUp", PRESS_PAGE_UP}, {"PageDown", PRESS_PAGE_DOWN},
                 {"Enter", PRESS_ENTER},    {"Escape", PRESS_ESCAPE},
                 {"Tab", PRESS_TAB},        {"Backspace", PRESS_BACKSPACE}};
    const Bytes name = json_text_of(request, "key");
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (bytes_is(name, NAMED[i].name)) {
            return NAMED[i].key;
        }
    }
    ucs4_t character = 0;
    const uint8_t *const rest = u8_next(&character, (const uint8_t *)name.data);
    return rest != NULL && *rest == '\0' ? character : PRESS_OTHER;
}

static void take_line(App *app, Bytes line) {
    Editor *const editor = app->mode == MODE_PROMPT ? &app->editor : &app->short_line;
    if (!bytes_equal(editor_line(editor), line)) { /* or else it keeps its place in the history */
        editor_clear(editor);
        editor_replace(editor, 0, line);
    }
    if (app->mode == MODE_JUMP) {
        app->jump_to = integer_parse(line_trim(line), &app->jump_to) ? app->jump_to : 0;
    }
}

static void offer_download(Page *page, const char *name, char *text, size_t length) {
    if (text != NULL) {
        json_object_set_new(
            page->frame, "download",
            json_pack("{ssso}", "name", name, "text", json_of_bytes((Bytes){text, length})));
    }
    free(text);
}

/* The keys that mean something else on a page, which can neither quit nor write a file. */
static bool press_for_page(Page *page, Key key) {
    App *const app = &page->app;
    const bool leaves = key == 'm' || key == 'q' || (key == PRESS_ESCAPE && app->versions == NULL);
    if (app->activity.self != NULL && leaves) {
        page_leave_activity(page);
        app->mode = MODE_MENU;
        return true;
    }
    if (page_playback(page) != NULL && app->mode == MODE_STEPPING && key == 's') {
        size_t length = 0;
        char *const text = session_text(&app->current->timeline, &length);
        offer_download(page, "keystep.redis", text, length);
        return true;
    }
    return false;
}

static void do_key(Page *page, const json_t *request) {
    App *const app = &page->app;
    Playback *const playback = page_playback(page);
    const KeptLine kept = playback == NULL ? (KeptLine){0} : *session_of(playback);
    const Key key = key_of(request);
    const bool ends_a_search =
        key == PRESS_ENTER && (app->mode == MODE_FINDING || app->mode == MODE_JUMP);
    json_object_set_new(page->frame, "isJump",
                        json_boolean(ends_a_search || key == PRESS_HOME || key == PRESS_END));
    if (!press_for_page(page, key)) {
        app_press(app, key);
    }
    if (app->is_busy) { /* the terminal draws a screen in between */
        app_tick(app);
    }
    if (app->has_quit) {
        app->has_quit = false;
        app->mode = MODE_MENU;
    }
    /* Leaving a what-if drops it, as in the terminal. */
    if (kept.depth > 0 && page_playback(page) == playback &&
        timeline_branch_depth(&playback->timeline) < kept.depth) {
        sessions_drop(page, kept);
    }
}

/* A button's key is a hot key, even while a line is open. */
static void do_press(Page *page, const json_t *request) {
    App *const app = &page->app;
    const Mode before = app->mode;
    const bool has_line = page_playback(page) != NULL;
    app->mode = has_line ? MODE_STEPPING : before;
    do_key(page, request);
    if (has_line && app->mode == MODE_STEPPING) {
        const bool is_typed = app->current->is_sandbox || app->current->timeline.branch != NULL;
        app->mode = before == MODE_PROMPT && is_typed ? MODE_PROMPT : MODE_STEPPING;
        if (before == MODE_ASKING) {
            asking_follow(app);
        }
    }
}

static void do_answer(Page *page, const json_t *request) {
    App *const app = &page->app;
    if (page_playback(page) != NULL && app->current->answer_step > 0) {
        app->mode = MODE_STEPPING;
        asking_follow(app);
        take_line(app, json_text_of(request, "line"));
        app_press(app, PRESS_ENTER);
    }
}

static void do_jump(Page *page, const json_t *request) {
    App *const app = &page->app;
    Playback *const playback = page_playback(page);
    const int64_t to = number_of(request, "to");
    if (playback == NULL || to < 1) {
        return;
    }
    app_clear_messages(app);
    app->is_playing = false;
    if (playback_jumps_by_screens(playback)) {
        playback_go_to_screen(playback, size_saturated((uint64_t)to));
        app->mode = MODE_STEPPING;
    } else {
        playback_go_to(playback, to);
    }
    asking_follow(app);
}

static void do_go(Page *page, const json_t *request) {
    app_clear_messages(&page->app);
    address_follow(page, json_object_get(request, "address"));
}

static void do_start(Page *page, const json_t *request) {
    const bool reads_chinese = line_starts_with(json_text_of(request, "language"), "zh");
    page->app.preferences.language = reads_chinese ? CHINESE : ENGLISH;
    json_array_extend(page->own_lessons, json_object_get(request, "lessons"));
    do_go(page, request);
}

static void do_paste(Page *page, const json_t *request) {
    app_paste(&page->app, json_text_of(request, "text"));
}

static void do_tick(Page *page, const json_t *request) {
    (void)request;
    if (app_delay_ms(&page->app) != NO_TICK) {
        app_tick(&page->app);
    }
}

static void do_link(Page *page, const json_t *request) {
    (void)request;
    json_t *const address = address_to_send(page);
    if (address != NULL) {
        const Language language = page_language(page);
        const Bytes files = json_text_of(address, "file");
        Text words = text_of_string(message(language, MSG_WEB_LINK_ABOUT));
        append_sentence(
            &words, language,
            files.length == 0 ? "" : SAY(language, MSG_WEB_LINK_NEEDS, text_cut(files, 80)).s);
        json_object_set_new(page->frame, "dialog",
                            json_pack("{ssssso}", "title", message(language, MSG_WEB_LINK), "words",
                                      words.s, "link", address));
    }
}

/* Session 0 stands for the progress. */
static void do_download(Page *page, const json_t *request) {
    const unsigned session = (unsigned)number_of(request, "session");
    const Path path = session == 0 ? page->app.record.path : state_path(session_name(session).s);
    size_t length = 0;
    char *const text = whole_file_read(path.text, SIZE_MAX, &length);
    offer_download(page, path_last_part(path.text).data, text, length);
}

static void do_delete(Page *page, const json_t *request) {
    App *const app = &page->app;
    const unsigned session = (unsigned)number_of(request, "session");
    sessions_delete(page, session);
    if (app->sandbox != NULL && app->sandbox->kept.number == session && app->mode == MODE_MENU) {
        app->current = app->current == app->sandbox ? NULL : app->current;
        playback_close(app->sandbox);
        app->sandbox = NULL;
        json_object_clear(page->sandbox_address);
    }
}

/* Any other, such as "look", only has the frame drawn again. */
static void obey(Page *page, const json_t *request) {
    static const struct {
        const char *name;
        void (*act)(Page *page, const json_t *request);
    } ACTIONS[] = {{"start", do_start},       {"go", do_go},         {"key", do_key},
                   {"press", do_press},       {"answer", do_answer}, {"jump", do_jump},
                   {"paste", do_paste},       {"tick", do_tick},     {"link", do_link},
                   {"download", do_download}, {"delete", do_delete}};
    page->columns = side_of(request, "columns", COLUMNS_MIN);
    page->rows = side_of(request, "rows", ROWS_MIN);
    page->visible_columns = side_of(request, "columns", SCREEN_MIN_WIDTH);
    take_line(&page->app, json_text_of(request, "line"));
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (bytes_is(json_text_of(request, "do"), ACTIONS[i].name)) {
            ACTIONS[i].act(page, request);
        }
    }
}

char *page_answer(Page *page, const char *request) {
    App *const app = &page->app;
    json_t *const read = json_loads(request, JSON_ALLOW_NUL, NULL);
    page->frame = frame_new();
    obey(page, read);
    if (app->current != NULL) {
        sessions_keep(page, app->current);
    }
    keeping_note_place(app, true);
    note_changed_file(page, "progress.json");
    frame_fill(page);
    json_object_set_new(page->frame, "address", address_now(page));
    char *const text = must(json_dumps(page->frame, JSON_COMPACT));
    json_decref(page->frame);
    json_decref(read);
    return text;
}
