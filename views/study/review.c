/* An answer counts as shown only where seeing it leaves nothing to work out. A value that the next
 * command may yet change does not. */
#include "study/review.h"

#include "host/host_memory.h"
#include "player/screen.h"
#include "script/expect.h"
#include "script/notes.h"
#include "strings/lines.h"
#include "strings/wrap.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    QUESTION_ROWS = 3,
    QUESTION_COLUMNS = NOTE_COLUMNS - 4,
    PICTURE_ROWS = 19 /* with the two rows above it */
};

/* The event that answers a question. */
typedef struct {
    const Input *prediction;
    const char *field;
    Text value, key;
    bool names_something; /* so a picture must show it among the others */
    bool only_reads;      /* it is the reply to a command that changes nothing */
    bool is_foretold;
} Answer;

static Text value_of(const Field *field) {
    Digits digits;
    return text_cut(field_text(field, &digits), 100);
}

static Text key_of(const Event *event) {
    Bytes key = bytes_of("");
    event_key(event, &key);
    return text_cut(key, 100);
}

static bool read_answer(void *user, const Moment *moment) {
    const Field field = predicted_field(moment->prediction, moment->event);
    const Command *const command = moment->world->request.command;
    const bool is_reply = moment->event->kind == EVENT_REPLY;
    *(Answer *)user =
        (Answer){.prediction = moment->prediction,
                 .field = is_reply ? "" : field.name,
                 .value = value_of(&field),
                 .key = key_of(moment->event),
                 .names_something = field.type == FIELD_TEXT && !is_reply,
                 .only_reads = is_reply && command != NULL && !command_writes(command)};
    return true;
}

/* Whether an earlier step has the same field with the same value, about the same key. */
static bool foretells(void *user, const Moment *moment) {
    Answer *const answer = user;
    const Fields fields = event_fields(moment->event);
    const Field *const field = fields_find(&fields, bytes_of(answer->field));
    answer->is_foretold |= field != NULL &&
                           moment->event->kind != answer->prediction->expected_kind &&
                           !answer->names_something && field->type != FIELD_FLAG &&
                           strcmp(value_of(field).s, answer->value.s) == 0 &&
                           strcmp(key_of(moment->event).s, answer->key.s) == 0;
    return true;
}

static bool is_part_of_word(const char *at, int step) {
    const bool joins_digits = (*at == '.' || *at == ',') && isdigit((unsigned char)at[step]);
    return isalnum((unsigned char)*at) || joins_digits ||
           (*at != '\0' && strchr("-_:", *at) != NULL);
}

/* `text` starts with a space, and ends with a new line. */
static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at != NULL; at = strstr(at + 1, word)) {
        const char *const after = at + strlen(word);
        if (!is_part_of_word(at - 1, -1) && (*after == ':' || !is_part_of_word(after, 1))) {
            return true;
        }
    }
    return false;
}

static bool picture_has(Playback *playback, size_t number, Language language, const char *word) {
    playback_go_to_screen(playback, number);
    Canvas canvas = canvas_new(80, 24, false);
    draw_step(playback, language, &(const Overlay){.notice = ""}, canvas_area(&canvas));
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    Canvas picture = canvas;
    picture.cells += canvas.width; /* below the header, whose numbers mean other things */
    picture.height = PICTURE_ROWS - 1;
    (void)fputs("  ", out);
    canvas_print(&picture, out);
    (void)fclose(out);
    const bool has = has_word(text, word);
    free(text);
    canvas_free(&canvas);
    return has;
}

/* As a picture would have it. Too short or too common a reply would be seen everywhere. */
static Text telling_word(const Asked *asked) {
    static const char *const COMMON[] = {"OK", "(nil)", "-1", "-2", "none"};
    Bytes word = bytes_of(asked->answer.s);
    word = line_starts_with(word, "(integer) ")
               ? bytes_slice(word, strlen("(integer) "), word.length)
               : word;
    word = line_starts_with(word, "\"") ? bytes_slice(word, 1, word.length - 1) : word;
    return text_cut(
        word.length < 2 || bytes_is_any(word, COMMON, COUNT_OF(COMMON)) ? bytes_of("") : word, 100);
}

/* Whether anything runs between the question and the command that answers it. */
static bool asks_about_later(Playback *playback, const Screen *question) {
    playback_go_to(playback, question->answer_step);
    const Timeline *const timeline = &playback->timeline;
    const Entry *const before = timeline_latest_action(timeline, playback_entry(playback) - 1);
    return before != NULL && before->last_step > question->step;
}

static bool is_given_away(Playback *playback, size_t number, Language language, Answer *answer) {
    const Screen *const question = &playback->screens.at[number - 1];
    const Screen *const before = number > 1 ? question - 1 : question;
    Timeline *const timeline = &playback->timeline;
    timeline_scan(timeline, question->answer_step, question->answer_step, read_answer, answer);
    timeline_scan(timeline, before->step, before->step, foretells, answer);
    const Asked asked = playback_asked(playback, question->answer_step, language);
    const Text word = telling_word(&asked);
    if (answer->is_foretold || !answer->only_reads || word.s[0] == '\0' ||
        asks_about_later(playback, question)) {
        return answer->is_foretold;
    }
    const Entry *const latest = timeline_latest_action(timeline, playback_entry(playback) - 1);
    const bool is_unchanged = latest == NULL || latest->last_step <= before->step;
    return picture_has(playback, number, language, word.s) ||
           (number > 1 && is_unchanged && picture_has(playback, number - 1, language, word.s));
}

static size_t review_lengths(const Script *script, Language language, ReviewListener *warn,
                             const void *user) {
    size_t count = 0;
    size_t warned_line = 0;
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        const bool is_question = input->kind == INPUT_PREDICT || input_is_question(input);
        const Bytes wording = bytes_slice(input->text, 0, line_find(input->text, "\n"));
        const bool is_cut = input->kind == INPUT_NOTE && input->form <= NOTE_QUESTION &&
                            input > script->inputs && input[-1].kind == INPUT_NOTE &&
                            input[-1].line == input->line;
        if (input->line != warned_line &&
            (is_cut ||
             (is_question && text_wrapped_height(wording, QUESTION_COLUMNS) > QUESTION_ROWS))) {
            warn(user, input->line,
                 is_cut ? SAY(language, MSG_REVIEW_LONG_NOTE, (int64_t)NOTE_ROWS)
                        : SAY(language, MSG_REVIEW_LONG_QUESTION, (int64_t)QUESTION_ROWS));
            warned_line = input->line;
            count++;
        }
    }
    return count;
}

size_t review_lesson(Playback *playback, Language language, ReviewListener *warn,
                     const void *user) {
    size_t count = review_lengths(playback->scripts[0], language, warn, user);
    for (size_t number = 1; number <= playback->screens.count; number++) {
        const Screen *const screen = &playback->screens.at[number - 1];
        Answer answer;
        if (screen->is_over_nothing) {
            playback_go_to_screen(playback, number);
            warn(user, playback_input(playback)->line, SAY(language, MSG_REVIEW_EMPTY, number));
            count++;
        } else if (screen->answer_step > 0 && is_given_away(playback, number, language, &answer)) {
            warn(user, answer.prediction->line, SAY(language, MSG_REVIEW_SHOWN, number));
            count++;
        }
    }
    return count;
}
