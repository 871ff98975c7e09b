/* What persistence keeps between calls: the disk, and how far it has fallen behind memory. */
#pragma once

#include "persistence/disk.h"

typedef struct {
    Disk disk;
    int64_t writes;  /* commands that changed something */
    int64_t changes; /* as save points count them: one for each element, and not for each key */
    int64_t saved_changes, saved_ms; /* as of the latest snapshot */
    int64_t forked_changes;
    int64_t synced_ms;
    int64_t put_off_writes; /* the latest write that had to wait for an fsync */
    int64_t sync_done_ns;   /* when the background thread will have finished its fsync */
    size_t rewritten_bytes; /* the AOF's size after its latest rewrite */
    bool rewrite_is_due, snapshot_is_due; /* once the present child is done */
    Pool memory;                          /* apart from the data's */
} Persistence;
