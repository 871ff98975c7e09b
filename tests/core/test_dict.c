/* The dict by itself: its limits and single steps. test_tables.c has what holds for any table. */
#include "core/invariants.h"
#include "core/table_bench.h"
#include "support/testing.h"

TEST(eight_buckets_are_scanned_with_the_bits_reversed) {
    static const uint64_t ORDER[] = {0, 4, 2, 6, 1, 5, 3, 7, 0};
    Bench b = bench_of("7.2", 1);
    table_resize(b.ctx, &b.table, 8);
    bench_add(&b, 0);
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(table_scan(b.ctx, &b.table, ORDER[i], bench_count_visit, &b),
                         ORDER[i + 1]);
        assert_int_equal(scan_order(ORDER[i], 8), i);
    }
    bench_free(&b);
}

TEST(a_step_moves_one_chain_or_gives_up_after_ten_empty_buckets) {
    Bench b = bench_of("7.2", 1);
    table_resize(b.ctx, &b.table, 256);
    for (size_t i = 0; i < 20; i++) {
        bench_add(&b, i);
    }
    table_shrink_if_sparse(b.ctx, &b.table);
    const DictTable *const old = &b.table.dict.tables[0];
    size_t given_up = 0;
    while (table_is_rehashing(&b.table)) {
        const size_t start = b.table.dict.rehash_index;
        size_t empty = 0;
        while (empty < 10 && old->buckets[start + empty] == NULL) {
            empty++;
        }
        given_up += empty == 10 ? 1 : 0;
        table_rehash(b.ctx, &b.table, 1);
        if (table_is_rehashing(&b.table)) {
            assert_int_equal(b.table.dict.rehash_index, start + (empty == 10 ? 10 : empty + 1));
        }
        check_table(b.ctx, &b.table);
    }
    assert_true(given_up > 0);
    assert_int_equal(old->size, 32);
    bench_free(&b);
}

TEST(a_new_entry_heads_its_chain_in_the_newest_table) {
    Bench b = bench_of("7.2", 1);
    for (size_t i = 0; i < KEY_COUNT; i++) {
        bench_add(&b, i);
        Digits digits;
        const DictTable *const table = &b.table.dict.tables[table_is_rehashing(&b.table) ? 1 : 0];
        const uint64_t hash = key_hash(b.ctx, integer_text((int64_t)i, &digits));
        assert_int_equal(table->buckets[hash % table->size]->pair.value.deadline_ms, i);
    }
    bench_free(&b);
}

TEST(it_grows_when_full_and_shrinks_under_a_tenth) {
    Bench b = bench_of("7.2", 1);
    assert_int_equal(table_buckets(&b.table), 0);
    for (size_t count = 1; count <= KEY_COUNT; count++) {
        bench_add(&b, count - 1);
        const bool grows = count == 5 || count == 9 || count == 17 || count == 33 || count == 65 ||
                           count == 129 || count == 257;
        assert_int_equal(b.table.dict.tables[1].size, grows ? 2 * (count - 1) : 0);
        bench_settle(&b);
    }
    for (size_t count = KEY_COUNT; count-- > 0;) {
        bench_drop(&b, count);
        static const size_t SHRINKS_TO[KEY_COUNT] = {[51] = 64, [6] = 8, [0] = 4};
        assert_int_equal(b.table.dict.tables[1].size, SHRINKS_TO[count]);
        bench_settle(&b);
    }
    bench_free(&b);
}

TEST(adding_a_duplicate_can_start_a_grow) {
    Bench b = bench_of("7.2", 1);
    for (size_t i = 0; i < 5; i++) {
        bench_add(&b, i % 4);
    }
    assert_int_equal(table_count(&b.table), 4);
    assert_int_equal(b.table.dict.tables[1].size, 8);
    bench_free(&b);
}

TEST(random_picks_reach_both_tables) {
    Bench b = bench_of("7.2", 1);
    for (size_t i = 0; i < 36; i++) {
        bench_add(&b, i);
    }
    assert_true(b.table.dict.tables[0].used > 0 && b.table.dict.tables[1].used > 0);
    b.table.dict.pauses++;
    for (size_t i = 0; i < 3000; i++) {
        bench_count_visit(&b, table_random(b.ctx, &b.table));
    }
    assert_true(table_is_rehashing(&b.table));
    for (size_t i = 0; i < 36; i++) {
        assert_true(b.visits[i] > 0);
    }
    bench_free(&b);
}

