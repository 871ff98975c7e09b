/* Chooses a reader for the text, and settles how a script opens. */
#include "script/read.h"

#include "host/host_memory.h"
#include "persistence/aof_read.h"
#include "persistence/rdb_read.h"
#include "script/lesson.h"
#include "script/markdown.h"
#include "script/monitor.h"
#include "script/patience.h"
#include "script/plain.h"
#include "script/staging.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

/* Lifts out the @profile, @seed and @clock that come before anything runs. They describe the first
 * world rather than replace it, which is what lets an option override them. */
static void lift_opening(Script *script) {
    size_t kept = 0;
    bool opening = true;
    bool seen_seed = false;
    for (size_t i = 0; i < script->count; i++) {
        const Input input = script->inputs[i];
        opening = opening && !input_acts(&input);
        if (opening && input.kind == INPUT_PROFILE && !script->names_profile) {
            script->profile = input.profile;
            script->names_profile = true;
        } else if (opening && input.kind == INPUT_SEED && !seen_seed) {
            script->seed = input.seed;
            seen_seed = true;
        } else if (opening && input.kind == INPUT_CLOCK && script->wall_start_ms == 0) {
            script->wall_start_ms = input.wall_start_ms;
        } else {
            script->inputs[kept++] = input;
        }
    }
    script->count = kept;
}

/* Step 1 must be worth looking at: a lesson's first words, or else the empty world. */
static void ensure_first_step(Script *script) {
    size_t at = 0;
    while (at < script->count && script->inputs[at].kind == INPUT_CHAPTER) {
        at++;
    }
    size_t words = at;
    while (script_is_lesson(script) && words < script->count &&
           input_is_silent(&script->inputs[words])) {
        words++;
    }
    if (words == script->count || script->inputs[words].kind != INPUT_NOTE) {
        const Input start = {.kind = INPUT_START, .line = 1};
        script_add(script, start);
        memmove(script->inputs + at + 1, script->inputs + at,
                (script->count - at - 1) * sizeof(Input));
        script->inputs[at] = start;
    }
}

/* Commands that a file holds back and never lets go would silently not run. */
static bool check_ended(Script *script) {
    const Input *opener = NULL;
    for (size_t i = 0; i < script->count; i++) {
        const Input *const input = &script->inputs[i];
        opener = opener == NULL && (input->kind == INPUT_TOGETHER || input->kind == INPUT_PIPELINE)
                     ? input
                     : opener;
        opener = input->kind == INPUT_END ? NULL : opener;
    }
    script->problem.line = opener == NULL ? script->problem.line : opener->line;
    return opener == NULL || problem_set(&script->problem, PROBLEM_UNENDED, opener->text);
}

/* Most scripts are, and a loop that never stops early is many times quicker than decoding. */
static bool is_ascii(Bytes text) {
    uint8_t bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        bits |= (uint8_t)text.data[i];
    }
    return bits < 128;
}

/* A NUL is valid UTF-8, but in a text file it means UTF-16. */
static bool is_text(Bytes text) {
    return (is_ascii(text) || u8_check((const uint8_t *)text.data, text.length) == NULL) &&
           memchr(text.data, '\0', text.length) == NULL;
}

/* Text in another encoding can be saved again as UTF-8. Anything else would be ruined by that. */
static bool is_binary(Bytes text) {
    const bool is_utf_16 = line_starts_with(text, "\xff\xfe") || line_starts_with(text, "\xfe\xff");
    for (size_t i = 0; i < text.length && !is_utf_16; i++) {
        if (text.data[i] > '\0' && text.data[i] < '\a') {
            return true;
        }
    }
    return false;
}

bool script_check_encoding(Bytes text, Problem *problem) {
    if (aof_has_signature(text)) {
        problem->line = 0;
        return problem_set(problem, PROBLEM_IS_DATA, bytes_of(""));
    }
    if (is_text(text)) {
        return true;
    }
    if (is_binary(text) || rdb_has_signature(text)) {
        problem->line = 0;
        return problem_set(problem, rdb_has_signature(text) ? PROBLEM_IS_DATA : PROBLEM_BINARY,
                           bytes_of(""));
    }
    for (Bytes line; lines_next(&text, &line) && is_text(line);) {
        problem->line++;
    }
    return problem_set(problem, PROBLEM_NOT_UTF8, bytes_of(""));
}

static bool add_by_format(Script *script, Bytes source) {
    if (script->format == FORMAT_LESSON) {
        return lesson_add_to(script, source);
    }
    return looks_like_monitor_log(source)
               ? monitor_add_to(script, source)
               : script_add_lines(script,
                                  script->source != NULL ? source : script_keep(script, source), 1,
                                  AROUND_NOTHING);
}

__attribute__((noinline)) static void read_into(Script *script, Bytes source, ScriptFormat format) {
    source = without_byte_order_mark(source);
    if (!script_check_encoding(source, &script->problem)) {
        return;
    }
    if (format != FORMAT_TYPED && markdown_has_fence(source)) {
        script->format = FORMAT_LESSON;
    }
    const bool ok = add_by_format(script, source);
    if (ok) {
        patience_add_to(script);
    }
    if (ok && format != FORMAT_TYPED && check_ended(script)) {
        lift_opening(script);
        ensure_first_step(script);
        if (script_is_lesson(script)) {
            script_set_scenes(script);
        }
    }
}

static bool read_within_memory(Script *script, Bytes source, ScriptFormat format) {
    jmp_buf escape;
    script->arena.escape = &escape;
    if (setjmp(escape) != 0) {
        script->arena.escape = NULL;
        return false;
    }
    read_into(script, source, format);
    script->arena.escape = NULL;
    return true;
}

/* `owned` is the block that holds the source, if the script is to free it. */
static Script *read_new(Bytes source, char *owned, ScriptFormat format) {
    Script *const script = must(malloc(sizeof *script));
    *script = (Script){.problem = {.line = 1},
                       .format = format,
                       .profile = profile_default(),
                       .seed = 1,
                       .title = bytes_of(""),
                       .words = {.pool = &script->memory},
                       .memory = {.arena = &script->arena}};
    script->source = owned;
    /* The arena is here so that everything the script owns can be freed in one go. */
    arena_init(&script->arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    if (source.length > (size_t)SCRIPT_MAX_MIB << 20 ||
        !read_within_memory(script, source, format)) {
        problem_set(&script->problem, PROBLEM_TOO_BIG, bytes_of(""));
    }
    return script;
}

Script *script_read(Bytes source, ScriptFormat format) {
    return read_new(source, NULL, format);
}

Script *script_adopt(char *source, size_t length, ScriptFormat format) {
    return read_new((Bytes){source, length}, source, format);
}

void script_free(Script *script) {
    if (script != NULL) {
        arena_reset(&script->arena);
        free(script->source);
        free(script->inputs);
        free(script);
    }
}
