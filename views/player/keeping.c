/* A saved script never replaces a file: it takes the first free name. */
#include "player/keeping.h"

#include "script/writing.h"
#include "support/host_memory.h"
#include "support/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void keeping_start(App *app) {
    record_open(&app->record);
    const Lesson *const latest = lesson_named(record_latest(&app->record));
    if (latest != NULL && app->current == NULL) {
        const size_t index = (size_t)(latest - LESSONS);
        app->chosen =
            index + (record_standing(&app->record, latest->name).is_done && index + 1 < LESSON_COUNT
                         ? 1
                         : 0);
    }
}

static bool opens_chapter(void *user, const Moment *moment) {
    return (int64_t)moment->world->stage.chapter_number >= *(const int64_t *)user;
}

void keeping_resume(const App *app, Playback *playback) {
    Standing standing = record_standing(&app->record, playback->lesson->name);
    if (standing.step > 1 && standing.step < standing.steps) {
        playback_go_to(playback, standing.steps == timeline_steps(&playback->timeline)
                                     ? standing.step
                                     : timeline_find(&playback->timeline, 0, FORWARD, opens_chapter,
                                                     &standing.chapter));
    }
}

void keeping_note_place(App *app, bool always) {
    const Playback *const playback = app->opened;
    if (playback == NULL || playback->lesson == NULL || playback->timeline.branch != NULL) {
        return;
    }
    const Standing before = record_standing(&app->record, playback->lesson->name);
    const Standing now = {playback->step, timeline_steps(&playback->timeline),
                          (int64_t)playback->place.chapter, playback_is_at_end(playback)};
    if (now.step != before.step && (always || now.chapter != before.chapter || now.is_done)) {
        record_note(&app->record, playback->lesson->name, now);
    }
}

/* `start` is the path up to its number. */
static bool save_as(Playback *playback, const char *start, StatePath *path) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    script_write_timeline(out, &playback->timeline);
    bool ok = fclose(out) == 0;
    unsigned number = 0;
    do {
        (void)snprintf(path->text, sizeof path->text, "%.4000s%u.redis", start, ++number);
    } while (access(path->text, F_OK) == 0);
    ok = ok && whole_file_write(path->text, (Bytes){text, length});
    free(text);
    playback->has_unsaved_work &= !ok;
    return ok;
}

void keeping_save(App *app) {
    const Language language = app->preferences.language;
    StatePath path;
    app->notice_role = ROLE_DEAD;
    if (app->current->timeline.forgotten > 0) {
        app->notice = text_of_string(message(language, MSG_SAVE_FORGOTTEN));
    } else if (!save_as(app->current, "keystep-", &path)) {
        app->notice = SAY(language, MSG_SAVE_FAILED, strerror(errno));
    } else {
        app->notice = SAY(language, MSG_SAVED, path.text);
        app->notice_role = ROLE_ALIVE;
    }
}

void keeping_rescue(App *app, Playback *playback) {
    if (app->record.root == NULL || playback == NULL || !playback->has_unsaved_work ||
        playback->timeline.forgotten > 0) {
        return;
    }
    const StatePath start = state_path("sessions/session-");
    StatePath path;
    const Text said =
        (state_prepare(&start) && save_as(playback, start.text, &path)) ||
                save_as(playback, "keystep-", &path)
            ? SAY(app->preferences.language, MSG_RESCUED, text_cut(bytes_of(path.text), 300))
            : SAY(app->preferences.language, MSG_SAVE_FAILED, strerror(errno));
    text_append(&app->farewell, text_format("%s\n", said.s).s);
}
