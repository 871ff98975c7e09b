/* Finding and reading the files of a snapshot or an AOF. */
#include "origin/origin.h"

#include "base/crc64.h"
#include "host/host_memory.h"
#include "host/whole_file.h"
#include "persistence/aof_read.h"
#include "persistence/rdb_read.h"
#include "rdb/dump.h"
#include "script/words.h"
#include "strings/lines.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MARKED_BYTES = 4096 /* at the end, where a snapshot has its checksum */
};

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool origin_is_data(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode)) { /* to look at a pipe is to drain it */
        return is_folder(path);
    }
    char start[32];
    FILE *const file = fopen(path, "rb");
    const Bytes seen = {start, file == NULL ? 0 : fread(start, 1, sizeof start, file)};
    if (file != NULL) {
        (void)fclose(file);
    }
    return rdb_has_signature(seen) || aof_has_signature(seen) ||
           line_ends_with(bytes_of(path), ".rdb") || line_ends_with(bytes_of(path), ".aof") ||
           line_ends_with(bytes_of(path), ".aof.manifest");
}

static Bytes bytes_in(const DataFile *file) {
    return (Bytes){file->bytes, file->length};
}

static bool fail(Problem *problem, ProblemKind kind, const char *path) {
    problem->file = path;
    problem->error = errno;
    return problem_set(problem, kind, bytes_of(""));
}

static bool add_file(Origin *origin, const char *path, Problem *problem) {
    const uint64_t room = ((uint64_t)DATA_MAX_MIB << 20) - origin->bytes;
    DataFile *const file = &origin->files[origin->file_count++];
    *file = (DataFile){.path = must(strdup(path))};
    file->bytes = whole_file_read(path, room, &file->length);
    origin->bytes += file->length;
    return file->bytes != NULL ||
           fail(problem, errno == EFBIG ? PROBLEM_DATA_TOO_BIG : PROBLEM_UNREADABLE, file->path);
}

/* The value that follows a word in a manifest's line: "file NAME seq 1 type b". */
static Bytes manifest_field(const Words *words, const char *name) {
    for (size_t i = 0; i + 1 < words->count; i += 2) {
        if (bytes_is(words->at[i], name)) {
            return words->at[i + 1];
        }
    }
    return bytes_of("");
}

/* The base comes first, wherever it is listed. A file of type h is history, and is not loaded. */
static bool add_listed(Origin *origin, const DataFile *manifest, const char *type, Pool *scratch,
                       Problem *problem) {
    const int folder = (int)(path_last_part(manifest->path).data - manifest->path);
    Words words = {.pool = scratch, .is_literal = true};
    Bytes rest = bytes_in(manifest);
    size_t number = 1;
    for (Bytes line; lines_next(&rest, &line); number++) {
        if (line_trim(line).length == 0 || line.data[0] == '#') {
            continue;
        }
        const bool splits = memchr(line.data, '\0', line.length) == NULL &&
                            words_split(&words, line, &(Problem){0});
        const Bytes name = manifest_field(&words, "file");
        const Bytes listed = manifest_field(&words, "type");
        /* A name must be a neighbour's, or a manifest could have any file read. */
        if (!splits || name.length == 0 || line_has(name, "/") || listed.length != 1 ||
            strchr("bih", listed.data[0]) == NULL || origin->file_count == DATA_FILES_MAX) {
            problem->line = number;
            return fail(problem, PROBLEM_MANIFEST, origin->manifest);
        }
        Path path;
        (void)snprintf(path.text, sizeof path.text, "%.*s%.*s", folder, manifest->path,
                       (int)name.length, name.data);
        if (bytes_is(listed, type) && !add_file(origin, path.text, problem)) {
            return false;
        }
    }
    return true;
}

/* The manifest has been read as the only file, and gives way to those that it lists. */
static bool follow_manifest(Origin *origin, Pool *scratch, Problem *problem) {
    const DataFile manifest = origin->files[0];
    origin->file_count = origin->bytes = 0;
    origin->manifest = manifest.path;
    origin->is_aof = true;
    const bool ok = add_listed(origin, &manifest, "b", scratch, problem) &&
                    add_listed(origin, &manifest, "i", scratch, problem) &&
                    (origin->file_count > 0 || fail(problem, PROBLEM_MANIFEST, origin->manifest));
    free(manifest.bytes);
    return ok;
}

