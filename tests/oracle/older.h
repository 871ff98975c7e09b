/* A profile changes internals, while commands keep the newest version's rules. These are the places
 * where an older server's rules differ, and so the commands that are not compared with it. */
#pragma once

#include "support/rig.h"

/* Whether the reply says that the server lacks the command or one of its options. */
bool older_does_not_know(Bytes reply);

/* Whether the rig's version is known to treat this command by other rules. */
bool older_differs(const Rig *rig, const Bytes *argv, size_t argc);

/* Whether both are errors, in whatever words; or both nil, of whichever kind. */
bool older_says_the_same(Bytes ours, Bytes theirs);
