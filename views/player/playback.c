/* Moving about a timeline, and adding to it from the prompt. */
#include "player/playback.h"

#include "host/host_memory.h"
#include "pictures/pictures.h"
#include "player/stops.h"
#include "script/read.h"
#include "subjects/timers/race.h"
#include "timeline/unfolding.h"
#include "world/check.h"

#include <stdlib.h>

static void keep_script(Playback *playback, Script *script) {
    playback->scripts = array_with_room(playback->scripts, playback->script_count,
                                        &playback->script_capacity, sizeof(Script *));
    playback->scripts[playback->script_count++] = script;
    for (size_t i = 0; i < script->count; i++) {
        playback->has_predictions |= script->inputs[i].kind == INPUT_PREDICT;
    }
}

Playback *playback_new(RunOptions options) {
    Playback *const playback = must(calloc(1, sizeof *playback));
    timeline_open(&playback->timeline, options);
    return playback;
}

Playback *playback_open(Script *script, Bytes name, const Preferences *preferences,
                        Problem *problem) {
    Playback *const playback = playback_new(options_for(script, preferences));
    keep_script(playback, script);
    playback->title = script_title(script, name);
    playback->timeline.interrupt = preferences->interrupt;
    *problem = timeline_append_watched(&playback->timeline, script->inputs, script->count,
                                       screens_note, &playback->screens);
    /* A line that was undone has no screens. */
    playback->screens.count =
        screens_number(&playback->screens, timeline_steps(&playback->timeline), INT64_MAX);
    playback_go_to_screen(playback, 1);
    return playback;
}

void playback_close(Playback *playback) {
    if (playback == NULL) {
        return;
    }
    timeline_close(&playback->timeline);
    for (size_t i = 0; i < playback->script_count; i++) {
        script_free(playback->scripts[i]);
    }
    if (playback->adopted != NULL) {
        origin_release(playback->adopted);
        free(playback->adopted);
    }
    screens_release(&playback->screens);
    free(playback->place.key);
    free(playback->scripts);
    free(playback);
}

static bool plays_a_lesson(const Playback *playback) {
    return playback->script_count > 0 && script_is_lesson(playback->scripts[0]);
}

static bool is_unintroduced(const Playback *playback, const Moment *moment, Picture picture) {
    const int64_t from = playback->screens.timers_from;
    return is_comparison_picture(picture) && plays_a_lesson(playback) &&
           playback->timeline.branch == NULL && (from == 0 || moment->step < from);
}

bool playback_hides(const Playback *playback, const Moment *moment) {
    return is_unintroduced(playback, moment, picture_of_event(moment));
}

void playback_see(Playback *playback, const Moment *moment) {
    if (!playback->is_place_stale) {
        return;
    }
    Place *const place = &playback->place;
    const Stage *const stage = &moment->world->stage;
    const Scene scene = scene_at(moment, &(const Trace){.length = 0}, NULL, ENGLISH, PICTURE_AUTO);
    if (playback->was_held && stage->picture != place->staged) {
        playback->wanted = PICTURE_AUTO; /* the lesson has moved on to something else */
    }
    if (playback->was_held && stage->rivals != place->staged_rivals) {
        playback->rivals = 0;
    }
    char *const key = must(realloc(place->key, scene.key.length + 1));
    *place = (Place){.depth = moment->depth,
                     .key = memcpy(key, scene.key.data, scene.key.length),
                     .key_length = scene.key.length,
                     .chapter = stage->chapter_number,
                     .is_predicted = moment->prediction != NULL,
                     .followed = scene.picture,
                     .staged = stage->picture,
                     .staged_rivals = stage->rivals};
    for (size_t i = 0; i < PICTURE_COUNT; i++) {
        place->has_subject[i] = picture_has_subject(&scene, (Picture)i) &&
                                !is_unintroduced(playback, moment, (Picture)i);
    }
    playback->is_place_stale = playback->was_held = false;
}

static bool see(void *user, const Moment *moment) {
    playback_see(user, moment);
    return true;
}

const Place *playback_place(Playback *playback) {
    if (playback->is_place_stale) {
        timeline_scan(&playback->timeline, playback->step, playback->step, see, playback);
    }
    return &playback->place;
}

size_t playback_entry(const Playback *playback) {
    return timeline_index_at(&playback->timeline, playback->step);
}

const Input *playback_input(const Playback *playback) {
    static const Input NONE = {.kind = INPUT_START};
    return playback->timeline.count == 0
               ? &NONE
               : playback->timeline.entries[playback_entry(playback)].input;
}

void playback_go_to(Playback *playback, int64_t step) {
    const int64_t last = timeline_steps(&playback->timeline);
    const int64_t first = timeline_first_step(&playback->timeline);
    playback->was_held |=
        !playback->is_place_stale && (playback->wanted != PICTURE_AUTO || playback->rivals != 0);
    playback->is_place_stale = true;
    playback->answer_step = 0;
    playback->step = step < first ? first : step;
    playback->step = step > last ? last : playback->step;
    timeline_unfold(&playback->timeline, playback->step);
}