/* An appendonlydir; or a server's whole folder, where the AOF comes first as it does for Redis. */
static bool find_in_folder(const char *folder, Path *found) {
    static const char *const PATTERNS[] = {"*.manifest", "appendonlydir/*.manifest",
                                           "appendonly.aof", "dump.rdb"};
    Path escaped = {""};
    for (size_t i = 0, used = 0; folder[i] != '\0' && used + 2 < sizeof escaped.text; i++) {
        escaped.text[used] = '\\';
        used += strchr("*?[\\", folder[i]) != NULL ? 1 : 0;
        escaped.text[used++] = folder[i];
    }
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(PATTERNS) && !is_found; i++) {
        glob_t matches = {0};
        is_found = path_join(found, escaped.text, PATTERNS[i]) &&
                   glob(found->text, 0, NULL, &matches) == 0 && matches.gl_pathc == 1;
        (void)snprintf(found->text, sizeof found->text, "%s", is_found ? matches.gl_pathv[0] : "");
        globfree(&matches);
    }
    return is_found;
}

/* Data from after the fork may hold what the default profile cannot: the deadlines of fields. */
static const Profile *profile_writing(size_t version) {
    for (size_t i = 0; i < profile_count() && version > DUMP_VERSION_SHARED; i++) {
        if (dump_version_reads(profile_at(i)->rdb_version, version)) {
            return profile_at(i);
        }
    }
    return NULL;
}

static void note_facts(Origin *origin, Pool *scratch) {
    const RdbFacts facts = rdb_facts(bytes_in(&origin->files[0]), scratch);
    const DataFile *const last = &origin->files[origin->file_count - 1];
    struct stat status;
    origin->profile = profile_writing(facts.version);
    origin->written_ms = facts.written_ms;
    if (facts.written_ms == 0) {
        const bool is_dated = stat(last->path, &status) == 0 && S_ISREG(status.st_mode) &&
                              status.st_mtime > 0 &&
                              (double)status.st_mtime * 1000 <= (double)CLOCK_LATEST_MS;
        origin->written_ms = is_dated ? status.st_mtime * INT64_C(1000) : CLOCK_START_UNIX_MS;
        origin->time_source = TIME_OF_FILE;
    }
    for (const DataFile *file = origin->files; file <= last; file++) {
        const size_t start = file->length > MARKED_BYTES ? file->length - MARKED_BYTES : 0;
        origin->data_mark = origin->data_mark * 31 + file->length +
                            crc64(bytes_slice(bytes_in(file), start, file->length));
    }
}

/* One file that starts with a snapshot may be an AOF all the same, if its name says so. */
static bool is_single_aof(const DataFile *file) {
    const Bytes name = path_last_part(file->path);
    const bool is_named = line_has(name, ".aof") && !line_ends_with(name, ".rdb");
    return aof_has_signature(bytes_in(file)) || is_named ||
           (!line_ends_with(name, ".rdb") && line_ends_with(bytes_in(file), "\r\n"));
}

bool origin_read_data(Origin *origin, const char *path, Problem *problem) {
    Path found;
    *problem = (Problem){.kind = PROBLEM_NONE};
    origin->data_name = path;
    origin->files = must(calloc(DATA_FILES_MAX, sizeof(DataFile)));
    if (is_folder(path) && !find_in_folder(path, &found)) {
        return fail(problem, PROBLEM_EMPTY_FOLDER, path);
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Pool scratch = {.arena = &arena};
    bool ok = add_file(origin, is_folder(path) ? found.text : path, problem);
    if (ok && line_ends_with(bytes_of(origin->files[0].path), ".manifest")) {
        ok = follow_manifest(origin, &scratch, problem);
    } else if (ok) {
        origin->is_aof = is_single_aof(&origin->files[0]);
    }
    if (ok) {
        note_facts(origin, &scratch);
    }
    arena_reset(&arena);
    return ok;
}

bool origin_has_file(const Origin *origin, const char *path) {
    for (size_t i = 0; i < origin->file_count; i++) {
        if (path_is_same_file(origin->files[i].path, path)) {
            return true;
        }
    }
    return (origin->manifest != NULL && path_is_same_file(origin->manifest, path)) ||
           (origin->config_name != NULL && path_is_same_file(origin->config_name, path));
}

void origin_release(Origin *origin) {
    for (size_t i = 0; i < origin->file_count; i++) {
        free(origin->files[i].path);
        free(origin->files[i].bytes);
    }
    free(origin->manifest);
    free(origin->files);
    free(origin->lines);
}
