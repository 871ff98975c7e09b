/* Reads plain scripts and redis-cli transcripts, and settles how a script opens. */
#include "script/script.h"

#include "base/buffer.h"

#include "script/directives.h"
#include "script/lesson.h"
#include "support/host_memory.h"
#include "support/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

void script_add(Script *script, Input input) {
    if (script->count == script->capacity) {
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

static Bytes without_last_digits(Bytes text) {
    while (text.length > 0 && isdigit((unsigned char)text.data[text.length - 1])) {
        text.length--;
    }
    return text;
}

/* Takes off what redis-cli adds to the server's name: the database as "[1]", then "(TX)". */
static Bytes without_state(Bytes name) {
    name.length -= line_ends_with(name, "(TX)") ? strlen("(TX)") : 0;
    if (!line_ends_with(name, "]")) {
        return name;
    }
    const Bytes rest = without_last_digits(bytes_slice(name, 0, name.length - 1));
    return line_ends_with(rest, "[") ? bytes_slice(rest, 0, rest.length - 1) : name;
}

static bool is_host_and_port(Bytes name) {
    const Bytes host = without_last_digits(name);
    return host.length > 1 && host.length < name.length && line_ends_with(host, ":");
}

/* If the line starts with a prompt, leaves in *line what was typed after it. A prompt names
 * "redis", "host:port", "redis host:port" or "redis /path/to/socket". */
static bool strip_prompt(Bytes *line) {
    const size_t lead = strlen("redis ");
    const bool has_lead = line->length > lead && bytes_is(bytes_slice(*line, 0, lead), "redis ");
    const size_t start = has_lead ? lead : 0;
    size_t end = start;
    while (end < line->length && line->data[end] != '>' && line->data[end] != '"' &&
           !is_blank(line->data[end])) {
        end++;
    }
    if (end == line->length || line->data[end] != '>') {
        return false;
    }
    const Bytes name = without_state(bytes_slice(*line, start, end));
    const bool is_socket =
        has_lead && (memchr(name.data, '/', name.length) != NULL || line_ends_with(name, ".sock"));
    if (!bytes_is(name, "redis") && !is_host_and_port(name) && !is_socket) {
        return false;
    }
    *line = line_trim(bytes_slice(*line, end + 1, line->length));
    return true;
}

static bool has_prompts(Bytes text) {
    if (memchr(text.data, '>', text.length) == NULL) {
        return false;
    }
    for (Bytes line; lines_next(&text, &line);) {
        line = line_trim(line);
        if (strip_prompt(&line)) {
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
    if (after == script->inputs || after[-1].kind != INPUT_NOTE || !after[-1].question) {
        return bytes_of("");
    }
    const Bytes question = after[-1].text;
    memmove(after - 1, after, (size_t)(end - after) * sizeof *after);
    script->count--;
    return question;
}

static bool add_line(Script *script, Bytes line, size_t number) {
    Input input;
    if (!input_read(line, &script->words, &input, &script->problem)) {
        return false;
    }
    input.line = number;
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

/* Stretches the latest command's expected reply to take in this line. */
static void add_reply_line(Script *script, Bytes line) {
    Bytes *const expected = &script->inputs[script->count - 1].expected;
    const char *const start = expected->length == 0 ? line.data : expected->data;
    *expected = (Bytes){start, (size_t)(line.data - start) + line.length};
}

bool script_add_lines(Script *script, Bytes text, size_t first_line) {
    const bool transcript = has_prompts(text);
    bool seen_prompt = false;
    bool under_command = false;
    script->is_transcript = script->is_transcript || transcript;
    script->format = script->format == FORMAT_FOLDED && transcript ? FORMAT_SCRIPT : script->format;
    script->problem.line = first_line;
    for (Bytes line; lines_next(&text, &line); script->problem.line++) {
        line = line_trim(line);
        const bool prompted = transcript && strip_prompt(&line);
        seen_prompt |= prompted;
        under_command = under_command && !prompted; /* even an empty prompt ends a reply */
        if (says_nothing(line)) {
            continue;
        }
        if (!transcript || prompted || line.data[0] == '@') {
            if (!add_line(script, line, script->problem.line)) {
                return false;
            }
            under_command = prompted && script->inputs[script->count - 1].kind == INPUT_COMMAND;
        } else if (under_command) {
            add_reply_line(script, line);
        } else if (seen_prompt) {
            return problem_set(&script->problem, PROBLEM_STRAY_TEXT, line);
        }
    }
    return true;
}

/* Lifts out the @profile and @seed that come before anything runs. They describe the first world
 * rather than replace it, which is what lets an option override them. */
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

static bool check_encoding(Bytes text, Problem *problem) {
    if (is_text(text)) {
        return true;
    }
    for (Bytes line; lines_next(&text, &line) && is_text(line);) {
        problem->line++;
    }
    return problem_set(problem, PROBLEM_NOT_UTF8, bytes_of(""));
}

static void read_into(Script *script, Bytes source, ScriptFormat format) {
    if (line_starts_with(source, "\xef\xbb\xbf")) { /* a byte-order mark */
        source = bytes_slice(source, 3, source.length);
    }
    if (!check_encoding(source, &script->problem)) {
        return;
    }
    Buffer copy = {.pool = &script->memory};
    buffer_append(&copy, source);
    const bool ok = format == FORMAT_LESSON ? lesson_add_to(script, buffer_bytes(&copy))
                                            : script_add_lines(script, buffer_bytes(&copy), 1);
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
        free(script->capacity == 0 ? NULL : script->inputs); /* with none, they are borrowed */
        free(script);
    }
}
