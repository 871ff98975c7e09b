/* What every kind of table promises: contents against an array, walks, scans and random picks. */
#include "core/invariants.h"
#include "core/table_bench.h"
#include "support/testing.h"

#include <string.h>

static void assert_each_visited_once(Bench *b) {
    for (size_t i = 0; i < KEY_COUNT; i++) {
        assert_int_equal(b->visits[i], b->held[i] != NULL);
        b->visits[i] = 0;
    }
}

static void contents_match_an_array_of_flags(void **state) {
    Bench b = bench_of(*state, 1);
    Random random = {1};
    for (size_t turn = 0; turn < 6000; turn++) {
        const size_t number = random_below(&random, KEY_COUNT);
        b.ctx->has_child = turn > 4000 && turn % 700 < 500;
        const bool filling = turn % 2000 < 600; /* tides, so that it both grows and shrinks */
        (filling == (random_below(&random, 50) > 0) ? bench_add : bench_drop)(&b, number);
        bench_find(&b, turn % KEY_COUNT);
        check_table(b.ctx, &b.table);

        for (TableWalk walk = {.table = &b.table}; table_walk_next(&walk) != NULL;) {
            bench_count_visit(&b, walk.entry);
        }
        assert_each_visited_once(&b);
        uint64_t cursor = 0;
        do {
            cursor = table_scan(b.ctx, &b.table, cursor, bench_count_visit, &b);
        } while (cursor != 0);
        assert_each_visited_once(&b);
    }
    bench_free(&b);
}

static void a_scan_misses_nothing_however_it_resizes(void **state) {
    enum {
        STAYING = 10
    };
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Bench b = bench_of(*state, seed);
        Random random = {seed};
        size_t count = 0;
        uint64_t cursor = 0;
        do {
            const size_t target =
                STAYING + random_below(&random, random_below(&random, 2) ? 5 : KEY_COUNT - STAYING);
            while (count < target) {
                bench_add(&b, count++);
            }
            while (count > target) {
                bench_drop(&b, --count);
            }
            cursor = table_scan(b.ctx, &b.table, cursor, bench_count_visit, &b);
        } while (cursor != 0);
        for (size_t i = 0; i < STAYING; i++) {
            assert_true(b.visits[i] >= 1);
        }
        bench_free(&b);
    }
}

static void a_fair_pick_finds_the_one_entry_of_a_large_table(void **state) {
    Bench b = bench_of(*state, 1);
    table_resize(b.ctx, &b.table, 4096);
    bench_add(&b, 7);
    assert_int_equal(table_fair_random(b.ctx, &b.table)->value.deadline_ms, 7);
    bench_free(&b);
}

static void drop_most(void *bench, const TableEntry *entry) {
    bench_count_visit(bench, entry);
    if (bench_number(entry) % 4 > 0) {
        bench_drop(bench, bench_number(entry));
    }
}

static void a_scan_may_remove_what_it_visits(void **state) {
    for (size_t count = 1; count < KEY_COUNT; count += 7) {
        Bench b = bench_of(*state, count);
        for (size_t i = 0; i < count; i++) {
            bench_add(&b, i);
        }
        uint64_t cursor = 0;
        do {
            cursor = table_scan(b.ctx, &b.table, cursor, drop_most, &b);
            check_table(b.ctx, &b.table);
        } while (cursor != 0);
        assert_int_equal(table_count(&b.table), (count + 3) / 4);
        bench_free(&b);
    }
}

static void a_paused_walk_may_remove_what_it_has_passed(void **state) {
    Bench b = bench_of(*state, 1);
    bench_fill(&b, 220);
    table_pause(&b.table);
    TableWalk walk = {.table = &b.table};
    for (const TableEntry *entry = table_walk_next(&walk); entry != NULL;) {
        const TableEntry *const passed = entry;
        entry = table_walk_next(&walk);
        drop_most(&b, passed);
    }
    table_resume(&b.table);
    for (size_t i = 0; i < 220; i++) {
        assert_int_equal(b.visits[i], 1);
        bench_drop(&b, i);
        check_table(b.ctx, &b.table);
    }
    bench_free(&b);
}

static void only_later_versions_grow_a_full_table_in_cron(void **state) {
    Bench b = bench_of(*state, 1);
    assert_false(table_needs_fitting(b.ctx, &b.table));
    for (size_t i = 0; i == 0 || !table_is_full(&b.table); i++) {
        bench_add(&b, i);
    }
    table_fit(b.ctx, &b.table);
    assert_int_equal(table_is_rehashing(&b.table), strcmp(*state, "7.2") != 0);
    assert_false(table_needs_fitting(b.ctx, &b.table));
    bench_free(&b);
}

int main(void) {
    static char profiles[][16] = {"7.2", "8.8", "valkey-9.1"};
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(contents_match_an_array_of_flags, profiles[i]),
            cmocka_unit_test_prestate(a_scan_misses_nothing_however_it_resizes, profiles[i]),
            cmocka_unit_test_prestate(a_fair_pick_finds_the_one_entry_of_a_large_table,
                                      profiles[i]),
            cmocka_unit_test_prestate(a_scan_may_remove_what_it_visits, profiles[i]),
            cmocka_unit_test_prestate(a_paused_walk_may_remove_what_it_has_passed, profiles[i]),
            cmocka_unit_test_prestate(only_later_versions_grow_a_full_table_in_cron, profiles[i]),
        };
        failed += cmocka_run_group_tests_name(profiles[i], tests, NULL, NULL);
    }
    return failed;
}
