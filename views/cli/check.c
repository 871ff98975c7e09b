/* `keystep check`: holds each file to its expected replies and @expect lines. A tutorial may be
 * right about another version, so what fails is tried under the other profiles too. */
#include "world/check.h"
#include "cli/actions.h"
#include "cli/own_files.h"
#include "cli/remarks.h"
#include "host/host_memory.h"
#include "script/read.h"
#include "strings/lines.h"
#include "study/review.h"
#include "text/problem_text.h"

#include <stdlib.h>

typedef struct {
    bool has_failed;
    char *actual;     /* NULL for an @expect */
    unsigned true_in; /* a bit for each profile in which it passes */
} Finding;

typedef struct {
    const Script *script;
    Finding *findings; /* by input */
} Trial;

static void note_failure(void *user, const Input *input, const char *actual) {
    const Trial *const trial = user;
    trial->findings[input - trial->script->inputs] =
        (Finding){true, actual == NULL ? NULL : must(strdup(actual)), 0};
}

static void try_other_profiles(Trial trial, RunOptions options) {
    const Profile *const own = options.world.profile;
    bool *const passed = must(calloc(trial.script->count + 1, sizeof *passed));
    for (size_t i = 0; i < profile_count(); i++) {
        options.world.profile = profile_at(i);
        if (options.world.profile != own) {
            check_quietly(trial.script, options, passed);
            for (size_t at = 0; at < trial.script->count; at++) {
                trial.findings[at].true_in |= passed[at] ? 1U << i : 0;
            }
        }
    }
    free(passed);
}

/* "3.0, 6.2 and 7.0" */
static Text profiles_text(unsigned profiles, Language language) {
    Text text = {""};
    for (size_t i = 0; i < profile_count(); i++) {
        const bool is_last = profiles >> i == 1;
        if (is_last && text.s[0] != '\0') {
            text = SAY(language, MSG_THIS_AND_THAT, text, profile_at(i)->name);
        } else if ((profiles >> i & 1) != 0) {
            text_append(&text, text.s[0] == '\0' ? "" : message(language, MSG_COMMA));
            text_append(&text, profile_at(i)->name);
        }
    }
    return text;
}

/* Whether two sound servers could give different replies. */
static bool is_luck_or_time(const Input *input) {
    static const char *const NAMES[] = {
        "SPOP",        "SRANDMEMBER", "RANDOMKEY", "HRANDFIELD", "ZRANDMEMBER", "SCAN",
        "SSCAN",       "HSCAN",       "ZSCAN",     "TTL",        "PTTL",        "EXPIRETIME",
        "PEXPIRETIME", "TIME",        "LASTSAVE",  "INFO",       "SLOWLOG",     "CLIENT"};
    Bytes command = input->operand;
    return bytes_is_any(line_take_word(&command), NAMES, COUNT_OF(NAMES));
}

static void print_reply(Language language, Message label, Bytes reply) {
    (void)printf("  %s:\n", message(language, label));
    for (Bytes line; lines_next(&reply, &line);) {
        print_lines(stdout, "    ", line_trim(line), false);
    }
}

static void print_finding(const char *name, const Input *input, const Finding *finding,
                          Language language) {
    print_place(stdout, name, input->line);
    print_lines(stdout, "", input->text, false);
    if (finding->actual == NULL) {
        print_lines(stdout, "  ", bytes_of(message(language, MSG_EXPECT_UNMET)), false);
    } else {
        print_reply(language, MSG_CHECK_EXPECTED, input->expected);
        print_reply(language, MSG_CHECK_GOT, bytes_of(finding->actual));
    }
    if (finding->actual != NULL && is_luck_or_time(input)) {
        (void)printf("  %s\n", message(language, MSG_CHECK_LUCK));
    } else if (finding->true_in != 0) {
        (void)printf("  %s\n",
                     SAY(language, MSG_CHECK_TRUE_IN, profiles_text(finding->true_in, language)).s);
    }
}

static Text tally_of(const CheckResult *result, Language language) {
    if (result->passed + result->failed + result->unjudged == 0) {
        return text_of_string(message(language, MSG_CHECK_NOTHING));
    }
    return SAY(language, result->unjudged > 0 ? MSG_CHECK_TALLY_UNJUDGED : MSG_CHECK_TALLY,
               result->passed, result->failed, result->unjudged);
}

static Status check_read(const char *name, const Script *script, const Preferences *preferences) {
    const Language language = preferences->language;
    const RunOptions options = options_for(script, preferences);
    Trial trial = {script, must(calloc(script->count, sizeof(Finding)))};
    const CheckResult result = check_script(script, options, note_failure, &trial);
    if (result.failed > 0 && result.problem.kind == PROBLEM_NONE) {
        try_other_profiles(trial, options);
    }
    for (size_t i = 0; i < script->count; i++) {
        if (trial.findings[i].has_failed) {
            print_finding(name, &script->inputs[i], &trial.findings[i], language);
        }
        free(trial.findings[i].actual);
    }
    free(trial.findings);
    if (result.problem.kind != PROBLEM_NONE) {
        return report_problem(name, &result.problem, preferences);
    }
    report_remarks(name, script, language);
    report_unsimulated(name, &result.unsimulated, language);
    print_place(stdout, name, 0);
    (void)puts(tally_of(&result, language).s);
    return result.failed == 0 ? STATUS_DONE : STATUS_CHECK_FAILED;
}

static void print_warning(const void *name, size_t line, Text warning) {
    print_place(stdout, name, line);
    (void)puts(warning.s);
}

/* Takes over the script. */
static void review(const char *name, Script *script, const Preferences *preferences) {
    Playback *const playback = playback_open(script, bytes_of(name), preferences, &(Problem){0});
    review_lesson(playback, preferences->language, print_warning, name);
    playback_close(playback);
}

Status check_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    Status worst = STATUS_DONE;
    if (arguments->file_count == 0) { /* data alone is checked by loading it */
        return check_data(preferences);
    }
    for (size_t i = 0; i < arguments->file_count; i++) {
        const char *const name = arguments->files[i];
        Script *const script = source_read(name, preferences);
        const Status status = script == NULL || report_if_idle(name, script, preferences->language)
                                  ? STATUS_BAD_INPUT
                                  : check_read(name, script, preferences);
        if (status != STATUS_BAD_INPUT && script_is_lesson(script)) {
            review(name, script, preferences);
        } else {
            script_free(script);
        }
        worst = status > worst ? status : worst;
    }
    return worst;
}
