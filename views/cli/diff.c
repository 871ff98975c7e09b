/* `keystep diff`: one script under two profiles, on the screen or as a list. */
#include "cli/actions.h"
#include "diff/diff_screen.h"
#include "diff/reason.h"
#include "diff/samples.h"
#include "host/paths.h"
#include "script/read.h"
#include "terminal/progress.h"
#include "terminal/terminal.h"
#include "text/problem_text.h"

#include <string.h>

static void print_difference(const Comparison *comparison, size_t index, const char *name,
                             const Preferences *preferences) {
    const Language language = preferences->language;
    const Input *const input = comparison_input(comparison, index);
    const char *const names[2] = {side_profile(&comparison->sides[0])->name,
                                  side_profile(&comparison->sides[1])->name};
    const int width = max_int((int)strlen(names[0]), (int)strlen(names[1]));
    print_place(stdout, name, input->line);
    print_lines(stdout, "", input->text, false);
    for (Facet facet = FACET_REPLY; facet < FACET_COUNT; facet++) {
        if (!comparison_differs(comparison, index, facet)) {
            continue;
        }
        (void)printf("  %s\n", facet_name(facet, language));
        for (size_t side = 0; side < 2; side++) {
            Text room;
            const char *const words =
                facet_text(comparison_outcome(comparison, side, index), facet, language, &room);
            print_lines(stdout, text_format("    %-*s  ", width, names[side]).s, bytes_of(words),
                        preferences->ascii);
        }
    }
    print_lines(stdout, "  ", bytes_of(reason_at(comparison, index, language).sentence.s),
                preferences->ascii);
}

static void print_comparison(const Comparison *comparison, const char *name,
                             const Preferences *preferences) {
    for (size_t i = 0; i < comparison->count; i++) {
        print_difference(comparison, comparison->differences[i], name, preferences);
    }
    (void)puts(SAY(preferences->language, MSG_DIFF_TALLY,
                   side_profile(&comparison->sides[0])->title,
                   side_profile(&comparison->sides[1])->title, comparison->count)
                   .s);
}

static bool read_profiles(const Arguments *arguments, const Profile *profiles[2]) {
    for (size_t side = 0; side < 2; side++) {
        const Problem problem = {.kind = PROBLEM_PROFILE,
                                 .culprit =
                                     bytes_of(arguments->files[arguments->file_count - 2 + side])};
        profiles[side] = profile_named(problem.culprit);
        if (profiles[side] == NULL) {
            print_lines(stderr, "keystep: ",
                        bytes_of(problem_text(arguments->preferences.language, &problem).s), false);
            return false;
        }
    }
    return true;
}

static bool play_both(Comparison *comparison, const Script *script, const Arguments *arguments) {
    Problem problem = {.kind = PROBLEM_NONE};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < script->count && problem.kind == PROBLEM_NONE; i++) {
            problem = side_play(&comparison->sides[side], &script->inputs[i], NOT_CUT);
        }
    }
    progress_clear();
    if (problem.kind != PROBLEM_NONE) {
        report_problem(script_argument(arguments), &problem, &arguments->preferences);
    }
    return problem.kind == PROBLEM_NONE;
}

Status diff_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const name = script_argument(arguments);
    const char *const source = name != NULL ? name : arguments->options[OPTION_LOAD];
    const Profile *profiles[2];
    Script *const script =
        read_profiles(arguments, profiles) ? source_read(name, preferences) : NULL;
    if (script == NULL) {
        return STATUS_BAD_INPUT;
    }
    const RunOptions options = options_for(script, preferences);
    Comparison comparison = {
        .sides = {side_open(options, profiles[0]), side_open(options, profiles[1])},
        .title = script_title(script, path_last_part(source))};
    Script *samples = NULL;
    bool has_run = play_both(&comparison, script, arguments);
    if (has_run && name == NULL) {
        samples = samples_script(&comparison.sides[0], &comparison.sides[1]);
        has_run = play_both(&comparison, samples, arguments);
    }
    if (has_run) {
        comparison_settle(&comparison);
        if (terminal_is_there()) {
            show_activity(arguments, comparison_activity(&comparison));
        } else {
            print_comparison(&comparison, source, preferences);
        }
    }
    comparison_close(&comparison);
    script_free(samples);
    script_free(script);
    return has_run ? STATUS_DONE : STATUS_BAD_INPUT;
}
