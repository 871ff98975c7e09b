/* The names of real files. */
#pragma once

#include "base/bytes.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* On failure, errno says why. */
bool path_join(Path *path, const char *folder, const char *name);

/* Whether both name one file, by whatever spelling or link. "-" is standard input. */
bool path_is_same_file(const char *input, const char *output);

/* The name without its folders. */
Bytes path_last_part(const char *path);
