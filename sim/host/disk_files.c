/* dump.rdb, and appendonly.aof or appendonlydir with its manifest. */
#include "host/disk_files.h"

#include "host/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

typedef struct {
    const char *folder;
    FileName name;
    Bytes bytes;
} Outgoing;

static bool make_folder(const char *folder) {
    return mkdir(folder, 0777) == 0 || errno == EEXIST;
}

/* They are dated by the simulated clock, so that --load finds their deadlines as they were. */
static bool write_all_or_none(const Outgoing *files, size_t count, int64_t now_ms, Path *path) {
    const struct timespec now = {.tv_sec = (time_t)(now_ms / 1000)};
    struct stat status;
    for (const Outgoing *file = files; file < files + count; file++) {
        if (path_join(path, file->folder, file->name.text) && lstat(path->text, &status) == 0) {
            errno = EEXIST;
            return false;
        }
    }
    for (const Outgoing *file = files; file < files + count; file++) {
        if (!path_join(path, file->folder, file->name.text) || !make_folder(file->folder) ||
            !whole_file_create(path->text, file->bytes)) {
            return false;
        }
        (void)utimensat(AT_FDCWD, path->text, (const struct timespec[]){now, now}, 0);
    }
    return true;
}

bool disk_write_out(const Engine *engine, const char *folder, Path *culprit) {
    const Profile *const profile = engine->ctx.profile;
    const Disk *const disk = &engine->persistence.disk;
    Path parts;
    if (!path_join(culprit, folder, "") || !path_join(&parts, folder, "appendonlydir") ||
        !make_folder(folder)) {
        return false;
    }
    Outgoing files[FILE_COUNT + 1];
    size_t count = 0;
    for (FileRole role = FILE_RDB; role < FILE_COUNT; role++) {
        if (disk->files[role].exists) {
            files[count++] = (Outgoing){
                role != FILE_RDB && profile->multi_part_aof ? parts.text : folder,
                disk_file_name(profile, disk, role), buffer_bytes(&disk->files[role].bytes)};
        }
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer manifest = {.pool = &(Pool){.arena = &arena}};
    if (profile->multi_part_aof && disk->files[FILE_AOF_BASE].exists) {
        disk_manifest(profile, disk, &manifest);
        files[count++] =
            (Outgoing){parts.text, {"appendonly.aof.manifest"}, buffer_bytes(&manifest)};
    }
    const bool ok = write_all_or_none(files, count, clock_unix_ms(&engine->ctx.clock), culprit);
    arena_reset(&arena);
    return ok;
}
