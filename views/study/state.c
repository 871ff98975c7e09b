/* As the XDG Base Directory Specification has it: a relative path is ignored, and folders are
 * private. */
#include "study/state.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

Path state_path(const char *name) {
    const char *const state = getenv("XDG_STATE_HOME");
    const bool is_set = state != NULL && state[0] == '/';
    const char *const base = is_set ? state : getenv("HOME");
    Path path = {""};
    if (base == NULL || (size_t)snprintf(path.text, sizeof path.text, "%s%s/keystep/%s", base,
                                         is_set ? "" : "/.local/state", name) >= sizeof path.text) {
        path.text[0] = '\0';
    }
    return path;
}

bool state_prepare(const Path *path) {
    Path part = *path;
    errno = ENOENT;
    for (char *slash = part.text; *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;
         *slash = '/') {
        *slash = '\0';
        if (mkdir(part.text, 0700) != 0 && errno != EEXIST) {
            return false;
        }
    }
    return part.text[0] != '\0';
}
