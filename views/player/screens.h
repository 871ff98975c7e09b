/* The screens of a lesson or script, as → reaches them: each stop, and before each answer its
 * question. They are noted while it first runs, so counting them costs no replay. */
#pragma once

#include "pictures/scene.h"
#include "timeline/timeline.h"

enum {
    SCREENS_MAX = 100000 /* past so many it is a log rather than a lesson, and steps are counted */
};

typedef struct {
    int64_t step;
    int64_t answer_step; /* if it is a prediction's question, which is drawn over `step`; or 0 */
    size_t chapter;
    bool is_note, is_landmark;
    bool is_over_nothing; /* a note whose picture is empty, and not because of what it follows */
    bool shows_chapters;  /* in place of an empty picture, or of the last chapter's */
} Screen;

/* Start as zero. */
typedef struct {
    Screen *at;
    size_t count, capacity;
    bool are_too_many;
    int64_t timers_from; /* the step at which a comparison timer is first shown; 0 if none is */

    /* While they are being noted. */
    Screen scene;     /* that a question would be asked over */
    bool has_scene;   /* the chapter has done or shown something of its own */
    size_t undecided; /* notes at the end, which wait to see whether their picture goes on */
    Picture picture;  /* theirs */
    uint64_t key_hash;
} Screens;

/* A Visitor, to be given every step in order. */
bool screens_note(void *screens, const Moment *moment);
void screens_release(Screens *screens);

/* The number, from 1, of the latest screen at or before this place; 0 if there is none. */
size_t screens_number(const Screens *screens, int64_t step, int64_t answer_step);

/* The number of the screen that → or ← reaches from this place, which need not be one; or of the
 * nearest that is a landmark. Past either end, it is that end. */
size_t screens_next(const Screens *screens, int64_t step, int64_t answer_step, Direction direction);
size_t screens_next_landmark(const Screens *screens, int64_t step, Direction direction);

/* The number of a chapter's first screen, or of the first after it; the last if there is none. */
size_t screens_first_of(const Screens *screens, size_t chapter);

/* The heap and the wheels, which are not Redis's. */
bool is_comparison_picture(Picture picture);
