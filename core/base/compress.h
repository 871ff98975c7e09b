/* LZF, which Redis uses for strings in a snapshot and for the inner nodes of a quicklist. */
#pragma once

#include "base/buffer.h"

/* Returns false, leaving `out` empty, if the result would be over `most` bytes. */
bool compress_into(Buffer *out, Bytes text, size_t most);
