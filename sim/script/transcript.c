/* What a line is depends on its look (guess.h) and on what came just before it. */
#include "script/transcript.h"

#include "commands/table.h"
#include "script/comments.h"
#include "script/directives.h"
#include "script/guess.h"
#include "script/notes.h"
#include "script/rst.h"
#include "strings/lines.h"

typedef enum {
    UNDER_NOTHING,
    UNDER_DIRECTIVE, /* or an empty prompt: a reply here would belong to nothing */
    UNDER_COMMAND,   /* that has no reply yet */
    UNDER_REPLY,     /* laid out by redis-cli, so that anything else ends it */
    UNDER_RAW_REPLY,
    UNDER_HELP,   /* whose output has blank lines, and lines that look like commands */
    UNDER_FOREIGN /* another program's line, whose output follows */
} Under;

typedef struct {
    Script *script;
    Surroundings around;
    Bytes rest;
    size_t line;
    Under under;
    bool after_blank;
    size_t indent; /* of the latest prompt */
    Buffer prose;  /* gathered for one note */
    size_t prose_line;
    NoteForm prose_form;
} Transcript;

static void finish_prose(Transcript *t) {
    if (t->prose.length > 0) {
        notes_add(t->script, t->prose_line, buffer_bytes(&t->prose), t->prose_form);
        t->prose = (Buffer){.pool = t->prose.pool};
    }
}

static void add_prose(Transcript *t, Bytes line, NoteForm form) {
    if (line.length == 0) {
        return;
    }
    if (form != t->prose_form) {
        finish_prose(t);
    }
    const bool keeps_lines = form == NOTE_CODE || t->around != AROUND_NOTHING;
    if (t->prose.length == 0) {
        t->prose_line = t->line;
        t->prose_form = form;
    } else if (keeps_lines || notes_break_needs_space(buffer_bytes(&t->prose), line)) {
        buffer_append(&t->prose, bytes_of(keeps_lines ? "\n" : " "));
    }
    notes_append(&t->prose, line);
}

static Bytes next_line(const Transcript *t) {
    Bytes rest = t->rest;
    Bytes line = bytes_of("");
    lines_next(&rest, &line);
    return line_trim(line);
}

/* In a block that was only guessed to be Redis's, one bad line must not refuse the whole page. */
static bool add_input(Transcript *t, Bytes line, Bytes command, Typist typist) {
    Script *const script = t->script;
    finish_prose(t);
    if (script_add_line(script, line, command, t->line, typist)) {
        const Input *const added = &script->inputs[script->count - 1];
        t->under = input_has_replies(added) ? UNDER_COMMAND : UNDER_DIRECTIVE;
        return true;
    }
    if (t->around != AROUND_GUESSED_BLOCK) {
        return false;
    }
    script_remark(script, REMARK_UNREADABLE, t->line, line);
    script->problem = (Problem){.line = t->line}; /* its culprit lasts only until the next line */
    add_prose(t, line, NOTE_CODE);
    t->under = UNDER_FOREIGN;
    return true;
}

static bool add_typed(Transcript *t, Bytes line) {
    Bytes rest = line;
    const Bytes name = line_take_word(&rest);
    if (line.length == 0 || name.data[0] == '#' || line_starts_with(name, "//") ||
        line_starts_with(name, "^C")) {
        t->under = UNDER_DIRECTIVE;
        return true;
    }
    if (bytes_is(name, "help") || bytes_is(name, "?") || bytes_is(name, "clear")) {
        script_remark(t->script, REMARK_CLI_WORD, t->line, line);
        add_prose(t, line, NOTE_CODE);
        t->under = UNDER_HELP;
        return true;
    }
    if (looks_like_synopsis(line) && reply_shape(next_line(t)) == SHAPE_NONE) {
        script_remark(t->script, REMARK_SYNOPSIS, t->line, line);
        add_prose(t, line, NOTE_CODE);
        t->under = UNDER_NOTHING;
        return true;
    }
    /* redis-cli hangs up without a word. Only another client would have shown QUIT's reply. */
    if (bytes_is(name, "exit") || (bytes_is(name, "quit") && !bytes_is(next_line(t), "OK"))) {
        const bool ok = add_input(t, bytes_of("@disconnect"), bytes_of("@disconnect"), AT_A_PROMPT);
        t->under = UNDER_NOTHING;
        return ok;
    }
    bool is_doubtful = false;
    const Bytes command = command_without_comment(line, &t->script->words, &is_doubtful);
    if (is_doubtful) {
        script_remark(t->script, REMARK_MARK_IS_DATA, t->line, line);
    }
    return add_input(t, line, command, AT_A_PROMPT);
}

