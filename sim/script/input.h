/* An input is one thing that is done to a world: a command, a wait, a directive or a paragraph of
 * a lesson. A run is a pure function of its profile, its seed and its inputs. */
#pragma once

#include "events/event.h"
#include "profile.h"
#include "timers/shape.h"

/* What @show can ask for. */
typedef enum {
    PICTURE_AUTO, /* follow the action */

#define PICTURE(NAME, name) PICTURE_##NAME,
#include "script/pictures.def"
#undef PICTURE
    PICTURE_COUNT
} Picture;

extern const char *const PICTURE_NAMES[PICTURE_COUNT];

typedef enum {
    INPUT_COMMAND,
    INPUT_REPEAT,
    INPUT_WAIT,
    INPUT_TIMEOUTS, /* a wait that lasts until no client is blocked with a timeout */
    INPUT_START,    /* the first step of a script that does not open with prose */
    INPUT_PROFILE,
    INPUT_SEED,
    INPUT_CLOCK,
    INPUT_CLIENT,
    INPUT_DISCONNECT,
    INPUT_TOGETHER,
    INPUT_PIPELINE,
    INPUT_END,
    INPUT_IDLE,
    INPUT_TRAFFIC,
    INPUT_CRASH,
    INPUT_CONFIG,
    INPUT_PREDICT,
    INPUT_SHOW,
    INPUT_LEVELS,
    INPUT_TIMERS,
    INPUT_EXPECT,
    INPUT_NEEDS,
    INPUT_CHAPTER,
    INPUT_NOTE
} InputKind;

/* How much of a command plain stepping passes over. */
typedef enum {
    HUSH_NONE,
    HUSH_INSIDE, /* @quiet: it stops only at the reply */
    HUSH_ALL     /* @setup: not even there, unless that is an error */
} Hush;

typedef enum {
    NOTE_PROSE,
    NOTE_QUESTION, /* it asks the class something */
    NOTE_CODE,     /* too long to go under the picture, so it takes its place */
    NOTE_TABLE     /* as script/grid.h has it */
} NoteForm;

/* A blocking command may hold up all that follows it. The reader then adds an INPUT_TIMEOUTS that
 * does what a person would have done. */
typedef enum {
    PATIENCE_ASKED_FOR, /* by @wait timeouts */
    PATIENCE_IF_ALONE,  /* waits, unless another client is there to end the wait sooner */
    PATIENCE_AT_PROMPT, /* waits; or, with no timeout, turns to another terminal */
    PATIENCE_NONE       /* turns to another terminal, since the reply shows that somebody did */
} Patience;

typedef enum {
    IN_A_SCRIPT,
    AT_A_PROMPT
} Typist;

typedef struct {
    InputKind kind;
    /* It came over a socket. Then a command's operand is RESP and its text only a summary, and a
     * wait is time that went by on the wall, which the screen does not dwell on. */
    bool is_served : 1;
    bool is_counted : 1; /* a repeat as redis-cli has it, "3 INCR n": every reply prints */
    bool may_block : 1;  /* or otherwise keep the terminal that it was typed in */
    bool was_prompted : 1;
    bool
        is_staging : 1; /* a fresh world, wait or repeat that only sets a scene, and is no screen */
    bool follows_question : 1; /* it starts the scene of the @predict that has taken those words */
    bool names_db : 1;         /* a @client that starts in this database */
    bool is_folded : 1;        /* many lines of plain commands, as script.h tells */
    uint8_t db;
    size_t line;
    Bytes text;     /* the line without its prompt, or the prose */
    Bytes operand;  /* the command to run, or the words after the directive's name */
    Bytes expected; /* the lines under a transcript's prompt; empty if there were none */
    union {
        Hush hush; /* of a command */
        NoteForm form;
        Patience patience;
        int64_t times;
        int64_t wait_ms;
        int64_t delay_ms; /* of a client; -1 to leave it as it is */
        int64_t seed;
        int64_t wall_start_ms;
        const Profile *profile;
        Picture picture;
        WheelShape shape;
        EventKind expected_kind;
    };
} Input;

/* Whether it makes the engine do something, and so is what a later @expect is about. */
static inline bool input_acts(const Input *input) {
    return input->kind == INPUT_COMMAND || input->kind == INPUT_REPEAT ||
           input->kind == INPUT_END || input->kind == INPUT_CRASH ||
           (input->kind == INPUT_WAIT && !input->is_served);
}

static inline bool input_starts_afresh(const Input *input) {
    return input->kind == INPUT_PROFILE || input->kind == INPUT_SEED || input->kind == INPUT_CLOCK;
}

static inline bool input_has_replies(const Input *input) {
    return input->kind == INPUT_COMMAND || input->is_counted;
}

static inline bool input_is_question(const Input *input) {
    return input->kind == INPUT_NOTE && input->form == NOTE_QUESTION;
}

static inline bool input_is_plain_command(const Input *input) {
    return input->kind == INPUT_COMMAND && input->hush == HUSH_NONE && !input->may_block;
}

static inline size_t input_copy_size(const Input *input) {
    return sizeof *input + input->text.length + input->operand.length;
}

/* The input and its texts in one block, for the caller to free. */
Input *input_copy(const Input *input);
