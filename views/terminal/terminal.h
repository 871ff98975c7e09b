/* Runs the program in a real terminal. This folder is the only code that knows ncurses. */
#pragma once

#include "player/app.h"

/* Work to be done while no key comes. `wait` returns false once `timeout_ms` is up (never, if that
 * is negative), and true sooner if there is a key to read, a signal, or something new to draw. */
typedef struct {
    bool (*wait)(void *user, int timeout_ms);
    void *user;
} Chore;

bool terminal_is_there(void);

/* terminal_run does so too, if it has not been done. */
void terminal_choose_locale(void);

/* Returns when the viewer quits or the terminal goes away; false if it could not start. `chore` may
 * be NULL. */
bool terminal_run(App *app, const Chore *chore);

/* For when standard input has brought a script: from now on, it is the keyboard. */
void terminal_take_back_input(void);
