/* While a question is open every letter is part of the answer. Any forward key skips it, so a
 * clicker can. */
#include "player/asking.h"

#include "player/keeping.h"

static void ask(App *app, int64_t answer_step) {
    app->asked = answer_step > 0
                     ? playback_asked(app->current, answer_step, app->preferences.language)
                     : (Asked){.choice_count = 0};
    app->answer_step = answer_step;
    app->is_playing = false;
    editor_clear(&app->short_line);
}

void asking_follow(App *app) {
    const Playback *const playback = app->current;
    const bool is_asked = playback->answer_step > 0 || input_is_question(playback_input(playback));
    if (is_asked) {
        ask(app, playback->answer_step);
    }
    if (app->mode == MODE_STEPPING || app->mode == MODE_ASKING) {
        app->mode = is_asked ? MODE_ASKING : MODE_STEPPING;
    }
}

void asking_next_drill(App *app) {
    int64_t answer_step = 0;
    app->drill.number++;
    keeping_replace_opened(app, drill_open(&app->drill, &app->preferences, &answer_step));
    app->current = app->opened;
    app->current->answer_step = answer_step;
    app->mode = MODE_ASKING;
    ask(app, answer_step);
}

/* An open question has no answer but what the next screens show, so the viewer's stays beside them.
 */
static void reveal(App *app) {
    const Language language = app->preferences.language;
    const Text given = text_cut(editor_line(&app->short_line), 200);
    const bool is_given = given.s[0] != '\0';
    const bool is_right = is_given && app->answer_step > 0 && answer_is_right(&app->asked, given.s);
    const int64_t step = app->current->step;
    if (app->answer_step > 0) {
        app->verdict = verdict_on(&app->asked, given.s, language);
    } else if (is_given) {
        app->verdict = SAY(language, MSG_YOU_SAID, text_cut(bytes_of(given.s), 60));
    }
    app->verdict_role = is_right ? ROLE_ALIVE : ROLE_CHANGED;
    app->drill.asked += app->current->is_drill ? 1 : 0;
    app->drill.right += app->current->is_drill && is_right ? 1 : 0;
    playback_move(app->current, MOVE_STOP, FORWARD);
    app->mode = MODE_STEPPING;
    if (app->current->step != step || app->current->answer_step > 0) {
        asking_follow(app);
    }
}

static void choose_next(App *app, Direction direction) {
    const size_t count = app->asked.choice_count;
    size_t chosen = 0;
    while (chosen < count &&
           !bytes_equal(editor_line(&app->short_line), bytes_of(app->asked.choices[chosen].s))) {
        chosen++;
    }
    chosen = (chosen + (direction == FORWARD ? 1 : count)) % (count + 1);
    editor_clear(&app->short_line);
    editor_replace(&app->short_line, 0,
                   bytes_of(chosen < count ? app->asked.choices[chosen].s : ""));
}

/* A clicker's button to blank the screen sends one. */
static bool has_only_dots(Bytes line) {
    while (line.length > 0 && line.data[line.length - 1] == '.') {
        line.length--;
    }
    return line.length == 0;
}

bool asking_press(App *app, Key key) {
    const bool moves = key == PRESS_RIGHT || key == PRESS_LEFT || key == PRESS_PAGE_DOWN;
    if (moves && has_only_dots(editor_line(&app->short_line))) {
        editor_clear(&app->short_line);
    }
    const bool is_blank = app->short_line.length == 0;
    if (key == PRESS_ENTER || key == PRESS_PAGE_DOWN ||
        (is_blank && (key == PRESS_RIGHT || key == ' ' || key == PRESS_DOWN))) {
        reveal(app);
    } else if (key == PRESS_PAGE_UP || (is_blank && (key == PRESS_LEFT || key == PRESS_UP ||
                                                     key == PRESS_HOME || key == PRESS_END))) {
        app->mode = MODE_STEPPING;
        return false;
    } else if (key == PRESS_ESCAPE) {
        app->mode = MODE_STEPPING;
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        choose_next(app, key == PRESS_TAB ? FORWARD : BACKWARD);
    } else if (key == PRESS_CONTROL('c') || (is_blank && key == '?')) {
        return false;
    } else {
        editor_press(&app->short_line, key);
    }
    return true;
}
