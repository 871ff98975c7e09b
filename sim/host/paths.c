/* A file is known by its device and inode, not by its name. */
#include "host/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_join(Path *path, const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path->text, sizeof path->text, "%s/%s", folder, name) <
           sizeof path->text;
}

bool path_is_same_file(const char *input, const char *output) {
    struct stat read;
    struct stat written;
    return (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
           stat(output, &written) == 0 && S_ISREG(read.st_mode) && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
}

Bytes path_last_part(const char *path) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    return (Bytes){path + start, end - start};
}