TEST(a_fair_pick_does_not_neglect_long_chains) {
    assert_in_range(bench_rarest("7.2", table_random), 1, 79);
    assert_in_range(bench_rarest("7.2", table_fair_random), 80, 200);
}

TEST(in_8_8_a_duplicate_starts_no_grow) {
    Bench b = bench_of("8.8", 1);
    bench_fill(&b, 64);
    bench_add(&b, 0);
    assert_false(table_is_rehashing(&b.table));
    bench_add(&b, 64);
    assert_int_equal(table_size(&b.table, 1), 128);
    assert_true(table_used(&b.table, 0) < 64);
    bench_free(&b);
}

TEST(in_8_8_it_shrinks_at_an_eighth_on_delete) {
    static const size_t SHRINKS_TO[KEY_COUNT] = {[64] = 64, [8] = 8, [1] = 4};
    Bench b = bench_of("8.8", 1);
    bench_fill(&b, KEY_COUNT);
    for (size_t count = KEY_COUNT; count-- > 0;) {
        bench_drop(&b, count);
        assert_int_equal(table_size(&b.table, 1), SHRINKS_TO[count]);
        bench_settle(&b);
    }
    bench_free(&b);
}

TEST(in_8_8_a_child_puts_off_all_but_urgent_resizes) {
    Bench b = bench_of("8.8", 1);
    b.ctx->has_child = true;
    for (size_t count = 1; count <= 200; count++) {
        bench_fill(&b, count);
        assert_int_equal(table_buckets(&b.table), count < 17 ? 4 : count < 129 ? 32 : 256);
    }
    for (size_t count = 200; count-- > 1;) {
        bench_drop(&b, count);
        bench_settle(&b);
        assert_int_equal(table_buckets(&b.table), count > 8 ? 256 : 8);
    }
    table_resize(b.ctx, &b.table, 16);
    bench_find(&b, 0);
    assert_int_equal(table_used(&b.table, 0), 1);
    bench_free(&b);
}

TEST(in_8_8_a_lookup_moves_its_own_bucket_and_leaves_the_index) {
    Bench b = bench_of("8.8", 1);
    bench_fill(&b, 256);
    table_resize(b.ctx, &b.table, 512);
    rig_listen(b.rig);
    size_t own = 0;
    for (size_t i = 0; table_is_rehashing(&b.table); i++) {
        const size_t index = table_rehash_index(&b.table);
        const bool has_keys = table_bucket(&b.table, 0, bench_hash(&b, i)).entry != NULL;
        own += has_keys ? 1 : 0;
        bench_find(&b, i);
        if (table_is_rehashing(&b.table)) {
            assert_null(table_bucket(&b.table, 0, bench_hash(&b, i)).entry);
            assert_int_equal(table_rehash_index(&b.table) == index, has_keys);
        }
    }
    assert_heard(&b.rig->log, "rehash.step sought=true", own);
    assert_true(own > 0);
    bench_free(&b);
}

TEST(in_8_8_only_an_element_with_company_costs_an_entry) {
    Bench b = bench_of("8.8", 1);
    const size_t before = b.ctx->memory.used;
    bench_fill(&b, 100);
    size_t bytes = 8 * table_buckets(&b.table);
    for (TableWalk walk = {.table = &b.table}; table_walk_next(&walk) != NULL;) {
        bytes += profile_block(b.ctx->profile, sds_block_size(walk.entry->key)) +
                 (bucket_rest(walk.at).entry == NULL ? 0 : 16);
    }
    assert_int_equal(b.ctx->memory.used - before, bytes);
    bench_free(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_buckets_are_scanned_with_the_bits_reversed),
        cmocka_unit_test(a_step_moves_one_chain_or_gives_up_after_ten_empty_buckets),
        cmocka_unit_test(a_new_entry_heads_its_chain_in_the_newest_table),
        cmocka_unit_test(it_grows_when_full_and_shrinks_under_a_tenth),
        cmocka_unit_test(adding_a_duplicate_can_start_a_grow),
        cmocka_unit_test(random_picks_reach_both_tables),
        cmocka_unit_test(a_fair_pick_does_not_neglect_long_chains),
        cmocka_unit_test(in_8_8_a_duplicate_starts_no_grow),
        cmocka_unit_test(in_8_8_it_shrinks_at_an_eighth_on_delete),
        cmocka_unit_test(in_8_8_a_child_puts_off_all_but_urgent_resizes),
        cmocka_unit_test(in_8_8_a_lookup_moves_its_own_bucket_and_leaves_the_index),
        cmocka_unit_test(in_8_8_only_an_element_with_company_costs_an_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
