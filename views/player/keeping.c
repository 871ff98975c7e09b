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

/* If the lesson has changed since, its steps have moved, and the chapter is all that can be kept.
 */
void keeping_resume(const App *app, Playback *playback) {
    const Standing standing = record_standing(&app->record, playback->lesson->name);
    const Screens *const screens = &playback->screens;
    if (standing.step > 1 && standing.step < standing.steps) {
        playback_go_to_screen(playback, standing.steps == timeline_steps(&playback->timeline)
                                            ? screens_number(screens, standing.step, 0)
                                            : screens_first_of(screens, (size_t)standing.chapter));
    }
}

void keeping_note_place(App *app, bool always) {
    const Playback *const playback = app->opened;
    if (playback == NULL || playback->lesson == NULL || !playback_jumps_by_screens(playback)) {
        return;
    }
    const Standing before = record_standing(&app->record, playback->lesson->name);
    /* A record's first and last steps stand for the first and last screens. */
    const int64_t steps = timeline_steps(&playback->timeline);
    const int64_t step = playback_screen_number(playback) == 1 ? 1 : playback->step;
    const Standing now = {
        playback_is_at_end(playback) ? steps : step, steps,
        (int64_t)playback->screens.at[playback_screen_number(playback) - 1].chapter,
        playback_is_at_end(playback)};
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
