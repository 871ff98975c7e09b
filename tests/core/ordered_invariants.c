/* Each checker walks the raw links, and then holds the structure's own walk to what it found. */
#include "core/ordered_invariants.h"

#include "support/testing.h"

static void check_fork(const Radix *tree, const RadixNode *fork) {
    assert_in_range(fork->count, 2, 256);
    for (size_t i = 0; i < fork->count; i++) {
        const RadixNode *const child = fork->children[i];
        assert_in_range(child->depth, fork->depth + 1, tree->width);
        for (size_t depth = 0; depth < fork->depth; depth++) {
            assert_int_equal(radix_byte(tree, child->key, depth),
                             radix_byte(tree, fork->key, depth));
        }
        assert_true(i == 0 || radix_byte(tree, fork->children[i - 1]->key, fork->depth) <
                                  radix_byte(tree, child->key, fork->depth));
    }
}

void check_radix(const Radix *tree) {
    const RadixNode *waiting[RADIX_WIDTH_MAX * 256] = {tree->root};
    const RadixNode *expected = radix_first(tree);
    size_t leaves = 0;
    for (size_t count = tree->root != NULL ? 1 : 0; count > 0;) {
        const RadixNode *const node = waiting[--count];
        if (node->depth == tree->width) {
            assert_int_equal(node->count, 0);
            assert_ptr_equal(node, expected);
            expected = radix_next(tree, node);
            leaves++;
            continue;
        }
        check_fork(tree, node);
        for (size_t i = node->count; i > 0; i--) {
            waiting[count++] = node->children[i - 1];
        }
    }
    assert_null(expected);
    assert_int_equal(leaves, tree->count);
    assert_int_equal(tree->bytes == 0, leaves == 0);
}

/* Its deadlines must lie from `low` to `high`. */
static void check_segment(const Segment *segment, uint64_t low, uint64_t high) {
    size_t count = 0;
    for (const Expiring *item = segment->head; item != NULL; item = item->next, count++) {
        assert_in_range(item->deadline_ms, low, high);
        low = (uint64_t)item->deadline_ms;
        assert_ptr_equal(item->segment,
                         item->next == NULL && segment->bucket != NULL ? segment : NULL);
    }
    assert_int_equal(count, segment->count);
    assert_in_range(count, segment->bucket != NULL ? 1 : 0, SEGMENT_MAX);
}

static void check_bucket(const Ebucket *bucket, const RadixNode *next) {
    const uint64_t before_next = next == NULL ? UINT64_MAX : next->key - 1;
    size_t segments = 0;
    size_t count = 0;
    const Segment *previous = NULL;
    for (const Segment *segment = bucket->front; segment != NULL; segment = segment->next) {
        assert_ptr_equal(segment->bucket, bucket);
        assert_ptr_equal(segment->previous, previous);
        check_segment(segment, bucket->leaf.key,
                      bucket->segments > 1 ? bucket->leaf.key : before_next);
        previous = segment;
        segments++;
        count += segment->count;
    }
    assert_true(segments > 0);
    assert_int_equal(segments, bucket->segments);
    assert_int_equal(count, bucket->count);
}

void check_ebuckets(const Ebuckets *ebuckets) {
    const Radix *const tree = &ebuckets->tree;
    check_radix(tree);
    check_segment(&ebuckets->list, 0, UINT64_MAX);
    assert_true(ebuckets->list.count == 0 || tree->count == 0);
    size_t count = ebuckets->list.count;
    size_t chained = 0;
    for (const RadixNode *leaf = radix_first(tree); leaf != NULL; leaf = radix_next(tree, leaf)) {
        check_bucket(ebucket_of(leaf), radix_next(tree, leaf));
        count += ebucket_of(leaf)->count;
        chained += ebucket_of(leaf)->segments - 1;
    }
    assert_int_equal(count, ebuckets->count);
    assert_int_equal(chained, ebuckets->chained);

    int64_t latest = 0;
    for (const Expiring *item = ebuckets_first(ebuckets); item != NULL;
         item = ebuckets_next(ebuckets, item), count--) {
        assert_true(item->deadline_ms >= latest);
        latest = item->deadline_ms;
    }
    assert_int_equal(count, 0);
}

static void check_address_table(const AddressTable *table) {
    assert_int_equal(table->size & (table->size - 1), 0);
    assert_in_range(table->count, 2, 7 * table->size);
    size_t total = 0;
    for (size_t i = 0; i < table->size; i++) {
        size_t count = 0;
        for (const Expiring *item = table->chains[i].head; item != NULL; item = item->next) {
            count++;
        }
        assert_int_equal(count, table->chains[i].count);
        assert_int_equal(i == table->lowest, total == 0 && count > 0);
        total += count;
    }
    assert_int_equal(total, table->count);
}

static void check_bag(const Bag *bag) {
    assert_int_equal((bag->only != NULL) + (bag->array != NULL) + (bag->table != NULL),
                     bag->count > 0);
    assert_true(bag->only == NULL || bag->count == 1);
    if (bag->table == NULL) {
        assert_in_range(bag->count, 0, BAG_ARRAY_MAX);
    } else {
        assert_int_equal(bag->table->count, bag->count);
        check_address_table(bag->table);
    }
}

static void check_windows(const VolatileSet *set) {
    const Radix *const tree = &set->tree;
    size_t count = set->sorted.count;
    size_t bytes = 0;
    for (const RadixNode *leaf = radix_first(tree); leaf != NULL; leaf = radix_next(tree, leaf)) {
        const Bag *const bag = &time_window_of(leaf)->bag;
        check_bag(bag);
        assert_true(bag->count > 0);
        assert_int_equal(leaf->key % WINDOW_NARROWEST_MS, 0);
        count += bag->count;
        bytes += bag_bytes(bag);
    }
    assert_int_equal(count, set->count);
    assert_int_equal(bytes, set->bag_bytes);
}

void check_volatile_set(const VolatileSet *set) {
    check_radix(&set->tree);
    check_bag(&set->sorted);
    assert_null(set->sorted.table);
    assert_true(set->sorted.count == 0 || set->tree.count == 0);
    check_windows(set);

    VolatileWalk walk = {.set = set};
    size_t count = 0;
    int64_t latest = 0;
    for (const Expiring *item; (item = volatile_next(&walk)) != NULL; count++) {
        if (walk.window == NULL) {
            assert_true(item->deadline_ms >= latest);
            latest = item->deadline_ms;
        } else {
            assert_in_range(item->deadline_ms, volatile_window_start(set, walk.window),
                            walk.window->leaf.key - 1);
        }
    }
    assert_int_equal(count, set->count);
}
