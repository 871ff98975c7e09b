/* Each chain stands for one cache line of Valkey's table, and its children. */
#include "structures/address_table.h"

#include "base/random.h"

enum {
    TABLE_BYTES = 80,
    LINE_BYTES = 64,
    LINE_SLOTS = 7,
    SPARSE_PERCENT = 13
};

static size_t chain_of(const AddressTable *table, const Expiring *item) {
    Random mixer = {item->address};
    return (size_t)(random_next(&mixer) & (table->size - 1));
}

/* A line that has a child gives up one slot for the link. */
static size_t children_for(size_t count) {
    return count <= LINE_SLOTS ? 0 : (count - 2) / (LINE_SLOTS - 1);
}

static void recount(AddressTable *table, AddressChain *chain, size_t count) {
    table->children = table->children - children_for(chain->count) + children_for(count);
    chain->count = count;
}

static void link_in(AddressTable *table, Expiring *item) {
    const size_t index = chain_of(table, item);
    AddressChain *const chain = &table->chains[index];
    item->next = chain->head;
    chain->head = item;
    recount(table, chain, chain->count + 1);
    table->lowest = index < table->lowest ? index : table->lowest;
}

/* To the size that leaves the lines a little under full. */
static void resize(Pool *pool, AddressTable *table, size_t count, uint64_t *touched) {
    const AddressTable old = *table;
    table->size = 1;
    while (table->size * 32 < count * 5) {
        table->size *= 2;
    }
    table->chains = pool_alloc_as(pool, table->size * sizeof(AddressChain), 0);
    table->lowest = table->size;
    table->children = 0;
    for (size_t i = 0; i < old.size; i++) {
        for (Expiring *item = old.chains[i].head; item != NULL; ++*touched) {
            Expiring *const next = item->next;
            link_in(table, item);
            item = next;
        }
    }
    pool_free_as(pool, old.chains, old.size * sizeof(AddressChain), 0);
}

size_t address_table_bytes(const AddressTable *table) {
    return TABLE_BYTES + (table->size + table->children) * LINE_BYTES;
}

AddressTable *address_table_new(Pool *pool) {
    return pool_alloc_as(pool, sizeof(AddressTable), TABLE_BYTES);
}

void address_table_free(Pool *pool, AddressTable *table) {
    pool->used -= address_table_bytes(table);
    pool_free_as(pool, table->chains, table->size * sizeof(AddressChain), 0);
    pool_free_as(pool, table, sizeof *table, 0);
}

void address_table_add(Pool *pool, AddressTable *table, Expiring *item, uint64_t *touched) {
    const size_t before = address_table_bytes(table);
    if (++table->count > table->size * LINE_SLOTS) {
        resize(pool, table, table->count, touched);
    }
    item->address = table->addresses++;
    link_in(table, item);
    ++*touched;
    pool->used = pool->used - before + address_table_bytes(table);
}

void address_table_remove(Pool *pool, AddressTable *table, Expiring *item, uint64_t *touched) {
    const size_t before = address_table_bytes(table);
    AddressChain *const chain = &table->chains[chain_of(table, item)];
    Expiring **link = &chain->head;
    while (*link != item) {
        link = &(*link)->next;
    }
    *link = item->next;
    item->next = NULL;
    ++*touched; /* one line, whose tags spare Valkey the other items */
    recount(table, chain, chain->count - 1);
    if (--table->count * 100 <= table->size * LINE_SLOTS * SPARSE_PERCENT) {
        resize(pool, table, table->count, touched);
    }
    while (table->lowest < table->size && table->chains[table->lowest].head == NULL) {
        table->lowest++;
    }
    pool->used = pool->used - before + address_table_bytes(table);
}

Expiring *address_table_next(const AddressTable *table, const Expiring *item) {
    Expiring *next = item == NULL ? NULL : item->next;
    for (size_t i = item == NULL ? table->lowest : chain_of(table, item) + 1;
         next == NULL && i < table->size; i++) {
        next = table->chains[i].head;
    }
    return next;
}
