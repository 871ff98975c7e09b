/* What a world starts from, if not from nothing: somebody's data, and their redis.conf. Only the
 * command line can name these files. They are read once and never written, and they outlast every
 * world that is made from them. */
#pragma once

#include "host/paths.h"
#include "script/problem.h"
#include "settings.h"

enum {
    DATA_MAX_MIB = 4096, /* of all its files together */
    DATA_FILES_MAX = 1024
};

typedef struct {
    char *path;
    char *bytes;
    size_t length;
} DataFile;

typedef enum {
    TIME_RECORDED,
    TIME_OF_FILE /* it records none, so this is when the file was last written */
} TimeSource;

/* A line of redis.conf. */
typedef struct {
    Label name;
    Setting setting; /* SETTING_COUNT if keystep has no such setting */
} ConfigLine;

/* Start as zero. */
typedef struct Origin {
    const char *data_name; /* as it was given, or NULL */
    DataFile *files;       /* in the order that they load */
    size_t file_count, bytes;
    char *manifest; /* the path of what listed them, or NULL */
    bool is_aof;
    int64_t written_ms;
    TimeSource time_source;
    const Profile *profile; /* the only one that could have written it; or NULL */
    uint64_t data_mark;     /* tells it from another file of the same name */

    const char *config_name; /* or NULL */
    Settings settings;
    ConfigLine *lines; /* one for each name */
    size_t line_count;
    uint64_t config_mark;
} Origin;

static inline bool origin_has_data(const Origin *origin) {
    return origin != NULL && origin->data_name != NULL;
}

/* Whether the path is a folder, or a regular file that is named or starts as Redis's data does. */
bool origin_is_data(const char *path);

/* Takes an RDB file, an AOF, an AOF's manifest, or a folder that has one of these. What is inside
 * the files is checked only as a world loads them. */
bool origin_read_data(Origin *origin, const char *path, Problem *problem);
bool origin_read_config(Origin *origin, const char *path, Problem *problem);

/* Whether the path is, by any spelling, one of the files that it was read from. */
bool origin_has_file(const Origin *origin, const char *path);

/* A problem may point into it until then. */
void origin_release(Origin *origin);

/* Whether a line of the configuration changes anything under this profile. */
bool config_line_applies(const ConfigLine *line, const Profile *profile);
size_t config_lines_applying(const Origin *origin, const Profile *profile);
