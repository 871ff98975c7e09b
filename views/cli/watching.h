/* Reads a lesson or script again whenever its file is saved, while it is on the screen. */
#pragma once

#include "player/app.h"
#include "terminal/terminal.h"

#include <sys/stat.h>

typedef struct {
    App *app;
    const char *path;
    const Playback *playback; /* that was read from it */
    struct stat seen;
} Watcher;

/* Watches the file that the app's opened playback came from. */
Chore watcher_start(Watcher *watcher, App *app, const char *path);
