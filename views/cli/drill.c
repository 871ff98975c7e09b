/* `keystep drill`: on the screen; as a worksheet or its key; or, with no terminal, a line at a
 * time. */
#include "cli/actions.h"
#include "narration/sentence.h"
#include "pictures/pictures.h"
#include "player/asking.h"
#include "player/stops.h"
#include "strings/lines.h"
#include "study/answers.h"
#include "terminal/terminal.h"
#include "text/problem_text.h"

#include <string.h>

enum {
    SHEET_QUESTIONS = 10,
    SHEET_QUESTIONS_MAX = 1000
};

typedef struct {
    const Preferences *preferences;
    Playback *playback;
    int64_t answer_step;
    Asked asked;
} Posed;

static void say(const Posed *asked, const char *indent, const char *text) {
    print_lines(stdout, indent, bytes_of(text), asked->preferences->ascii);
}

static bool print_picture(void *user, const Moment *moment) {
    const Posed *const asked = user;
    const Scene scene = scene_at(moment, &(const Trace){.length = 0}, &asked->playback->timeline,
                                 asked->preferences->language, PICTURE_AUTO);
    Canvas canvas = canvas_new(80, 15, asked->preferences->ascii);
    if (scene.picture != PICTURE_CLIENT) {
        draw_picture(&scene, canvas_area(&canvas));
        canvas_print(&canvas, stdout);
    }
    canvas_free(&canvas);
    return true;
}

/* Questions on one sheet may be about different versions, so each names its own. */
static const char *version_of(const Posed *asked) {
    return asked->playback->timeline.runner.options.world.profile->title;
}

static void print_question(Posed *asked, size_t number) {
    Timeline *const timeline = &asked->playback->timeline;
    (void)printf("\n%zu. %s\n", number, version_of(asked));
    for (const Entry *entry = timeline->entries; entry->input->kind != INPUT_PREDICT; entry++) {
        if (input_acts(entry->input) || entry->input->kind == INPUT_CLIENT ||
            entry->input->kind == INPUT_CONFIG) {
            print_lines(stdout, "    ", entry->input->text, false);
        }
    }
    timeline_scan(timeline, asked->playback->step, asked->playback->step, print_picture, asked);
    say(asked, "", asked->asked.question.s);
    for (size_t i = 0; i < asked->asked.choice_count; i++) {
        say(asked, text_format("    %c  ", (int)('A' + i)).s, asked->asked.choices[i].s);
    }
}

/* Any other event is its own reason, but a reply may have been decided on the way to it. */
static bool print_stop(void *user, const Moment *moment) {
    const Posed *const asked = user;
    const bool leads_to_reply = asked->asked.key.form == KEY_REPLY && is_stop(moment, PICTURE_AUTO);
    if (moment->step == asked->answer_step || leads_to_reply) {
        say(asked, "    ", narrate(moment, asked->preferences->language).s);
    }
    return true;
}

static void print_reasons(Posed *asked) {
    timeline_scan(&asked->playback->timeline, asked->playback->step + 1, asked->answer_step,
                  print_stop, asked);
}

/* Returns false at the end of the input. */
static bool take_answer(Posed *asked, Drill *drill) {
    char line[256];
    (void)fflush(stdout);
    if (fgets(line, sizeof line, stdin) == NULL) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    const bool is_right = line[0] != '\0' && answer_is_right(&asked->asked, line);
    print_lines(
        stdout, "",
        line_trim(bytes_of(verdict_on(&asked->asked, line, asked->preferences->language).s)),
        asked->preferences->ascii);
    drill->asked++;
    drill->right += is_right ? 1 : 0;
    if (!is_right) {
        print_reasons(asked);
    }
    return true;
}

static void print_drill(const Arguments *arguments, Drill drill, size_t count) {
    const Preferences *const preferences = &arguments->preferences;
    const bool is_key = arguments->options[OPTION_ANSWERS] != NULL;
    const bool is_sheet = is_key || arguments->options[OPTION_WORKSHEET] != NULL;
    (void)puts(SAY(preferences->language, MSG_DRILL_SHEET,
                   text_format("%llu", (unsigned long long)drill.seed))
                   .s);
    for (bool goes_on = true; goes_on && drill.number++ < count && !ferror(stdout);) {
        Posed asked = {.preferences = preferences};
        asked.playback = drill_open(&drill, preferences, &asked.answer_step);
        asked.asked = playback_asked(asked.playback, asked.answer_step, preferences->language);
        if (is_key) {
            say(&asked, text_format("\n%zu. ", drill.number).s, asked.asked.answer.s);
            say(&asked, "    ", text_format("(%s)", version_of(&asked)).s);
            print_reasons(&asked);
        } else {
            print_question(&asked, drill.number);
        }
        goes_on = is_sheet || take_answer(&asked, &drill);
        playback_close(asked.playback);
    }
    if (!is_sheet) {
        (void)printf("\n%s\n",
                     SAY(preferences->language, MSG_DRILL_TALLY, drill.right, drill.asked).s);
    }
}

static bool read_topic(const Arguments *arguments, size_t *topic) {
    Text topics = {""};
    for (*topic = 0; *topic < DRILL_TOPIC_COUNT &&
                     (arguments->file_count == 0 ||
                      !bytes_is(bytes_of(arguments->files[0]), DRILL_TOPICS[*topic]));
         ++*topic) {
        append_item(&topics, DRILL_TOPICS[*topic]);
    }
    return arguments->file_count == 0 || *topic < DRILL_TOPIC_COUNT ||
           report_usage(arguments, SAY(arguments->preferences.language, MSG_DRILL_BAD_TOPIC,
                                       quoted(arguments->files[0]), topics));
}

Status drill_action(const Arguments *arguments) {
    const bool is_sheet =
        arguments->options[OPTION_WORKSHEET] != NULL || arguments->options[OPTION_ANSWERS] != NULL;
    int64_t count = is_sheet ? SHEET_QUESTIONS : INT64_MAX;
    App app;
    app_open(&app, &arguments->preferences, NULL);
    if (!read_topic(arguments, &app.drill.topic) ||
        !option_number(arguments, OPTION_QUESTIONS, 1, SHEET_QUESTIONS_MAX, &count)) {
        return STATUS_BAD_INPUT;
    }
    if (arguments->options[OPTION_ANSWERS] != NULL && arguments->options[OPTION_SEED] == NULL) {
        report_usage(arguments, text_of_string(message(arguments->preferences.language,
                                                       MSG_DRILL_KEY_NEEDS_SEED)));
        return STATUS_BAD_INPUT;
    }
    if (is_sheet || !terminal_is_there()) {
        print_drill(arguments, app.drill, (size_t)count);
        return STATUS_DONE;
    }
    asking_next_drill(&app);
    return show_app(arguments, &app, NULL);
}
