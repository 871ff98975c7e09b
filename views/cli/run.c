/* `keystep run`: replies, sentences or events, printed as they happen. It keeps no history. */
#include "cli/actions.h"
#include "cli/event_json.h"
#include "narration/sentence.h"
#include "pictures/scene.h"
#include "support/cli_reply.h"
#include "support/disk_files.h"

#include <inttypes.h>

/* As comments, so that the replies among them are still just what redis-cli prints. */
static void explain(const Moment *moment, const Preferences *preferences) {
    const Text sentence = narrate(moment, preferences->language);
    const Text indent = text_format("# %" PRId64 " %*s", moment->step, 2 * (int)moment->depth, "");
    print_lines(stdout, indent.s,
                moment->event->kind == EVENT_NOTE ? moment->event->note.text : bytes_of(sentence.s),
                preferences->ascii);
}

static bool print_step(void *user, const Moment *moment) {
    const Arguments *const arguments = user;
    if (arguments->options[OPTION_EVENTS] != NULL) {
        event_print_json(stdout, moment,
                         arguments->options[OPTION_EXPLAIN] != NULL
                             ? narrate(moment, arguments->preferences.language).s
                             : NULL);
    } else {
        if (arguments->options[OPTION_EXPLAIN] != NULL) {
            explain(moment, &arguments->preferences);
        }
        if (moment_prints_reply(moment)) {
            cli_reply_print(stdout, moment->event->reply.resp, CLI_EXACT);
        }
    }
    return !ferror(stdout);
}

static Status finish(const Arguments *arguments, const World *world) {
    const char *const folder = arguments->options[OPTION_DISK];
    (void)fflush(stdout);
    for (const Session *session = world->engine.sessions.first; session != NULL;
         session = session->next) {
        if (session_is_waiting(session)) {
            print_lines(stderr, "keystep: ",
                        bytes_of(SAY(arguments->preferences.language, MSG_CLI_LEFT_BLOCKED,
                                     text_name(buffer_bytes(&session->address), 30),
                                     words_text(session->wait.command->argv,
                                                session->wait.command->argc, 40))
                                     .s),
                        false);
        }
    }
    return folder == NULL || disk_write_out(&world->engine, folder)
               ? STATUS_DONE
               : report_unwritable(arguments, folder);
}

Status run_action(const Arguments *arguments) {
    const char *const name = arguments->file_count == 0 ? "-" : arguments->files[0];
    Script *const script = source_read(name, &arguments->preferences);
    if (script == NULL) {
        return STATUS_BAD_INPUT;
    }
    RunOptions options = options_for(script, &arguments->preferences);
    options.world.detail =
        arguments->options[OPTION_EVENTS] != NULL || arguments->options[OPTION_EXPLAIN] != NULL
            ? EVENTS_ALL
            : EVENTS_OF_INPUTS;
    Runner runner;
    runner_open(&runner, options);
    Arguments printing = *arguments;
    RunOutcome outcome = RUN_FINISHED;
    for (size_t i = 0; i < script->count && outcome == RUN_FINISHED; i++) {
        outcome = runner_play(&runner, &script->inputs[i], NOT_CUT,
                              (Listener){print_step, NULL, &printing});
        if (outcome == RUN_OUT_OF_MEMORY) {
            report_problem(
                name,
                &(const Problem){.kind = PROBLEM_MEMORY_LIMIT, .line = script->inputs[i].line},
                &arguments->preferences);
        }
    }
    const Status status =
        outcome == RUN_FINISHED ? finish(arguments, runner.world) : STATUS_BAD_INPUT;
    runner_close(&runner);
    script_free(script);
    return status;
}
