/* As in the terminal, the titles and opening words are read from the lessons themselves. */
#include "web/menu_json.h"

#include "host/host_memory.h"
#include "host/whole_file.h"
#include "player/menu.h"
#include "script/read.h"
#include "script/script_file.h"
#include "strings/lines.h"
#include "text/json_text.h"
#include "web/address.h"
#include "web/controls.h"
#include "web/sessions.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    ABOUT_WIDTH = 240
};

static json_t *entry_new(json_t *control, const char *about, bool is_chosen) {
    json_set_text(control, "about", about);
    json_object_set_new(control, "isChosen", json_boolean(is_chosen));
    return control;
}

static json_t *lesson_entry(const Script *script, const char *name, bool is_chosen) {
    return entry_new(control_to(script_title(script, bytes_of(name)).s, "lesson", name),
                     text_cut(opening_words(script), ABOUT_WIDTH).s, is_chosen);
}

/* Returns its entries, to be filled. */
static json_t *add_track(json_t *tracks, const char *title) {
    json_t *const entries = json_array();
    json_array_append_new(tracks, json_pack("{ssso}", "title", title, "entries", entries));
    return entries;
}

static Script *const *course_in(Page *page, Language language) {
    if (page->course[language] == NULL) {
        page->course[language] = must(calloc(LESSON_COUNT, sizeof(Script *)));
        for (size_t i = 0; i < LESSON_COUNT; i++) {
            page->course[language][i] = lesson_script(&LESSONS[i], language);
        }
    }
    return page->course[language];
}

void menu_release(Page *page) {
    for (size_t language = 0; language < LANGUAGE_COUNT; language++) {
        for (size_t i = 0; i < LESSON_COUNT && page->course[language] != NULL; i++) {
            script_free(page->course[language][i]);
        }
        free(page->course[language]);
    }
}

static json_t *json_of_tracks(Page *page) {
    const Language language = page_language(page);
    json_t *const tracks = json_array();
    json_t *entries = NULL;
    for (size_t i = 0; i < json_array_size(page->own_lessons); i++) {
        Script *const script = script_read_file(
            json_string_value(json_array_get(page->own_lessons, i)), FORMAT_SCRIPT);
        entries = i == 0 ? add_track(tracks, message(language, MSG_WEB_OWN_LESSONS)) : entries;
        json_array_append_new(entries, lesson_entry(script, own_lesson_name(page, i).s, false));
        script_free(script);
    }
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        const Lesson *const lesson = &LESSONS[i];
        const Script *const script = course_in(page, language)[i];
        json_t *const entry = lesson_entry(script, lesson->name, page->app.chosen == i);
        json_set_text(
            entry, "standing",
            standing_text(record_standing(&page->app.record, lesson->name), script, language).s);
        if (i == menu_first_of_row(lesson->track)) {
            entries = add_track(tracks, menu_row_name(lesson->track, language));
        }
        json_array_append_new(entries, entry);
    }
    return tracks;
}

/* The lesson that is chosen, which at first is the one to go on with; or a teacher's first. */
static json_t *json_of_start(const Page *page, const json_t *tracks) {
    const App *const app = &page->app;
    const bool has_begun = record_latest(&app->record)[0] != '\0';
    const size_t lesson = app->chosen < LESSON_COUNT ? app->chosen : 0;
    const size_t track = LESSONS[lesson].track;
    const bool has_own = json_array_size(page->own_lessons) > 0;
    json_t *const start = json_deep_copy(
        json_array_get(json_object_get(json_array_get(tracks, has_own ? 0 : track), "entries"),
                       has_own ? 0 : lesson - menu_first_of_row(track)));
    json_set_text(start, "label",
                  SAY(page_language(page), has_begun && !has_own ? MSG_WEB_GO_ON : MSG_WEB_START,
                      json_text_of(start, "label").data)
                      .s);
    return start;
}

