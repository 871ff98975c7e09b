/* Files are told apart as the command line tells them, and a redis.conf by its name. */
#include "web/opening.h"

#include "host/host_memory.h"
#include "player/course.h"
#include "player/keeping.h"
#include "player/needs.h"
#include "script/read.h"
#include "script/script_file.h"
#include "strings/lines.h"
#include "text/json_text.h"
#include "text/problem_text.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *data, *config, *progress; /* each may be NULL */
    json_t *scripts;
} Sorted;

static Text short_name(const char *path) {
    return text_cut(path_last_part(path), 40);
}

static const char *lasting_name(Page *page, Bytes name) {
    json_t *const string = json_of_bytes(name);
    json_array_append_new(page->names, string);
    return json_string_value(string);
}

static bool sort_one(Page *page, const char *name, bool has_manifest, Sorted *sorted) {
    const Bytes bytes = bytes_of(name);
    if (access(name, R_OK) != 0) {
        return page_refuse(page, SAY(page_language(page), MSG_WEB_NO_FILE, short_name(name)));
    }
    if (line_ends_with(bytes, ".conf") || line_ends_with(bytes, ".json")) {
        *(line_ends_with(bytes, ".conf") ? &sorted->config : &sorted->progress) = name;
    } else if (!origin_is_data(name)) {
        json_array_append_new(sorted->scripts, json_string(name));
    } else if (!has_manifest || line_ends_with(bytes, ".manifest")) {
        if (sorted->data != NULL) {
            return page_refuse(page, SAY(page_language(page), MSG_WEB_TWO_DATA,
                                         short_name(sorted->data), short_name(name)));
        }
        sorted->data = name;
    }
    return true;
}

/* The caller releases sorted->scripts, even on failure. */
static bool sort_files(Page *page, const char *files, Sorted *sorted) {
    const bool has_manifest = strstr(files, ".manifest") != NULL;
    *sorted = (Sorted){.scripts = json_array()};
    for (const char *at = files; *at != '\0'; at += *at == '/' ? 1 : 0) {
        const Bytes name = {at, strcspn(at, "/")};
        if (!sort_one(page, lasting_name(page, name), has_manifest, sorted)) {
            return false;
        }
        at += name.length;
    }
    return true;
}

static bool refuse_for(Page *page, const char *name, const Problem *problem) {
    const Language language = page_language(page);
    const Text what = problem_text(language, problem);
    const Text where = problem->line > 0 ? SAY(language, MSG_ON_LINE, problem->line, what) : what;
    name = problem->file != NULL ? problem->file : name;
    return page_refuse(page, name[0] == '\0' ? where
                                             : text_format("%s: %s", short_name(name).s, where.s));
}

static bool has_what_it_needs(Page *page, const Script *script, const Origin *origin) {
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        const Need need =
            input->kind == INPUT_NEEDS ? need_of(input, origin) : (Need){.state = NEED_MET};
        if (need.state == NEED_UNMET) {
            Bytes file = need.option;
            line_take_word(&file);
            return page_refuse(
                page, SAY(page_language(page), MSG_WEB_NEEDS_FILE, text_cut(line_trim(file), 60)));
        }
        if (need.state == NEED_MET_BY_ANOTHER) {
            page_refuse(page, SAY(page_language(page), MSG_OTHER_FILE, short_name(need.given)));
        }
    }
    return true;
}

/* Takes over the script. NULL if none of it can be played; *is_whole says whether all of it can. */
static Playback *play(Page *page, Script *script, const char *name, const Sorted *sorted,
                      bool *is_whole) {
    Preferences preferences = page->app.preferences;
    Origin *const origin = must(calloc(1, sizeof *origin));
    Problem problem = script->problem;
    const bool is_read =
        problem.kind == PROBLEM_NONE &&
        (sorted->config == NULL || origin_read_config(origin, sorted->config, &problem)) &&
        (sorted->data == NULL || origin_read_data(origin, sorted->data, &problem));
    preferences.origin = sorted->config != NULL || sorted->data != NULL ? origin : NULL;
    if (is_read ? !has_what_it_needs(page, script, origin) : !refuse_for(page, name, &problem)) {
        script_free(script);
        origin_release(origin);
        free(origin);
        return NULL;
    }
    Playback *const playback = playback_open(script, path_last_part(name), &preferences, &problem);
    playback->adopted = origin;
    *is_whole = problem.kind == PROBLEM_NONE || refuse_for(page, name, &problem);
    if (timeline_steps(&playback->timeline) == 0) {
        playback_close(playback);
        return NULL;
    }
    return playback;
}

