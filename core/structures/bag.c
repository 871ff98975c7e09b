/* An array is never longer than 127, so shifting it and searching it take a bounded time. */
#include "structures/bag.h"

#include <string.h>

/* Valkey's array: a header, and a pointer for each item. */
static size_t array_bytes(size_t count) {
    return 8 + 8 * count;
}

static Expiring **slots(Bag *bag) {
    return bag->array != NULL ? bag->array : &bag->only;
}

/* Makes it an array of this length, which keeps as many of the first items as fit. */
static void resize(Pool *pool, Bag *bag, size_t count) {
    Expiring *const first = slots(bag)[0];
    const size_t old_bytes = bag->array != NULL ? array_bytes(bag->count) : 0;
    Expiring **const array =
        (Expiring **)pool_resize(pool, (void *)bag->array, old_bytes, array_bytes(count));
    array[0] = first;
    *bag = (Bag){.count = count, .array = array};
}

static void insert_at(Pool *pool, Bag *bag, size_t index, Expiring *item) {
    if (bag->count == 0) {
        *bag = (Bag){.count = 1, .only = item};
        return;
    }
    resize(pool, bag, bag->count + 1);
    Expiring **const at = bag->array + index;
    memmove((void *)(at + 1), (void *)at, (bag->count - 1 - index) * sizeof(Expiring *));
    *at = item;
}

/* For an array that will still have an item. */
static void remove_at(Pool *pool, Bag *bag, size_t index, size_t count) {
    Expiring **const at = bag->array + index;
    memmove((void *)at, (void *)(at + count), (bag->count - index - count) * sizeof(Expiring *));
    resize(pool, bag, bag->count - count);
}

/* How many of these sorted items are due no later than this one. */
static size_t place_among(Expiring *const *items, size_t count, const Expiring *item,
                          uint64_t *touched) {
    size_t low = 0;
    for (size_t high = count; low < high; ++*touched) {
        const size_t middle = (low + high) / 2;
        if (items[middle]->deadline_ms <= item->deadline_ms) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void bag_add(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched) {
    if (bag->table != NULL) {
        address_table_add(pool, bag->table, item, touched);
        bag->count++;
    } else {
        insert_at(pool, bag, bag->count, item);
        ++*touched;
    }
}

void bag_add_in_order(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched) {
    insert_at(pool, bag, place_among(slots(bag), bag->count, item, touched), item);
    ++*touched;
}

void bag_remove(Pool *pool, Bag *bag, Expiring *item, uint64_t *touched) {
    if (bag->count <= 2) {
        Expiring *const first = bag_at(bag, 0, NULL);
        Expiring *const other = first != item ? first : bag_at(bag, 1, first);
        bag_clear(pool, bag);
        *bag = (Bag){.count = other != NULL ? 1 : 0, .only = other};
        ++*touched;
    } else if (bag->table != NULL) {
        address_table_remove(pool, bag->table, item, touched);
        bag->count--;
    } else {
        size_t index = 0;
        while (bag->array[index] != item) {
            index++;
        }
        *touched += index + 1;
        remove_at(pool, bag, index, 1);
    }
}

void bag_sort(Bag *bag, uint64_t *touched) {
    Expiring **const items = slots(bag);
    for (size_t sorted = 1; sorted < bag->count; sorted++) {
        Expiring *const item = items[sorted];
        const size_t place = place_among(items, sorted, item, touched);
        memmove((void *)&items[place + 1], (void *)&items[place],
                (sorted - place) * sizeof(Expiring *));
        items[place] = item;
    }
}

Bag bag_take_front(Pool *pool, Bag *bag, size_t count, uint64_t *touched) {
    Bag front = {0};
    resize(pool, &front, count);
    memcpy((void *)front.array, (void *)bag->array, count * sizeof(Expiring *));
    remove_at(pool, bag, 0, count);
    *touched += count;
    return front;
}

void bag_make_table(Pool *pool, Bag *bag, uint64_t *touched) {
    Bag table = {.table = address_table_new(pool)};
    for (size_t i = 0; i < bag->count; i++) {
        bag_add(pool, &table, slots(bag)[i], touched);
    }
    bag_clear(pool, bag);
    *bag = table;
}

void bag_clear(Pool *pool, Bag *bag) {
    if (bag->table != NULL) {
        address_table_free(pool, bag->table);
    }
    pool_free(pool, (void *)bag->array, array_bytes(bag->count));
    *bag = (Bag){0};
}

size_t bag_bytes(const Bag *bag) {
    if (bag->table != NULL) {
        return address_table_bytes(bag->table);
    }
    return bag->array != NULL ? size_class(array_bytes(bag->count)) : 0;
}

Expiring *bag_at(const Bag *bag, size_t index, const Expiring *before) {
    if (index >= bag->count) {
        return NULL;
    }
    return bag->table != NULL ? address_table_next(bag->table, before) : bag_items(bag)[index];
}
