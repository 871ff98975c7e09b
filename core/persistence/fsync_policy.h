/* The choices of appendfsync: how often the AOF is forced onto the disk. */
#pragma once

typedef enum {
    FSYNC_EVERY_SECOND,
    FSYNC_ALWAYS,
    FSYNC_NEVER
} FsyncPolicy;

extern const char *const FSYNC_NAMES[];
