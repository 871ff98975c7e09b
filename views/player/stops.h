/* Which steps plain stepping stops at. Every event is a step, and `]` visits them all; but most are
 * routine lookups and idle ticks, which would bury the few that teach something. */
#pragma once

#include "world/world.h"

/* Each kind of event has one of these, in text/messages/steps/. */
typedef enum {
    STOPS_NEVER,
    STOPS_FEW,     /* the first few in each input; after that the point is made */
    STOPS_MANY,    /* for a process that is worth following for a while */
    STOPS_READING, /* the first few, in a command that only reads */
    STOPS_READING_MANY,
    STOPS_CHOSEN, /* only while its picture is chosen; the action never leads there */
    STOPS_SPECIAL /* stops.c has a rule for its picture */
} StopRule;

/* The end of a command, a repeat or a wait; a note; a fresh world. */
bool is_landmark(const Moment *moment);

/* `wanted` is the viewer's own choice of picture. A chosen picture stops only for what it shows. */
bool is_stop(const Moment *moment, Picture wanted);
