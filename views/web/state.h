/* All that the page remembers between requests, beyond what the terminal's program does. */
#pragma once

#include "player/app.h"
#include "race/eviction_screen.h"
#include "race/race_screen.h"
#include "text/json_text.h"

#include <jansson.h>

typedef struct {
    App app;
    Race race; /* while it is the app's activity */
    Lab lab;   /* the same */
    int columns, rows, visible_columns;

    Script **course[LANGUAGE_COUNT]; /* read when the menu is first shown in that language */
    json_t *own_lessons;             /* the paths of those that a teacher has built in */
    json_t *names;       /* of every file that has been opened; an origin points into them */
    json_t *class_paths; /* of what the app's class plays */
    json_t *class_address, *sandbox_address; /* from which each was opened */

    json_t *frame; /* that will answer the current request */
} Page;

static inline Language page_language(const Page *page) {
    return page->app.preferences.language;
}

/* Says what went wrong, above whatever is shown. Always returns false. */
static inline bool page_refuse(Page *page, Text why) {
    json_set_text(page->frame, "trouble", why.s);
    return false;
}

/* The lesson, script or sandbox that is on the screen; or NULL. */
static inline Playback *page_playback(const Page *page) {
    return page->app.activity.self == NULL && page->app.mode != MODE_MENU ? page->app.current
                                                                          : NULL;
}
