/* Runs a script and holds it to what it says: the replies under its prompts, and its @expect lines.
 */
#pragma once

#include "script/script.h"
#include "world/runner.h"
#include "world/unsimulated.h"

/* `actual` is the reply that came instead; it is NULL for an @expect. */
typedef void CheckFailed(void *user, const Input *input, const char *actual);

typedef struct {
    size_t passed, failed;
    size_t unjudged; /* replies that are abridged, or to commands that are not simulated */
    UnsimulatedList unsimulated;
    Problem problem; /* if the script could not be run to its end */
} CheckResult;

CheckResult check_script(const Script *script, RunOptions options, CheckFailed *report, void *user);

/* The same with no report. Sets, for each input, whether it was judged and passed. */
CheckResult check_quietly(const Script *script, RunOptions options, bool *passed);

/* Whether this is a reply, and plainly not the one that stands under its command. */
bool reply_differs(const Moment *moment);