static json_t *json_of_extras(const Page *page) {
    static const struct {
        Message label, about;
        const char *name, *value;
    } EXTRAS[] = {[MENU_SANDBOX] = {MSG_SANDBOX, MSG_WEB_SANDBOX_ABOUT, "show", "sandbox"},
                  [MENU_DRILL] = {MSG_MENU_DRILL, MSG_MENU_ABOUT_DRILL, "drill", "all"},
                  {MSG_WEB_RACE, MSG_WEB_RACE_ABOUT, "show", "race"},
                  {MSG_WEB_LAB, MSG_WEB_LAB_ABOUT, "show", "eviction"}};
    const Language language = page_language(page);
    json_t *const extras = json_array();
    for (size_t i = 0; i < COUNT_OF(EXTRAS); i++) {
        json_array_append_new(extras, entry_new(control_to(message(language, EXTRAS[i].label),
                                                           EXTRAS[i].name, EXTRAS[i].value),
                                                message(language, EXTRAS[i].about),
                                                page->app.chosen == LESSON_COUNT + i));
    }
    return extras;
}

/* A session is known by the last thing that was typed in it. */
static Text last_line_of(const char *name) {
    size_t length = 0;
    char *const text = whole_file_read(state_path(name).text, SIZE_MAX, &length);
    Bytes rest = text == NULL ? bytes_of("") : (Bytes){text, length};
    Bytes last = bytes_of("");
    for (Bytes line; lines_next(&rest, &line);) {
        last = line;
    }
    const Text line = text_cut(last, 50);
    free(text);
    return line;
}

static json_t *file_action(const Page *page, Message label, const char *action,
                           json_int_t session) {
    return control_new(message(page_language(page), label),
                       json_pack("{sssI}", "do", action, "session", session));
}

static json_t *json_of_kept(const Page *page) {
    const Language language = page_language(page);
    json_t *const kept = json_array();
    if (access(page->app.record.path.text, R_OK) == 0) {
        json_array_append_new(kept, json_pack("{sssss[o]}", "label", "progress.json", "about",
                                              message(language, MSG_WEB_PROGRESS_ABOUT), "actions",
                                              file_action(page, MSG_WEB_DOWNLOAD, "download", 0)));
    }
    json_t *const numbers = sessions_listed();
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        const json_int_t number = json_integer_value(json_array_get(numbers, i));
        const Text name = session_name((unsigned)number);
        const char *const file = path_last_part(name.s).data;
        json_t *const entry =
            entry_new(control_to(file, "session", text_format("%u", (unsigned)number).s),
                      last_line_of(name.s).s, false);
        json_t *const deleting = file_action(page, MSG_WEB_DELETE, "delete", number);
        json_set_text(deleting, "question", SAY(language, MSG_WEB_SURE_TO_DELETE, file).s);
        json_object_set_new(
            entry, "actions",
            json_pack("[oo]", file_action(page, MSG_WEB_DOWNLOAD, "download", number), deleting));
        json_array_append_new(kept, entry);
    }
    json_decref(numbers);
    return kept;
}

json_t *json_of_menu(Page *page) {
    const Language language = page_language(page);
    const App *const app = &page->app;
    json_t *const tracks = json_of_tracks(page);
    json_t *const menu = json_pack(
        "{sssosososssos{ssss}}", "tagline", message(language, MSG_TAGLINE), "start",
        json_of_start(page, tracks), "tracks", tracks, "extras", json_of_extras(page), "keptTitle",
        message(language, MSG_WEB_KEPT), "kept", json_of_kept(page), "open", "label",
        message(language, MSG_WEB_OPEN), "about", message(language, MSG_WEB_OPEN_ABOUT));
    const bool has_notice = app->notice.s[0] != '\0';
    json_set_text(menu, "notice",
                  has_notice ? app->notice.s : record_trouble(&app->record, language).s);
    json_object_set_new(menu, "isGoodNews",
                        json_boolean(has_notice && app->notice_role == ROLE_ALIVE));
    return menu;
}
