/* dump.rdb, and appendonly.aof or appendonlydir with its manifest. */
#include "support/disk_files.h"

#include "support/whole_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    char text[PATH_MAX];
} Path;

static bool join(Path *path, const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path->text, sizeof path->text, "%s/%s", folder, name) <
           sizeof path->text;
}

static bool write_into(const char *folder, const char *name, Bytes bytes) {
    Path path;
    return (mkdir(folder, 0777) == 0 || errno == EEXIST) && join(&path, folder, name) &&
           whole_file_write(path.text, bytes);
}

bool disk_write_out(const Engine *engine, const char *folder) {
    const Profile *const profile = engine->ctx.profile;
    const Disk *const disk = &engine->persistence.disk;
    Path parts;
    bool ok = (mkdir(folder, 0777) == 0 || errno == EEXIST) &&
              join(&parts, folder, profile->multi_part_aof ? "appendonlydir" : ".");
    for (FileRole role = FILE_RDB; role < FILE_COUNT && ok; role++) {
        ok = !disk->files[role].exists || write_into(role == FILE_RDB ? folder : parts.text,
                                                     disk_file_name(profile, disk, role).text,
                                                     buffer_bytes(&disk->files[role].bytes));
    }
    if (ok && profile->multi_part_aof && disk->files[FILE_AOF_BASE].exists) {
        Arena arena;
        arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
        Buffer manifest = {.pool = &(Pool){.arena = &arena}};
        disk_manifest(profile, disk, &manifest);
        ok = write_into(parts.text, "appendonly.aof.manifest", buffer_bytes(&manifest));
        arena_reset(&arena);
    }
    return ok;
}
