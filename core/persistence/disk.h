/* The simulated disk: a few files, each no more than bytes in the world's memory.
 *
 * A write reaches only the operating system's page cache, which outlives the process but not the
 * power. An fsync makes it safe from both. */
#pragma once

#include "base/buffer.h"
#include "profile.h"

#include <stdint.h>

typedef struct {
    bool exists;
    size_t number; /* in the name of a part of a multi-part AOF */
    Buffer bytes;
    size_t synced;                 /* how many of them are safe */
    int64_t writes, synced_writes; /* the latest write that they hold, and the latest safe one */
} DiskFile;

/* Up to Redis 6.2 the AOF is its base alone. Later, new commands go to an incremental file; and
 * while a rewrite runs, to a second one. */
typedef enum {
    FILE_RDB,
    FILE_AOF_BASE,
    FILE_AOF_INCR,
    FILE_AOF_NEXT,
    FILE_COUNT
} FileRole;

typedef struct {
    DiskFile files[FILE_COUNT];
} Disk;

typedef struct {
    char text[48];
} FileName;

FileName disk_file_name(const Profile *profile, const Disk *disk, FileRole role);

/* What a multi-part AOF's manifest says. */
void disk_manifest(const Profile *profile, const Disk *disk, Buffer *out);
size_t disk_aof_bytes(const Disk *disk);

/* The AOF file that new commands go to, or FILE_COUNT. */
FileRole disk_open_aof(const Disk *disk);

/* Puts a finished file in place, as a rename does. It takes over `bytes`. */
void disk_install(DiskFile *file, Buffer bytes, int64_t writes);
void disk_remove(DiskFile *file);
void disk_sync(DiskFile *file);
void disk_lose_power(Disk *disk);
