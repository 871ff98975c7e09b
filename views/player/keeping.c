/* Reading and noting the place in each lesson. */
#include "player/keeping.h"

#include "player/saving.h"

void keeping_start(App *app, FILE *farewell) {
    app->farewell = farewell;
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

void keeping_replace_opened(App *app, Playback *playback) {
    keeping_note_place(app, true);
    saving_rescue(app, app->opened);
    app->current = app->current == app->opened ? playback : app->current;
    playback_close(app->opened);
    app->opened = playback;
}
