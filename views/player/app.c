/* What each key does in the menu and the player. */
#include "player/app.h"

#include "player/asking.h"
#include "player/course.h"
#include "player/finding.h"
#include "player/keeping.h"
#include "player/menu.h"
#include "player/prompt.h"
#include "player/saving.h"
#include "script/read.h"

enum {
    USUAL_SPEED = 2,
    STEP_MS = 1600, /* at 1×: about time enough to see what changed */
    NOTE_FACTOR = 5,
    FULL_WIDTH_SHIFT = 0xff01 - '!'
};

static const double SPEEDS[] = {0.25, 0.5, 1, 2, 4, 8, 16, 64};

void app_open(App *app, const Preferences *preferences, Playback *opened) {
    *app = (App){.preferences = *preferences,
                 .speed = USUAL_SPEED,
                 .drill = {.topic = DRILL_TOPIC_COUNT, .seed = drill_seed(preferences)}};
    if (opened != NULL) {
        *(opened->is_served || opened->is_sandbox ? &app->sandbox : &app->opened) =
            opened; /* so that no lesson replaces it */
        course_show(app, opened);
    }
}

void app_close(App *app) {
    versions_close(app->versions);
    keeping_replace_opened(app, NULL);
    saving_rescue(app, app->sandbox);
    playback_close(app->sandbox);
    saving_drop_draft(app);
    long_reply_close(&app->reply);
    record_close(&app->record);
    editor_release(&app->short_line);
    editor_release(&app->asked_key);
    editor_release(&app->editor);
}

void app_open_choice(App *app, size_t choice) {
    if (choice < LESSON_COUNT) {
        course_open(app, &LESSONS[choice]);
        return;
    }
    if (choice == LESSON_COUNT + MENU_DRILL) {
        asking_next_drill(app);
        return;
    }
    if (app->sandbox == NULL) {
        app->sandbox = playback_open(script_read(bytes_of(""), FORMAT_SCRIPT), bytes_of(""),
                                     &app->preferences, &(Problem){0});
        app->sandbox->is_sandbox = true;
    }
    course_show(app, app->sandbox);
}

void app_switch_language(App *app) {
    app->preferences.language = app->preferences.language == ENGLISH ? CHINESE : ENGLISH;
    course_reload(app);
    if (app->current != NULL && app->current->answer_step > 0) {
        app->asked =
            playback_asked(app->current, app->current->answer_step, app->preferences.language);
    }
}

static void press_in_menu(App *app, Key key) {
    const size_t count = LESSON_COUNT + MENU_EXTRAS;
    if (key == PRESS_UP || key == PRESS_PAGE_UP || key == PRESS_DOWN) {
        app->chosen = (app->chosen + (key == PRESS_DOWN ? 1 : count - 1)) % count;
    } else if (key == PRESS_HOME || key == PRESS_END) {
        app->chosen = key == PRESS_HOME ? 0 : count - 1;
    } else if (key == PRESS_ENTER || key == PRESS_RIGHT || key == PRESS_PAGE_DOWN || key == ' ') {
        app_open_choice(app, app->chosen);
    } else if (key == 's' || key == ':') {
        app_open_choice(app, LESSON_COUNT);
    } else if (key == 'd') {
        app_open_choice(app, LESSON_COUNT + MENU_DRILL);
    } else if (key >= '1' && key <= '9') {
        app->chosen = menu_first_of_row(key - '1');
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        app->chosen = menu_first_of_row(
            (menu_row_of(app->chosen) + (key == PRESS_TAB ? 1 : MENU_ROWS - 1)) % MENU_ROWS);
    } else if ((key == 'm' || key == PRESS_ESCAPE) && app->current != NULL) {
        course_show(app, app->current);
    }
}

static void press_in_jump(App *app, Key key) {
    if (key >= '0' && key <= '9' && app->jump_to < INT64_MAX / 100) {
        app->jump_to = app->jump_to * 10 + (key - '0');
    } else if (key == PRESS_BACKSPACE) {
        app->jump_to /= 10;
    } else if (key == PRESS_ENTER || key == PRESS_ESCAPE) {
        const bool jumps = key == PRESS_ENTER && app->jump_to > 0;
        if (jumps && !playback_jumps_by_steps(app->current)) {
            playback_go_to_screen(app->current, size_saturated((uint64_t)app->jump_to));
        } else if (jumps) {
            playback_go_to(app->current, app->jump_to);
        }
        app->mode = MODE_STEPPING;
    }
}

static void press_in_chapters(App *app, Key key) {
    const size_t count = app->current->scripts[0]->chapter_count;
    const bool is_numbered = key >= '1' && key <= '9' && key - '0' <= count;
    if (key == PRESS_UP || key == PRESS_PAGE_UP || key == PRESS_DOWN || key == PRESS_PAGE_DOWN) {
        const bool goes_down = key == PRESS_DOWN || key == PRESS_PAGE_DOWN;
        app->chosen_chapter = (app->chosen_chapter + (goes_down ? 0 : count - 2)) % count + 1;
    } else if (key == PRESS_ENTER || key == PRESS_RIGHT || key == ' ' || is_numbered) {
        playback_go_to_screen(app->current,
                              screens_first_of(&app->current->screens,
                                               is_numbered ? key - '0' : app->chosen_chapter));
        app->mode = MODE_STEPPING;
    } else if (key == PRESS_ESCAPE || key == PRESS_LEFT || key == 't') {
        app->mode = MODE_STEPPING;
    }
}

