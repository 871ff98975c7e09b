/* Only one lesson is open at a time. */
#include "player/course.h"

#include "player/asking.h"
#include "player/keeping.h"

void course_show(App *app, Playback *playback) {
    app->current = playback;
    app->mode = playback->is_sandbox ? MODE_PROMPT : MODE_STEPPING;
    if (playback->is_sandbox || playback->lesson != NULL) {
        app->chosen = playback->is_sandbox ? LESSON_COUNT : (size_t)(playback->lesson - LESSONS);
    }
    asking_follow(app);
}

static void load(App *app, const Lesson *lesson) {
    const Preferences own = preferences_for_course(&app->preferences);
    keeping_replace_opened(app, playback_open(lesson_script(lesson, own.language),
                                              bytes_of(lesson->name), &own, &(Problem){0}));
    app->opened->lesson = lesson;
}

void course_open(App *app, const Lesson *lesson) {
    if (app->opened == NULL || app->opened->lesson != lesson) {
        app->class.count = 0;
        load(app, lesson);
        keeping_resume(app, app->opened);
    }
    course_show(app, app->opened);
}

/* A lesson has the same steps in both languages, so the place can be kept. A what-if cannot. */
void course_reload(App *app) {
    const Playback *const opened = app->opened;
    if (opened != NULL && opened->lesson != NULL && opened->timeline.branch == NULL) {
        const int64_t step = opened->step;
        const int64_t answer_step = opened->answer_step;
        load(app, opened->lesson);
        playback_go_to(app->opened, step);
        app->opened->answer_step = answer_step;
    }
}

static bool is_on_its_way(const App *app) {
    return app->current == app->opened && !app->current->is_drill &&
           app->current->timeline.branch == NULL;
}

bool course_has_next(const App *app) {
    const Lesson *const lesson = app->current->lesson;
    return is_on_its_way(app) &&
           (app->class.count > 0 ? app->class.index + 1 < app->class.count
                                 : lesson != NULL && lesson + 1 < LESSONS + LESSON_COUNT);
}

bool course_turn(App *app, Direction direction) {
    Class *const class = &app->class;
    if (direction == FORWARD ? !course_has_next(app)
                             : !is_on_its_way(app) || class->count == 0 || class->index == 0) {
        return false;
    }
    if (class->count == 0) {
        load(app, app->current->lesson + 1);
    } else {
        const size_t index = direction == FORWARD ? class->index + 1 : class->index - 1;
        Playback *const playback = class->open(class->opener, index, &app->notice);
        app->notice_role = ROLE_DEAD;
        if (playback == NULL) {
            return true;
        }
        class->index = index;
        keeping_replace_opened(app, playback);
    }
    if (direction == BACKWARD) {
        playback_go_to(app->opened, INT64_MAX);
    }
    course_show(app, app->opened);
    return true;
}
