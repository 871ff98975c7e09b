/* Turns md4c's stream of blocks and text into inputs. */
#include "script/lesson.h"

#include "base/numbers.h"
#include "script/comments.h"
#include "script/grid.h"
#include "script/guess.h"
#include "script/markdown.h"
#include "script/notes.h"
#include "script/plain.h"
#include "script/transcript.h"
#include "strings/lines.h"

#include <ctype.h>
#include <md4c.h>

enum {
    LIST_LEVELS = 8, /* lists nested deeper than this share one count */
    /* In place of an item's number. */
    BULLET = -1,
    NO_MARKER = -2
};

typedef struct {
    Script *script;
    Bytes source;
    size_t counted; /* lines have been counted up to this offset */
    size_t line;

    Buffer text;       /* of the block being gathered */
    size_t first_line; /* of that text; 0 until known */
    bool soft_break, opens_picture;
    bool in_code, in_table, has_tagged_block, has_front_title;
    bool in_html;       /* a block of it */
    bool in_comment;    /* one inside a paragraph */
    size_t rows, cells; /* so far in a table, and in its row */
    int quote_depth;
    size_t list_depth;
    int64_t next_marker[LIST_LEVELS];
    /* Of the item just begun. It waits for the item's text, since a script has no use for it. */
    int64_t marker;
} LessonReader;

/* md4c hands out pointers into the source, always moving forward. Text it makes up itself, such
 * as a newline, points elsewhere. */
static void note_position(LessonReader *r, const char *text) {
    const uintptr_t offset = (uintptr_t)text - (uintptr_t)r->source.data;
    if (offset >= r->source.length) {
        return;
    }
    for (; r->counted < offset; r->counted++) {
        r->line += r->source.data[r->counted] == '\n' ? 1 : 0;
    }
    if (r->first_line == 0) {
        r->first_line = r->line;
        for (size_t i = 0; i < r->text.length; i++) { /* blank lines that opened a code block */
            r->first_line -= r->text.data[i] == '\n' ? 1 : 0;
        }
    }
}

/* Hands the gathered text over to the script, whose memory it is already in. */
static Bytes take_text(LessonReader *r) {
    Bytes text = buffer_bytes(&r->text);
    while (text.length > 0 && text.data[text.length - 1] == '\n') {
        text.length--;
    }
    r->text = (Buffer){.pool = r->text.pool};
    r->first_line = 0;
    r->soft_break = false;
    r->marker = NO_MARKER;
    return text;
}

static void finish_note_as(LessonReader *r, NoteForm form) {
    const size_t line = r->first_line;
    const Bytes text = take_text(r);
    if (line > 0) {
        notes_add(r->script, line, text, form);
    }
}

static void finish_note(LessonReader *r) {
    finish_note_as(r, r->quote_depth > 0 ? NOTE_QUESTION : NOTE_PROSE);
}

static void start_line(LessonReader *r) {
    if (r->text.length > 0 && r->text.data[r->text.length - 1] != '\n') {
        buffer_append(&r->text, bytes_of("\n"));
    }
}

static int64_t *next_marker(LessonReader *r) {
    return &r->next_marker[(r->list_depth < LIST_LEVELS ? r->list_depth : LIST_LEVELS) - 1];
}

static void start_item(LessonReader *r) {
    int64_t *const next = next_marker(r);
    start_line(r);
    r->marker = *next;
    *next += *next == BULLET ? 0 : 1;
}

static void write_marker(LessonReader *r) {
    Digits digits;
    if (r->marker == BULLET) {
        buffer_append(&r->text, bytes_of("- "));
    } else if (r->marker != NO_MARKER) {
        buffer_append(&r->text, integer_text(r->marker, &digits));
        buffer_append(&r->text, bytes_of(". "));
    }
    r->marker = NO_MARKER;
}

