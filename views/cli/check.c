/* `keystep check`: holds each file to its expected replies and @expect lines. */
#include "world/check.h"
#include "cli/actions.h"
#include "support/lines.h"

typedef struct {
    const char *name;
    Language language;
} Report;

static void print_reply(const Report *report, Message label, Bytes reply) {
    (void)printf("  %s:\n", message(report->language, label));
    for (Bytes line; lines_next(&reply, &line);) {
        print_lines(stdout, "    ", line_trim(line), false);
    }
}

static void print_failure(void *user, const Input *input, const char *actual) {
    const Report *const report = user;
    print_place(stdout, report->name, input->line);
    print_lines(stdout, "", input->text, false);
    if (actual == NULL) {
        print_lines(stdout, "  ", bytes_of(message(report->language, MSG_EXPECT_UNMET)), false);
    } else {
        print_reply(report, MSG_CHECK_EXPECTED, input->expected);
        print_reply(report, MSG_CHECK_GOT, bytes_of(actual));
    }
}

static Status check_one(const char *name, const Preferences *preferences) {
    Script *const script = source_read(name, preferences);
    if (script == NULL) {
        return STATUS_BAD_INPUT;
    }
    const CheckResult result = check_script(script, options_for(script, preferences), print_failure,
                                            &(Report){name, preferences->language});
    script_free(script);
    if (result.problem.kind != PROBLEM_NONE) {
        return report_problem(name, &result.problem, preferences);
    }
    print_place(stdout, name, 0);
    (void)puts(SAY(preferences->language,
                   result.passed + result.failed == 0 ? MSG_CHECK_NOTHING : MSG_CHECK_TALLY,
                   result.passed, result.failed)
                   .s);
    return result.failed == 0 ? STATUS_DONE : STATUS_CHECK_FAILED;
}

Status check_action(const Arguments *arguments) {
    Status worst = STATUS_DONE;
    for (size_t i = 0; i < arguments->file_count; i++) {
        const Status status = check_one(arguments->files[i], &arguments->preferences);
        worst = status > worst ? status : worst;
    }
    return worst;
}
