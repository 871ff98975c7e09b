/* Options may stand anywhere among the other words. */
#include "cli/arguments.h"

#include "script/directives.h"
#include "support/lines.h"
#include "text/problem_text.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE_MAX_CELLS = 1000
};

typedef enum {
    OPTION_HELP = 'h',
    OPTION_VERSION = 256,
    OPTION_PROFILE,
    OPTION_SEED,
    OPTION_LANG,
    OPTION_ASCII,
    OPTION_EXPLAIN,
    OPTION_EVENTS,
    OPTION_STEP,
    OPTION_SIZE,
    OPTION_PORT,
    OPTION_BIND,
    OPTION_HEADLESS,
    OPTION_END
} Option;

static const struct option OPTIONS[] = {
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"profile", required_argument, NULL, OPTION_PROFILE},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"lang", required_argument, NULL, OPTION_LANG},
    {"ascii", no_argument, NULL, OPTION_ASCII},
    {"explain", no_argument, NULL, OPTION_EXPLAIN},
    {"events", no_argument, NULL, OPTION_EVENTS},
    {"step", required_argument, NULL, OPTION_STEP},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"port", required_argument, NULL, OPTION_PORT},
    {"bind", required_argument, NULL, OPTION_BIND},
    {"headless", no_argument, NULL, OPTION_HEADLESS},
    {NULL, 0, NULL, 0},
};

static const struct {
    const char *name;
    size_t fewest, most; /* files */
} ACTIONS[] = {
    [ACTION_MENU] = {"", 0, 0},
    [ACTION_PLAY] = {"play", 1, 1},
    [ACTION_RUN] = {"run", 0, 1},
    [ACTION_FRAME] = {"frame", 1, 1},
    [ACTION_CHECK] = {"check", 1, SIZE_MAX},
    [ACTION_LESSONS] = {"lessons", 0, 0},
    [ACTION_SERVE] = {"serve", 0, 0},
    [ACTION_DIFF] = {"diff", 3, 3},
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

static Text quoted(const char *word) {
    return text_name(bytes_of(word), 40);
}

/* Only the first mistake is reported. */
static void object(Arguments *arguments, Text mistake) {
    if (arguments->mistake.s[0] == '\0') {
        arguments->mistake = mistake;
    }
}

static bool side_parse(Bytes text, int *cells) {
    int64_t value = 0;
    const bool ok = integer_parse(text, &value) && value >= 1 && value <= SIZE_MAX_CELLS;
    *cells = (int)(ok ? value : 1);
    return ok;
}

static void read_size(Arguments *arguments, const char *size) {
    const Bytes whole = bytes_of(size);
    const size_t cross = strcspn(size, "xX");
    if (!side_parse(bytes_slice(whole, 0, cross), &arguments->width) ||
        !side_parse(bytes_slice(whole, cross + 1, whole.length), &arguments->height)) {
        object(arguments, SAY(arguments->preferences.language, MSG_CLI_BAD_SIZE, quoted(size),
                              (int64_t)SIZE_MAX_CELLS));
    }
}

/* `values` holds each option's text, by Option; NULL if it was not given. */
static void read_values(Arguments *arguments, const char *const *values) {
    Preferences *const preferences = &arguments->preferences;
    const char *const lang = values[OPTION_LANG];
    if (lang != NULL && (bytes_is(bytes_of(lang), "en") || bytes_is(bytes_of(lang), "zh"))) {
        preferences->language = bytes_is(bytes_of(lang), "zh") ? CHINESE : ENGLISH;
    } else if (lang != NULL) {
        object(arguments, SAY(preferences->language, MSG_CLI_BAD_LANGUAGE, quoted(lang)));
    }
    const char *const profile = values[OPTION_PROFILE];
    if (profile != NULL && (preferences->profile = profile_named(bytes_of(profile))) == NULL) {
        object(arguments,
               problem_text(preferences->language, &(const Problem){.kind = PROBLEM_PROFILE,
                                                                    .culprit = bytes_of(profile)}));
    }
    const char *const seed = values[OPTION_SEED];
    if (seed != NULL && !seed_parse(bytes_of(seed), &preferences->seed)) {
        object(arguments,
               problem_text(preferences->language,
                            &(const Problem){.kind = PROBLEM_SEED, .culprit = bytes_of(seed)}));
    }
    const char *const step = values[OPTION_STEP];
    if (step != NULL && !bytes_is(bytes_of(step), "last")) {
        arguments->step = strtoll(step, NULL, 10); /* one too large for it is still past the end */
        if (step[strspn(step, "0123456789")] != '\0' || arguments->step < 1) {
            object(arguments, SAY(preferences->language, MSG_CLI_BAD_STEP, quoted(step)));
        }
    }
    if (values[OPTION_SIZE] != NULL) {
        read_size(arguments, values[OPTION_SIZE]);
    }
    const char *const port = values[OPTION_PORT];
    int64_t number = arguments->port;
    if (port != NULL &&
        !(integer_parse(bytes_of(port), &number) && number >= 0 && number <= UINT16_MAX)) {
        object(arguments, SAY(preferences->language, MSG_CLI_BAD_PORT, quoted(port)));
    }
    arguments->port = (int)number;
    arguments->bind = values[OPTION_BIND] != NULL ? values[OPTION_BIND] : "127.0.0.1";
    arguments->headless = values[OPTION_HEADLESS] != NULL;
    preferences->ascii = values[OPTION_ASCII] != NULL;
    arguments->explain = values[OPTION_EXPLAIN] != NULL;
    arguments->events = values[OPTION_EVENTS] != NULL;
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
        if (count - 1 < ACTIONS[i].fewest) {
            object(arguments,
                   SAY(language, i == ACTION_DIFF ? MSG_CLI_NEEDS_PROFILES : MSG_CLI_NEEDS_FILE,
                       ACTIONS[i].name));
        } else if (count - 1 > ACTIONS[i].most) {
            object(arguments, SAY(language, MSG_CLI_EXTRA_FILE, ACTIONS[i].name,
                                  quoted(words[1 + ACTIONS[i].most])));
        }
        return;
    }
    Text mistake = SAY(language, MSG_CLI_BAD_ACTION, quoted(words[0]));
    append_suggestion(&mistake, language, &suggestion);
    object(arguments, mistake);
}

