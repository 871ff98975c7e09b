/* Turns what the terminal sends into key presses and pastes. */
#pragma once

#include "player/app.h"

/* Call once curses has started. */
void keyboard_prepare(void);

/* Waits up to `timeout_ms` (for ever if negative) and hands what comes to the app. Returns false if
 * nothing came. */
bool keyboard_feed(App *app, int timeout_ms);

/* Whether Esc is the latest of the keys that are waiting. If so, they are all dropped. */
bool keyboard_has_escape(void);

/* One that can only print lines, such as an editor's shell. */
bool terminal_is_dumb(void);