bool playback_counts_screens(const Playback *playback) {
    return playback->screens.count > 0 && !playback->screens.are_too_many &&
           !playback->is_sandbox && !playback->is_served && !playback->is_drill;
}

size_t playback_screen_number(const Playback *playback) {
    int64_t step = playback->step;
    for (const Branch *branch = playback->timeline.branch; branch != NULL; branch = branch->outer) {
        step = branch->left_at < step ? branch->left_at : step;
    }
    const size_t number = screens_number(&playback->screens, step, playback->answer_step);
    return number == 0 ? 1 : number;
}

const Screen *playback_screen(const Playback *playback) {
    if (!playback_counts_screens(playback)) {
        return NULL;
    }
    const Screen *const screen = &playback->screens.at[playback_screen_number(playback) - 1];
    return screen->step == playback->step && screen->answer_step == playback->answer_step ? screen
                                                                                          : NULL;
}

void playback_go_to_screen(Playback *playback, size_t number) {
    const Screens *const screens = &playback->screens;
    if (screens->count == 0) {
        playback_go_to(playback, 1);
        return;
    }
    const Screen *const screen =
        &screens->at[min_size(number == 0 ? 1 : number, screens->count) - 1];
    playback_go_to(playback, screen->step);
    playback->answer_step = screen->answer_step;
}

typedef struct {
    Language language;
    Asked asked;
} Reading;

static bool read_question(void *user, const Moment *moment) {
    Reading *const reading = user;
    reading->asked = asked_at(moment, reading->language);
    return true;
}

Asked playback_asked(Playback *playback, int64_t answer_step, Language language) {
    Reading reading = {.language = language};
    timeline_scan(&playback->timeline, answer_step, answer_step, read_question, &reading);
    return reading.asked;
}

int64_t playback_last_step(const Playback *playback) {
    const bool follows_clients = playback->latest_stop > 0 && playback->timeline.branch == NULL;
    return follows_clients ? playback->latest_stop : timeline_steps(&playback->timeline);
}

bool playback_is_at_end(const Playback *playback) {
    const Screens *const screens = &playback->screens;
    if (playback_jumps_by_screens(playback)) {
        return playback->step >= screens->at[screens->count - 1].step;
    }
    return playback->step >= playback_last_step(playback);
}

typedef struct {
    const Playback *playback;
    Move move;
} Goal;

static bool is_goal(void *user, const Moment *moment) {
    const Goal *const goal = user;
    const Place *const place = &goal->playback->place;
    const Picture wanted =
        moment->world->stage.picture == place->staged ? goal->playback->wanted : PICTURE_AUTO;
    switch (goal->move) {
    case MOVE_STOP:
        return is_stop(moment, wanted);
    case MOVE_LANDMARK:
        return is_landmark(moment);
    case MOVE_OVER:
        return moment->depth <= place->depth && is_stop(moment, wanted);
    case MOVE_OUT:
        return moment->depth < place->depth || is_landmark(moment);
    case MOVE_TO_SCENE:
        return moment->event->kind == EVENT_QUESTION || is_stop(moment, wanted);
    default:
        return !playback_hides(goal->playback, moment);
    }
}

static void move_from(Playback *playback, int64_t from, Move move, Direction direction) {
    if (move == MOVE_OVER || move == MOVE_OUT || playback->wanted != PICTURE_AUTO) {
        playback_place(playback); /* for is_goal */
    }
    const int64_t found =
        timeline_find(&playback->timeline, from, direction, is_goal, &(Goal){playback, move});
    if (found == SEARCH_INTERRUPTED) {
        return;
    }
    if (found != FOUND_NONE) {
        playback_go_to(playback, found);
    } else if (move == MOVE_EVENT || !playback_jumps_by_screens(playback)) {
        playback_go_to(playback, direction == FORWARD ? playback_last_step(playback) : 0);
    } else {
        playback_go_to_screen(playback, direction == FORWARD ? SIZE_MAX : 1);
    }
}

/* From an answer back to its question. */
static void stand_before_answer(Playback *playback) {
    const int64_t answer_step = playback->step;
    move_from(playback, answer_step, MOVE_TO_SCENE, BACKWARD);
    playback->answer_step = playback->step < answer_step ? answer_step : 0;
}

static bool is_predicted(Playback *playback) {
    return playback->has_predictions && playback_place(playback)->is_predicted;
}

static void move_a_screen(Playback *playback, Direction direction) {
    const int64_t from = playback->step;
    const bool asks = !playback->is_drill; /* which asks only once */
    if (playback->answer_step > 0 && direction == FORWARD) {
        playback_go_to(playback, playback->answer_step);
    } else if (playback->answer_step > 0) { /* its scene may be a screen too */
        move_from(playback, from + 1, MOVE_STOP, BACKWARD);
    } else if (direction == BACKWARD && asks && is_predicted(playback)) {
        stand_before_answer(playback);
    } else {
        move_from(playback, from, MOVE_STOP, direction);
        if (direction == FORWARD && playback->step != from && asks && is_predicted(playback)) {
            stand_before_answer(playback);
        }
    }
}

