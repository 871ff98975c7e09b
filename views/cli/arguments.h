/* The command line, read and checked. An action reads the options that are only its own. */
#pragma once

#include "player/preferences.h"

typedef enum {
    ACTION_MENU,
    ACTION_PLAY,
    ACTION_RUN,
    ACTION_FRAME,
    ACTION_CHECK,
    ACTION_GRADE,
    ACTION_LESSONS,
    ACTION_SERVE,
    ACTION_DIFF,
    ACTION_RACE,
    ACTION_DRILL,
    ACTION_EXPORT,
    ACTION_HELP,
    ACTION_VERSION
} Action;

typedef enum {
#define OPTION(NAME, name, argument, ...) OPTION_##NAME,
#include "cli/options.def"
#undef OPTION
    OPTION_COUNT
} Option;

typedef struct {
    Action action;
    char *const *files; /* the words after it, but for one that names data, which is as --load */
    size_t file_count;
    const char *options[OPTION_COUNT]; /* NULL if not given; "" for one that takes no value */
    Preferences preferences;
    Text mistake; /* empty if all is well */
} Arguments;

/* May reorder argv, as getopt does. */
Arguments arguments_read(int argc, char **argv);

/* The first file, or NULL if there is none. `diff` has its two profiles after it. */
static inline const char *script_argument(const Arguments *arguments) {
    return arguments->file_count > (arguments->action == ACTION_DIFF ? 2U : 0U)
               ? arguments->files[0]
               : NULL;
}

/* A word of the user's, fit to be quoted in a message. */
Text quoted(const char *word);

/* Says what is wrong with the command line, and where the usage is. Always returns false. */
bool report_usage(const Arguments *arguments, Text mistake);

/* Leaves *value alone if the option was not given. On a bad one, it reports the range. A time is in
 * milliseconds unless it has a unit. */
bool option_number(const Arguments *arguments, Option option, int64_t lowest, int64_t highest,
                   int64_t *value);
bool option_time(const Arguments *arguments, Option option, int64_t lowest, int64_t highest,
                 int64_t *ms);

/* The place in `names` of the option's value. */
bool option_choice(const Arguments *arguments, Option option, const char *const *names,
                   size_t count, size_t *index);