static void start_cell_or_row(LessonReader *r, MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_TR) {
        buffer_append(&r->text, bytes_of(r->rows++ > 0 ? "\n" : ""));
        r->cells = 0;
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        buffer_append(&r->text, bytes_of(r->cells++ > 0 ? GRID_BAR : ""));
        r->soft_break = false;
    }
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *reader) {
    LessonReader *const r = reader;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
        r->list_depth++;
        *next_marker(r) =
            type == MD_BLOCK_OL ? (int64_t)((const MD_BLOCK_OL_DETAIL *)detail)->start : BULLET;
    } else if (type == MD_BLOCK_LI) {
        start_item(r);
    } else if (type == MD_BLOCK_P && (r->list_depth > 0 || r->quote_depth > 0)) {
        start_line(r);
    } else if (r->in_table) {
        start_cell_or_row(r, type);
    } else {
        finish_note(r);
    }
    r->in_table = r->in_table || type == MD_BLOCK_TABLE;
    r->in_code = type == MD_BLOCK_CODE;
    r->quote_depth += type == MD_BLOCK_QUOTE ? 1 : 0;
    r->in_html = type == MD_BLOCK_HTML;
    return 0;
}

static bool starts_with_command(Bytes code, Words *words) {
    for (Bytes line; lines_next(&code, &line);) {
        line = without_comment(line_trim(line));
        if (line.length > 0 && line.data[0] != '#') {
            return guess_command(line, words) >= GUESS_LIKELY_COMMAND;
        }
    }
    return false;
}

static bool finish_code(LessonReader *r, const MD_BLOCK_CODE_DETAIL *block) {
    static const char *const CLI_TAGS[] = {"cli", "redis-cli", "valkey", "valkey-cli"};
    Script *const script = r->script;
    const Bytes tag = {block->lang.text, block->lang.size};
    const bool may_run = !line_has((Bytes){block->info.text, block->info.size}, "norun");
    const size_t line = r->first_line;
    const Bytes code = take_text(r);
    const bool has_command = may_run && starts_with_command(code, &script->words);
    if (may_run && bytes_is(tag, "redis")) {
        r->has_tagged_block = true;
        return script_add_lines(script, code, line, AROUND_TAGGED_BLOCK);
    }
    if (may_run && (prompts_of(code, &script->words).any ||
                    (has_command && bytes_is_any(tag, CLI_TAGS, COUNT_OF(CLI_TAGS))))) {
        return script_add_lines(script, code, line, AROUND_GUESSED_BLOCK);
    }
    if (has_command) {
        script_remark(script, REMARK_UNPROMPTED_BLOCK, line, code);
    } else if (may_run) {
        transcript_remark_on_shell(script, code, line);
    }
    Buffer shown = {.pool = &script->memory};
    notes_append(&shown, code);
    if (line > 0) { /* a block of blank lines has no first line */
        notes_add(script, line, buffer_bytes(&shown), NOTE_CODE);
        script->blocks_shown++;
    }
    return true;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *reader) {
    LessonReader *const r = reader;
    r->in_code = false;
    if (type == MD_BLOCK_H) {
        const size_t line = r->line;
        notes_add_heading(r->script, line, take_text(r),
                          ((const MD_BLOCK_H_DETAIL *)detail)->level == 1 &&
                              (!r->has_front_title || r->script->count == 0));
    } else if (type == MD_BLOCK_CODE) {
        return finish_code(r, detail) ? 0 : -1;
    } else if (type == MD_BLOCK_TABLE) {
        finish_note_as(r, NOTE_TABLE);
        r->in_table = false;
        r->rows = 0;
    } else if (type == MD_BLOCK_QUOTE || type == MD_BLOCK_DOC) {
        finish_note(r);
    }
    r->quote_depth -= type == MD_BLOCK_QUOTE ? 1 : 0;
    r->list_depth -= type == MD_BLOCK_UL || type == MD_BLOCK_OL ? 1 : 0;
    r->in_html = false;
    return 0;
}

