/* Choosing the inputs to replay, trying the other versions on them, and going from one to the next.
 */
#include "diff/versions.h"

#include "canvas/caption.h"
#include "canvas/shapes.h"
#include "diff/diff_screen.h"
#include "host/host_memory.h"
#include "player/screen.h"
#include "text/problem_text.h"

#include <stdlib.h>

enum {
    /* A world that takes more work than this to replay is tried only in the versions that are
     * looked at. Five replays of this much take about a tenth of a second. */
    SURVEY_WORK_MAX = 150000
};

typedef struct {
    Input *input;
    int64_t cut;
} Replayed;

typedef struct {
    const Profile *profile;
    bool is_tried;
    Likeness likeness;
} Other;

struct Versions {
    Replayed *inputs; /* the last is the command */
    size_t input_count, input_capacity;
    RunOptions options;
    const volatile sig_atomic_t *interrupt;
    Other *others; /* the most telling first */
    size_t other_count, shown;
    Comparison comparison;
    Problem problem; /* that kept the version shown from reaching the command */
};

typedef struct {
    const Timeline *timeline;
    size_t index;
    WorldOptions options;
} Standpoint;

static bool note_standpoint(void *user, const Moment *moment) {
    Standpoint *const standpoint = user;
    standpoint->index = timeline_index(standpoint->timeline, moment);
    standpoint->options = moment->world->options;
    return true;
}

static void add_input(Versions *versions, const Input *input, int64_t cut) {
    versions->inputs = array_with_room(versions->inputs, versions->input_count,
                                       &versions->input_capacity, sizeof(Replayed));
    versions->inputs[versions->input_count++] = (Replayed){input_copy(input), cut};
}

/* Takes the inputs from the start of the current world to its latest action, if it has had one. */
static void copy_inputs(Versions *versions, const Timeline *timeline, size_t current) {
    size_t first = current + 1;
    size_t end = 0;
    for (; first > 0 && !input_starts_afresh(timeline->entries[first - 1].input); first--) {
        end = end == 0 && input_acts(timeline->entries[first - 1].input) ? first : end;
    }
    if (end == 0) {
        return;
    }
    /* A world loads its data in the course of its first input. */
    add_input(versions, &(const Input){.kind = INPUT_START}, NOT_CUT);
    for (const Entry *entry = timeline->entries + first; entry < timeline->entries + end; entry++) {
        Input line = *entry->input;
        for (Input rest = line; rest.is_folded && script_unfold(&rest, &line);) {
            add_input(versions, &line, NOT_CUT);
        }
        if (!entry->input->is_folded) {
            add_input(versions, entry->input, entry->cut);
        }
    }
}

static Problem play_side(Versions *versions, size_t side, const Profile *profile) {
    Side *const played = &versions->comparison.sides[side];
    side_close(played);
    *played = side_open(versions->options, profile);
    played->playback->timeline.interrupt = versions->interrupt;
    Problem problem = {.kind = PROBLEM_NONE};
    for (size_t i = 0; i < versions->input_count && problem.kind == PROBLEM_NONE; i++) {
        played->measured_max = i + 1 == versions->input_count ? SIZE_MAX : 0;
        problem = side_play(played, versions->inputs[i].input, versions->inputs[i].cut);
    }
    return problem;
}

static void show(Versions *versions, size_t index) {
    Comparison *const comparison = &versions->comparison;
    Other *const other = &versions->others[index];
    versions->shown = index;
    versions->problem = play_side(versions, 1, other->profile);
    other->is_tried = versions->problem.kind == PROBLEM_NONE;
    if (other->is_tried) {
        comparison_settle(comparison);
        other->likeness = likeness_of(comparison_outcome(comparison, 0, comparison->at),
                                      comparison_outcome(comparison, 1, comparison->at));
    }
}

/* The nearest come first, and of two that are as near, the newer. */
static void list_others(Versions *versions, const Profile *own) {
    const size_t home = (size_t)(own - profile_at(0));
    versions->others = must(calloc(profile_count(), sizeof(Other)));
    for (size_t distance = 1; distance < profile_count(); distance++) {
        if (home + distance < profile_count()) {
            versions->others[versions->other_count++].profile = profile_at(home + distance);
        }
        if (distance <= home) {
            versions->others[versions->other_count++].profile = profile_at(home - distance);
        }
    }
}

static int rank_of(const Other *other) {
    return other->is_tried ? (int)other->likeness : LIKENESS_SAME + 1;
}

