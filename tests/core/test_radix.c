/* The radix tree against a search through all its keys, and what its nodes cost. */
#include "core/ordered_invariants.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    LEAF_COUNT = 300
};

typedef struct {
    Pool *pool;
    Radix tree;
    RadixNode leaves[LEAF_COUNT];
    bool held[LEAF_COUNT];
    uint64_t touched;
} Bench;

static const RadixNode *naive_nearest(const Bench *b, uint64_t key, bool above) {
    const RadixNode *best = NULL;
    for (size_t i = 0; i < LEAF_COUNT; i++) {
        const RadixNode *const leaf = &b->leaves[i];
        if (b->held[i] && (leaf->key > key) == above &&
            (best == NULL || (leaf->key < best->key) == above)) {
            best = leaf;
        }
    }
    return best;
}

/* Most bytes take one of a few values, so that keys share runs of every length. */
static uint64_t random_key(Random *random, size_t width) {
    static const uint8_t USUAL[] = {0, 0, 0, 0, 0x80, 0xFF};
    uint64_t key = 0;
    for (size_t i = 0; i < width; i++) {
        const uint64_t pick = random_below(random, COUNT_OF(USUAL) + 1);
        key = key << 8 | (pick < COUNT_OF(USUAL) ? USUAL[pick] : random_below(random, 256));
    }
    return key;
}

static void toggle(Bench *b, size_t i, uint64_t key) {
    const RadixNode *const taken = naive_nearest(b, key, false);
    if (b->held[i]) {
        radix_remove(b->pool, &b->tree, &b->leaves[i], &b->touched);
        b->held[i] = false;
    } else if (taken == NULL || taken->key != key) {
        radix_insert(b->pool, &b->tree, &b->leaves[i], key, &b->touched);
        b->held[i] = true;
    }
}

static void empty(Bench *b) {
    for (size_t i = 0; i < LEAF_COUNT; i++) {
        if (b->held[i]) {
            toggle(b, i, 0);
        }
    }
    check_radix(&b->tree);
    assert_null(radix_first(&b->tree));
}

static void check_searches(Bench *b, uint64_t key) {
    b->touched = 0;
    assert_ptr_equal(radix_at_most(&b->tree, key, &b->touched), naive_nearest(b, key, false));
    assert_ptr_equal(radix_above(&b->tree, key, &b->touched), naive_nearest(b, key, true));
    assert_in_range(b->touched, 0, 4 * (b->tree.width + 1));
    assert_ptr_equal(radix_last(&b->tree), naive_nearest(b, UINT64_MAX, false));
}

TEST(searches_match_a_look_at_every_key) {
    Rig *const rig = rig_new(1);
    Random random = {1};
    for (size_t width = 1; width <= RADIX_WIDTH_MAX; width++) {
        Bench b = {.pool = &rig->ctx->memory, .tree = {.width = width}};
        const size_t used = b.pool->used;
        for (size_t turn = 0; turn < 2000; turn++) {
            toggle(&b, random_below(&random, turn < 500 ? 5 : LEAF_COUNT),
                   random_key(&random, width));
            check_radix(&b.tree);
            check_searches(&b, random_key(&random, width));
            assert_int_equal(b.pool->used - used, b.tree.bytes);
        }
        empty(&b);
    }
    rig_free(rig);
}

TEST(what_a_tree_costs_depends_only_on_its_keys) {
    Rig *const rig = rig_new(1);
    Random random = {2};
    Bench worn = {.pool = &rig->ctx->memory, .tree = {.width = 6}};
    Bench fresh = worn;
    for (size_t turn = 0; turn < 5000; turn++) {
        toggle(&worn, random_below(&random, LEAF_COUNT), random_key(&random, 6));
    }
    for (size_t i = 0; i < LEAF_COUNT; i++) {
        if (worn.held[i]) {
            toggle(&fresh, i, worn.leaves[i].key);
        }
    }
    assert_int_equal(worn.tree.bytes, fresh.tree.bytes);
    empty(&worn);
    empty(&fresh);
    rig_free(rig);
}

TEST(a_run_is_charged_as_a_node_of_its_own) {
    Rig *const rig = rig_of("7.2", 1);
    Bench b = {.pool = &rig->ctx->memory, .tree = {.width = 6}};
    toggle(&b, 0, 0x019B76DAA80A);
    assert_int_equal(b.tree.bytes, 24 + 16); /* a run of six, and the leaf */
    toggle(&b, 1, 0x019B76DAA85A);
    assert_int_equal(b.tree.bytes, 24 + 24 + 2 * 16); /* a run of five, and a fork */
    toggle(&b, 2, 0x019B76DACF10);
    assert_int_equal(b.tree.bytes, 16 + 2 * 24 + 16 + 3 * 16); /* runs of four and of one */
    empty(&b);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_match_a_look_at_every_key),
        cmocka_unit_test(what_a_tree_costs_depends_only_on_its_keys),
        cmocka_unit_test(a_run_is_charged_as_a_node_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
