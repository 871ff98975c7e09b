/* The step in which @timers gives the comparison wheels another shape. */
#include "subjects/stop_rules.h"

const Step STEP_TIMERS_RESHAPE = {.picture = PICTURE_WHEEL, .is_landmark = always};