/* Tries them all, and sorts them by likeness. Insertion keeps the nearer of two equals first. */
static void survey(Versions *versions) {
    for (size_t i = 0; i < versions->other_count; i++) {
        show(versions, i);
        const Other tried = versions->others[i];
        size_t place = i;
        for (; place > 0 && rank_of(&versions->others[place - 1]) > rank_of(&tried); place--) {
            versions->others[place] = versions->others[place - 1];
        }
        versions->others[place] = tried;
    }
}

static bool is_quick(const World *world) {
    const Origin *const origin = world->options.origin;
    return world->progress.work + (int64_t)(origin == NULL ? 0 : origin->bytes / 8) <=
           SURVEY_WORK_MAX;
}

Versions *versions_open(Playback *playback, const volatile sig_atomic_t *interrupt,
                        Language language, Text *why_not) {
    Timeline *const timeline = &playback->timeline;
    Standpoint standpoint = {.timeline = timeline};
    timeline_scan(timeline, playback->step, playback->step, note_standpoint, &standpoint);
    Versions *const versions = must(calloc(1, sizeof *versions));
    versions->options = timeline->runner.options;
    versions->options.world = standpoint.options;
    versions->interrupt = interrupt;
    if (timeline->forgotten == 0) {
        copy_inputs(versions, timeline, standpoint.index);
    }
    const Problem problem = play_side(versions, 0, standpoint.options.profile);
    if (versions->input_count == 0 || problem.kind != PROBLEM_NONE) {
        const Message lack =
            timeline->forgotten > 0 ? MSG_VERSIONS_FORGOTTEN : MSG_VERSIONS_NOTHING;
        *why_not = problem.kind != PROBLEM_NONE ? problem_text(language, &problem)
                                                : text_of_string(message(language, lack));
        versions_close(versions);
        return NULL;
    }
    versions->comparison.at = versions->input_count - 1;
    versions->comparison.wanted = playback->wanted;
    list_others(versions, standpoint.options.profile);
    if (is_quick(side_world(&versions->comparison.sides[0]))) {
        survey(versions);
    }
    show(versions, 0);
    return versions;
}

void versions_close(Versions *versions) {
    if (versions == NULL) {
        return;
    }
    comparison_close(&versions->comparison);
    for (size_t i = 0; i < versions->input_count; i++) {
        free(versions->inputs[i].input);
    }
    free(versions->inputs);
    free(versions->others);
    free(versions);
}

/* "differs: [8.8] 3.0   same: 7.0" */
static Text strip_text(const Versions *versions, Language language) {
    static const Message RANKS[] = {MSG_VERSIONS_DIFFER, MSG_VERSIONS_OTHER_INSIDE,
                                    MSG_VERSIONS_SAME, MSG_VERSIONS_UNTRIED};
    Text strip = {""};
    for (size_t i = 0; i < versions->other_count; i++) {
        const Other *const other = &versions->others[i];
        if (i == 0 || rank_of(other) != rank_of(other - 1)) {
            text_append(&strip, i == 0 ? "" : "   ");
            text_append(&strip, message(language, RANKS[rank_of(other)]));
        }
        text_append(&strip,
                    text_format(i == versions->shown ? " [%s]" : " %s", other->profile->name).s);
    }
    return strip;
}

static void draw(void *self, Language language, Area area) {
    Versions *const versions = self;
    draw_title_bar(area, strip_text(versions, language).s, "");
    if (versions->problem.kind == PROBLEM_NONE) {
        draw_comparison(&versions->comparison, language, area);
    } else {
        const Text why =
            SAY(language, MSG_VERSIONS_FAILED, versions->others[versions->shown].profile->title,
                problem_text(language, &versions->problem));
        draw_words(area_part(area, 1, 2, area.width - 2, area.height - 3), ROLE_DEAD,
                   bytes_of(why.s));
    }
    draw_keys(area, message(language, MSG_KEYS_VERSIONS));
}

static void press(void *self, Key key) {
    Versions *const versions = self;
    const size_t count = versions->other_count;
    if (key == 'v' || key == PRESS_RIGHT || key == PRESS_PAGE_DOWN || key == ' ') {
        show(versions, (versions->shown + 1) % count);
    } else if (key == PRESS_LEFT || key == PRESS_PAGE_UP) {
        show(versions, (versions->shown + count - 1) % count);
    } else if ((key == PRESS_TAB || key == PRESS_BACK_TAB) &&
               versions->problem.kind == PROBLEM_NONE) {
        comparison_turn_picture(&versions->comparison, key == PRESS_TAB ? FORWARD : BACKWARD);
    } else if (key == 'a') {
        versions->comparison.wanted = PICTURE_AUTO;
    }
}

Activity versions_activity(Versions *versions) {
    return (Activity){versions, press, draw, MSG_HELP_VERSIONS, NULL, NULL};
}
