/* An item does not know where it is filed, so adding and removing both find its window from its
 * deadline: the first that ends after it. */
#include "structures/volatile_set.h"

enum {
    TREE_BYTES = 32, /* Valkey's struct. A window costs only its leaf and its bag */
    SPLIT_AT = BAG_ARRAY_MAX / 2
};

static uint64_t time_of(const Expiring *item) {
    return (uint64_t)item->deadline_ms;
}

static uint64_t narrowest_end(const Bag *bag, size_t index) {
    return window_end(time_of(bag_items(bag)[index]), WINDOW_NARROWEST_MS);
}

static int64_t told(const Context *ctx, uint64_t unix_ms) {
    return since_start_ms(&ctx->clock, unix_ms);
}

/* Windows */

static TimeWindow *window_new(Context *ctx, VolatileSet *set, uint64_t end, Bag bag) {
    TimeWindow *const window = pool_alloc_as(&ctx->memory, sizeof *window, 0);
    window->bag = bag;
    set->bag_bytes += bag_bytes(&bag);
    ctx->memory.used += volatile_is_tree(set) ? 0 : TREE_BYTES;
    set->tree.width = WINDOW_KEY_WIDTH;
    radix_insert(&ctx->memory, &set->tree, &window->leaf, end, &set->touched);
    return window;
}

/* Returns its bag, which outlives it. */
static Bag window_free(Context *ctx, VolatileSet *set, TimeWindow *window) {
    const Bag bag = window->bag;
    set->bag_bytes -= bag_bytes(&bag);
    radix_remove(&ctx->memory, &set->tree, &window->leaf, &set->touched);
    ctx->memory.used -= volatile_is_tree(set) ? 0 : TREE_BYTES;
    pool_free_as(&ctx->memory, window, sizeof *window, 0);
    return bag;
}

/* Adds or removes, and keeps count of the bytes. */
static void window_edit(Context *ctx, VolatileSet *set, TimeWindow *window, Expiring *item,
                        void (*edit)(Pool *, Bag *, Expiring *, uint64_t *)) {
    set->bag_bytes -= bag_bytes(&window->bag);
    edit(&ctx->memory, &window->bag, item, &set->touched);
    set->bag_bytes += bag_bytes(&window->bag);
}

/* The window that takes this deadline, or NULL. Valkey: findBucket. */
static TimeWindow *window_find(const VolatileSet *set, uint64_t deadline, uint64_t *touched) {
    RadixNode *const leaf = radix_above(&set->tree, deadline, touched);
    return leaf != NULL && leaf->key <= window_end(deadline, WINDOW_WIDEST_MS) ? (TimeWindow *)leaf
                                                                               : NULL;
}

/* Where to cut a full, sorted array so that no 16 ms is parted, as near its middle as can be. 0 if
 * there is no such place. */
static size_t cut_in(const Bag *bag) {
    for (size_t away = 0; SPLIT_AT + away < bag->count; away++) {
        const size_t either[] = {SPLIT_AT - away, SPLIT_AT + away};
        for (size_t i = 0; i < 2; i++) {
            if (either[i] > 0 &&
                narrowest_end(bag, either[i] - 1) != narrowest_end(bag, either[i])) {
                return either[i];
            }
        }
    }
    return 0;
}

/* A full array ends sooner if it can, or else splits, or else becomes a table. Valkey:
 * splitBucketIfPossible. */
