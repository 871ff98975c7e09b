/* The race's keys, and what is drawn around its lanes. */
#include "race/race_screen.h"

#include "canvas/caption.h"
#include "canvas/shapes.h"
#include "player/screen.h"
#include "race/lanes.h"
#include "race/scores.h"
#include "text/problem_text.h"

enum {
    FRAME_MS = 80,
    WORDS_ROWS = 3
};

static int64_t race_ms(const Race *race) {
    return contestant_ms(race->field[0]);
}

static bool is_done(const Race *race) {
    return contestant_is_done(race->field[0]);
}

void race_close(Race *race) {
    while (race->count > 0) {
        contestant_free(race->field[--race->count]);
    }
}

static void restart(Race *race, int64_t goal_ms) {
    race_close(race);
    race->plan = race->asked;
    race_plan_settle(&race->plan);
    race->goal_ms = goal_ms;
    for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
        if (race->lineup.has[i]) {
            race->field[race->count++] = contestant_new(i, &race->plan);
        }
    }
}

Lineup race_usual_lineup(void) {
    Lineup lineup;
    for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
        lineup.has[i] = i != STRATEGY_SWEEP_RANDOM && i != STRATEGY_FULL_SCAN;
    }
    return lineup;
}

void race_open(Race *race, const RacePlan *asked, Lineup lineup) {
    *race = (Race){.asked = *asked, .lineup = lineup, .is_playing = true};
    restart(race, 0);
}

static bool is_catching_up(const Race *race) {
    return race_ms(race) < race->goal_ms && !is_done(race);
}

/* A small race catches up between two frames. A large one shows its progress, and can be stopped.
 */
static void tick(void *self) {
    Race *const race = self;
    int64_t keys_run = 0;
    do {
        for (size_t i = 0; i < race->count; i++) {
            contestant_step(race->field[i], NULL);
        }
        keys_run += race->plan.knobs[KNOB_KEYS];
    } while (is_catching_up(race) && keys_run < 4000000);
    race->is_playing &= !is_done(race);
}

static int delay_ms(const void *self) {
    const Race *const race = self;
    if (is_catching_up(race)) {
        return 1;
    }
    return race->is_playing ? FRAME_MS : NO_TICK;
}

static void go_to(Race *race, int64_t ms) {
    if (ms < race_ms(race)) {
        restart(race, ms);
    }
    race->goal_ms = ms;
}

static void run_again(Race *race) {
    restart(race, is_catching_up(race) ? race->goal_ms : race_ms(race));
}

static void toggle(Race *race, Strategy strategy) {
    if (race->count > 1 || !race->lineup.has[strategy]) {
        race->lineup.has[strategy] = !race->lineup.has[strategy];
        run_again(race);
    }
}

static void turn_page(Race *race, bool forward) {
    const size_t pages = race->splits_scores ? PAGE_COUNT : PAGE_COUNT - 1;
    race->page = (RacePage)((min_size(race->page, pages - 1) + (forward ? 1 : pages - 1)) % pages);
}

static void turn_knob(Race *race, bool up) {
    if (race->knob == KNOB_KEYS && race->plan.workload == WORKLOAD_SCRIPT) {
        return;
    }
    race_plan_turn(&race->plan, race->knob, up);
    race->asked.knobs[race->knob] = race->plan.knobs[race->knob];
    run_again(race);
}

static void press_to_move(Race *race, Key key) {
    const int64_t interval_ms = race->field[0]->tally.interval_ms;
    const int64_t from_ms =
        is_catching_up(race) && race->goal_ms != INT64_MAX ? race->goal_ms : race_ms(race);
    if (key == PRESS_RIGHT || key == ' ' || key == PRESS_PAGE_DOWN) {
        go_to(race, from_ms + 1);
    } else if (key == PRESS_LEFT || key == PRESS_PAGE_UP) {
        go_to(race, from_ms == 0 ? 0 : (from_ms - 1) / interval_ms * interval_ms);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        go_to(race, key == PRESS_HOME ? 0 : INT64_MAX);
    } else {
        return;
    }
    race->is_playing = false;
}

static void press(void *self, Key key) {
    Race *const race = self;
    if (key == 'p') {
        race->is_playing = !race->is_playing && !is_catching_up(race);
        go_to(race, is_done(race) ? 0 : race_ms(race));
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        race->knob = (race->knob + (key == PRESS_DOWN ? 1 : KNOB_COUNT - 1)) % KNOB_COUNT;
    } else if (key == '+' || key == '=' || key == '-') {
        turn_knob(race, key != '-');
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        turn_page(race, key == PRESS_TAB);
    } else if (key >= '1' && key < '1' + STRATEGY_COUNT) {
        toggle(race, (Strategy)(key - '1'));
    } else if (key == 'w' && race->asked.workload != WORKLOAD_SCRIPT) {
        race->asked.workload = (race->asked.workload + 1) % WORKLOAD_SCRIPT;
        race->is_playing = true;
        restart(race, 0);
    } else {
        press_to_move(race, key);
    }
}

