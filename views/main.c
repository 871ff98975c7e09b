/* Reads the command line and hands over to one action. */
#include "cli/actions.h"
#include "cli/own_files.h"
#include "terminal/progress.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static Status act(const Arguments *arguments) {
    switch (arguments->action) {
    case ACTION_MENU:
    case ACTION_PLAY:
        return play_action(arguments);
    case ACTION_RUN:
        return run_action(arguments);
    case ACTION_FRAME:
        return frame_action(arguments);
    case ACTION_CHECK:
        return check_action(arguments);
    case ACTION_GRADE:
        return grade_action(arguments);
    case ACTION_LESSONS:
        return lessons_action(arguments);
    case ACTION_SERVE:
        return serve_action(arguments);
    case ACTION_DIFF:
        return diff_action(arguments);
    case ACTION_RACE:
        return (arguments->options[OPTION_EVICTION] != NULL ? eviction_action
                                                            : race_action)(arguments);
    case ACTION_DRILL:
        return drill_action(arguments);
    case ACTION_EXPORT:
        return export_action(arguments);
    case ACTION_HELP:
        (void)fputs(message(arguments->preferences.language, MSG_USAGE), stdout);
        break;
    case ACTION_VERSION:
        (void)puts("keystep " KEYSTEP_VERSION);
        break;
    }
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_read(argc, argv);
    const Language language = arguments.preferences.language;
    if (arguments.mistake.s[0] != '\0') {
        report_usage(&arguments, arguments.mistake);
        return STATUS_BAD_INPUT;
    }
    (void)signal(SIGXFSZ,
                 SIG_IGN); /* so that a file past its quota fails like one on a full disk */
    Origin origin = {0};
    const bool only_tells = arguments.action == ACTION_HELP || arguments.action == ACTION_VERSION;
    const Status status =
        only_tells || own_files_read(&arguments, &origin) ? act(&arguments) : STATUS_BAD_INPUT;
    progress_hide(); /* or the shell's prompt would follow it */
    origin_release(&origin);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "keystep: %s\n",
                      SAY(language, MSG_CLI_UNWRITABLE, strerror(errno)).s);
        return STATUS_BAD_INPUT;
    }
    return (int)status;
}
