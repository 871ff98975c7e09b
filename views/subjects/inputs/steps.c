/* The steps of the inputs themselves: notes, commands and their replies, repeats and waits. */
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "subjects/clients/latest.h"
#include "subjects/inputs/outcome.h"
#include "subjects/loaded/telling.h"
#include "subjects/stop_rules.h"

static void start_afresh(Trace *trace, const Event *event) {
    (void)event;
    *trace = (Trace){.mark = MARK_NONE};
}

/* Its field of that name is what to show, and not what happened. */
static bool has_no_key(const Event *event, Bytes *key) {
    (void)key;
    (void)event;
    return false;
}

static Mark mark_at_reply(const Moment *moment) {
    const Command *const command = moment->world->request.command;
    const Bytes reply = moment->event->reply.resp;
    if (command == NULL || command->key_position == 0) {
        return MARK_NONE;
    }
    /* These are how Redis says that a write did not apply; a counter may also just reach 0. */
    const bool refused =
        resp_is_error(reply) || resp_is_nil(reply) || line_starts_with(reply, ":0");
    return command_writes(command) && (!refused || moment->world->request.changed_a_key)
               ? MARK_CHANGED
               : MARK_VISITED;
}

static bool is_worth_a_screen(const Moment *moment) {
    return !moment->input->is_staging;
}

static bool was_asked_for(const Moment *moment) {
    return !moment->input->is_served && !moment->input->is_staging;
}

static bool is_behind_a_wait(const Moment *moment) {
    return moment->event->hold.blocked;
}

static bool ends_a_command(const Moment *moment) {
    const Input *const origin = moment->world->request.input;
    const bool is_silent = origin != NULL && origin->hush == HUSH_ALL &&
                           moment->event->kind == EVENT_REPLY &&
                           !resp_is_error(moment->event->reply.resp);
    return (origin == NULL || origin->kind == INPUT_COMMAND) && !is_silent &&
           moment->ordinal <= A_DOZEN;
}

static void word_world_start(Wording *w, const Moment *moment) {
    w->first = text_of_string(moment->world->options.profile->title);
    prefer(w, moment->input->kind == INPUT_PROFILE, MSG_WORLD_RESTART);
}

static void word_note(Wording *w, const Moment *moment) {
    const struct note_event *const e = &moment->event->note;
    w->first = text_format("%.*s", (int)e->text.length, e->text.data);
}

static void word_command(Wording *w, const Moment *moment) {
    w->first = text_cut(moment->event->command.command, 60);
}

static void word_blocked(Wording *w, const Moment *moment) {
    const Session *const session = latest_session(moment->world);
    if (session != NULL && session->wait.waiters != NULL) {
        const Interest *const interest = session->wait.waiters->interest;
        w->id = interest->waiting == 1 ? MSG_BLOCKED_FIRST : MSG_BLOCKED_BEHIND;
        w->first = text_name(sds_bytes(interest->key), 20);
        w->second = text_of_count(interest->waiting);
    }
}

static void word_wait(Wording *w, const Moment *moment) {
    const Event *const e = moment->event;
    w->first = text_span(e->kind == EVENT_WAIT_END ? e->wait_end.ms : e->wait_start.ms);
    w->second = text_number(context_hz(&moment->world->engine.ctx));
}

const Step STEP_WORLD_START = {.trace = start_afresh,
                               .is_landmark = is_worth_a_screen,
                               .word = word_world_start,
                               .add_outcome = add_config_text};
const Step STEP_NOTE = {.is_landmark = always, .word = word_note};
const Step STEP_QUESTION = {.picture = PICTURE_AUTO};
const Step STEP_SHOW = {.key = has_no_key};
const Step STEP_CLIENT = {.picture = PICTURE_AUTO};
const Step STEP_DISCONNECT = {.picture = PICTURE_AUTO};
const Step STEP_LEVELS = {.picture = PICTURE_AUTO};
const Step STEP_COMMAND = {.trace = start_afresh, .word = word_command};
const Step STEP_REPLY = {
    .key_mark = mark_at_reply, .is_landmark = ends_a_command, .add_outcome = outcome_of_reply};
const Step STEP_BLOCKED = {
    .is_landmark = ends_a_command, .word = word_blocked, .code = {MSG_CODE_BLOCKING, 2}};
const Step STEP_RESUME = {.picture = PICTURE_AUTO};
const Step STEP_HOLD = {.is_landmark = is_behind_a_wait};
const Step STEP_REPEAT_START = {.picture = PICTURE_AUTO};
const Step STEP_REPEAT_END = {.is_landmark = is_worth_a_screen, .add_outcome = outcome_of_repeat};
const Step STEP_WAIT_START = {.trace = start_afresh, .word = word_wait};
const Step STEP_WAIT_END = {
    .is_landmark = was_asked_for, .word = word_wait, .add_outcome = outcome_of_wait};
const Step STEP_IDLE = {.picture = PICTURE_AUTO};
