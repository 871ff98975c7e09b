/* The commands that a real Redis has and keystep does not. Calling one "unknown", where the
 * profile's own server knows it, would teach something false. */
#pragma once

#include "base/bytes.h"
#include "history/version.h"

/* Whether it is named as modules name their commands: JSON.SET, FT.SEARCH. */
bool command_is_of_module(Bytes name);

typedef struct {
    size_t words; /* of argv that name it; 0 if argv is no such command */
    const char *name;
    const char *area; /* what it belongs to */
    Version since;
} NotSimulated;

NotSimulated command_not_simulated(const Bytes *argv, size_t argc);