void transcript_remark_on_shell(Script *script, Bytes text, size_t number) {
    for (Bytes line; lines_next(&text, &line); number++) {
        bool calls_redis_cli = false;
        for (Bytes rest = line_trim(line); rest.length > 0;) {
            const Bytes word = line_take_word(&rest);
            if (calls_redis_cli && command_find(&word, 1) != NULL) {
                script_remark(script, REMARK_SHELL_LINE, number, line_trim(line));
                break;
            }
            calls_redis_cli = calls_redis_cli || line_ends_with(word, "redis-cli");
        }
    }
}

static bool is_reply(const Transcript *t, Bytes line, Guess guess) {
    if (t->under != UNDER_COMMAND && t->under != UNDER_REPLY && t->under != UNDER_RAW_REPLY) {
        return false;
    }
    if (reply_shape(line) != SHAPE_NONE) {
        return true;
    }
    if (t->under != UNDER_REPLY &&
        looks_like_table_stats(line, t->script->inputs[t->script->count - 1].expected)) {
        return true;
    }
    if (t->under == UNDER_REPLY || guess == GUESS_COMMAND || looks_like_sentence(line) ||
        looks_like_title(line) || looks_like_underline(next_line(t))) {
        return false;
    }
    /* INFO has blank lines between its sections. */
    return !t->after_blank ||
           (t->under == UNDER_RAW_REPLY && line_has(line, ":") && !line_has(line, ": "));
}

/* Stretches the latest command's expected reply to take in this line. */
static void add_reply_line(Transcript *t, Bytes line) {
    Bytes *const expected = &t->script->inputs[t->script->count - 1].expected;
    const char *const start = expected->length == 0 ? line.data : expected->data;
    const ReplyShape shape = reply_shape(line);
    *expected = (Bytes){start, (size_t)(line.data - start) + line.length};
    t->under = t->under == UNDER_RAW_REPLY || shape == SHAPE_NONE || shape == SHAPE_NUMBER
                   ? UNDER_RAW_REPLY
                   : UNDER_REPLY;
}

static void add_other_text(Transcript *t, Bytes line) {
    if (looks_like_underline(next_line(t)) && !looks_like_underline(line)) {
        finish_prose(t);
        notes_add_heading(t->script, t->line, line, t->script->count == 0);
    } else if (line_starts_with(line, "+-") || line_starts_with(line, "+=") ||
               line_starts_with(line, "| ")) {
        add_prose(t, line, NOTE_CODE); /* a table that is drawn already */
    } else if (!looks_like_underline(line)) {
        add_prose(t, rst_plain_text(t->script, line), NOTE_PROSE);
    }
}

static void add_comment(Transcript *t, Bytes line) {
    const Input *const latest = t->under == UNDER_COMMAND || t->under == UNDER_RAW_REPLY
                                    ? &t->script->inputs[t->script->count - 1]
                                    : NULL;
    /* An author's own comments are hidden. A tutorial's are its explanations, but for INFO's. */
    if (t->around == AROUND_GUESSED_BLOCK && latest == NULL &&
        reply_shape(next_line(t)) == SHAPE_NONE) {
        while (line.length > 0 && (line.data[0] == '#' || line.data[0] == '/')) {
            line = line_trim(bytes_slice(line, 1, line.length));
        }
        add_prose(t, line, NOTE_PROSE);
        t->under = t->under == UNDER_FOREIGN ? UNDER_FOREIGN : UNDER_NOTHING;
    }
}

