/* All that the full-screen program remembers between key presses. */
#pragma once

#include "canvas/canvas.h"
#include "diff/versions.h"
#include "player/activity.h"
#include "player/editor.h"
#include "player/long_reply.h"
#include "player/playback.h"
#include "player/screen.h"
#include "study/answers.h"
#include "study/drills.h"
#include "study/record.h"
#include "study/state.h"

typedef enum {
    MODE_MENU,
    MODE_STEPPING,
    MODE_PROMPT,
    MODE_ASKING,
    MODE_FINDING,
    MODE_JUMP, /* typing the number of a screen, or of a step */
    MODE_CHAPTERS,
    MODE_READING /* a long reply */
} Mode;

/* Several lessons or scripts, to be played in order. */
typedef struct {
    size_t count, index; /* there is no class while count is 0 */
    /* NULL, and says why, if it can no longer be played. */
    Playback *(*open)(void *opener, size_t index, Text *why_not);
    void *opener;
} Class;

typedef struct {
    Preferences preferences;
    Mode mode;
    Mode mode_behind; /* of a long reply */
    size_t chosen;    /* in the menu */
    size_t chosen_chapter;
    Class class;
    LongReply reply;
    /* Both stay open behind the menu, so that looking at a lesson loses nothing that was typed. */
    Playback *opened, *sandbox;
    Playback *current;
    Activity activity;  /* if it has a `self`, it is all that is shown */
    Versions *versions; /* the activity, while another version is beside the player; or NULL */
    Editor editor;
    Editor short_line; /* for an answer, or for what to find */
    Editor asked_key;  /* whose encoding was last asked about */
    int64_t jump_to;
    Text sought;
    Asked asked;         /* of the prediction being asked... */
    int64_t answer_step; /* ...which this step settles */
    Text verdict;        /* on the answer just given, until the next key */
    Role verdict_role;
    Drill drill;
    Record record;
    FILE *farewell; /* for lines to show once the screen is gone; NULL if nothing is to be kept */
    FILE *draft;    /* of all that has been typed, or NULL */
    Path draft_path;
    CodeView code_view;
    Text notice; /* shown in place of the sentence, until the next key */
    Role notice_role;
    Text choices;       /* what Tab could not choose between */
    bool is_explaining; /* that key, until the next key press */
    bool is_helping, is_playing, is_busy, has_quit;
    size_t speed;
} App;

/* Where the terminal's cursor goes; x is -1 to hide it. */
typedef struct {
    int x, y;
} Caret;
