/* One lesson, script or sandbox being played: its timeline, and where the viewer stands in it. */
#pragma once

#include "player/library.h"
#include "player/preferences.h"
#include "player/screens.h"
#include "study/answers.h"
#include "timeline/timeline.h"

/* What moving about needs to know of the current step, and only a replay can tell. */
typedef struct {
    size_t depth;
    size_t chapter;
    bool is_predicted;
    char *key; /* that the picture is about */
    size_t key_length;
    Picture followed; /* what would be shown, were there no `wanted` */
    Picture staged;   /* what the script asked for */
    Rivals staged_rivals;
    bool has_subject[PICTURE_COUNT];
} Place;

/* The file in which a page keeps a line of history as it grows. */
typedef struct {
    unsigned number;       /* 0 if there is none */
    size_t depth;          /* of its what-if */
    uint64_t mark;         /* of what was last written there */
    bool was_just_written; /* so another tab may prove to have taken that name meanwhile */
} KeptLine;

typedef struct {
    Timeline timeline;
    Script **scripts; /* the one opened, then each that was typed */
    size_t script_count, script_capacity;
    Text title;
    const Lesson *lesson; /* NULL unless it is built in */
    bool is_sandbox, is_drill;
    bool has_predictions; /* in any of those scripts */
    bool is_served;       /* its inputs come from real clients... */
    int64_t latest_stop;  /* ...and the screen follows them while it stands here or later */
    Screens screens;      /* of the script that was opened */
    int64_t step;
    int64_t answer_step; /* while the viewer is at a question, which `step` is the scene of; or 0 */
    Place place;         /* read it by playback_place */
    bool is_place_stale; /* it is still that of an earlier step */
    bool was_held;       /* a picture or its rivals had been chosen there */
    Picture wanted;      /* chosen with Tab */
    Rivals rivals;       /* and in the race picture, with the digits */
    Origin *adopted;     /* its origin, if it is to release that; or NULL */
    KeptLine kept, kept_what_if;
} Playback;

/* Takes over the script, runs all of it silently, and stands at its first screen. If *problem is
 * set, only the part before it can be played. `name` is the title unless the script has one. */
Playback *playback_open(Script *script, Bytes name, const Preferences *preferences,
                        Problem *problem);
void playback_close(Playback *playback);

/* One with no script, for the caller to give inputs to. */
Playback *playback_new(RunOptions options);

static inline Text script_title(const Script *script, Bytes name) {
    return text_cut(script->title.length > 0 ? script->title : name, 100);
}

static inline const Origin *playback_origin(const Playback *playback) {
    return playback->timeline.runner.options.world.origin;
}

typedef enum {
    MOVE_EVENT,
    MOVE_STOP,
    MOVE_LANDMARK,
    MOVE_OVER, /* the next stop that is not inside this step */
    MOVE_OUT,
    MOVE_TO_SCENE /* that a question is asked over: a stop, or the @predict itself */
} Move;

void playback_move(Playback *playback, Move move, Direction direction);

/* Any step past either end gives that end. */
void playback_go_to(Playback *playback, int64_t step);

/* Going to a step replays nothing, unless it is in a fold, so that a run of keys costs no more than
 * one. The first to need its place does; or else whatever draws it hands over the moment. */
const Place *playback_place(Playback *playback);
void playback_see(Playback *playback, const Moment *moment);

/* Where in the timeline's entries the current step is, and that entry's input. */
size_t playback_entry(const Playback *playback);
const Input *playback_input(const Playback *playback);

/* Whether there is a counter of screens. Typed lines and clients have only steps. */
bool playback_counts_screens(const Playback *playback);

/* A what-if has steps of its own, but no screens. */
static inline bool playback_jumps_by_screens(const Playback *playback) {
    return playback_counts_screens(playback) && playback->timeline.branch == NULL;
}

/* Whether they fall into chapters, between which the viewer can jump. */
static inline bool playback_has_chapters(const Playback *playback) {
    return playback_jumps_by_screens(playback) && playback->scripts[0]->chapter_count > 1;
}

/* Of the current screen, or of the one before a step that is none; from 1. In a what-if, that of
 * the screen that it left. */
size_t playback_screen_number(const Playback *playback);

/* NULL unless the viewer stands on one. */
const Screen *playback_screen(const Playback *playback);

/* Somebody who has left the screens to step finely jumps by steps too. */
static inline bool playback_jumps_by_steps(const Playback *playback) {
    return !playback_jumps_by_screens(playback) || playback_screen(playback) == NULL;
}

/* Any number past either end gives that end. */
void playback_go_to_screen(Playback *playback, size_t number);

/* The question that this step answers. */
Asked playback_asked(Playback *playback, int64_t answer_step, Language language);

/* Whether this step is a comparison timer's, in a lesson that has not introduced those. */
bool playback_hides(const Playback *playback, const Moment *moment);

/* The last step; but when serving, the latest that is worth seeing, since idle ticks never end. */
int64_t playback_last_step(const Playback *playback);
bool playback_is_at_end(const Playback *playback);

/* The next picture that has something to show; after the last, it follows the action again. */
void playback_turn_picture(Playback *playback, Direction direction);

static inline Picture playback_picture(Playback *playback) {
    const Picture followed = playback_place(playback)->followed;
    return playback->wanted != PICTURE_AUTO ? playback->wanted : followed;
}

/* If the race picture is on screen, shows or hides the rival with this number. */
void playback_toggle_rival(Playback *playback, size_t number);

/* What the reader had to say of this input's line, or NULL. */
const Remark *playback_remark(const Playback *playback, const Input *input);

typedef enum {
    EXPECTED_NOTHING,
    EXPECTED_RIGHTLY,
    EXPECTED_WRONGLY
} Expectation;

typedef struct {
    Problem problem; /* good until the playback is closed */
    bool was_run;    /* at least in part */
    Expectation expectation;
} Typed;

/* Runs lines from the prompt after the current turn, in a branch if they would change history. */
Typed playback_type(Playback *playback, Bytes text);

/* Leaves the innermost branch, if there is one. */
void playback_return(Playback *playback);
