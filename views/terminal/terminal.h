/* Runs the program in a real terminal. This folder is the only code that knows ncurses. */
#pragma once

#include "player/app.h"

/* Returns when the viewer quits or the terminal goes away; false if there was none to begin with.
 */
bool terminal_run(App *app);
