/* The full-screen program, apart from any terminal: keys go in, and screens come out. */
#pragma once

#include "player/state.h"

/* Takes over `opened`. With NULL it starts at the menu. */
void app_open(App *app, const Preferences *preferences, Playback *opened);
void app_close(App *app);

/* As in the menu. */
void app_open_choice(App *app, size_t choice);
void app_close_versions(App *app);
void app_switch_language(App *app);

/* Those that last until the next key. */
void app_clear_messages(App *app);

void app_press(App *app, Key key);
void app_paste(App *app, Bytes text);

/* How long after drawing app_tick is due, in milliseconds; or NO_TICK. */
int app_delay_ms(const App *app);
void app_tick(App *app);

/* How many times the usual speed it plays at. */
double app_speed(const App *app);

Caret app_draw(App *app, Canvas *canvas);

/* Only the player's part: no menu, help or line that is being typed. */
void app_draw_step(App *app, Area area);
