/* Write, sync, rename. */
#include "host/whole_file.h"

#include "host/large_block.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A regular file says how much room it needs. A pipe's room is doubled as it goes. */
static char *read_all(FILE *file, uint64_t limit, size_t *length) {
    struct stat status;
    uint64_t known =
        fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    char *bytes = NULL;
    for (uint64_t room = known + 1; known <= limit && room <= SIZE_MAX; room = 2 * room + 4096) {
        room = room <= limit ? room : limit + 1;
        char *const larger =
            bytes == NULL ? large_block_new((size_t)room) : realloc(bytes, (size_t)room);
        if (larger == NULL) {
            break;
        }
        bytes = larger;
        known = *length += fread(bytes + *length, 1, (size_t)room - *length, file);
        if (ferror(file)) {
            break;
        }
        if (known < room) {
            return bytes;
        }
    }
    const int error = known > limit ? EFBIG : errno;
    free(bytes);
    errno = error;
    return NULL;
}

char *whole_file_read(const char *path, uint64_t limit, size_t *length) {
    FILE *const file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    *length = 0;
    char *const bytes = file == NULL ? NULL : read_all(file, limit, length);
    const int error = errno;
    if (file != NULL && file != stdin) {
        (void)fclose(file);
    }
    *length = bytes == NULL ? 0 : *length;
    errno = error;
    return bytes;
}

static bool write_all(FILE *file, Bytes bytes, bool syncs) {
    const bool written = fwrite(bytes.data, 1, bytes.length, file) == bytes.length &&
                         fflush(file) == 0 && (!syncs || fsync(fileno(file)) == 0);
    const int error = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : error;
    return written && closed;
}

bool whole_file_write(const char *path, Bytes bytes) {
    struct stat status;
    if (stat(path, &status) == 0 &&
        !S_ISREG(status.st_mode)) { /* a pipe or a device must not be replaced */
        FILE *const stream = fopen(path, "wb");
        return stream != NULL && write_all(stream, bytes, false);
    }
    char draft[PATH_MAX];
    errno = ENAMETOOLONG;
    FILE *const file =
        (size_t)snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid()) < sizeof draft
            ? fopen(draft, "wbx")
            : NULL;
    if (file == NULL) {
        return false;
    }
    if (write_all(file, bytes, true) && rename(draft, path) == 0) {
        return true;
    }
    const int error = errno;
    (void)remove(draft);
    errno = error;
    return false;
}

/* An empty file claims the name first, since a rename alone would replace what is there. */
bool whole_file_create(const char *path, Bytes bytes) {
    FILE *const claim = fopen(path, "wbx");
    if (claim == NULL) {
        return false;
    }
    if (fclose(claim) == 0 && whole_file_write(path, bytes)) {
        return true;
    }
    const int error = errno;
    (void)remove(path);
    errno = error;
    return false;
}

bool whole_lines_close(FILE *file) {
    const int copy = dup(fileno(file));
    const bool was_sound = !ferror(file);
    errno = ENOSPC; /* for a failure that was earlier than this call */
    const bool is_whole = fclose(file) == 0 && was_sound;
    const int error = errno;
    off_t end = is_whole ? 0 : lseek(copy, 0, SEEK_END);
    for (char last = '\0'; end > 0 && pread(copy, &last, 1, end - 1) == 1 && last != '\n';) {
        end--;
    }
    const bool was_cut = !is_whole && ftruncate(copy, end) == 0;
    close(copy);
    errno = is_whole || was_cut ? error : errno;
    return is_whole;
}
