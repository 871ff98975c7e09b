/* The parts of a file that are read rather than run. Each note is one screen, so what is too long
 * for that at 80x24 is cut into several. */
#pragma once

#include "base/buffer.h"
#include "script/script.h"

enum {
    NOTE_COLUMNS = 78,
    NOTE_ROWS = 4,    /* under the picture */
    OPTIONS_ROWS = 8, /* for a question with a list of them, which takes rows from the picture */
    SHEET_ROWS = 15   /* in place of it, for a table or a long block of code */
};

/* `text` must last as long as the script. */
void notes_add(Script *script, size_t line, Bytes text, NoteForm form);

/* The first that `may_be_title` is; the others are chapters. */
void notes_add_heading(Script *script, size_t line, Bytes text, bool may_be_title);

/* Appends to a note's text, with spaces for tabs. */
void notes_append(Buffer *note, Bytes text);

/* Whether a line break in the source, between these two, stands for a space. */
bool notes_break_needs_space(Bytes before, Bytes after);
