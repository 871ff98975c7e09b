/* A setting's value from its text, as CONFIG SET and redis.conf both write it. */
#pragma once

#include "base/buffer.h"
#include "settings.h"

/* On failure, appends Redis's words for what is wrong to `why`. */
bool setting_read(Settings *settings, Setting setting, Bytes text, Buffer *why);
/* A number of bytes, which may end in a unit such as kb. */
bool memory_parse(Bytes text, uint64_t *value);
