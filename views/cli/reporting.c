/* What the actions share that either take the screen or print a report. */
#include "cli/actions.h"
#include "race/report.h"
#include "terminal/terminal.h"

bool wants_report(const Arguments *arguments) {
    return arguments->options[OPTION_CSV] != NULL || arguments->options[OPTION_JSON] != NULL ||
           !terminal_is_there();
}

bool print_report(const Arguments *arguments, json_t *report) {
    if (arguments->options[OPTION_JSON] != NULL) {
        print_report_json(report);
    } else if (arguments->options[OPTION_CSV] != NULL) {
        print_report_csv(report);
    } else {
        json_decref(report);
        return false;
    }
    return true;
}

Status report_interrupted(const Arguments *arguments) {
    print_lines(stderr, "keystep: ",
                bytes_of(message(arguments->preferences.language, MSG_CLI_INTERRUPTED)), false);
    return STATUS_INTERRUPTED;
}

Status show_activity(const Arguments *arguments, Activity activity) {
    App app;
    app_open(&app, &arguments->preferences, NULL);
    app.activity = activity;
    const bool ran = terminal_run(&app, NULL);
    app_close(&app);
    return ran ? STATUS_DONE : STATUS_BAD_INPUT;
}
