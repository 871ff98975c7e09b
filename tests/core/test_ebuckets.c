/* ebuckets against a look at every item, and each of its rules. */
#include "core/ordered_invariants.h"
#include "support/deadlines.h"
#include "support/testing.h"

typedef struct {
    Deadlines all;
    Ebuckets ebuckets;
} Bench;

/* Files `count` more items, `step_ms` apart. */
static void add(Bench *b, size_t count, int64_t first_ms, int64_t step_ms) {
    for (size_t i = 0; i < count; i++) {
        ebuckets_add(b->all.rig->ctx, &b->ebuckets,
                     deadlines_hold(&b->all, b->all.count, first_ms + (int64_t)i * step_ms));
    }
}

static void drop(Bench *b, const Expiring *item) {
    ebuckets_remove(b->all.rig->ctx, &b->ebuckets, deadlines_drop(&b->all, item));
}

static Bench listening(void) {
    const Bench b = {.all = deadlines_new(100)};
    rig_listen(b.all.rig);
    return b;
}

static void finish(Bench *b) {
    check_ebuckets(&b->ebuckets);
    ebuckets_clear(b->all.rig->ctx, &b->ebuckets);
    check_ebuckets(&b->ebuckets);
    deadlines_free(&b->all);
}

static void check_against_all(const Bench *b) {
    const Expiring *item = ebuckets_first(&b->ebuckets);
    check_ebuckets(&b->ebuckets);
    assert_int_equal(ebuckets_count(&b->ebuckets), b->all.count);
    assert_int_equal(item == NULL ? INT64_MAX : item->deadline_ms, deadlines_earliest(&b->all));
    for (; item != NULL; item = ebuckets_next(&b->ebuckets, item)) {
        assert_true(deadlines_has(&b->all, item));
    }
}

TEST(it_holds_what_was_filed_with_the_earliest_first) {
    Random random = {1};
    for (size_t spread = 0; spread < SPREAD_COUNT; spread++) {
        Bench b = {.all = deadlines_new(200)};
        Context *const ctx = b.all.rig->ctx;
        const size_t used = ctx->memory.used;
        for (size_t turn = 0; turn < 3300; turn++) {
            const size_t i = deadlines_pick(&b.all, &random, turn);
            if (b.all.held[i]) {
                drop(&b, turn % 3 == 0 ? ebuckets_first(&b.ebuckets) : &b.all.items[i]);
            } else {
                ebuckets_add(ctx, &b.ebuckets,
                             deadlines_hold(&b.all, i, deadlines_spread(&random, spread)));
            }
            check_against_all(&b);
            assert_int_equal(ctx->memory.used - used, ebuckets_bytes(&b.ebuckets));
        }
        finish(&b);
    }
}

TEST(the_seventeenth_makes_a_tree_and_splits_it) {
    Bench b = listening();
    add(&b, 16, 10, 10);
    assert_int_equal(ebuckets_bytes(&b.ebuckets), 0);
    add(&b, 1, 170, 0);
    assert_heard(&b.all.rig->log, "ebuckets.tree bucket_ms=10", 1);
    assert_heard(&b.all.rig->log, "ebuckets.split kept=8 moved=8 bucket_ms=90", 1);
    assert_heard(&b.all.rig->log, "ebuckets.add due_ms=170 bucket_ms=90", 1);
    while (b.all.count > 1) {
        drop(&b, ebuckets_first(&b.ebuckets));
    }
    assert_true(ebuckets_is_tree(&b.ebuckets));
    finish(&b);
}

TEST(a_split_never_parts_equal_deadlines_and_a_tie_leaves_more) {
    Bench b = listening();
    add(&b, 6, 10, 0);
    add(&b, 4, 20, 0);
    add(&b, 7, 30, 0);
    assert_heard(&b.all.rig->log, "ebuckets.split kept=10 moved=6 bucket_ms=30", 1);
    finish(&b);
}

TEST(equal_deadlines_chain_under_their_own_key) {
    Bench b = listening();
    add(&b, 16, 10, 1);
    add(&b, 1, 5, 0);
    add(&b, 15, 8, 0);
    drop(&b, ebuckets_first(&b.ebuckets));
    ebuckets_add(b.all.rig->ctx, &b.ebuckets, deadlines_hold(&b.all, 16, 8));
    add(&b, 17, 8, 0);
    assert_heard(&b.all.rig->log, "ebuckets.rekey from_ms=5 bucket_ms=8", 1);
    assert_heard(&b.all.rig->log, "ebuckets.chain bucket_ms=8", 2);
    assert_heard(&b.all.rig->log, "ebuckets.split", 0);
    finish(&b);
}

TEST(no_operation_touches_more_as_it_grows) {
    for (int64_t step_ms = 0; step_ms <= 7; step_ms += 7) {
        Bench b = {.all = deadlines_new(50000)};
        for (size_t i = 0; i < 2 * b.all.room; i++) {
            const uint64_t touched = b.ebuckets.touched;
            if (i < b.all.room) {
                add(&b, 1, (int64_t)i * step_ms, 0);
            } else {
                drop(&b, &b.all.items[i * 7919 % b.all.room]);
            }
            assert_in_range(b.ebuckets.touched - touched, 1, 4 * SEGMENT_MAX);
        }
        finish(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_what_was_filed_with_the_earliest_first),
        cmocka_unit_test(the_seventeenth_makes_a_tree_and_splits_it),
        cmocka_unit_test(a_split_never_parts_equal_deadlines_and_a_tie_leaves_more),
        cmocka_unit_test(equal_deadlines_chain_under_their_own_key),
        cmocka_unit_test(no_operation_touches_more_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
