/* What persistence keeps between calls: the disk, and how far it has fallen behind memory. */
#pragma once

#include "persistence/disk.h"

typedef struct {
    Disk disk;
    int64_t writes;                  /* commands that changed something */
    int64_t saved_changes, saved_ms; /* as of the latest snapshot */
    int64_t forked_changes;
    int64_t synced_ms;
    size_t rewritten_bytes;               /* the AOF's size after its latest rewrite */
    bool rewrite_is_due, snapshot_is_due; /* once the present child is done */
    Pool memory;                          /* apart from the data's */
} Persistence;
