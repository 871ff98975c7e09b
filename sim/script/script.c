/* Chooses a reader for the text, reads plain scripts itself, and settles how a script opens. */
#include "script/script.h"

#include "host/host_memory.h"
#include "persistence/aof_read.h"
#include "persistence/rdb_read.h"
#include "script/comments.h"
#include "script/directives.h"
#include "script/guess.h"
#include "script/lesson.h"
#include "script/markdown.h"
#include "script/monitor.h"
#include "script/patience.h"
#include "script/transcript.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

void script_add(Script *script, Input input) {
    if (script->inputs == NULL || script->count == script->capacity) {
        const size_t capacity = 2 * script->capacity + 8;
        /* Not from the arena: realloc can grow a large array without copying it. */
        Input *const inputs = realloc(script->inputs, capacity * sizeof(Input));
        if (inputs == NULL) {
            longjmp(*script->arena.escape, ARENA_FULL);
        }
        script->inputs = inputs;
        script->capacity = capacity;
    }
    script->inputs[script->count++] = input;
}

Bytes script_keep(Script *script, Bytes text) {
    return text.length == 0
               ? bytes_of("")
               : (Bytes){memcpy(pool_alloc(&script->memory, text.length), text.data, text.length),
                         text.length};
}

void script_remark(Script *script, RemarkKind kind, size_t line, Bytes text) {
    if (script->remarks_of_kind[kind]++ >= REMARKS_KEPT) {
        return;
    }
    if (script->remarks == NULL) {
        script->remarks =
            pool_alloc(&script->memory, sizeof(Remark) * REMARKS_KEPT * REMARK_KIND_COUNT);
    }
    Remark *const remark = &script->remarks[script->remark_count++];
    *remark = (Remark){kind, line, text, script->problem};
    remark->problem.culprit = script_keep(script, script->problem.culprit);
}

const Remark *script_remark_on(const Script *script, size_t index) {
    const Input *const input = &script->inputs[index];
    for (size_t i = 0; i < script->remark_count; i++) {
        const Remark *const remark = &script->remarks[i];
        const bool is_further_down_a_note =
            input->kind == INPUT_NOTE && remark->line > input->line &&
            (index + 1 == script->count || remark->line < input[1].line);
        if ((remark->line == input->line && input->kind != INPUT_START) || is_further_down_a_note) {
            return remark;
        }
    }
    return NULL;
}

bool script_acts(const Script *script) {
    for (size_t i = 0; i < script->count; i++) {
        if (input_acts(&script->inputs[i])) {
            return true;
        }
    }
    return false;
}

static bool says_nothing(Bytes line) {
    return line.length == 0 || line.data[0] == '#';
}

bool script_unfold(Input *folded, Input *command) {
    for (Bytes line; lines_next(&folded->text, &line); folded->line++) {
        line = line_trim(line);
        if (!says_nothing(line)) {
            *command = (Input){
                .kind = INPUT_COMMAND, .line = folded->line++, .text = line, .operand = line};
            return true;
        }
    }
    return false;
}

/* A quoted question above a @predict is its wording, if nothing runs between the two. */
static Bytes take_question(Script *script) {
    if (script->count == 0) {
        return bytes_of("");
    }
    Input *const end = script->inputs + script->count;
    Input *after = end;
    while (after > script->inputs &&
           (after[-1].kind == INPUT_SHOW || after[-1].kind == INPUT_CLIENT ||
            after[-1].kind == INPUT_LEVELS)) {
        after--;
    }
    if (after == script->inputs || !input_is_question(&after[-1])) {
        return bytes_of("");
    }
    const Bytes question = after[-1].text;
    memmove(after - 1, after, (size_t)(end - after) * sizeof *after);
    script->count--;
    return question;
}

