/* Options may stand anywhere among the other words. */
#include "cli/arguments.h"

#include "player/library.h"
#include "script/directives.h"
#include "script/duration.h"
#include "strings/lines.h"
#include "terminal/progress.h"
#include "text/problem_text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CODE = 256 /* past every character, which getopt keeps for short options */
};

static const struct option OPTIONS[] = {
#define OPTION(NAME, name, argument, ...) {name, argument, NULL, FIRST_CODE + OPTION_##NAME},
#include "cli/options.def"
#undef OPTION
    {NULL, 0, NULL, 0},
};

#define FIRST_THREE(a, b, c, ...) {ACTION_##a, ACTION_##b, ACTION_##c},
static const Action HOMES[][3] = {
#define OPTION(NAME, name, argument, ...) FIRST_THREE(__VA_ARGS__, MENU, MENU, MENU)
#include "cli/options.def"
#undef OPTION
};

static const struct {
    const char *name;
    size_t fewest, most; /* words after it */
} ACTIONS[] = {
    [ACTION_MENU] = {"", 0, 0},
    [ACTION_PLAY] = {"play", 1, SIZE_MAX},
    [ACTION_RUN] = {"run", 0, 1},
    [ACTION_FRAME] = {"frame", 1, 1},
    [ACTION_CHECK] = {"check", 1, SIZE_MAX},
    [ACTION_GRADE] = {"grade", 1, SIZE_MAX},
    [ACTION_LESSONS] = {"lessons", 0, 0},
    [ACTION_SERVE] = {"serve", 0, 0},
    [ACTION_DIFF] = {"diff", 3, 3},
    [ACTION_RACE] = {"race", 0, 1},
    [ACTION_DRILL] = {"drill", 0, 1},
    [ACTION_EXPORT] = {"export", 1, 1},
    [ACTION_HELP] = {"help", 0, SIZE_MAX},
};

/* The variables in the order that gettext reads them. */
static Language language_of_environment(void) {
    static const char *const NAMES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *const value = getenv(NAMES[i]);
        if (value != NULL && value[0] != '\0') {
            return line_starts_with(bytes_of(value), "zh") ? CHINESE : ENGLISH;
        }
    }
    return ENGLISH;
}

Text quoted(const char *word) {
    return text_name(bytes_of(word), 40);
}

bool report_usage(const Arguments *arguments, Text mistake) {
    (void)fprintf(stderr, "keystep: %s\n%s\n", mistake.s,
                  message(arguments->preferences.language, MSG_TRY_HELP));
    return false;
}

bool option_number(const Arguments *arguments, Option option, int64_t lowest, int64_t highest,
                   int64_t *value) {
    const char *const text = arguments->options[option];
    return text == NULL ||
           (integer_parse(bytes_of(text), value) && *value >= lowest && *value <= highest) ||
           report_usage(arguments, SAY(arguments->preferences.language, MSG_CLI_BAD_NUMBER,
                                       OPTIONS[option].name, lowest, highest, quoted(text)));
}

bool option_time(const Arguments *arguments, Option option, int64_t lowest, int64_t highest,
                 int64_t *ms) {
    const char *const text = arguments->options[option];
    /* A bare number is safe to take as milliseconds only where the usual value is that small. */
    const bool may_be_bare = option == OPTION_TICK;
    return text == NULL ||
           ((duration_parse(bytes_of(text), ms) ||
             (may_be_bare && integer_parse(bytes_of(text), ms))) &&
            *ms >= lowest && *ms <= highest) ||
           report_usage(arguments,
                        SAY(arguments->preferences.language, MSG_CLI_BAD_TIME, OPTIONS[option].name,
                            text_span(lowest), text_span(highest), quoted(text)));
}

bool option_choice(const Arguments *arguments, Option option, const char *const *names,
                   size_t count, size_t *index) {
    const char *const text = arguments->options[option];
    Text choices = {""};
    for (size_t i = 0; i < count && text != NULL; i++) {
        if (bytes_is(bytes_of(text), names[i])) {
            *index = i;
            return true;
        }
        append_item(&choices, names[i]);
    }
    return text == NULL ||
           report_usage(arguments, SAY(arguments->preferences.language, MSG_CLI_BAD_CHOICE,
                                       OPTIONS[option].name, choices, quoted(text)));
}

/* Only the first mistake is reported. */
static void object(Arguments *arguments, Text mistake) {
    if (arguments->mistake.s[0] == '\0') {
        arguments->mistake = mistake;
    }
}

static void read_preferences(Arguments *arguments) {
    Preferences *const preferences = &arguments->preferences;
    const char *const lang = arguments->options[OPTION_LANG];
    if (lang != NULL && (bytes_is(bytes_of(lang), "en") || bytes_is(bytes_of(lang), "zh"))) {
        preferences->language = bytes_is(bytes_of(lang), "zh") ? CHINESE : ENGLISH;
    } else if (lang != NULL) {
        object(arguments, SAY(preferences->language, MSG_CLI_BAD_LANGUAGE, quoted(lang)));
    }
    const char *const profile = arguments->options[OPTION_PROFILE];
    if (profile != NULL && (preferences->profile = profile_named(bytes_of(profile))) == NULL) {
        object(arguments,
               problem_text(preferences->language, &(const Problem){.kind = PROBLEM_PROFILE,
                                                                    .culprit = bytes_of(profile)}));
    }
    const char *const seed = arguments->options[OPTION_SEED];
    if (seed != NULL && !seed_parse(bytes_of(seed), &preferences->seed)) {
        object(arguments,
               problem_text(preferences->language,
                            &(const Problem){.kind = PROBLEM_SEED, .culprit = bytes_of(seed)}));
    }
    const char *const memory = arguments->options[OPTION_MEMORY];
    if (memory != NULL &&
        !(integer_parse(bytes_of(memory), &preferences->memory_mib) &&
          preferences->memory_mib >= MEMORY_MIB_MIN && preferences->memory_mib <= MEMORY_MIB_MAX)) {
        object(arguments, SAY(preferences->language, MSG_CLI_BAD_NUMBER, "memory",
                              (int64_t)MEMORY_MIB_MIN, (int64_t)MEMORY_MIB_MAX, quoted(memory)));
    }
    preferences->ascii = arguments->options[OPTION_ASCII] != NULL;
}