static bool add_unprompted(Transcript *t, Bytes line) {
    Script *const script = t->script;
    const Bytes command = without_comment(line);
    const Guess guess =
        looks_like_underline(next_line(t)) ? GUESS_PROSE : guess_command(command, &script->words);
    if (is_reply(t, line, guess)) {
        add_reply_line(t, line);
        return true;
    }
    if (guess >= GUESS_LIKELY_COMMAND) {
        if (guess == GUESS_LIKELY_COMMAND) {
            script_remark(script, REMARK_TAKEN_AS_COMMAND, t->line, line);
        }
        return add_typed(t, line);
    }
    if (t->under == UNDER_DIRECTIVE && reply_shape(line) != SHAPE_NONE &&
        t->around != AROUND_GUESSED_BLOCK) {
        return problem_set(&script->problem, PROBLEM_STRAY_TEXT, line);
    }
    if (guess == GUESS_LIKELY_PROSE || (t->under == UNDER_COMMAND && !t->after_blank)) {
        script_remark(script, REMARK_TAKEN_AS_PROSE, t->line, line);
    }
    t->under = UNDER_NOTHING;
    add_other_text(t, line);
    return true;
}

/* A prompt's database selects nothing, which matters only if the reader was shown no SELECT. */
static void note_database(Script *script, size_t number, Bytes prompt, Bytes typed) {
    const bool is_elsewhere = line_has(prompt, "]>") && !line_has(prompt, "[0]>");
    if (is_elsewhere && !script->has_selected) {
        script_remark(script, REMARK_PROMPT_DATABASE, number, line_trim(prompt));
    }
    script->has_selected |= is_elsewhere || bytes_is(line_take_word(&typed), "SELECT");
}

/* A mistyped directive is a fault, but Java's "@Override" is not. */
static bool is_meant_as_directive(const Transcript *t, Bytes line) {
    const Bytes name = line_take_word(&line);
    for (size_t i = 0; i < directive_count() && name.data[0] == '@'; i++) {
        if (bytes_is(name, directive_help(i).name)) {
            return true;
        }
    }
    return name.data[0] == '@' && name.length > 1 && name.data[1] == ascii_lower(name.data[1]) &&
           t->under != UNDER_FOREIGN;
}

static bool add_line(Transcript *t, Bytes line, size_t indent, const Prompts *prompts) {
    const Bytes whole = line;
    if (prompts_strip(prompts, &line)) {
        t->indent = indent;
        note_database(t->script, t->line, (Bytes){whole.data, whole.length - line.length}, line);
        return add_typed(t, line);
    }
    if (t->under == UNDER_HELP && line.data[0] != '@' && (indent > t->indent || !t->after_blank)) {
        add_prose(t, line, NOTE_CODE);
        return true;
    }
    if (has_foreign_prompt(line)) {
        transcript_remark_on_shell(t->script, line, t->line);
        add_prose(t, line, NOTE_CODE);
        t->under = UNDER_FOREIGN;
    } else if (line.data[0] == '#' || line_starts_with(line, "// ")) {
        add_comment(t, line);
    } else if (is_meant_as_directive(t, line)) {
        return add_input(t, line, line, IN_A_SCRIPT);
    } else if (t->under == UNDER_FOREIGN) {
        add_prose(t, line, NOTE_CODE);
    } else {
        return add_unprompted(t, line);
    }
    return true;
}

bool transcript_add_to(Script *script, Bytes text, size_t first_line, const Prompts *prompts,
                       Surroundings around) {
    Transcript t = {script, around, text, first_line, .prose = {.pool = &script->memory}};
    for (Bytes line; lines_next(&t.rest, &line); t.line++) {
        const size_t indent = (size_t)(line_trim(line).data - line.data);
        line = line_trim(line);
        script->problem.line = t.line;
        if (line.length == 0) {
            finish_prose(&t);
            t.under = t.under == UNDER_FOREIGN ? UNDER_NOTHING : t.under;
        } else if (!add_line(&t, line, indent, prompts)) {
            return false;
        }
        t.after_blank = line.length == 0;
    }
    finish_prose(&t);
    return true;
}
