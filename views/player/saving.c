/* A saved script never replaces a file: it takes the first free name. */
#include "player/saving.h"

#include "host/host_memory.h"
#include "host/whole_file.h"
#include "script/writing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* `start` is the path up to its number. */
static bool create_numbered(const char *start, Bytes text, Path *path) {
    for (unsigned number = 1;; number++) {
        (void)snprintf(path->text, sizeof path->text, "%.4000s%u.redis", start, number);
        if (whole_file_create(path->text, text)) {
            return true;
        }
        if (errno != EEXIST) {
            return false;
        }
    }
}

bool has_unsaved_work(const Timeline *timeline) {
    for (size_t i = 0; i < timeline->count; i++) {
        if (timeline->entries[i].is_unsaved) {
            return true;
        }
    }
    return false;
}

static bool save_as(Timeline *timeline, Language language, const char *start, Path *path) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    if (timeline->forgotten == 0) {
        script_write_timeline(out, timeline);
    } else {
        (void)fprintf(out, "# %s\n", message(language, MSG_SAVED_TYPED_ONLY));
        script_write_unsaved(out, timeline);
    }
    const bool ok = fclose(out) == 0 && create_numbered(start, (Bytes){text, length}, path);
    free(text);
    for (size_t i = 0; i < timeline->count && ok; i++) {
        timeline->entries[i].is_unsaved = false;
    }
    return ok;
}

/* A script cannot open a file, so the way to play it again names those that its world came from. */
static Text replay_arguments(const Timeline *timeline, const Path *path) {
    const Origin *const origin = timeline->runner.options.world.origin;
    Text text = text_cut(bytes_of(path->text), 300);
    if (origin_has_data(origin)) {
        text_append(&text,
                    text_format(" --load %s", text_cut(bytes_of(origin->data_name), 150).s).s);
    }
    if (origin != NULL && origin->config_name != NULL) {
        text_append(&text,
                    text_format(" --config %s", text_cut(bytes_of(origin->config_name), 150).s).s);
    }
    return text;
}

void saving_save(App *app) {
    const Language language = app->preferences.language;
    Timeline *const timeline = &app->current->timeline;
    Path path;
    app->notice_role = ROLE_DEAD;
    if (timeline->forgotten > 0) {
        app->notice = text_of_string(message(language, MSG_SAVE_FORGOTTEN));
    } else if (!save_as(timeline, language, "keystep-", &path)) {
        app->notice = SAY(language, MSG_SAVE_FAILED, strerror(errno));
    } else {
        app->notice = SAY(language, MSG_SAVED, replay_arguments(timeline, &path));
        app->notice_role = ROLE_ALIVE;
    }
}

/* Where no file can be written, the lines themselves are printed on the way out. */
static void rescue_line(App *app, Timeline *timeline, Message said) {
    const Language language = app->preferences.language;
    const Path start = state_path("sessions/session-");
    Path path;
    if ((state_prepare(&start) && save_as(timeline, language, start.text, &path)) ||
        save_as(timeline, language, "keystep-", &path)) {
        (void)fprintf(app->farewell, "%s\n",
                      SAY(language, said, replay_arguments(timeline, &path)).s);
    } else {
        (void)fprintf(app->farewell, "%s\n", SAY(language, MSG_SAVE_FAILED, strerror(errno)).s);
        script_write_unsaved(app->farewell, timeline);
    }
}

void saving_rescue(App *app, Playback *playback) {
    if (playback == NULL || app->farewell == NULL) {
        return;
    }
    for (Message said = MSG_RESCUED;; said = MSG_RESCUED_ASIDE) {
        if (has_unsaved_work(&playback->timeline)) {
            rescue_line(app, &playback->timeline, said);
        }
        if (playback->timeline.branch == NULL) {
            return;
        }
        playback_return(playback);
    }
}

/* The draft is only a second copy, so failing to write it is no reason to stop anybody typing. */
void saving_note_typed(App *app, Bytes text) {
    if (app->farewell != NULL && app->draft == NULL) {
        const Path start = state_path("sessions/typed-");
        app->draft =
            state_prepare(&start) && create_numbered(start.text, bytes_of(""), &app->draft_path)
                ? fopen(app->draft_path.text, "a")
                : NULL;
    }
    if (app->draft != NULL) {
        (void)fprintf(app->draft, "%.*s\n", (int)text.length, text.data);
        (void)fflush(app->draft);
    }
}

void saving_drop_draft(App *app) {
    if (app->draft != NULL) {
        (void)fclose(app->draft);
        (void)remove(app->draft_path.text);
    }
}
