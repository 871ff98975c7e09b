/* The little that is not compared: faults of the servers, nearly all of those older than 7.2. */
#pragma once

#include "support/rig.h"

/* Whether the server has a fault here that keystep does not copy, and so must not be sent it. */
bool older_differs(const Rig *rig, const Bytes *argv, size_t argc);

/* Whether both are errors with the same code, such as WRONGTYPE. */
bool older_says_the_same(Bytes ours, Bytes theirs);
