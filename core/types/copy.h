/* Copies of values. A copy keeps the encoding of its original, whatever the limits are now. */
#pragma once

#include "types/object.h"

Object *object_copy(Context *ctx, const Object *original);

/* The one block of a packed value or an intset. */
Bytes object_block(const Object *object);

/* A value around a copy of such a block, which must be sound. */
Object *object_of_block(Context *ctx, ValueType type, Encoding encoding, Bytes block);
