/* What each key does in the menu and the player. */
#include "player/app.h"

#include "player/asking.h"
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

static void show(App *app, Playback *playback) {
    app->current = playback;
    app->mode = playback->is_sandbox ? MODE_PROMPT : MODE_STEPPING;
    if (playback->is_sandbox || playback->lesson != NULL) {
        app->chosen = playback->is_sandbox ? LESSON_COUNT : (size_t)(playback->lesson - LESSONS);
    }
}

void app_open(App *app, const Preferences *preferences, Playback *opened) {
    *app = (App){
        .preferences = *preferences,
        .speed = USUAL_SPEED,
        .drill = {.topic = DRILL_TOPIC_COUNT,
                  .seed = preferences->seed == SEED_FROM_FILE ? 1 : (uint64_t)preferences->seed}};
    if (opened != NULL) {
        *(opened->is_served || opened->is_sandbox ? &app->sandbox : &app->opened) =
            opened; /* so that no lesson replaces it */
        show(app, opened);
    }
}

void app_close(App *app) {
    versions_close(app->versions);
    keeping_replace_opened(app, NULL);
    saving_rescue(app, app->sandbox);
    playback_close(app->sandbox);
    saving_drop_draft(app);
    record_close(&app->record);
    editor_release(&app->short_line);
    editor_release(&app->asked_key);
    editor_release(&app->editor);
}

static void load_lesson(App *app, const Lesson *lesson) {
    const Preferences own = preferences_for_course(&app->preferences);
    keeping_replace_opened(app, playback_open(lesson_script(lesson, own.language),
                                              bytes_of(lesson->name), &own, &(Problem){0}));
    app->opened->lesson = lesson;
}

static void open_choice(App *app, size_t choice) {
    if (choice < LESSON_COUNT) {
        if (app->opened == NULL || app->opened->lesson != &LESSONS[choice]) {
            load_lesson(app, &LESSONS[choice]);
            keeping_resume(app, app->opened);
        }
        show(app, app->opened);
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
    show(app, app->sandbox);
}

/* A lesson has the same steps in both languages, so the place can be kept. A what-if cannot. */
static void switch_language(App *app) {
    app->preferences.language = app->preferences.language == ENGLISH ? CHINESE : ENGLISH;
    const Playback *const opened = app->opened;
    if (opened != NULL && opened->lesson != NULL && opened->timeline.branch == NULL) {
        const int64_t step = opened->step;
        load_lesson(app, opened->lesson);
        playback_go_to(app->opened, step);
    }
}

static void press_in_menu(App *app, Key key) {
    const size_t count = LESSON_COUNT + MENU_EXTRAS;
    if (key == PRESS_UP || key == PRESS_PAGE_UP || key == PRESS_DOWN) {
        app->chosen = (app->chosen + (key == PRESS_DOWN ? 1 : count - 1)) % count;
    } else if (key == PRESS_HOME || key == PRESS_END) {
        app->chosen = key == PRESS_HOME ? 0 : count - 1;
    } else if (key == PRESS_ENTER || key == PRESS_RIGHT || key == PRESS_PAGE_DOWN || key == ' ') {
        open_choice(app, app->chosen);
    } else if (key == 's' || key == ':') {
        open_choice(app, LESSON_COUNT);
    } else if (key == 'd') {
        open_choice(app, LESSON_COUNT + MENU_DRILL);
    } else if (key >= '1' && key <= '9') {
        app->chosen = menu_first_of_row(key - '1');
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        app->chosen = menu_first_of_row(
            (menu_row_of(app->chosen) + (key == PRESS_TAB ? 1 : MENU_ROWS - 1)) % MENU_ROWS);
    } else if ((key == 'm' || key == PRESS_ESCAPE) && app->current != NULL) {
        show(app, app->current);
    }
}

static void press_in_jump(App *app, Key key) {
    if (key >= '0' && key <= '9' && app->jump_to < INT64_MAX / 100) {
        app->jump_to = app->jump_to * 10 + (key - '0');
    } else if (key == PRESS_BACKSPACE) {
        app->jump_to /= 10;
    } else if (key == PRESS_ENTER || key == PRESS_ESCAPE) {
        playback_go_to(app->current,
                       key == PRESS_ENTER && app->jump_to > 0 ? app->jump_to : app->current->step);
        app->mode = MODE_STEPPING;
    }
}

static bool press_to_move(Playback *playback, Key key) {
    static const struct {
        Key key;
        Move move;
        Direction direction;
    } MOVES[] = {
        {PRESS_LEFT, MOVE_STOP, BACKWARD},
        {PRESS_PAGE_UP, MOVE_STOP, BACKWARD},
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
    if (key == PRESS_HOME || key == PRESS_END) {
        playback_go_to(playback, key == PRESS_HOME ? 1 : playback_last_step(playback));
        return true;
    }
    return false;
}

static void play_on(App *app) {
    asking_step_forward(app);
    app->is_playing = app->mode != MODE_ASKING && !playback_is_at_end(app->current) &&
                      !app->current->place.is_question;
}

static void open_next_lesson(App *app) {
    const Lesson *const lesson = app->current->lesson;
    if (app->current->is_drill) {
        asking_next_drill(app);
    } else if (lesson != NULL &&
               playback_is_at_end(app->current)) { /* elsewhere it would be a slip */
        open_choice(app, (size_t)(lesson - LESSONS) + 1);
    }
}

static void open_versions(App *app) {
    app->versions =
        versions_open(app->current, app->interrupt, app->preferences.language, &app->notice);
    app->notice_role = ROLE_CHANGED;
    app->activity = app->versions == NULL ? app->activity : versions_activity(app->versions);
}

static void close_versions(App *app) {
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
        asking_step_forward(app);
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
        app->shows_code = !app->shows_code;
        break;
    case PRESS_ENTER:
        if (playback->is_drill) {
            asking_next_drill(app);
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

static void clear_messages(App *app) {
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

void app_press(App *app, Key key) {
    if (app->is_busy) {
        app_tick(app);
    }
    clear_messages(app);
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
        switch_language(app);
    } else if (key == PRESS_ESCAPE && app->versions != NULL) {
        close_versions(app);
    } else if (app->activity.self != NULL) {
        app->activity.press(app->activity.self, key);
    } else if (app->mode == MODE_MENU) {
        press_in_menu(app, key);
    } else if (app->mode == MODE_JUMP) {
        press_in_jump(app, key);
    } else {
        press_in_player(app, key);
    }
    keeping_note_place(app, app->mode == MODE_MENU);
}

void app_paste(App *app, Bytes text) {
    if (app->activity.self != NULL) {
        return;
    }
    clear_messages(app);
    if (app->mode == MODE_ASKING || app->mode == MODE_FINDING) {
        editor_replace(&app->short_line, 0, text);
        return;
    }
    if (app->mode == MODE_MENU) {
        open_choice(app, LESSON_COUNT);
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
    return (int)(STEP_MS * (app->current->place.is_note ? NOTE_FACTOR : 1) / app_speed(app));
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
