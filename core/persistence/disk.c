/* Files, their names, and what a loss of power leaves of them. */
#include "persistence/disk.h"

#include <stdio.h>

FileName disk_file_name(const Profile *profile, const Disk *disk, FileRole role) {
    const Buffer *const bytes = &disk->files[role].bytes;
    const char *const base = bytes->length > 0 && bytes->data[0] == 'R' ? "base.rdb" : "base.aof";
    FileName name;
    if (role == FILE_RDB || !profile->multi_part_aof) {
        (void)snprintf(name.text, sizeof name.text,
                       role == FILE_RDB ? "dump.rdb" : "appendonly.aof");
    } else {
        (void)snprintf(name.text, sizeof name.text, "appendonly.aof.%zu.%s",
                       disk->files[role].number, role == FILE_AOF_BASE ? base : "incr.aof");
    }
    return name;
}

void disk_manifest(const Profile *profile, const Disk *disk, Buffer *out) {
    for (FileRole role = FILE_AOF_BASE; role < FILE_COUNT; role++) {
        if (disk->files[role].exists) {
            buffer_format(out, "file %s seq %zu type %c\n",
                          disk_file_name(profile, disk, role).text, disk->files[role].number,
                          role == FILE_AOF_BASE ? 'b' : 'i');
        }
    }
}

size_t disk_aof_bytes(const Disk *disk) {
    size_t bytes = 0;
    for (FileRole role = FILE_AOF_BASE; role < FILE_COUNT; role++) {
        bytes += disk->files[role].bytes.length;
    }
    return bytes;
}

FileRole disk_open_aof(const Disk *disk) {
    for (FileRole role = FILE_AOF_NEXT; role >= FILE_AOF_BASE; role--) {
        if (disk->files[role].exists) {
            return role;
        }
    }
    return FILE_COUNT;
}

void disk_remove(DiskFile *file) {
    if (file->exists) {
        buffer_release(&file->bytes);
    }
    *file = (DiskFile){.number = file->number};
}

void disk_install(DiskFile *file, Buffer bytes, int64_t writes) {
    disk_remove(file);
    *file = (DiskFile){true, file->number + 1, bytes, bytes.length, writes, writes};
}

void disk_sync(DiskFile *file) {
    file->synced = file->bytes.length;
    file->synced_writes = file->writes;
}

void disk_lose_power(Disk *disk) {
    for (DiskFile *file = disk->files; file < disk->files + FILE_COUNT; file++) {
        file->bytes.length = file->synced;
        file->writes = file->synced_writes;
    }
}