static bool press_to_move(Playback *playback, Key key) {
    static const struct {
        Key key;
        Move move;
        Direction direction;
    } MOVES[] = {
        {PRESS_DOWN, MOVE_LANDMARK, FORWARD},
        {PRESS_UP, MOVE_LANDMARK, BACKWARD},
        {']', MOVE_EVENT, FORWARD},
        {'[', MOVE_EVENT, BACKWARD},
        {'o', MOVE_OVER, FORWARD},
        {'u', MOVE_OUT, FORWARD},
    };
    for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
        if (key == MOVES[i].key) {
            playback_move(playback, MOVES[i].move, MOVES[i].direction);
            return true;
        }
    }
    if ((key == PRESS_HOME || key == PRESS_END) && playback_jumps_by_screens(playback)) {
        playback_go_to_screen(playback, key == PRESS_HOME ? 1 : SIZE_MAX);
        return true;
    }
    if (key == PRESS_HOME || key == PRESS_END) {
        playback_go_to(playback, key == PRESS_HOME ? 1 : playback_last_step(playback));
        return true;
    }
    return false;
}

static void play_on(App *app) {
    playback_move(app->current, MOVE_STOP, FORWARD);
    app->is_playing = !playback_is_at_end(app->current);
    asking_follow(app);
}

/* Past either end of a lesson is its neighbour, so that a clicker is enough for a whole class. */
static void step(App *app, Direction direction) {
    const Playback *const playback = app->current;
    const bool is_at_edge = direction == FORWARD
                                ? playback_is_at_end(playback)
                                : playback_screen(playback) == playback->screens.at;
    if (!is_at_edge || !course_turn(app, direction)) {
        playback_move(app->current, MOVE_STOP, direction);
    }
}

static void open_next_lesson(App *app) {
    if (app->current->is_drill) {
        asking_next_drill(app);
    } else if (playback_is_at_end(app->current)) { /* elsewhere it would be a slip */
        course_turn(app, FORWARD);
    }
}

static void open_reply(App *app) {
    if (long_reply_open(&app->reply, app->current)) {
        app->mode_behind = app->mode;
        app->mode = MODE_READING;
    }
}

static void open_versions(App *app) {
    app->versions = versions_open(app->current, app->preferences.interrupt,
                                  app->preferences.language, &app->notice);
    app->notice_role = ROLE_CHANGED;
    app->activity = app->versions == NULL ? app->activity : versions_activity(app->versions);
}

void app_close_versions(App *app) {
    versions_close(app->versions);
    app->versions = NULL;
    app->activity = (Activity){.self = NULL};
}

/* Esc, F5 and "." are not here on purpose: presentation clickers send them. */
static void press_in_player(App *app, Key key) {
    Playback *const playback = app->current;
    const bool was_playing = app->is_playing;
    app->is_playing = false;
    switch (key) {
    case PRESS_RIGHT:
    case PRESS_PAGE_DOWN:
    case ' ':
        step(app, FORWARD);
        return;
    case PRESS_LEFT:
    case PRESS_PAGE_UP:
        step(app, BACKWARD);
        return;
    case 't':
        app->mode = playback_has_chapters(playback) ? MODE_CHAPTERS : app->mode;
        app->chosen_chapter =
            playback_place(playback)->chapter > 0 ? playback_place(playback)->chapter : 1;
        return;
    case '/':
        app->sought.s[0] = '\0';
        find_next(app, FORWARD);
        return;
    case 'f':
    case 'F':
        find_next(app, key == 'f' ? FORWARD : BACKWARD);
        return;
    case 'w':
        find_cause(app);
        return;
    case 'v':
        open_versions(app);
        return;
    case 's':
        saving_save(app);
        return;
    case 'c':
        app->code_view = (app->code_view + 1) % CODE_VIEWS;
        break;
    case PRESS_ENTER:
        if (playback->is_drill) {
            asking_next_drill(app);
        } else {
            open_reply(app);
        }
        return;
    case 'p':
        if (!was_playing && playback->is_drill) {
            playback_go_to(playback, 1);
            playback->wanted = PICTURE_AUTO;
        }
        if (!was_playing) {
            play_on(app);
        }
        return;
    case ':':
        app->mode = MODE_PROMPT;
        return;
    case 'g':
        app->mode = MODE_JUMP;
        app->jump_to = 0;
        return;
    case 'm':
        app->mode = MODE_MENU;
        return;
    case 'r':
        playback_return(playback);
        return;
    case 'n':
        open_next_lesson(app);
        return;
    case '+':
    case '=':
        app->speed += app->speed + 1 < COUNT_OF(SPEEDS) ? 1 : 0;
        break;
    case '-':
        app->speed -= app->speed > 0 ? 1 : 0;
        break;
    case PRESS_TAB:
    case PRESS_BACK_TAB:
        playback_turn_picture(playback, key == PRESS_TAB ? FORWARD : BACKWARD);
        break;
    case 'a':
        playback->wanted = PICTURE_AUTO;
        playback->rivals = 0;
        break;
    default:
        if (key >= '1' && key < '1' + RIVAL_COUNT) {
            playback_toggle_rival(playback, key - '0');
        } else if (press_to_move(playback, key)) {
            return;
        }
    }
    app->is_playing = was_playing;
}