static bool has_a_world_of_its_own(const Arguments *arguments) {
    return arguments->action == ACTION_LESSONS || arguments->action == ACTION_DRILL ||
           arguments->options[OPTION_EVICTION] != NULL;
}

static void take_own_files(Arguments *arguments) {
    if (arguments->file_count > 0 && arguments->options[OPTION_LOAD] == NULL &&
        !has_a_world_of_its_own(arguments) && lesson_named(arguments->files[0]) == NULL &&
        origin_is_data(arguments->files[0])) {
        arguments->options[OPTION_LOAD] = *arguments->files++;
        arguments->file_count--;
    }
    if (arguments->file_count > 0 && arguments->options[OPTION_CONFIG] == NULL &&
        line_ends_with(bytes_of(arguments->files[0]), ".conf")) {
        arguments->options[OPTION_CONFIG] = *arguments->files++;
        arguments->file_count--;
    }
}

static void read_action(Arguments *arguments, char *const *words, size_t count) {
    const Language language = arguments->preferences.language;
    Suggestion suggestion = {.typed = bytes_of(words[0])};
    for (size_t i = ACTION_PLAY; i < COUNT_OF(ACTIONS); i++) {
        suggestion_offer(&suggestion, ACTIONS[i].name);
        if (strcmp(words[0], ACTIONS[i].name) != 0) {
            continue;
        }
        arguments->action = (Action)i;
        arguments->files = words + 1;
        arguments->file_count = count - 1;
        take_own_files(arguments);
        const bool has_data = arguments->options[OPTION_LOAD] != NULL ||
                              (i == ACTION_PLAY && arguments->options[OPTION_CONFIG] !=
                                                       NULL); /* it stands in for a script */
        if (arguments->file_count + (has_data ? 1 : 0) < ACTIONS[i].fewest) {
            object(arguments,
                   SAY(language, i == ACTION_DIFF ? MSG_CLI_NEEDS_PROFILES : MSG_CLI_NEEDS_FILE,
                       ACTIONS[i].name));
        } else if (arguments->file_count > ACTIONS[i].most) {
            object(arguments, SAY(language, MSG_CLI_EXTRA_FILE, ACTIONS[i].name,
                                  quoted(arguments->files[ACTIONS[i].most])));
        }
        return;
    }
    Text mistake = SAY(language, MSG_CLI_BAD_ACTION, quoted(words[0]));
    append_suggestion(&mistake, language, &suggestion);
    object(arguments, mistake);
}

static void check_placement(Arguments *arguments) {
    for (Option i = OPTION_LOAD; i <= OPTION_CONFIG && has_a_world_of_its_own(arguments); i++) {
        if (arguments->options[i] != NULL) {
            object(arguments,
                   SAY(arguments->preferences.language, MSG_CLI_OWN_WORLD, OPTIONS[i].name));
        }
    }
    /* With no action named, it plays. */
    const Action action = arguments->action == ACTION_MENU ? ACTION_PLAY : arguments->action;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (arguments->options[i] != NULL && HOMES[i][0] != ACTION_MENU && HOMES[i][0] != action &&
            HOMES[i][1] != action && HOMES[i][2] != action) {
            object(arguments, SAY(arguments->preferences.language, MSG_CLI_WRONG_ACTION,
                                  OPTIONS[i].name, ACTIONS[HOMES[i][0]].name));
        }
    }
}

Arguments arguments_read(int argc, char **argv) {
    Arguments arguments = {.preferences = {.seed = SEED_FROM_FILE,
                                           .language = language_of_environment(),
                                           .report = progress_of_input}};
    Message complaint = MSG_CLI_BAD_OPTION;
    Text culprit = {""};
    opterr = 0;
    for (int code = 0; (code = getopt_long(argc, argv, ":h", OPTIONS, NULL)) != -1;) {
        if (code != '?' && code != ':') {
            arguments.options[code == 'h' ? OPTION_HELP : code - FIRST_CODE] =
                optarg != NULL ? optarg : "";
        } else if (culprit.s[0] == '\0') {
            const char letter[] = {'-', (char)optopt, '\0'};
            complaint = code == ':' ? MSG_CLI_NEEDS_VALUE : complaint;
            culprit = quoted(optopt > 0 && optopt < FIRST_CODE ? letter : argv[optind - 1]);
        }
    }
    read_preferences(&arguments);
    if (culprit.s[0] != '\0') {
        object(&arguments, SAY(arguments.preferences.language, complaint, culprit));
    }
    if (arguments.options[OPTION_HELP] != NULL || arguments.options[OPTION_VERSION] != NULL) {
        arguments.action = arguments.options[OPTION_HELP] != NULL ? ACTION_HELP : ACTION_VERSION;
        return arguments;
    }
    if (optind < argc) {
        read_action(&arguments, argv + optind, (size_t)(argc - optind));
    }
    check_placement(&arguments);
    return arguments;
}
