/* `keystep diff`: one script under two profiles, on the screen or as a list. */
#include "cli/actions.h"
#include "diff/diff_screen.h"
#include "diff/samples.h"
#include "terminal/terminal.h"
#include "text/problem_text.h"

static void print_difference(const Comparison *comparison, const Difference *difference,
                             const char *name, const Preferences *preferences) {
    const Input *const input = comparison_input(comparison, difference->input);
    print_place(stdout, name, input->line);
    print_lines(stdout, "", input->text, false);
    for (Facet facet = FACET_REPLY; facet < FACET_COUNT; facet++) {
        if (!difference->differs[facet]) {
            continue;
        }
        (void)printf("  %s\n", facet_name(facet, preferences->language));
        for (size_t side = 0; side < 2; side++) {
            const Text indent = text_format("    %s  ", comparison_profile(comparison, side)->name);
            print_lines(
                stdout, indent.s,
                bytes_of(facet_text(&difference->sides[side], facet, preferences->language)),
                preferences->ascii);
        }
    }
}

/* The source is read once, since it may be a pipe. Both sides play the left one's inputs. */
static Comparison *open_both(const Arguments *arguments) {
    const char *const name = script_argument(arguments);
    Preferences preferences[2] = {arguments->preferences, arguments->preferences};
    for (size_t side = 0; side < 2; side++) {
        const Problem problem = {.kind = PROBLEM_PROFILE,
                                 .culprit =
                                     bytes_of(arguments->files[arguments->file_count - 2 + side])};
        preferences[side].profile = profile_named(problem.culprit);
        if (preferences[side].profile == NULL) {
            print_lines(stderr,
                        "keystep: ", bytes_of(problem_text(preferences[side].language, &problem).s),
                        false);
            return NULL;
        }
    }
    Playback *const left = source_play(name, &preferences[0]);
    if (left == NULL) {
        return NULL;
    }
    Problem problem;
    Playback *const right = playback_twin(left, preferences[1].profile, &problem);
    if (problem.kind == PROBLEM_NONE) {
        if (name == NULL) {
            ask_about_samples(left, right);
        }
        return comparison_open(left, right, preferences[0].language);
    }
    report_problem(name, &problem, &preferences[1]);
    playback_close(right);
    playback_close(left);
    return NULL;
}

Status diff_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const name = script_argument(arguments);
    Comparison *const comparison = open_both(arguments);
    if (comparison == NULL) {
        return STATUS_BAD_INPUT;
    }
    if (terminal_is_there()) {
        show_activity(arguments, comparison_activity(comparison));
    } else {
        for (size_t i = 0; i < comparison->count; i++) {
            print_difference(comparison, &comparison->differences[i],
                             name != NULL ? name : arguments->options[OPTION_LOAD], preferences);
        }
        (void)puts(SAY(preferences->language, MSG_DIFF_TALLY,
                       comparison_profile(comparison, 0)->title,
                       comparison_profile(comparison, 1)->title, comparison->count)
                       .s);
    }
    comparison_close(comparison);
    return STATUS_DONE;
}
