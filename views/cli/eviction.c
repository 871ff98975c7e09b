/* `keystep race --eviction`: hit rates by policy, on the screen or as a report. */
#include "cli/actions.h"
#include "race/eviction_screen.h"
#include "terminal/progress.h"

static bool read_plan(const Arguments *arguments, Lab *lab, size_t *only) {
    const Preferences *const preferences = &arguments->preferences;
    int64_t keys = (int64_t)lab->plan.keys;
    int64_t duration_ms = (int64_t)lab->plan.seconds * 1000;
    const bool ok = option_choice(arguments, OPTION_WORKLOAD, DEMAND_NAMES, DEMAND_COUNT, only) &&
                    option_number(arguments, OPTION_KEYS, LAB_KEYS_MIN, LAB_KEYS_MAX, &keys) &&
                    option_time(arguments, OPTION_DURATION, 1000, INT64_C(1000) * LAB_SECONDS_MAX,
                                &duration_ms) &&
                    (arguments->file_count == 0 ||
                     report_usage(arguments, SAY(preferences->language, MSG_CLI_EXTRA_FILE,
                                                 "race --eviction", quoted(arguments->files[0]))));
    lab->plan = (LabPlan){preferences->profile != NULL ? preferences->profile : lab->plan.profile,
                          preferences->seed != SEED_FROM_FILE ? (uint64_t)preferences->seed
                                                              : lab->plan.seed,
                          (size_t)keys, (size_t)duration_ms / 1000};
    return ok;
}

static void print_lab(Lab *lab, const Preferences *preferences) {
    for (lab->shown = DEMAND_ZIPF; lab->shown < DEMAND_COUNT; lab->shown++) {
        if (lab->measured[lab->shown] > 0) {
            Canvas canvas = canvas_new(80, LAB_ROWS, preferences->ascii);
            draw_lab(lab, preferences->language, canvas_area(&canvas));
            canvas_print(&canvas, stdout);
            canvas_free(&canvas);
        }
    }
}

Status eviction_action(const Arguments *arguments) {
    Lab lab = {.plan = lab_plan_new()};
    size_t only = DEMAND_COUNT;
    if (!read_plan(arguments, &lab, &only)) {
        return STATUS_BAD_INPUT;
    }
    if (!wants_report(arguments)) {
        lab.shown = (DemandKind)(only % DEMAND_COUNT);
        return show_activity(arguments, lab_activity(&lab));
    }
    const volatile sig_atomic_t *const interrupted = catch_interrupts();
    for (lab.shown = DEMAND_ZIPF; lab.shown < DEMAND_COUNT; lab.shown++) {
        while ((only == DEMAND_COUNT || only == lab.shown) && *interrupted == 0 &&
               lab_measure_next(&lab)) {
            progress_show(DEMAND_NAMES[lab.shown], (double)lab.measured[lab.shown] / LAB_ENTRANTS);
        }
    }
    progress_clear();
    if (*interrupted != 0) {
        return report_interrupted(arguments);
    }
    if (!print_report(arguments, lab_json(&lab))) {
        print_lab(&lab, &arguments->preferences);
    }
    return STATUS_DONE;
}
