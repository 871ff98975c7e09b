/* The volatile set against a look at every item, and each of its rules. */
#include "core/ordered_invariants.h"
#include "support/deadlines.h"
#include "support/testing.h"

/* Windows go by Unix time, so the first of a world ends after 6,144 ms. */
_Static_assert(CLOCK_START_UNIX_MS % WINDOW_WIDEST_MS == WINDOW_WIDEST_MS - 6144, "");

typedef struct {
    Deadlines all;
    VolatileSet set;
} Bench;

/* Files `count` more items, `step_ms` apart. */
static void add(Bench *b, int64_t count, int64_t first_ms, int64_t step_ms) {
    for (int64_t due_ms = first_ms; count-- > 0; due_ms += step_ms) {
        volatile_add(b->all.rig->ctx, &b->set, deadlines_hold(&b->all, b->all.count, due_ms));
    }
}

static void drop(Bench *b, const Expiring *item) {
    volatile_remove(b->all.rig->ctx, &b->set, deadlines_drop(&b->all, item));
}

static Expiring *due_at(const Bench *b, int64_t ms) {
    return volatile_first_due(&b->set, CLOCK_START_UNIX_MS + ms);
}

static EventLog *listen_to(Bench *b) {
    rig_listen(b->all.rig);
    return &b->all.rig->log;
}

static void finish(Bench *b) {
    check_volatile_set(&b->set);
    volatile_clear(b->all.rig->ctx, &b->set);
    check_volatile_set(&b->set);
    deadlines_free(&b->all);
}

/* Nothing is given early, and nothing is held back longer than a window, or at all in an array. */
static void check_against_all(const Bench *b) {
    check_volatile_set(&b->set);
    assert_int_equal(volatile_count(&b->set), b->all.count);
    VolatileWalk walk = {.set = &b->set};
    while (volatile_next(&walk) != NULL) {
        assert_true(deadlines_has(&b->all, walk.item));
    }
    if (b->all.count > 0) {
        const int64_t due_ms = volatile_next_due_ms(&b->set);
        assert_in_range(due_ms - deadlines_earliest(&b->all), 0,
                        volatile_is_tree(&b->set) ? WINDOW_WIDEST_MS : 0);
        assert_null(volatile_first_due(&b->set, due_ms - 1));
        assert_true(volatile_first_due(&b->set, due_ms)->deadline_ms <= due_ms);
    }
}

TEST(it_holds_what_was_filed_and_gives_it_up_within_a_window) {
    Random random = {1};
    for (size_t spread = 0; spread < SPREAD_COUNT; spread++) {
        Bench b = {.all = deadlines_new(500)};
        Context *const ctx = b.all.rig->ctx;
        const size_t used = ctx->memory.used;
        for (size_t turn = 0; turn < 3600; turn++) {
            const size_t i = deadlines_pick(&b.all, &random, turn);
            if (!b.all.held[i]) {
                volatile_add(ctx, &b.set,
                             deadlines_hold(&b.all, i, deadlines_spread(&random, spread)));
            } else if (turn % 7 == 0) {
                volatile_move(ctx, &b.set, &b.all.items[i],
                              CLOCK_START_UNIX_MS + deadlines_spread(&random, spread));
            } else {
                drop(&b, turn % 3 > 0 ? &b.all.items[i] : volatile_first_due(&b.set, INT64_MAX));
            }
            check_against_all(&b);
            assert_int_equal(volatile_bytes(&b.set), ctx->memory.used - used);
        }
        finish(&b);
    }
}

TEST(the_128th_makes_the_first_wait_for_its_window) {
    Bench b = {.all = deadlines_new(128)};
    EventLog *const log = listen_to(&b);
    add(&b, 1, 20, 0);
    assert_int_equal(volatile_bytes(&b.set), 0);
    add(&b, 126, 60000, 1);
    assert_ptr_equal(due_at(&b, 20), &b.all.items[0]);
    add(&b, 1, 90000, 0);
    assert_heard(log, "volatile.tree windows=2", 1);
    assert_null(due_at(&b, 6143));
    assert_ptr_equal(due_at(&b, 6144), &b.all.items[0]);
    drop(&b, &b.all.items[0]);
    assert_heard(log, "volatile.array", 0);
    drop(&b, &b.all.items[127]);
    assert_heard(log, "volatile.array count=126", 1);
    assert_non_null(due_at(&b, 60000));
    finish(&b);
}

TEST(a_full_window_narrows_and_then_splits) {
    Bench b = {.all = deadlines_new(128)};
    EventLog *const log = listen_to(&b);
    add(&b, 127, 0, 16);
    add(&b, 1, 5, 0);
    assert_heard(log, "volatile.rekey from_ms=6144 end_ms=2032", 1);
    assert_heard(log, "volatile.split moved=63 kept=64 end_ms=1008", 1);
    assert_heard(log, "volatile.add due_ms=5 end_ms=1008 wait_ms=1003", 1);
    finish(&b);
}

TEST(a_crowd_in_16_ms_becomes_a_table_until_one_is_left) {
    Bench b = {.all = deadlines_new(128)};
    EventLog *const log = listen_to(&b);
    add(&b, 128, 100, 0);
    assert_heard(log, "volatile.table count=127 end_ms=112", 1);
    while (b.all.count > 1) {
        assert_true(volatile_is_tree(&b.set));
        drop(&b, due_at(&b, 112));
    }
    assert_int_equal(volatile_bytes(&b.set), 0);
    finish(&b);
}

TEST(the_last_of_all_deadlines_is_never_due_early) {
    Bench b = {.all = deadlines_new(128)};
    add(&b, 128, INT64_MAX - CLOCK_START_UNIX_MS, 0);
    assert_null(volatile_first_due(&b.set, INT64_MAX - 1));
    finish(&b);
}

TEST(the_work_for_each_item_does_not_grow_with_their_number) {
    for (int64_t step_ms = 0; step_ms <= 3; step_ms += 3) {
        Bench b = {.all = deadlines_new(50000)};
        add(&b, 50000, 0, step_ms);
        while (b.all.count > 0) {
            drop(&b, volatile_first_due(&b.set, INT64_MAX));
        }
        assert_in_range(b.set.touched / b.all.room, 2, 24);
        finish(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_what_was_filed_and_gives_it_up_within_a_window),
        cmocka_unit_test(the_128th_makes_the_first_wait_for_its_window),
        cmocka_unit_test(a_full_window_narrows_and_then_splits),
        cmocka_unit_test(a_crowd_in_16_ms_becomes_a_table_until_one_is_left),
        cmocka_unit_test(the_last_of_all_deadlines_is_never_due_early),
        cmocka_unit_test(the_work_for_each_item_does_not_grow_with_their_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
