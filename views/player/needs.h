/* Whether the files that a world starts from are those that a script's @needs asks for. */
#pragma once

#include "origin/origin.h"
#include "script/input.h"

typedef enum {
    NEED_MET,
    NEED_MET_BY_ANOTHER, /* a file of that kind, but not the one that it was saved with */
    NEED_UNMET
} NeedState;

typedef struct {
    NeedState state;
    Bytes option;      /* as in "--load dump.rdb" */
    const char *given; /* the file that stands for it, or NULL */
} Need;

/* `origin` may be NULL. */
Need need_of(const Input *needs, const Origin *origin);