static void relieve(Context *ctx, VolatileSet *set, TimeWindow *window) {
    Bag *const bag = &window->bag;
    bag_sort(bag, &set->touched);
    const uint64_t end = window->leaf.key;
    const uint64_t tight_end = narrowest_end(bag, bag->count - 1);
    if (tight_end < end) {
        radix_remove(&ctx->memory, &set->tree, &window->leaf, &set->touched);
        radix_insert(&ctx->memory, &set->tree, &window->leaf, tight_end, &set->touched);
        EMIT(ctx->events, volatile_rekey, .key = ctx->key, .from_ms = told(ctx, end),
             .end_ms = told(ctx, tight_end), .set = set, .window = window);
        return;
    }
    const size_t cut = cut_in(bag);
    set->bag_bytes -= bag_bytes(bag);
    if (cut == 0) {
        bag_make_table(&ctx->memory, bag, &set->touched);
        set->bag_bytes += bag_bytes(bag);
        EMIT(ctx->events, volatile_table, .key = ctx->key, .count = bag->count,
             .end_ms = told(ctx, end), .set = set, .window = window);
        return;
    }
    const Bag front = bag_take_front(&ctx->memory, bag, cut, &set->touched);
    set->bag_bytes += bag_bytes(bag);
    const TimeWindow *const earlier = window_new(ctx, set, narrowest_end(&front, cut - 1), front);
    EMIT(ctx->events, volatile_split, .key = ctx->key, .moved = cut, .kept = bag->count,
         .end_ms = told(ctx, earlier->leaf.key), .set = set, .window = earlier);
}

static const TimeWindow *add_to_tree(Context *ctx, VolatileSet *set, Expiring *item) {
    TimeWindow *window = window_find(set, time_of(item), &set->touched);
    while (window != NULL && window->bag.table == NULL && window->bag.count == BAG_ARRAY_MAX) {
        relieve(ctx, set, window);
        window = window_find(set, time_of(item), &set->touched);
    }
    if (window == NULL) {
        window = window_new(ctx, set, window_end(time_of(item), WINDOW_WIDEST_MS), (Bag){0});
    }
    window_edit(ctx, set, window, item, bag_add);
    return window;
}

/* The whole set */

/* Valkey: vsetAddEntry. */
static void plant_tree(Context *ctx, VolatileSet *set) {
    for (size_t i = 0; i < set->sorted.count; i++) {
        add_to_tree(ctx, set, bag_items(&set->sorted)[i]);
    }
    bag_clear(&ctx->memory, &set->sorted);
    EMIT(ctx->events, volatile_tree, .key = ctx->key, .limit = BAG_ARRAY_MAX,
         .windows = set->tree.count, .set = set);
}

/* One window that an array could hold needs no tree. Valkey: shrinkRaxBucketIfPossible. */
static void fell_tree_if_small(Context *ctx, VolatileSet *set) {
    if (set->tree.count != 1 || set->count >= BAG_ARRAY_MAX) {
        return;
    }
    TimeWindow *const window = (TimeWindow *)radix_first(&set->tree);
    if (window->bag.table == NULL) {
        set->sorted = window_free(ctx, set, window);
        bag_sort(&set->sorted, &set->touched);
        EMIT(ctx->events, volatile_array, .key = ctx->key, .count = set->count, .set = set);
    }
}

/* Valkey: vsetAddEntry. */
static void report_added(Context *ctx, const VolatileSet *set, const TimeWindow *window,
                         const Expiring *item) {
    EMIT(ctx->events, volatile_add, .key = ctx->key, .name = sds_bytes(item->name),
         .due_ms = told(ctx, time_of(item)), .in_tree = window != NULL,
         .end_ms = window == NULL ? 0 : told(ctx, window->leaf.key),
         .wait_ms = window == NULL ? 0 : (int64_t)(window->leaf.key - time_of(item)),
         .count = set->count, .set = set, .item = item);
}

/* Valkey: vsetAddEntry. */
void volatile_add(Context *ctx, VolatileSet *set, Expiring *item) {
    const uint64_t touched = set->touched;
    if (set->sorted.count == BAG_ARRAY_MAX) {
        plant_tree(ctx, set);
    }
    const TimeWindow *window = NULL;
    if (volatile_is_tree(set)) {
        window = add_to_tree(ctx, set, item);
    } else {
        bag_add_in_order(&ctx->memory, &set->sorted, item, &set->touched);
    }
    set->count++;
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, (size_t)(set->touched - touched));
    report_added(ctx, set, window, item);
}

