/* The screen's half of present.h, which is all that its thread runs. */
#include "serve/present.h"

#include "host/host_memory.h"
#include "player/saving.h"
#include "player/stops.h"

#include <stdlib.h>

enum {
    SUMMARY_WIDTH = 200,
    INPUTS_PER_FRAME = 100000
};

/* The command as a person would type it, as far as a screen could show. */
static Text summary_of(const Words *words) {
    Text summary = {""};
    for (size_t i = 0; i < words->count && text_width(summary.s) < SUMMARY_WIDTH; i++) {
        const Text word = text_name(words->at[i], SUMMARY_WIDTH / 2);
        const bool has_space = word.s[strcspn(word.s, " ")] != '\0';
        text_append(&summary, i == 0 ? "" : " ");
        text_append(&summary, has_space ? text_format("\"%s\"", word.s).s : word.s);
    }
    return summary;
}

/* Takes over the input. */
static Input *with_summary(Input *input, Words *words) {
    if (input->kind != INPUT_COMMAND) {
        return input;
    }
    words_peek_resp(words, input->operand);
    const Text summary = summary_of(words);
    input->text = bytes_of(summary.s);
    Input *const whole = input_copy(input);
    free(input);
    return whole;
}

static bool note_stop(void *user, const Moment *moment) {
    Present *const present = user;
    if (is_stop(moment, present->playback->wanted)) {
        present->playback->latest_stop = moment->step;
    }
    return true;
}

static void take_in_a_frames_worth(Present *present) {
    Input **const inputs = must(calloc(INPUTS_PER_FRAME, sizeof(Input *)));
    const size_t count = backlog_take(&present->unseen, inputs, INPUTS_PER_FRAME);
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Words words = {.pool = &(Pool){.arena = &arena}};
    for (size_t i = 0; i < count; i++) {
        if (present->is_screen_full) {
            free(inputs[i]);
        } else {
            present->is_screen_full =
                timeline_adopt(&present->playback->timeline, with_summary(inputs[i], &words),
                               note_stop, present)
                    .kind != PROBLEM_NONE;
        }
    }
    arena_reset(&arena);
    free(inputs);
}

bool present_catch_up(Present *present) {
    Playback *const playback = present->playback;
    Timeline *const timeline = &playback->timeline;
    /* A what-if holds the record up, but not for so long that what waits outgrows the budget. */
    const bool must_return =
        timeline->branch != NULL && backlog_bytes(&present->unseen) > present->history_bytes / 2;
    if (must_return && present->app != NULL) {
        saving_rescue(present->app, playback);
        present->app->notice =
            text_of_string(message(present->app->preferences.language, MSG_WHAT_IF_ENDED));
        present->app->notice_role = ROLE_CHANGED;
    }
    while (must_return && timeline->branch != NULL) {
        playback_return(playback);
    }
    if (timeline->branch != NULL || backlog_bytes(&present->unseen) == 0) {
        return false;
    }
    const int64_t stop_before = present->playback->latest_stop;
    const bool is_following = playback->step >= stop_before;
    take_in_a_frames_worth(present);
    timeline_trim(timeline, present->history_bytes);
    const bool moves = is_following && present->playback->latest_stop != stop_before;
    if (moves || playback->step < timeline_first_step(timeline)) {
        playback_go_to(playback, moves ? present->playback->latest_stop : 0);
        return true;
    }
    return must_return;
}
