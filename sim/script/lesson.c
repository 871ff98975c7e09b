/* Turns md4c's stream of blocks and text into inputs. */
#include "script/lesson.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "support/lines.h"

#include <md4c.h>
#include <unistr.h>
#include <uniwidth.h>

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
    bool soft_break;
    bool in_html;    /* a block of it */
    bool in_comment; /* one inside a paragraph */
    int quote_depth;
    size_t list_depth;
    int64_t next_marker[LIST_LEVELS];
    /* Of the item just begun. It waits for the item's text, since a script has no use for it. */
    int64_t marker;
} Reader;

/* md4c hands out pointers into the source, always moving forward. Text it makes up itself, such
 * as a newline, points elsewhere. */
static void note_position(Reader *r, const char *text) {
    const uintptr_t offset = (uintptr_t)text - (uintptr_t)r->source.data;
    if (offset >= r->source.length) {
        return;
    }
    for (; r->counted < offset; r->counted++) {
        const Bytes rest = bytes_slice(r->source, r->counted, r->source.length);
        r->line +=
            rest.data[0] == '\n' || (rest.data[0] == '\r' && !line_starts_with(rest, "\r\n"));
    }
    if (r->first_line == 0) {
        r->first_line = r->line;
        for (size_t i = 0; i < r->text.length; i++) { /* blank lines that opened a code block */
            r->first_line -= r->text.data[i] == '\n' ? 1 : 0;
        }
    }
}

/* Hands the gathered text over to the script, whose memory it is already in. */
static Bytes take_text(Reader *r) {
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

static void finish_note(Reader *r) {
    const size_t line = r->first_line;
    const Bytes text = take_text(r);
    if (line > 0 && text.length > 0) { /* a code block of blank lines has no first line */
        script_add(r->script, (Input){.kind = INPUT_NOTE,
                                      .line = line,
                                      .text = text,
                                      .question = r->quote_depth > 0});
    }
}

static void start_line(Reader *r) {
    if (r->text.length > 0 && r->text.data[r->text.length - 1] != '\n') {
        buffer_append(&r->text, bytes_of("\n"));
    }
}

static int64_t *next_marker(Reader *r) {
    return &r->next_marker[(r->list_depth < LIST_LEVELS ? r->list_depth : LIST_LEVELS) - 1];
}

static void start_item(Reader *r) {
    int64_t *const next = next_marker(r);
    start_line(r);
    r->marker = *next;
    *next += *next == BULLET ? 0 : 1;
}

static void write_marker(Reader *r) {
    Digits digits;
    if (r->marker == BULLET) {
        buffer_append(&r->text, bytes_of("- "));
    } else if (r->marker != NO_MARKER) {
        buffer_append(&r->text, integer_text(r->marker, &digits));
        buffer_append(&r->text, bytes_of(". "));
    }
    r->marker = NO_MARKER;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *reader) {
    Reader *const r = reader;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
        r->list_depth++;
        *next_marker(r) =
            type == MD_BLOCK_OL ? (int64_t)((const MD_BLOCK_OL_DETAIL *)detail)->start : BULLET;
    } else if (type == MD_BLOCK_LI) {
        start_item(r);
    } else if (type == MD_BLOCK_P && r->list_depth > 0) {
        start_line(r);
    } else {
        finish_note(r);
    }
    r->quote_depth += type == MD_BLOCK_QUOTE ? 1 : 0;
    r->in_html = type == MD_BLOCK_HTML;
    return 0;
}

static void finish_heading(Reader *r, unsigned level) {
    Script *const script = r->script;
    const Input chapter = {.kind = INPUT_CHAPTER, .line = r->line, .text = take_text(r)};
    if (level == 1 && script->title.length == 0) {
        script->title = chapter.text;
    } else {
        script_add(script, chapter);
        script->chapter_count++;
    }
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *reader) {
    Reader *const r = reader;
    if (type == MD_BLOCK_H) {
        finish_heading(r, ((const MD_BLOCK_H_DETAIL *)detail)->level);
    } else if (type == MD_BLOCK_CODE) {
        const MD_ATTRIBUTE *const language = &((const MD_BLOCK_CODE_DETAIL *)detail)->lang;
        if (bytes_is((Bytes){language->text, language->size}, "redis")) {
            const size_t first_line = r->first_line;
            return script_add_lines(r->script, take_text(r), first_line) ? 0 : -1;
        }
        finish_note(r);
    } else if (type == MD_BLOCK_QUOTE || type == MD_BLOCK_DOC) {
        finish_note(r);
    }
    r->quote_depth -= type == MD_BLOCK_QUOTE ? 1 : 0;
    r->list_depth -= type == MD_BLOCK_UL || type == MD_BLOCK_OL ? 1 : 0;
    r->in_html = false;
    return 0;
}

static int ignore_span(MD_SPANTYPE type, void *detail, void *reader) {
    (void)type;
    (void)detail;
    (void)reader;
    return 0;
}

/* A line break in the source stands for a space, except in Chinese, which has none. Its
 * quotation marks and dashes are shared with English, and so are judged by their neighbour. */
static bool break_needs_space(Bytes before, Bytes after) {
    const uint8_t *const start = (const uint8_t *)before.data;
    ucs4_t last = 0;
    ucs4_t first = 0;
    u8_prev(&last, start + before.length, start);
    u8_mbtouc(&first, (const uint8_t *)after.data, after.length);
    const bool beside_chinese = uc_width(last, "UTF-8") == 2 || uc_width(first, "UTF-8") == 2;
    return !beside_chinese || last < 128 || first < 128;
}

/* The entities that Markdown authors need. Any other is shown as written. */
static Bytes entity_text(Bytes entity) {
    static const char *const PAIRS[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", " "}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (bytes_is(entity, PAIRS[i][0])) {
            return bytes_of(PAIRS[i][1]);
        }
    }
    return entity;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *data, MD_SIZE size, void *reader) {
    Reader *const r = reader;
    const Bytes text =
        type == MD_TEXT_ENTITY ? entity_text((Bytes){data, size}) : (Bytes){data, size};
    if (r->in_html || size == 0) {
        return 0;
    }
    if (type == MD_TEXT_HTML && (r->in_comment || line_starts_with(text, "<!--"))) {
        r->in_comment = !line_ends_with(text, "-->"); /* it comes a line at a time */
        return 0;
    }
    if (type == MD_TEXT_SOFTBR) {
        r->soft_break = true;
        return 0;
    }
    note_position(r, data);
    write_marker(r);
    if (r->soft_break && break_needs_space(buffer_bytes(&r->text), text)) {
        buffer_append(&r->text, bytes_of(" "));
    }
    r->soft_break = false;
    buffer_append(&r->text, text);
    return 0;
}

bool lesson_add_to(Script *script, Bytes markdown) {
    const MD_PARSER parser = {.enter_block = enter_block,
                              .leave_block = leave_block,
                              .enter_span = ignore_span,
                              .leave_span = ignore_span,
                              .text = add_text};
    Reader reader = {.script = script,
                     .source = markdown,
                     .line = 1,
                     .text = {.pool = &script->memory},
                     .marker = NO_MARKER};
    if (md_parse(markdown.data, (MD_SIZE)markdown.length, &parser, &reader) == 0) {
        return true;
    }
    return script->problem.kind == PROBLEM_NONE &&
           problem_set(&script->problem, PROBLEM_TOO_BIG, bytes_of(""));
}
