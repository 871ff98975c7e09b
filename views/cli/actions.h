/* What each word after `keystep` does. */
#pragma once

#include "cli/arguments.h"
#include "cli/source.h"
#include "terminal/terminal.h"

#include <jansson.h>

/* With no file, the menu. */
Status play_action(const Arguments *arguments);
Status frame_action(const Arguments *arguments);
Status run_action(const Arguments *arguments);
Status check_action(const Arguments *arguments);
Status grade_action(const Arguments *arguments);
Status lessons_action(const Arguments *arguments);
Status serve_action(const Arguments *arguments);
Status diff_action(const Arguments *arguments);
Status drill_action(const Arguments *arguments);
Status export_action(const Arguments *arguments);
Status race_action(const Arguments *arguments);
Status eviction_action(const Arguments *arguments);

/* Whether to print rather than take the screen. */
bool wants_report(const Arguments *arguments);

/* Takes over the report, and prints it if --json or --csv asked for it. */
bool print_report(const Arguments *arguments, json_t *report);
Status report_interrupted(const Arguments *arguments);

/* Says why, by errno. */
Status report_unwritable(const Arguments *arguments, const char *path);

/* Runs the app on the screen, and closes it. `chore` may be NULL. */
Status show_app(const Arguments *arguments, App *app, const Chore *chore);
Status show_activity(const Arguments *arguments, Activity activity);

/* --size, where it was given. */
bool option_size(const Arguments *arguments, int *width, int *height);
