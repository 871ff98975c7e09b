/* The question waits at the stop before its answer. Any forward key skips it, so a clicker can. */
#include "player/asking.h"

#include "player/keeping.h"
#include "study/answers.h"

static bool read_question(void *user, const Moment *moment) {
    App *const app = user;
    app->asked = asked_at(moment, app->preferences.language);
    return true;
}

static void ask(App *app, int64_t answer_step) {
    timeline_scan(&app->current->timeline, answer_step, answer_step, read_question, app);
    app->answer_step = answer_step;
    app->mode = MODE_ASKING;
    app->is_playing = false;
    editor_clear(&app->short_line);
}

void asking_step_forward(App *app) {
    Playback *const playback = app->current;
    const int64_t from = playback->step;
    playback_move(playback, MOVE_STOP, FORWARD);
    if (playback->place.is_predicted && playback->step != from && !playback->is_drill) {
        const int64_t answer_step = playback->step;
        playback_go_to(playback, from);
        ask(app, answer_step);
    }
}

void asking_next_drill(App *app) {
    int64_t answer_step = 0;
    app->drill.number++;
    keeping_replace_opened(app, drill_open(&app->drill, &app->preferences, &answer_step));
    app->current = app->opened;
    ask(app, answer_step);
}

static void reveal(App *app) {
    const Text given = text_cut(editor_line(&app->short_line), 200);
    const bool is_right = given.s[0] != '\0' && answer_is_right(&app->asked, given.s);
    app->verdict = verdict_on(&app->asked, given.s, app->preferences.language);
    app->verdict_role = is_right ? ROLE_ALIVE : ROLE_CHANGED;
    app->drill.asked += app->current->is_drill ? 1 : 0;
    app->drill.right += app->current->is_drill && is_right ? 1 : 0;
    app->mode = MODE_STEPPING;
    playback_go_to(app->current, app->answer_step);
}

bool asking_press(App *app, Key key) {
    const bool is_blank = app->short_line.length == 0;
    if (key == PRESS_ENTER || key == PRESS_PAGE_DOWN ||
        (is_blank && (key == PRESS_RIGHT || key == ' ' || key == PRESS_DOWN))) {
        reveal(app);
    } else if (key == PRESS_PAGE_UP || (is_blank && (key == PRESS_LEFT || key == PRESS_UP))) {
        app->mode = MODE_STEPPING;
        return false;
    } else if (key == PRESS_ESCAPE) {
        app->mode = MODE_STEPPING;
    } else if (key == PRESS_CONTROL('c') || (is_blank && key == '?')) {
        return false;
    } else {
        editor_press(&app->short_line, key);
    }
    return true;
}
