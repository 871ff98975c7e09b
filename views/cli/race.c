/* `keystep race`: nine ways to free dead keys, on the screen or as a report. */
#include "cli/actions.h"
#include "host/host_memory.h"
#include "race/race_screen.h"
#include "race/recording.h"
#include "race/report.h"
#include "script/read.h"
#include "terminal/progress.h"
#include "terminal/terminal.h"
#include "text/problem_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_knobs(const Arguments *arguments, RacePlan *plan) {
    const Origin *const origin = arguments->preferences.origin;
    if (origin != NULL && origin->config_name != NULL) {
        plan->knobs[KNOB_HZ] = origin->settings.of[SETTING_HZ];
        plan->knobs[KNOB_EFFORT] = origin->settings.of[SETTING_EXPIRE_EFFORT];
    }
    for (Knob knob = KNOB_HZ; knob < KNOB_COUNT; knob++) {
        const KnobRule *const rule = knob_rule(knob);
        if (!(rule->is_time ? option_time : option_number)(arguments, (Option)(OPTION_HZ + knob),
                                                           rule->lowest, rule->highest,
                                                           &plan->knobs[knob])) {
            return false;
        }
    }
    plan->seed =
        arguments->preferences.seed == SEED_FROM_FILE ? plan->seed : arguments->preferences.seed;
    plan->profile = profile_for(&arguments->preferences);
    return true;
}

/* "heap,ebuckets" or "all". Without the option a report has them all, and the screen what fits. */
static bool read_lineup(const Arguments *arguments, Lineup *lineup) {
    const char *const option = arguments->options[OPTION_COMPARE];
    if (option == NULL && !wants_report(arguments)) {
        *lineup = race_usual_lineup();
        return true;
    }
    *lineup = (Lineup){{false}};
    for (const char *at = option == NULL ? "all" : option;; at++) {
        const Bytes name = {at, strcspn(at, ",")};
        Text choices = text_of_string("all");
        bool is_known = false;
        for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
            const bool is_named = bytes_is(name, "all") || bytes_is(name, STRATEGY_NAMES[i]);
            lineup->has[i] |= is_named;
            is_known |= is_named;
            append_item(&choices, STRATEGY_NAMES[i]);
        }
        at += name.length;
        if (!is_known || *at == '\0') {
            return is_known ||
                   report_usage(arguments, SAY(arguments->preferences.language, MSG_CLI_BAD_CHOICE,
                                               "compare", choices, text_name(name, 40)));
        }
    }
}

/* A script may follow `race`, or be the workload. */
static const char *script_name(const Arguments *arguments) {
    const char *const workload = arguments->options[OPTION_WORKLOAD];
    if (arguments->file_count > 0) {
        return arguments->files[0];
    }
    for (size_t i = 0; i < WORKLOAD_SCRIPT && workload != NULL; i++) {
        if (bytes_is(bytes_of(workload), WORKLOAD_NAMES[i])) {
            return NULL;
        }
    }
    return workload != NULL && (lesson_named(workload) != NULL || access(workload, F_OK) == 0)
               ? workload
               : NULL;
}

static bool read_script(const Arguments *arguments, const char *name, RacePlan *plan,
                        Recording *recording) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const source = name != NULL ? name : preferences->origin->data_name;
    Script *const script = source_read(name, preferences);
    if (script == NULL) {
        return false;
    }
    *recording = recording_of(script, options_for(script, preferences));
    script_free(script);
    if (recording->problem.kind != PROBLEM_NONE) {
        report_problem(name, &recording->problem, preferences);
        return false;
    }
    if (recording->keys == 0 || recording->keys > knob_rule(KNOB_KEYS)->highest) {
        return report_usage(arguments,
                            SAY(preferences->language, MSG_CLI_SCRIPT_KEYS, quoted(source),
                                recording->keys, knob_rule(KNOB_KEYS)->highest));
    }
    plan->workload = WORKLOAD_SCRIPT;
    plan->recorded = recording->actions;
    plan->recorded_name = path_last_part(source);
    plan->recorded_count = recording->count;
    plan->knobs[KNOB_KEYS] = recording->keys;
    if (plan->knobs[KNOB_DURATION] ==
        KNOB_UNSET) { /* until its last deadline, unless that is far off */
        const int64_t soon_ms =
            recording->end_ms +
            (origin_has_data(preferences->origin) ? knob_rule(KNOB_DURATION)->highest : 60000);
        const int64_t due_ms = recording->last_due_ms < soon_ms ? recording->last_due_ms : soon_ms;
        plan->knobs[KNOB_DURATION] =
            ((due_ms > recording->end_ms ? due_ms : recording->end_ms) / 1000 + 2) * 1000;
    }
    return true;
}

/* One after another, so that only one keyspace is in memory at a time. */
static bool run_all(const RacePlan *plan, const Standings *standings, Tally *tallies) {
    const volatile sig_atomic_t *const interrupted = catch_interrupts();
    for (size_t i = 0; i < standings->count && *interrupted == 0; i++) {
        const Strategy strategy = standings->strategies[i];
        Contestant *const contestant = contestant_new(strategy, plan);
        while (contestant_step(contestant, interrupted)) {
            const double part =
                (double)contestant_ms(contestant) / (double)plan->knobs[KNOB_DURATION];
            progress_show(STRATEGY_NAMES[strategy], ((double)i + part) / (double)standings->count);
        }
        tallies[strategy] = contestant->tally;
        contestant_free(contestant);
    }
    progress_clear();
    return *interrupted == 0;
}

static Status report_race(const Arguments *arguments, RacePlan plan, Lineup lineup) {
    race_plan_settle(&plan);
    Tally *const tallies = must(calloc(STRATEGY_COUNT, sizeof *tallies));
    Standings standings = {.count = 0};
    for (Strategy i = STRATEGY_LAZY; i < STRATEGY_COUNT; i++) {
        if (lineup.has[i]) {
            standings_add(&standings, i, &tallies[i]);
        }
    }
    const bool finished = run_all(&plan, &standings, tallies);
    if (finished && !print_report(arguments, race_json(&plan, &standings))) {
        print_race_table(&plan, &standings, &arguments->preferences);
    }
    free(tallies);
    return finished ? STATUS_DONE : report_interrupted(arguments);
}

Status race_action(const Arguments *arguments) {
    RacePlan plan = race_plan_new();
    Recording recording = {0};
    size_t workload = WORKLOAD_UNIFORM;
    const char *const name = script_name(arguments);
    const bool is_recorded = name != NULL || origin_has_data(arguments->preferences.origin);
    Status status = STATUS_BAD_INPUT;
    Lineup lineup;
    if (read_knobs(arguments, &plan) && read_lineup(arguments, &lineup) &&
        (is_recorded ? read_script(arguments, name, &plan, &recording)
                     : option_choice(arguments, OPTION_WORKLOAD, WORKLOAD_NAMES, WORKLOAD_SCRIPT,
                                     &workload))) {
        plan.workload = is_recorded ? WORKLOAD_SCRIPT : (WorkloadKind)workload;
        if (wants_report(arguments)) {
            status = report_race(arguments, plan, lineup);
        } else {
            Race race;
            race_open(&race, &plan, lineup);
            status = show_activity(arguments, race_activity(&race));
            race_close(&race);
        }
    }
    free(recording.actions);
    return status;
}
