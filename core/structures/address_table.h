/* A hash table of items that are known by their addresses: what a bucket of Valkey's volatile set
 * becomes when more deadlines crowd into 16 ms than an array should hold.
 *
 * Valkey uses its ordinary table for this, and the real addresses decide where each item falls, so
 * no two runs of it agree. This one keeps that table's sizes and is charged as it is, but chains
 * through the items and resizes in one go. */
#pragma once

#include "structures/expiring.h"

typedef struct {
    Expiring *head;
    size_t count;
} AddressChain;

typedef struct {
    AddressChain *chains;
    size_t size; /* a power of two */
    size_t count;
    size_t lowest;      /* the first chain that is not empty */
    size_t children;    /* the further cache lines that long chains would take */
    uint64_t addresses; /* handed out so far */
} AddressTable;

/* Those that change the table add the items that they visit to `*touched`. */
AddressTable *address_table_new(Pool *pool);
void address_table_add(Pool *pool, AddressTable *table, Expiring *item, uint64_t *touched);
void address_table_remove(Pool *pool, AddressTable *table, Expiring *item, uint64_t *touched);

/* Never touches the items. */
void address_table_free(Pool *pool, AddressTable *table);

size_t address_table_bytes(const AddressTable *table);

/* A walk in no particular order: the item after this one, the first after NULL, or NULL. */
Expiring *address_table_next(const AddressTable *table, const Expiring *item);
