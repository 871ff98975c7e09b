/* Copies of values. A copy keeps the encoding of its original, whatever the limits are now. */
#pragma once

#include "types/object.h"

Object *object_copy(Context *ctx, const Object *original);
