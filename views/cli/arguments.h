/* The command line, read and checked. */
#pragma once

#include "player/preferences.h"

typedef enum {
    ACTION_MENU,
    ACTION_PLAY,
    ACTION_RUN,
    ACTION_FRAME,
    ACTION_CHECK,
    ACTION_LESSONS,
    ACTION_SERVE,
    ACTION_DIFF,
    ACTION_HELP,
    ACTION_VERSION
} Action;

typedef struct {
    Action action;
    char *const *files;
    size_t file_count;
    Preferences preferences;
    bool explain, events;
    int64_t step;
    int width, height;
    const char *bind;
    int port;
    bool headless;
    Text mistake; /* empty if all is well */
} Arguments;

/* May reorder argv, as getopt does. */
Arguments arguments_read(int argc, char **argv);
