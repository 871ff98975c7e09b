/* The steps of the object that holds its key. */
#include "subjects/stop_rules.h"

const Step STEP_OBJECT_REBUILD = {.picture = PICTURE_OBJECT, .stops = stops_if_chosen};
