/* Someone sitting at the program, with no terminal in between. */
#pragma once

#include "player/app.h"
#include "support/testing.h"

typedef struct {
    App app;
    int width, height;
    Canvas canvas;
    char *screen; /* as last looked at */
    Caret caret;
} Viewer;

/* An 80x24 English screen at step 1 of the script; or, with NULL, at the menu. */
Viewer *viewer_open(const char *script);
Viewer *viewer_open_lesson(const Lesson *lesson, Language language);

/* The same in a world that has loaded the keys code, user and queue. */
Viewer *viewer_open_loaded(const char *script);
void viewer_close(Viewer *viewer);

/* Draws. The text is good until the next look. */
const char *look(Viewer *viewer);

/* The role of the first character of `part`, which must be on the screen. */
Role role_of(Viewer *viewer, const char *part);

void press(Viewer *viewer, Key key);
void type_text(Viewer *viewer, const char *text);

/* Goes to the nth event of a kind, counting from 1, and looks. */
const char *look_at(Viewer *viewer, EventKind kind, int nth);
const char *look_at_end(Viewer *viewer);

EventKind current_kind(Viewer *viewer);

/* The scripts in tests/tours and one with loaded data, which between them make every kind of event
 * happen. NULL past the last. */
Viewer *viewer_open_tour(size_t index);
