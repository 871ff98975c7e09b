/* A rule counts by the step's ordinal: how many of its kind this input has had. */
#include "subjects/stop_rules.h"

bool is_in_sight(const Watching *watching) {
    return watching->pinned == PICTURE_AUTO || watching->pinned == watching->own;
}

bool is_guest_in(const Watching *watching, Picture host) {
    return watching->pinned == host && watching->moment->ordinal <= A_FEW;
}

bool only_reads(const Moment *moment) {
    const Command *const command = moment->world->request.command;
    return command != NULL && !command_writes(command);
}

bool always(const Moment *moment) {
    (void)moment;
    return true;
}

bool stops_a_few_times(const Watching *watching) {
    return is_in_sight(watching) && watching->moment->ordinal <= A_FEW;
}

bool stops_many_times(const Watching *watching) {
    return is_in_sight(watching) && watching->moment->ordinal <= MANY;
}

bool stops_when_reading(const Watching *watching) {
    return stops_a_few_times(watching) && only_reads(watching->moment);
}

bool stops_if_chosen(const Watching *watching) {
    return watching->pinned == watching->own;
}
