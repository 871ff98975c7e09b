/* `keystep run`: replies, sentences or events, printed as they happen. It keeps no history. */
#include "cli/actions.h"
#include "cli/event_json.h"
#include "cli/own_files.h"
#include "cli/remarks.h"
#include "host/disk_files.h"
#include "narration/sentence.h"
#include "pictures/scene.h"
#include "script/read.h"
#include "strings/cli_reply.h"
#include "terminal/progress.h"
#include "text/problem_text.h"

#include <unistd.h>

/* As comments, so that the replies among them are still just what redis-cli prints. */
static void explain(const Moment *moment, const Preferences *preferences) {
    const Text sentence = narrate(moment, preferences->language);
    Digits digits;
    Text indent;
    Pen pen = pen_start(&indent);
    pen_write(&pen, bytes_of("# "));
    pen_write(&pen, integer_text(moment->step, &digits));
    for (size_t level = 0; level <= moment->depth; level++) {
        pen_write(&pen, bytes_of(level == 0 ? " " : "  "));
    }
    print_lines(stdout, indent.s,
                moment->event->kind == EVENT_NOTE ? moment->event->note.text : bytes_of(sentence.s),
                preferences->ascii);
}

typedef struct {
    const Arguments *arguments;
    const char *name;
    Runner runner;
    UnsimulatedList unsimulated;
} Job;

static bool print_step(void *user, const Moment *moment) {
    Job *const job = user;
    const Arguments *const arguments = job->arguments;
    unsimulated_note(&job->unsimulated, moment);
    if (moment->world->options.detail == EVENTS_ALL || moment_prints(moment)) {
        progress_hide();
    }
    if (arguments->options[OPTION_EVENTS] != NULL) {
        event_print_json(stdout, moment,
                         arguments->options[OPTION_EXPLAIN] != NULL
                             ? narrate(moment, arguments->preferences.language).s
                             : NULL);
    } else {
        if (arguments->options[OPTION_EXPLAIN] != NULL) {
            explain(moment, &arguments->preferences);
        }
        if (moment_prints(moment)) {
            cli_reply_print(stdout, moment_printed(moment), CLI_EXACT);
        }
    }
    return !ferror(stdout);
}

static void report_blocked(const Session *session, Language language) {
    const Client *const client = session->owner;
    Text text = SAY(language, MSG_CLI_LEFT_BLOCKED, text_name(buffer_bytes(&session->address), 30),
                    words_text(session->wait.command->argv, session->wait.command->argc, 40));
    if (client->queued > 1) {
        append_sentence(&text, language, SAY(language, MSG_CLI_NEVER_SENT, client->queued - 1).s);
    }
    print_lines(stderr, "keystep: ", bytes_of(text.s), false);
}

static Status finish(const Job *job, const Script *script) {
    const Arguments *const arguments = job->arguments;
    const Language language = arguments->preferences.language;
    const World *const world = job->runner.world;
    const char *const folder = arguments->options[OPTION_DISK];
    (void)fflush(stdout);
    report_loading(world, !script_acts(script), language);
    report_remarks(job->name, script, language);
    for (const Session *session = world->engine.sessions.first; session != NULL;
         session = session->next) {
        if (session_is_waiting(session)) {
            report_blocked(session, language);
        }
    }
    report_unsimulated(job->name, &job->unsimulated, language);
    Path culprit;
    return folder == NULL || disk_write_out(&world->engine, folder, &culprit)
               ? STATUS_DONE
               : report_unwritable(arguments, culprit.text);
}

static bool play(Job *job, const Input *input) {
    size_t line = 0;
    const RunOutcome outcome = runner_play_lines(
        &job->runner, input, 0, (Listener){.hear = print_step, .user = job}, &line);
    if (outcome != RUN_FINISHED && outcome != RUN_STOPPED) {
        const Problem problem = runner_problem(&job->runner, outcome, line);
        report_problem(job->name, &problem, &job->arguments->preferences);
    }
    return outcome == RUN_FINISHED;
}

static bool play_all(Job *job, const Script *script) {
    bool ok = true;
    for (const Input *input = script->inputs; input < script->inputs + script->count && ok;
         input++) {
        ok = play(job, input);
    }
    progress_clear();
    return ok;
}

Status run_action(const Arguments *arguments) {
    const bool tells_all =
        arguments->options[OPTION_EVENTS] != NULL || arguments->options[OPTION_EXPLAIN] != NULL;
    /* Data alone is worth loading, so nobody is kept waiting at the keyboard for a script. */
    const bool has_data = origin_has_data(arguments->preferences.origin);
    const bool needs_none = has_data && arguments->file_count == 0;
    Job job = {.arguments = arguments,
               .name = arguments->file_count == 0 ? "-" : arguments->files[0]};
    Script *const script = (tells_all ? source_read : source_read_folded)(
        needs_none && isatty(STDIN_FILENO) ? NULL : job.name, &arguments->preferences);
    if (script == NULL ||
        (!needs_none && report_if_idle(job.name, script, arguments->preferences.language))) {
        script_free(script);
        return STATUS_BAD_INPUT;
    }
    RunOptions options = options_for(script, &arguments->preferences);
    options.world.detail = tells_all ? EVENTS_ALL : EVENTS_OF_INPUTS;
    options.memory_limit = memory_for(&arguments->preferences, SHARE_ALONE);
    runner_open(&job.runner, options);
    const Status status = play_all(&job, script) ? finish(&job, script) : STATUS_BAD_INPUT;
    runner_close(&job.runner);
    script_free(script);
    return status;
}