static void check_placement(Arguments *arguments, const char *const *values) {
    for (const struct option *option = OPTIONS; option->name != NULL; option++) {
        Action home = option->val >= OPTION_STEP ? ACTION_FRAME : ACTION_RUN;
        home = option->val >= OPTION_PORT ? ACTION_SERVE : home;
        if (option->val >= OPTION_EXPLAIN && values[option->val] != NULL &&
            arguments->action != home) {
            object(arguments, SAY(arguments->preferences.language, MSG_CLI_WRONG_ACTION,
                                  option->name, ACTIONS[home].name));
        }
    }
}

Arguments arguments_read(int argc, char **argv) {
    Arguments arguments = {
        .preferences = {NULL, SEED_FROM_FILE, language_of_environment(), false, 0},
        .step = INT64_MAX,
        .width = 80,
        .height = 24,
        .port = 6379};
    const char *values[OPTION_END] = {NULL};
    Message complaint = MSG_CLI_BAD_OPTION;
    Text culprit = {""};
    opterr = 0;
    for (int option = 0; (option = getopt_long(argc, argv, ":h", OPTIONS, NULL)) != -1;) {
        if (option != '?' && option != ':') {
            values[option] = optarg != NULL ? optarg : "";
        } else if (culprit.s[0] == '\0') {
            const char letter[] = {'-', (char)optopt, '\0'};
            complaint = option == ':' ? MSG_CLI_NEEDS_VALUE : complaint;
            culprit = quoted(optopt > 0 && optopt < OPTION_VERSION ? letter : argv[optind - 1]);
        }
    }
    read_values(&arguments, values);
    if (culprit.s[0] != '\0') {
        object(&arguments, SAY(arguments.preferences.language, complaint, culprit));
    }
    if (values[OPTION_HELP] != NULL || values[OPTION_VERSION] != NULL) {
        arguments.action = values[OPTION_HELP] != NULL ? ACTION_HELP : ACTION_VERSION;
        return arguments;
    }
    if (optind < argc) {
        read_action(&arguments, argv + optind, (size_t)(argc - optind));
    }
    check_placement(&arguments, values);
    return arguments;
}