bool script_add_line(Script *script, Bytes line, Bytes command, size_t number, Typist typist) {
    Input input;
    if (!input_read(command, &script->words, &input, &script->problem)) {
        return false;
    }
    input.line = number;
    input.was_prompted = typist == AT_A_PROMPT;
    input.text = input_is_plain_command(&input) ? line : input.text;
    Input *const before = script->count == 0 ? NULL : &script->inputs[script->count - 1];
    if (script->format == FORMAT_FOLDED && before != NULL && input_is_plain_command(before) &&
        input_is_plain_command(&input)) {
        before->text.length = (size_t)(line.data - before->text.data) + line.length;
        return true;
    }
    if (input.kind == INPUT_PREDICT) {
        input.text = take_question(script);
    }
    script_add(script, input);
    return true;
}

/* Every line is what redis-cli would be given, and redis-cli knows no comment after a command. */
static bool add_plain_lines(Script *script, Bytes text) {
    const bool has_marks = line_has(text, " #") || line_has(text, " //");
    for (Bytes line; lines_next(&text, &line); script->problem.line++) {
        line = line_trim(line);
        if (says_nothing(line)) {
            continue;
        }
        if (has_marks && without_comment(line).length < line.length &&
            command_without_comment(line, &script->words, &(bool){false}).length < line.length) {
            script_remark(script, REMARK_MARK_IS_DATA, script->problem.line, line);
        }
        if (!script_add_line(script, line, line, script->problem.line, IN_A_SCRIPT)) {
            return false;
        }
    }
    return true;
}

bool script_add_lines(Script *script, Bytes text, size_t first_line, Surroundings around) {
    const Prompts prompts = prompts_of(text, &script->words);
    const bool is_file = around == AROUND_NOTHING && script->format != FORMAT_TYPED;
    const bool is_one_typed_line = script->format == FORMAT_TYPED && !line_has(text, "\n");
    script->problem.line = first_line;
    if (!prompts.any && around != AROUND_GUESSED_BLOCK &&
        (is_one_typed_line || !looks_like_notes(text, is_file, &script->words))) {
        return add_plain_lines(script, text);
    }
    script->is_transcript = true;
    script->is_article = is_file;
    script->format = script->format == FORMAT_FOLDED ? FORMAT_SCRIPT : script->format;
    return transcript_add_to(script, text, first_line, &prompts, around);
}

/* Lifts out the @profile, @seed and @clock that come before anything runs. They describe the first
 * world rather than replace it, which is what lets an option override them. */
static void lift_opening(Script *script) {
    size_t kept = 0;
    bool opening = true;
    bool seen_profile = false;
    bool seen_seed = false;
    for (size_t i = 0; i < script->count; i++) {
        const Input input = script->inputs[i];
        opening = opening && !input_acts(&input);
        if (opening && input.kind == INPUT_PROFILE && !seen_profile) {
            script->profile = input.profile;
            seen_profile = true;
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
    if (at == script->count || script->inputs[at].kind != INPUT_NOTE) {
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

/* A NUL is valid UTF-8, but in a text file it means UTF-16. */
static bool is_text(Bytes text) {
    return u8_check((const uint8_t *)text.data, text.length) == NULL &&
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

static bool check_encoding(Bytes text, Problem *problem) {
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
               : script_add_lines(script, script_keep(script, source), 1, AROUND_NOTHING);
}

static void read_into(Script *script, Bytes source, ScriptFormat format) {
    source = without_byte_order_mark(source);
    if (!check_encoding(source, &script->problem)) {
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

Script *script_read(Bytes source, ScriptFormat format) {
    Script *const script = must(malloc(sizeof *script));
    *script = (Script){.problem = {.line = 1},
                       .format = format,
                       .profile = profile_default(),
                       .seed = 1,
                       .title = bytes_of(""),
                       .words = {.pool = &script->memory},
                       .memory = {.arena = &script->arena}};
    /* The arena is here so that everything the script owns can be freed in one go. */
    arena_init(&script->arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    if (source.length > (size_t)SCRIPT_MAX_MIB << 20 ||
        !read_within_memory(script, source, format)) {
        problem_set(&script->problem, PROBLEM_TOO_BIG, bytes_of(""));
    }
    return script;
}

void script_free(Script *script) {
    if (script != NULL) {
        arena_reset(&script->arena);
        free(script->inputs);
        free(script);
    }
}
