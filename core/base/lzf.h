/* LZF, with which a real Redis compresses long strings in a dump. keystep only reads it. */
#pragma once

#include "base/buffer.h"

/* Fills an empty buffer. Returns false unless the data is sound and comes to `length` bytes. */
bool lzf_expand(Bytes compressed, size_t length, Buffer *out);