void app_clear_messages(App *app) {
    app->notice.s[0] = '\0';
    app->is_explaining = false;
    app->choices.s[0] = '\0';
    app->verdict.s[0] = '\0';
}

/* Returns whether a line that is being typed took the key. */
static bool is_typing(App *app, Key key) {
    if (app->activity.self != NULL) {
        return false;
    }
    if (app->mode == MODE_FINDING) {
        finding_press(app, key);
        return true;
    }
    return (app->mode == MODE_PROMPT && prompt_press(app, key)) ||
           (app->mode == MODE_ASKING && asking_press(app, key));
}

/* It may have been opened before there was a terminal. */
static void allow_interrupts(const App *app) {
    if (app->current != NULL) {
        app->current->timeline.interrupt = app->preferences.interrupt;
    }
}

static void press(App *app, Key key) {
    allow_interrupts(app);
    if (app->is_busy) {
        app_tick(app);
    }
    app_clear_messages(app);
    const bool was_helping = app->is_helping;
    app->is_helping = false;
    if ((was_helping && key != PRESS_CONTROL('c')) || is_typing(app, key)) {
        keeping_note_place(app, false);
        return;
    }
    if (key >= 0xff01 && key <= 0xff5e) { /* a Chinese input method types ： for : */
        key -= FULL_WIDTH_SHIFT;
    }
    if (key == 'q' || key == PRESS_CONTROL('c') || key == PRESS_CONTROL('d')) {
        app->has_quit = true;
    } else if (key == '?') {
        app->is_helping = true;
    } else if (key == 'l') {
        app_switch_language(app);
    } else if (key == PRESS_ESCAPE && app->versions != NULL) {
        app_close_versions(app);
    } else if (app->activity.self != NULL) {
        app->activity.press(app->activity.self, key);
    } else if (app->mode == MODE_MENU) {
        press_in_menu(app, key);
    } else if (app->mode == MODE_JUMP) {
        press_in_jump(app, key);
    } else if (app->mode == MODE_CHAPTERS) {
        press_in_chapters(app, key);
    } else if (app->mode == MODE_READING) {
        app->mode = long_reply_press(&app->reply, key) ? MODE_READING : app->mode_behind;
    } else {
        press_in_player(app, key);
    }
    keeping_note_place(app, app->mode == MODE_MENU);
}

void app_press(App *app, Key key) {
    const Playback *const before = app->current;
    const int64_t step = before == NULL ? 0 : before->step;
    const int64_t answer_step = before == NULL ? 0 : before->answer_step;
    const bool was_jumping = app->mode == MODE_JUMP || app->mode == MODE_CHAPTERS;
    const bool was_asking = app->mode == MODE_ASKING;
    press(app, key);
    /* Only Esc leaves a question for the hot keys: any other way back to it asks it again. */
    if (app->current != NULL && app->current == before && app->mode != MODE_ASKING &&
        (app->current->step != step || app->current->answer_step != answer_step || was_jumping ||
         (was_asking && key != PRESS_ESCAPE && key != PRESS_ENTER))) {
        asking_follow(app);
    }
}

void app_paste(App *app, Bytes text) {
    if (app->activity.self != NULL) {
        return;
    }
    app_clear_messages(app);
    allow_interrupts(app);
    if (app->mode == MODE_ASKING || app->mode == MODE_FINDING) {
        editor_replace(&app->short_line, 0, text);
        return;
    }
    if (app->mode == MODE_MENU) {
        app_open_choice(app, LESSON_COUNT);
    }
    app->mode = MODE_PROMPT;
    app->is_helping = app->is_playing = false;
    prompt_paste(app, text);
}

double app_speed(const App *app) {
    return SPEEDS[app->speed];
}

int app_delay_ms(const App *app) {
    if (app->activity.delay_ms != NULL && !app->is_helping) {
        return app->activity.delay_ms(app->activity.self);
    }
    if (app->is_busy) {
        return 0;
    }
    if (!app->is_playing || app->is_helping) {
        return NO_TICK;
    }
    return (int)(STEP_MS * (playback_input(app->current)->kind == INPUT_NOTE ? NOTE_FACTOR : 1) /
                 app_speed(app));
}

void app_tick(App *app) {
    if (app->activity.tick != NULL) {
        if (app_delay_ms(app) != NO_TICK) {
            app->activity.tick(app->activity.self);
        }
    } else if (app->is_busy) {
        app->is_busy = false;
        prompt_run(app);
    } else if (app->is_playing) {
        play_on(app);
    }
}