/* Valkey: vsetRemoveEntry. */
static void lift(Context *ctx, VolatileSet *set, Expiring *item) {
    const uint64_t touched = set->touched;
    TimeWindow *const window = window_find(set, time_of(item), &set->touched);
    EMIT(ctx->events, volatile_remove, .key = ctx->key, .name = sds_bytes(item->name),
         .due_ms = told(ctx, time_of(item)), .in_tree = window != NULL,
         .end_ms = window == NULL ? 0 : told(ctx, window->leaf.key),
         .late_ms = clock_unix_ms(&ctx->clock) - item->deadline_ms, .set = set, .item = item);
    set->count--;
    if (window == NULL) {
        bag_remove(&ctx->memory, &set->sorted, item, &set->touched);
    } else {
        window_edit(ctx, set, window, item, bag_remove);
        if (window->bag.count == 0) {
            window_free(ctx, set, window);
        }
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, (size_t)(set->touched - touched));
}

/* Valkey: vsetRemoveEntry. */
void volatile_remove(Context *ctx, VolatileSet *set, Expiring *item) {
    lift(ctx, set, item);
    fell_tree_if_small(ctx, set);
}

/* Valkey: vsetUpdateEntry. */
void volatile_move(Context *ctx, VolatileSet *set, Expiring *item, int64_t deadline_ms) {
    const bool stays = volatile_is_tree(set) &&
                       item->deadline_ms / WINDOW_NARROWEST_MS == deadline_ms / WINDOW_NARROWEST_MS;
    if (!stays) {
        lift(ctx, set, item);
    }
    item->deadline_ms = deadline_ms;
    if (stays) {
        report_added(ctx, set, window_find(set, time_of(item), &set->touched), item);
    } else {
        volatile_add(ctx, set, item);
    }
}

int64_t volatile_next_due_ms(const VolatileSet *set) {
    const RadixNode *const first = radix_first(&set->tree);
    if (first != NULL) {
        return first->key < INT64_MAX ? (int64_t)first->key : INT64_MAX;
    }
    return set->count == 0 ? INT64_MAX : bag_items(&set->sorted)[0]->deadline_ms;
}

Expiring *volatile_first_due(const VolatileSet *set, int64_t now_ms) {
    if (volatile_next_due_ms(set) > now_ms) {
        return NULL;
    }
    const TimeWindow *const first = time_window_of(radix_first(&set->tree));
    return bag_at(first == NULL ? &set->sorted : &first->bag, 0, NULL);
}

void volatile_clear(Context *ctx, VolatileSet *set) {
    while (volatile_is_tree(set)) {
        Bag bag = window_free(ctx, set, (TimeWindow *)radix_last(&set->tree));
        bag_clear(&ctx->memory, &bag);
    }
    bag_clear(&ctx->memory, &set->sorted);
    set->count = 0;
}

size_t volatile_bytes(const VolatileSet *set) {
    return volatile_is_tree(set) ? TREE_BYTES + set->tree.bytes + set->bag_bytes
                                 : bag_bytes(&set->sorted);
}

uint64_t volatile_window_start(const VolatileSet *set, const TimeWindow *window) {
    const uint64_t widest = window_end(window->leaf.key - 1, WINDOW_WIDEST_MS) - WINDOW_WIDEST_MS;
    const RadixNode *const before = radix_previous(&set->tree, &window->leaf);
    return before != NULL && before->key > widest ? before->key : widest;
}

const Expiring *volatile_next(VolatileWalk *walk) {
    const Radix *const tree = &walk->set->tree;
    if (walk->window == NULL || walk->index == walk->window->bag.count) {
        const RadixNode *const leaf =
            walk->window == NULL ? radix_first(tree) : radix_next(tree, &walk->window->leaf);
        if (leaf != NULL) {
            *walk = (VolatileWalk){.set = walk->set, .window = time_window_of(leaf)};
        }
    }
    const Bag *const bag = walk->window == NULL ? &walk->set->sorted : &walk->window->bag;
    walk->item = bag_at(bag, walk->index, walk->item);
    walk->index += walk->item != NULL ? 1 : 0;
    return walk->item;
}