/* A picture cannot be shown, so its description stands in brackets. */
static int enter_span(MD_SPANTYPE type, void *detail, void *reader) {
    LessonReader *const r = reader;
    (void)detail;
    r->opens_picture = type == MD_SPAN_IMG || r->opens_picture;
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *reader) {
    LessonReader *const r = reader;
    (void)detail;
    buffer_append(&r->text, bytes_of(type == MD_SPAN_IMG && !r->opens_picture ? "]" : ""));
    r->opens_picture = false;
    return 0;
}

/* "<key>" in a sentence is not a tag, so only those that pages use for looks are dropped. */
static bool is_formatting(Bytes tag) {
    static const char *const NAMES[] = {"a",    "b",   "br",  "center", "code", "del",   "em",
                                        "font", "i",   "img", "kbd",    "mark", "small", "span",
                                        "sub",  "sup", "u",   "strong", "p",    "div"};
    const size_t start = line_starts_with(tag, "</") ? 2 : 1;
    size_t end = start;
    while (end < tag.length && isalpha((unsigned char)tag.data[end])) {
        end++;
    }
    return bytes_is_any(bytes_slice(tag, start, end), NAMES, COUNT_OF(NAMES));
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *data, MD_SIZE size, void *reader) {
    LessonReader *const r = reader;
    const Bytes text =
        type == MD_TEXT_ENTITY ? markdown_entity((Bytes){data, size}) : (Bytes){data, size};
    if (r->in_html || size == 0) {
        return 0;
    }
    if (type == MD_TEXT_HTML && (r->in_comment || line_starts_with(text, "<!--"))) {
        r->in_comment = !line_ends_with(text, "-->"); /* it comes a line at a time */
        return 0;
    }
    if (type == MD_TEXT_HTML && is_formatting(text)) {
        r->soft_break = r->soft_break || line_starts_with(text, "<br");
        return 0;
    }
    if (type == MD_TEXT_SOFTBR) {
        r->soft_break = true;
        return 0;
    }
    note_position(r, data);
    write_marker(r);
    if (r->soft_break && r->text.length > 0 &&
        notes_break_needs_space(buffer_bytes(&r->text), text)) {
        buffer_append(&r->text, bytes_of(" "));
    }
    buffer_append(&r->text, bytes_of(r->opens_picture ? "[" : ""));
    r->soft_break = r->opens_picture = false;
    if (r->in_code) { /* a tab in a command may be data */
        buffer_append(&r->text, text);
    } else {
        notes_append(&r->text, text);
    }
    return 0;
}

/* A lesson's quote is a question. In a page that was not written as one, it is as often a tip. */
static void keep_only_real_questions(Script *script) {
    for (Input *input = script->inputs; input < script->inputs + script->count; input++) {
        if (input_is_question(input) && !line_has(input->text, "?") &&
            !line_has(input->text, "？")) {
            input->form = NOTE_PROSE;
        }
    }
}

bool lesson_add_to(Script *script, Bytes source) {
    const MD_PARSER parser = {.flags = MD_FLAG_TABLES,
                              .enter_block = enter_block,
                              .leave_block = leave_block,
                              .enter_span = enter_span,
                              .leave_span = leave_span,
                              .text = add_text};
    const Markdown markdown = markdown_tidy(script, source);
    LessonReader reader = {.script = script,
                           .source = markdown.text,
                           .has_front_title = markdown.title.length > 0,
                           .line = 1,
                           .text = {.pool = &script->memory},
                           .marker = NO_MARKER};
    if (md_parse(markdown.text.data, (MD_SIZE)markdown.text.length, &parser, &reader) != 0) {
        return script->problem.kind == PROBLEM_NONE &&
               problem_set(&script->problem, PROBLEM_TOO_BIG, bytes_of(""));
    }
    script->is_article = !reader.has_tagged_block;
    if (script->is_article && script->count > 0) {
        keep_only_real_questions(script);
    }
    script->title = script->title.length > 0 ? script->title : markdown.title;
    return true;
}
