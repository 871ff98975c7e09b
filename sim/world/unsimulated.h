/* The commands that a run met and keystep does not simulate, so that it can end by naming them. */
#pragma once

#include "world/world.h"

typedef struct {
    char name[32];
    size_t times, first_line;
} Unsimulated;

/* Start as zero. */
typedef struct {
    Unsimulated of[24];
    size_t count;
    size_t others; /* times that one was met for which there was no room */
} UnsimulatedList;

/* Give it each moment. Returns whether this one is the reply to such a command. */
bool unsimulated_note(UnsimulatedList *list, const Moment *moment);
