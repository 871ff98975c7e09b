/* What the actions share that either take the screen or print a report. */
#include "cli/actions.h"
#include "host/host_memory.h"
#include "player/keeping.h"
#include "player/menu.h"
#include "race/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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

Status report_unwritable(const Arguments *arguments, const char *path) {
    return report_at(path, 0,
                     SAY(arguments->preferences.language,
                         errno == EEXIST ? MSG_CLI_IS_THERE : MSG_CLI_UNWRITABLE, strerror(errno)));
}

Status show_app(const Arguments *arguments, App *app, const Chore *chore) {
    const Language language = arguments->preferences.language;
    char *farewell = NULL;
    size_t length = 0;
    FILE *const said = must(open_memstream(&farewell, &length));
    if (terminal_is_there()) {
        keeping_start(app, said);
    }
    const bool ran = terminal_is_there() && terminal_run(app, chore);
    const Text trouble = record_trouble(&app->record, language);
    app_close(app);
    print_lines(stderr,
                "keystep: ", bytes_of(ran ? trouble.s : message(language, MSG_CLI_NO_TERMINAL)),
                false);
    (void)fclose(said);
    print_lines(stdout, "", (Bytes){farewell, length}, false);
    free(farewell);
    return ran ? STATUS_DONE : STATUS_BAD_INPUT;
}

Status show_activity(const Arguments *arguments, Activity activity) {
    App app;
    app_open(&app, &arguments->preferences, NULL);
    app.activity = activity;
    return show_app(arguments, &app, NULL);
}
