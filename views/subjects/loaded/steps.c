/* The steps of the overview of somebody's own data. */
#include "subjects/loaded/telling.h"
#include "subjects/stop_rules.h"
#include "text/problem_text.h"

static void word_load_done(Wording *w, const Moment *moment) {
    w->first = time_source_text(moment->world, w->language);
}

static void add_what_was_left_out(Text *sentence, const Moment *moment, Language language) {
    const struct load_done_event *const e = &moment->event->load_done;
    if (e->dead + e->passed_over > 0) {
        append_sentence(sentence, language,
                        left_out_text(&moment->world->loading.report, language).s);
    }
    add_config_text(sentence, moment, language);
}

const Step STEP_LOAD_DONE = {.picture = PICTURE_OVERVIEW,
                             .is_landmark = always,
                             .word = word_load_done,
                             .add_outcome = add_what_was_left_out};
const Step STEP_LOAD_TYPES = {.picture = PICTURE_TYPES, .stops = stops_a_few_times};
const Step STEP_LOAD_LARGEST = {.picture = PICTURE_LARGEST, .stops = stops_a_few_times};
const Step STEP_LOAD_LIMITS = {.picture = PICTURE_LIMITS, .stops = stops_a_few_times};
const Step STEP_LOAD_DEADLINES = {.picture = PICTURE_DEADLINES, .stops = stops_a_few_times};
