/* A script or lesson, read into a list of inputs. docs/scripts.md describes both formats. */
#pragma once

#include "script/input.h"
#include "script/words.h"

enum {
    SCRIPT_MAX_MIB = 256
};

typedef enum {
    FORMAT_SCRIPT,
    FORMAT_LESSON,
    /* A script in which each stretch of plain command lines is one input, for script_unfold to take
     * apart. A million commands then need no more memory than their text. */
    FORMAT_FOLDED,
    FORMAT_TYPED /* a script from the prompt: it continues a world, and does not open one */
} ScriptFormat;

typedef struct {
    Input *inputs;
    size_t count;
    Problem problem; /* if there is one, the inputs must not be run */
    bool is_transcript;
    ScriptFormat format;
    /* From the directives that open it. */
    const Profile *profile;
    int64_t seed;
    /* A lesson only. */
    Bytes title;
    size_t chapter_count;

    size_t capacity;
    Words words;
    Pool memory;
    Arena arena;
} Script;

/* Copies the source. Always returns a script; look at its problem. */
Script *script_read(Bytes source, ScriptFormat format);
void script_free(Script *script);

/* Takes the first command off the front of a folded input. False if there is none. */
bool script_unfold(Input *folded, Input *command);

/* For the lesson reader. `text` must last as long as the script. */
void script_add(Script *script, Input input);
bool script_add_lines(Script *script, Bytes text, size_t first_line);
