/* Building up a script's inputs and remarks, and asking about them. */
#include "script/script.h"

#include "base/buffer.h"
#include "script/directives.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>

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

bool script_skips(Bytes line) {
    return line.length == 0 || line.data[0] == '#';
}

bool script_unfold(Input *folded, Input *command) {
    for (Bytes line; lines_next(&folded->text, &line); folded->line++) {
        line = line_trim(line);
        if (!script_skips(line)) {
            *command = (Input){
                .kind = INPUT_COMMAND, .line = folded->line++, .text = line, .operand = line};
            return true;
        }
    }
    return false;
}

/* Anything but prose, or a command that is there to be seen. */
static bool sets_the_scene(const Input *input) {
    return input->kind == INPUT_COMMAND
               ? input->hush == HUSH_ALL
               : input->kind != INPUT_NOTE && input->kind != INPUT_CHAPTER &&
                     input->kind != INPUT_PREDICT && input->kind != INPUT_END &&
                     input->kind != INPUT_CRASH;
}

static bool is_list(const Input *input) {
    return input->kind == INPUT_NOTE &&
           (line_starts_with(input->text, "- ") || line_starts_with(input->text, "1. "));
}

/* A quoted question above a @predict is its wording, with any list of options under it, if nothing
 * but its scene comes between. */
static Bytes take_question(Script *script) {
    if (script->count == 0) {
        return bytes_of("");
    }
    Input *const end = script->inputs + script->count;
    Input *after = end;
    while (after > script->inputs && sets_the_scene(&after[-1])) {
        after--;
    }
    const size_t count = after > script->inputs && is_list(&after[-1]) ? 2 : 1;
    if ((size_t)(after - script->inputs) < count || !input_is_question(after - count)) {
        return bytes_of("");
    }
    Buffer question = {.pool = &script->memory};
    for (const Input *part = after - count; part < after; part++) {
        buffer_append(&question, bytes_of(question.length > 0 ? "\n" : ""));
        buffer_append(&question, part->text);
    }
    if (after < end) {
        after->follows_question = true;
    }
    memmove(after - count, after, (size_t)(end - after) * sizeof *after);
    script->count -= count;
    return buffer_bytes(&question);
}

/* A line that has been remarked on stays by itself, so that its remark can be found. */
static bool can_be_folded(const Script *script, const Input *input) {
    return script->format == FORMAT_FOLDED && script->count >= SCRIPT_UNFOLDED &&
           input_is_plain_command(input) &&
           (script->remark_count == 0 ||
            script->remarks[script->remark_count - 1].line != input->line);
}

bool script_add_line(Script *script, Bytes line, Bytes command, size_t number, Typist typist) {
    Input input;
    if (!input_read(command, &script->words, &input, &script->problem)) {
        return false;
    }
    input.line = number;
    input.was_prompted = typist == AT_A_PROMPT;
    input.text = input_is_plain_command(&input) ? line : input.text;
    if (can_be_folded(script, &input)) {
        Input *const before = &script->inputs[script->count - 1];
        if (before->is_folded && before->text.length < FOLD_BYTES) {
            before->text.length = (size_t)(line.data - before->text.data) + line.length;
            before->operand = before->text;
            return true;
        }
        input.is_folded = true;
    }
    if (input.kind == INPUT_PREDICT) {
        input.text = take_question(script);
    }
    script_add(script, input);
    return true;
}
