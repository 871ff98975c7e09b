/* Prose is cut at the end of a sentence, code between lines, and a table between rows. */
#include "script/notes.h"

#include "script/grid.h"
#include "strings/lines.h"
#include "strings/wrap.h"

#include <unistr.h>
#include <uniwidth.h>

/* How much of the text fits in so many rows. */
static size_t length_in_rows(Bytes text, int columns, int rows) {
    Bytes rest = text;
    for (Bytes line; rows > 0 && text_wrap_next(&rest, columns, &line);) {
        rows--;
    }
    return text.length - rest.length;
}

/* The last place in the text where a reader would pause, unless that is near its start. */
static size_t last_pause(Bytes text) {
    static const char *const PAUSES[2][7] = {{"\n", ". ", "? ", "! ", "。", "？", "！"},
                                             {", ", "; ", ": ", "，", "；", "：", "、"}};
    for (size_t strength = 0; strength < COUNT_OF(PAUSES); strength++) {
        for (size_t end = text.length; end > text.length / 4; end--) {
            const Bytes start = bytes_slice(text, 0, end);
            const bool numbers_an_item = end > 4 && memchr(text.data + end - 4, '\n', 2) != NULL;
            for (size_t i = 0; i < COUNT_OF(PAUSES[0]) && !numbers_an_item; i++) {
                if (line_ends_with(start, PAUSES[strength][i])) {
                    return end;
                }
            }
        }
    }
    return text.length;
}

static Bytes take_screen(Bytes *text, NoteForm form) {
    const bool has_options = form == NOTE_QUESTION && line_has(*text, "\n");
    size_t end = form == NOTE_CODE
                     ? length_in_rows(*text, NOTE_COLUMNS - 2, SHEET_ROWS)
                     : length_in_rows(*text, NOTE_COLUMNS, has_options ? OPTIONS_ROWS : NOTE_ROWS);
    end = end < text->length && form != NOTE_CODE ? last_pause(bytes_slice(*text, 0, end)) : end;
    Bytes screen = bytes_slice(*text, 0, end);
    *text = bytes_slice(*text, end, text->length);
    while (screen.length > 0 && strchr(" \n", screen.data[screen.length - 1]) != NULL) {
        screen.length--;
    }
    return screen;
}

static void add_one(Script *script, size_t line, Bytes text, NoteForm form) {
    if (text.length > 0) {
        script_add(script, (Input){.kind = INPUT_NOTE, .line = line, .text = text, .form = form});
    }
}

/* Every screen of a table repeats its header. */
static void add_table(Script *script, size_t line, Bytes rows) {
    Bytes header;
    lines_next(&rows, &header);
    do {
        Buffer screen = {.pool = &script->memory};
        buffer_append(&screen, header);
        Bytes rest = rows;
        for (Bytes row; lines_next(&rest, &row); rows = rest) {
            const size_t before = screen.length;
            buffer_append(&screen, bytes_of("\n"));
            buffer_append(&screen, row);
            if (before > header.length &&
                grid_layout(buffer_bytes(&screen), NOTE_COLUMNS + 2).rows > SHEET_ROWS) {
                screen.length = before;
                break;
            }
        }
        add_one(script, line, buffer_bytes(&screen), NOTE_TABLE);
    } while (rows.length > 0);
}

void notes_add(Script *script, size_t line, Bytes text, NoteForm form) {
    if (form == NOTE_TABLE) {
        add_table(script, line, text);
        return;
    }
    if (form == NOTE_CODE && length_in_rows(text, NOTE_COLUMNS, NOTE_ROWS) == text.length) {
        form = NOTE_PROSE; /* it fits under the picture */
    }
    while (text.length > 0) {
        const Bytes screen = take_screen(&text, form);
        add_one(script, line, screen, form == NOTE_QUESTION && text.length > 0 ? NOTE_PROSE : form);
    }
}

void notes_add_heading(Script *script, size_t line, Bytes text, bool may_be_title) {
    if (may_be_title && script->title.length == 0) {
        script->title = text;
    } else {
        script_add(script, (Input){.kind = INPUT_CHAPTER, .line = line, .text = text});
        script->chapter_count++;
    }
}

void notes_append(Buffer *note, Bytes text) {
    for (const char *tab = NULL; (tab = memchr(text.data, '\t', text.length)) != NULL;) {
        const size_t before = (size_t)(tab - text.data);
        buffer_append(note, bytes_slice(text, 0, before));
        buffer_append(note, bytes_of("    "));
        text = bytes_slice(text, before + 1, text.length);
    }
    buffer_append(note, text);
}

/* Chinese has no spaces. Its quotation marks and dashes are shared with English, and so are judged
 * by their neighbour. */
bool notes_break_needs_space(Bytes before, Bytes after) {
    const uint8_t *const start = (const uint8_t *)before.data;
    ucs4_t last = 0;
    ucs4_t first = 0;
    u8_prev(&last, start + before.length, start);
    u8_mbtouc(&first, (const uint8_t *)after.data, after.length);
    const bool beside_chinese = uc_width(last, "UTF-8") == 2 || uc_width(first, "UTF-8") == 2;
    return !beside_chinese || last < 128 || first < 128;
}