static bool replace_sandbox(Page *page, Script *script, const Sorted *sorted) {
    App *const app = &page->app;
    bool is_whole = false;
    Playback *const playback =
        play(page, script, sorted->data == NULL ? "" : sorted->data, sorted, &is_whole);
    if (playback != NULL) {
        playback->is_sandbox = true;
        playback_go_to(playback, script_acts(script) ? INT64_MAX : playback->step);
        playback_close(app->sandbox);
        app->sandbox = playback;
        course_show(app, playback);
    }
    return is_whole;
}

bool open_as_sandbox(Page *page, Script *script, const char *files) {
    Sorted sorted;
    const bool is_sorted = sort_files(page, files, &sorted);
    json_decref(sorted.scripts);
    if (!is_sorted) {
        script_free(script);
    }
    return is_sorted && replace_sandbox(page, script, &sorted);
}

static Playback *play_file(Page *page, const char *path, const char *files) {
    Sorted sorted;
    const bool is_sorted = sort_files(page, files, &sorted);
    json_decref(sorted.scripts);
    Script *const script = is_sorted ? script_read_file(path, FORMAT_FOLDED) : NULL;
    if (is_sorted && script == NULL) {
        page_refuse(page, SAY(page_language(page), MSG_WEB_NO_FILE, short_name(path)));
    }
    if (script != NULL && script->problem.kind == PROBLEM_NONE && script->count <= 1 &&
        !script_acts(script)) {
        page_refuse(page, text_format("%s: %s", short_name(path).s,
                                      message(page_language(page), MSG_NOTHING_IN_SCRIPT)));
        script_free(script);
        return NULL;
    }
    return script == NULL ? NULL : play(page, script, path, &sorted, &(bool){false});
}

static Playback *open_in_class(void *opener, size_t index, Text *why_not) {
    Page *const page = opener;
    (void)why_not; /* it is the page's notice */
    return play_file(page, json_string_value(json_array_get(page->class_paths, index)),
                     json_text_of(page->class_address, "file").data);
}

static bool open_class(Page *page, json_t *paths, size_t index, const char *files) {
    App *const app = &page->app;
    index = min_size(index, json_array_size(paths) - 1);
    Playback *const playback =
        play_file(page, json_string_value(json_array_get(paths, index)), files);
    if (playback == NULL) {
        return false;
    }
    json_decref(page->class_paths);
    page->class_paths = json_incref(paths);
    json_set_text(page->class_address, "file", files);
    app->class = (Class){json_array_size(paths), index, open_in_class, page};
    keeping_replace_opened(app, playback);
    course_show(app, playback);
    return true;
}

bool open_own_lesson(Page *page, size_t index) {
    return open_class(page, page->own_lessons, index, "");
}

static void take_progress(Page *page, const char *name) {
    App *const app = &page->app;
    if (record_take_in(&app->record, name) == RECORD_SOUND) {
        app->notice = text_of_string(message(page_language(page), MSG_WEB_PROGRESS_TAKEN));
        app->notice_role = ROLE_ALIVE;
        app->mode = MODE_MENU;
    } else {
        page_refuse(page, SAY(page_language(page), MSG_WEB_NOT_PROGRESS, short_name(name)));
    }
}

bool open_files(Page *page, const char *files, size_t index) {
    Sorted sorted;
    bool is_open = sort_files(page, files, &sorted);
    if (is_open && sorted.progress != NULL) {
        take_progress(page, sorted.progress);
    }
    if (is_open && json_array_size(sorted.scripts) > 0) {
        is_open = open_class(page, sorted.scripts, index, files);
    } else {
        is_open = is_open && (sorted.data != NULL || sorted.config != NULL) &&
                  replace_sandbox(page, script_read(bytes_of(""), FORMAT_SCRIPT), &sorted);
    }
    json_decref(sorted.scripts);
    return is_open;
}
