/* What a volatile set keeps items in, whether it has one bag or a bag for each window of time: a
 * lone pointer, an array with no spare room, or a hash table. Valkey: vsetBucket. */
#pragma once

#include "structures/address_table.h"

enum {
    BAG_ARRAY_MAX = 127
};

/* Zero is an empty one. */
typedef struct {
    size_t count;
    Expiring *only;      /* a lone item */
    Expiring **array;    /* or more, or one that a split has left, */
    AddressTable *table; /* unless it has been made a table */
} Bag;

/* The items of a bag that is not a table. */
static inline Expiring *const *bag_items(const Bag *bag) {
    return bag->array != NULL ? bag->array : &bag->only;
}

/* Those that change a bag add the items that they visit to `*touched`. */
void bag_add(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched);
void bag_remove(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched);

/* These four are not for a table. Equal deadlines keep their order. */
void bag_add_in_order(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched);
void bag_sort(Bag *bag, uint64_t *touched);
Bag bag_take_front(Pool *pool, Bag *bag, size_t count, uint64_t *touched);
void bag_make_table(Pool *pool, Bag *bag, uint64_t *touched);

/* Never touches the items. */
void bag_clear(Pool *pool, Bag *bag);

size_t bag_bytes(const Bag *bag);

/* A walk: the item at this index, given the one before it, or NULL past the end. */
Expiring *bag_at(const Bag *bag, size_t index, const Expiring *before);
