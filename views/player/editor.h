/* The line being typed, and those typed before. The form library's fields would need a curses
 * window of their own, out of reach of the canvas and of the tests. */
#pragma once

#include "base/bytes.h"
#include "player/keys.h"

/* Start as zero. */
typedef struct {
    char *text;
    size_t length, capacity;
    size_t cursor; /* in bytes */
    char **history;
    size_t history_count, history_capacity;
    size_t recalled; /* how far back; 0 for a new line */
    char *draft;     /* the new line, while an old one is recalled */
} Editor;

void editor_release(Editor *editor);
Bytes editor_line(const Editor *editor);

/* Replaces the `count` bytes before the cursor. */
void editor_replace(Editor *editor, size_t count, Bytes text);
void editor_clear(Editor *editor);

/* Adds the line to the history, and starts a new one. */
void editor_accept(Editor *editor);

/* Typing, moving, deleting and recalling, with the usual Emacs control keys. */
void editor_press(Editor *editor, Key key);
