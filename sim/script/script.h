/* A script or lesson, read into a list of inputs. docs/scripts.md describes both formats. */
#pragma once

#include "script/input.h"
#include "script/remark.h"
#include "script/words.h"

enum {
    SCRIPT_MAX_MIB = 256,
    SCRIPT_UNFOLDED = 1000,
    FOLD_BYTES = 16 * 1024
};

typedef enum {
    FORMAT_SCRIPT,
    FORMAT_LESSON,
    /* A script in which, past its first SCRIPT_UNFOLDED inputs, a stretch of plain command lines is
     * one input, for script_unfold to take apart. A million commands then need little more memory
     * than their text. */
    FORMAT_FOLDED,
    FORMAT_TYPED /* a script from the prompt: it continues a world, and does not open one */
} ScriptFormat;

typedef struct {
    Input *inputs;
    size_t count;
    Problem problem; /* if there is one, the inputs must not be run */
    Remark *remarks;
    size_t remark_count, remarks_of_kind[REMARK_KIND_COUNT];
    bool is_transcript, has_selected;
    bool is_article; /* written to be read, and not as a lesson */
    ScriptFormat format;
    /* From the directives that open it. */
    const Profile *profile;
    bool names_profile; /* rather than take the default */
    int64_t seed, wall_start_ms;
    Bytes title;
    size_t chapter_count;
    size_t blocks_shown; /* of code that is not Redis's, and so is not run */

    char *source; /* its whole text, if it has taken that over; or NULL */
    size_t capacity;
    Words words;
    Pool memory;
    Arena arena;
} Script;

static inline bool script_is_lesson(const Script *script) {
    return script->format == FORMAT_LESSON && !script->is_article;
}

/* Takes the first command off the front of a folded input. False if there is none. */
bool script_unfold(Input *folded, Input *command);

/* Whether anything in it makes the engine work. */
bool script_acts(const Script *script);

/* The first remark on any line of this input, or NULL. */
const Remark *script_remark_on(const Script *script, size_t index);

/* The rest is for the readers. Every text must last as long as the script. */

/* Where some lines stand. */
typedef enum {
    AROUND_NOTHING, /* they are the whole file */
    AROUND_TAGGED_BLOCK,
    AROUND_GUESSED_BLOCK /* of Markdown, whose tag did not say that it is Redis's */
} Surroundings;

void script_add(Script *script, Input input);

/* Whether a trimmed line is blank or a comment. */
bool script_skips(Bytes line);

/* `command` is the line without any comment. */
bool script_add_line(Script *script, Bytes line, Bytes command, size_t number, Typist typist);

/* A remark on an unreadable line takes the script's problem as its cause. */
void script_remark(Script *script, RemarkKind kind, size_t line, Bytes text);
Bytes script_keep(Script *script, Bytes text);
