/* A step is judged by itself, never by the route that led to it, so going back meets the same
 * stops as going forward. */
#include "player/stops.h"

#include "subjects/timers/race.h"

bool is_landmark(const Moment *moment) {
    const Step *const step = step_of(moment->event->kind);
    return step->is_landmark != NULL && step->is_landmark(moment);
}

/* Bulk work, whose inside is not what anybody came to see. */
static bool is_passed_over(const Moment *moment) {
    const Progress *const progress = &moment->world->progress;
    for (size_t i = 0; i < progress->open_count; i++) {
        if (step_of(progress->open[i])->hides_inside) {
            return true;
        }
    }
    return moment->input->is_staging ||
           (moment->input->kind == INPUT_COMMAND && moment->input->hush != HUSH_NONE) ||
           (moment->input->kind == INPUT_REPEAT &&
            !step_of(moment->event->kind)->stops_in_repeat) ||
           moment->world->traffic.is_running;
}

bool is_stop(const Moment *moment, Picture wanted) {
    if (moment->prediction != NULL || is_landmark(moment)) {
        return true;
    }
    const Step *const step = step_of(moment->event->kind);
    if (step->stops == NULL || is_passed_over(moment)) {
        return false;
    }
    const Watching watching = {.moment = moment,
                               .own = picture_of_event(moment),
                               .pinned = wanted != PICTURE_AUTO ? wanted : picture_staged(moment),
                               .wanted = wanted};
    return step->stops(&watching) || race_stops_at(&watching);
}