/* The row slides, if it must, to keep the chosen knob in sight. It shows whole knobs only, and
 * counts those that follow. */
static void draw_knobs(const Race *race, Area row) {
    const int room = row.width - text_width("‹ +9 ›");
    Text labels[KNOB_COUNT];
    int needed = 0;
    for (Knob knob = KNOB_HZ; knob < KNOB_COUNT; knob++) {
        labels[knob] = text_format(knob == race->knob ? "[%s %s]" : " %s %s ",
                                   knob_rule(knob)->name, knob_value(&race->plan, knob).s);
        needed += knob <= race->knob ? text_width(labels[knob].s) : 0;
    }
    Knob knob = KNOB_HZ;
    for (; needed > room && knob < race->knob; knob++) {
        needed -= text_width(labels[knob].s);
    }
    int x = put(row, 0, 0, ROLE_MUTED, knob > KNOB_HZ ? "‹" : "");
    for (; knob < KNOB_COUNT && (knob == race->knob || x + text_width(labels[knob].s) <= room);
         knob++) {
        x = put(row, x, 0, knob == race->knob ? ROLE_CHANGED : ROLE_PLAIN, labels[knob].s);
    }
    if (knob < KNOB_COUNT) {
        put(row, x + 1, 0, ROLE_MUTED, text_format("+%d ›", (int)(KNOB_COUNT - knob)).s);
    }
}

/* Returns the rows that it took. */
static int draw_hidden(const Race *race, Language language, Area area) {
    Text hidden = {""};
    for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
        if (!race->lineup.has[i]) {
            append_item(&hidden, numbered_name(i).s);
        }
    }
    const Text words =
        SAY(language, race->count == STRATEGY_COUNT ? MSG_LINEUP_WHOLE : MSG_LINEUP_HIDDEN, hidden);
    return draw_paragraph(area, ROLE_MUTED, bytes_of(words.s));
}

static void draw(void *self, Language language, Area area) {
    static const Message WORKLOADS[] = {MSG_ABOUT_UNIFORM,  MSG_ABOUT_BURST,  MSG_ABOUT_MIXED,
                                        MSG_ABOUT_SESSIONS, MSG_ABOUT_CANCEL, MSG_ABOUT_FAR,
                                        MSG_ABOUT_RECORDED};
    static const Message KNOBS[] = {MSG_KNOB_HZ,        MSG_KNOB_EFFORT, MSG_KNOB_TICK,
                                    MSG_KNOB_SLOTS,     MSG_KNOB_LEVELS, MSG_KNOB_SCAN_PERIOD,
                                    MSG_KNOB_READ_RATE, MSG_KNOB_KEYS,   MSG_KNOB_DURATION};
    Race *const race = self;
    Standings standings = {.count = 0};
    for (size_t i = 0; i < race->count; i++) {
        standings_add(&standings, race->field[i]->strategy, &race->field[i]->tally);
    }
    draw_title_bar(
        area, race_title(&race->plan, language).s,
        text_format("%s%s", delay_ms(race) == NO_TICK ? "" : "▶ ", text_instant(race_ms(race)).s)
            .s);
    const int top = 1 + draw_hidden(race, language, area_part(area, 1, 1, area.width - 2, 2));
    const int rows = area.height - top - 1 - rows_for_words(area, WORDS_ROWS);
    const bool shows_scores = race->page >= PAGE_SCORES;
    const Area middle = area_part(area, 1, top, area.width - 2, rows - (shows_scores ? 0 : 2));
    race->splits_scores = scores_height(&standings) > rows;
    if (shows_scores) {
        const ScoreTables half = race->page == PAGE_SCORES ? TABLES_LATENESS : TABLES_WORK;
        draw_score_tables(middle, &standings, race->splits_scores ? half : TABLES_BOTH, language);
    } else {
        draw_lanes(middle, (const Contestant *const *)race->field, race->count,
                   race->page == PAGE_PAUSES ? PLOT_PAUSES : PLOT_DEAD_KEYS, language);
        draw_knobs(race, area_part(area, 0, area.height - 3, area.width, 1));
        put(area, 1, area.height - 2, ROLE_MUTED, message(language, KNOBS[race->knob]));
    }
    const bool sums_up = is_done(race) || shows_scores;
    const Text words = sums_up ? race_verdict(&standings, language)
                               : text_of_string(message(language, WORKLOADS[race->plan.workload]));
    draw_words(area_part(area, 1, top + middle.height, area.width - 2, WORDS_ROWS),
               sums_up ? ROLE_STRONG : ROLE_PLAIN, bytes_of(words.s));
    draw_keys(area, message(language, MSG_KEYS_RACE));
}

Activity race_activity(Race *race) {
    return (Activity){race, press, draw, MSG_HELP_RACE, delay_ms, tick};
}
