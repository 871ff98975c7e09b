/* The words after @show: a picture, perhaps a key, and for the race the rivals to compare. */
#pragma once

#include "script/input.h"
#include "script/words.h"
#include "timers/rival.h"

#define SHOW_SYNTAX "picture [key] [up to four pictures to race]"

typedef struct {
    Picture picture;
    Bytes key; /* empty if none is named */
    Rivals rivals;
} Shown;

bool shown_read(const Words *words, Shown *shown, Problem *problem);
