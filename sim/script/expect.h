/* The events that a @expect or a @predict is about. */
#pragma once

#include "events/fields.h"
#include "script/input.h"

bool expect_matches(const Input *expect, const Event *event);

/* The field that a @predict asks about, in an event that it matches. */
Field predicted_field(const Input *predict, const Event *event);
