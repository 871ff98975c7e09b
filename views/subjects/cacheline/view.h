/* What the parts of the picture of a table of cache lines share: the table, and what is in play. */
#pragma once

#include "pictures/scene.h"
#include "structures/table.h"

typedef struct {
    const Scene *scene;
    const Table *table;
    const LineTable *lines;
    uint64_t focus;            /* a bucket, or a hash: only its last bits are used */
    size_t side;               /* on which the bucket in play is */
    bool has_name;             /* the focus is the hash of `name` */
    Bytes name;                /* what is sought, added or removed */
    bool is_lookup;            /* so it matters what the search for it reads */
    LineSlot marked;           /* the slot that has... */
    Mark mark;                 /* ...this */
    const CacheLine *leaving;  /* a child that is about to be freed, or NULL */
    const MovedEntries *moved; /* NULL unless this step moved a chain */
    bool in_scan_order;        /* the focus is a cursor... */
    bool is_scanning;          /* ...whose buckets are being read */
    bool is_scan_over;
} LineView;

Mark mark_of_slot(const LineView *view, const CacheLine *line, size_t index);

/* Each line in a row, with the names in its slots: one table, or the two of a rehash. */
void draw_line_rows(const LineView *view, Area area);

/* The buckets near the one in play, a mark for each slot. It takes two rows. */
void draw_line_map(const LineView *view, Area area);

/* The chain in play, with all that each line holds. */
void draw_close_up(const LineView *view, Area area);

/* The pointers that the lookup follows, above those that it would in a dict. It takes two rows. */
void draw_hops(const LineView *view, Area area);