void playback_move(Playback *playback, Move move, Direction direction) {
    const Screens *const screens = &playback->screens;
    const bool is_noted = playback_jumps_by_screens(playback);
    if (is_noted && move == MOVE_LANDMARK) {
        playback_go_to_screen(playback, screens_next_landmark(screens, playback->step, direction));
    } else if (is_noted && move == MOVE_STOP && playback->wanted == PICTURE_AUTO) {
        playback_go_to_screen(
            playback, screens_next(screens, playback->step, playback->answer_step, direction));
    } else if (move == MOVE_STOP) {
        move_a_screen(playback, direction);
    } else if (move == MOVE_EVENT && !plays_a_lesson(playback)) {
        playback_go_to(playback, playback->step + direction);
    } else {
        move_from(playback, playback->step, move, direction);
    }
}

void playback_turn_picture(Playback *playback, Direction direction) {
    const Place *const place = playback_place(playback);
    Picture picture = playback->wanted;
    do {
        picture = (Picture)(((int)picture + PICTURE_COUNT + direction) % PICTURE_COUNT);
    } while (picture != PICTURE_AUTO &&
             (picture == place->followed || !place->has_subject[picture]));
    playback->wanted = picture;
}

typedef struct {
    Playback *playback;
    size_t number;
} Toggle;

static bool toggle_rival(void *user, const Moment *moment) {
    const Toggle *const toggle = user;
    toggle->playback->rivals =
        rivals_toggle(moment->world, toggle->playback->rivals, toggle->number);
    return true;
}

void playback_toggle_rival(Playback *playback, size_t number) {
    if (playback_picture(playback) == PICTURE_RACE) {
        timeline_scan(&playback->timeline, playback->step, playback->step, toggle_rival,
                      &(Toggle){playback, number});
    }
}

const Remark *playback_remark(const Playback *playback, const Input *input) {
    for (size_t i = 0; i < playback->script_count; i++) {
        const Script *const script = playback->scripts[i];
        const size_t index = ((uintptr_t)input - (uintptr_t)script->inputs) / sizeof *input;
        if (index < script->count) {
            return script_remark_on(script, index);
        }
    }
    return NULL;
}

typedef struct {
    const Input *expect;
    bool is_met;
} Watch;

static bool watch_for(void *user, const Moment *moment) {
    Watch *const watch = user;
    watch->is_met = expect_matches(watch->expect, moment->event);
    return !watch->is_met;
}

static bool is_met(Timeline *timeline, size_t expect_index) {
    const Entry *const entries = timeline->entries;
    Watch watch = {entries[expect_index].input, false};
    size_t action = expect_index;
    while (action > 0 && !input_acts(entries[action].input)) {
        action--;
    }
    if (action > 0) {
        timeline_scan(timeline, entries[action - 1].last_step + 1, entries[action].last_step,
                      watch_for, &watch);
    }
    return watch.is_met;
}

static Expectation check_from(Timeline *timeline, size_t first) {
    Expectation expectation = EXPECTED_NOTHING;
    for (size_t i = first; i < timeline->count && expectation != EXPECTED_WRONGLY; i++) {
        if (timeline->entries[i].input->kind == INPUT_EXPECT) {
            expectation = is_met(timeline, i) ? EXPECTED_RIGHTLY : EXPECTED_WRONGLY;
        }
    }
    return expectation;
}

Typed playback_type(Playback *playback, Bytes text) {
    Timeline *const timeline = &playback->timeline;
    Script *const script = script_read(text, FORMAT_TYPED);
    keep_script(playback, script);
    if (script->problem.kind != PROBLEM_NONE || script->count == 0) {
        return (Typed){script->problem, script->problem.kind == PROBLEM_NONE, EXPECTED_NOTHING};
    }
    /* Even at its very end, a lesson stays as it was written. */
    const bool may_extend = playback->is_sandbox || timeline->branch != NULL;
    const bool branches = !may_extend || !timeline_is_present(timeline, playback->step);
    if (branches) {
        timeline_branch(timeline, playback->step);
    }
    const size_t first = timeline->count;
    const int64_t steps_before = timeline_steps(timeline);
    const Problem problem = timeline_append(timeline, script->inputs, script->count);
    const Typed typed = {problem, timeline->count > first, check_from(timeline, first)};
    for (size_t i = first; i < timeline->count; i++) {
        timeline->entries[i].is_unsaved = true;
    }
    if (timeline_steps(timeline) == steps_before) {
        if (branches && (!typed.was_run || typed.expectation != EXPECTED_NOTHING)) {
            timeline_return(timeline);
        }
    } else if (playback->is_sandbox || script->count > 1) {
        playback_go_to(playback, INT64_MAX);
    } else { /* a what-if is there to be stepped through */
        move_from(playback, steps_before, MOVE_STOP, FORWARD);
    }
    return typed;
}

void playback_return(Playback *playback) {
    if (playback->timeline.branch != NULL) {
        playback_go_to(playback, timeline_return(&playback->timeline));
    }
}
