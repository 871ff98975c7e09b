/* A number past the end gives the end. */
#include "cli/place.h"
#include "terminal/progress.h"

#include <stdlib.h>
#include <string.h>

/* Leaves *number alone if the option was not given. */
static bool read_number(const Arguments *arguments, Option option, int64_t *number) {
    const char *const text = arguments->options[option];
    if (text == NULL || bytes_is(bytes_of(text), "last")) {
        *number = text == NULL ? *number : INT64_MAX;
        return true;
    }
    *number = strtoll(text, NULL, 10); /* one too large for it is still past the end */
    return (text[strspn(text, "0123456789")] == '\0' && *number >= 1) ||
           report_usage(arguments, SAY(arguments->preferences.language,
                                       option == OPTION_STEP ? MSG_CLI_BAD_STEP : MSG_BAD_SCREEN,
                                       quoted(text)));
}

Playback *open_at_place(const Arguments *arguments, size_t usual) {
    const char *const name = script_argument(arguments);
    int64_t step = 0;
    int64_t screen = 0;
    if (!read_number(arguments, OPTION_STEP, &step) ||
        !read_number(arguments, OPTION_SCREEN, &screen) ||
        !(step == 0 || screen == 0 ||
          report_usage(arguments, text_of_string(message(arguments->preferences.language,
                                                         MSG_STEP_OR_SCREEN))))) {
        return NULL;
    }
    Playback *const playback =
        source_play(name, arguments->action == ACTION_EXPORT ? FORMAT_SCRIPT : FORMAT_FOLDED,
                    &arguments->preferences);
    if (playback == NULL) {
        return NULL;
    }
    if (step > 0 || (screen == 0 && usual == SIZE_MAX && playback->screens.are_too_many)) {
        playback_go_to(playback, step > 0 ? step : INT64_MAX);
    } else if (screen > 0 || name != NULL) { /* data has its overview first */
        playback_go_to_screen(playback, screen > 0 ? size_saturated((uint64_t)screen) : usual);
    }
    progress_clear();
    return playback;
}
