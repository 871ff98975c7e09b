/* The usual answers to whether → stops at a step, and the parts from which a subject makes its own.
 */
#pragma once

#include "subjects/step.h"

enum {
    A_FEW = 3, /* in each input; after that the point is made */
    A_DOZEN = 12,
    MANY = 24 /* for a process that is worth following for a while */
};

/* Each of these stops only where the step can be seen. */
bool stops_a_few_times(const Watching *watching);
bool stops_many_times(const Watching *watching);
bool stops_when_reading(const Watching *watching); /* a few times, in a command that only reads */
bool stops_if_chosen(const Watching *watching);    /* the action never leads to its picture */

bool always(const Moment *moment);

/* Whether its own picture is on the screen: chosen, or brought there by the action. */
bool is_in_sight(const Watching *watching);

/* Whether `host` is chosen, which shows the first few such steps though they are not its own. */
bool is_guest_in(const Watching *watching, Picture host);

bool only_reads(const Moment *moment);
