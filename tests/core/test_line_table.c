/* Valkey's table by itself: its slots, children and limits. test_tables.c has the rest. */
#include "core/invariants.h"
#include "core/table_bench.h"
#include "support/testing.h"

static Bench bench_new(void) {
    return bench_of("valkey-9.1", 1);
}

/* Beside a child process, one bucket takes 35 elements. */
static Bench one_chain(size_t count) {
    Bench b = bench_new();
    b.ctx->has_child = true;
    bench_fill(&b, count);
    return b;
}

/* The first chain's slots: "0 1 . 3 4 5 > 6 7", where the last line's free ones are left out. */
static void assert_slots(const Bench *b, const char *expected) {
    Buffer text = {.pool = &b->rig->scratch};
    for (const CacheLine *line = table_lines(&b->table)->arrays[0].buckets; line != NULL;
         line = line_child(line)) {
        for (size_t i = 0; line->presence >> i != 0; i++) {
            if (line_holds(line, i)) {
                buffer_format(&text, "%zu ", bench_number(line->slots[i].entry));
            } else {
                buffer_format(&text, ". ");
            }
        }
        buffer_append(&text, bytes_of(line->has_child ? "> " : ""));
    }
    text.length--;
    assert_bytes(buffer_bytes(&text), expected);
    buffer_release(&text);
}

TEST(an_element_takes_the_lowest_free_slot) {
    Bench b = one_chain(5);
    bench_drop(&b, 1);
    bench_drop(&b, 3);
    assert_slots(&b, "0 . 2 . 4");
    bench_add(&b, 9);
    assert_slots(&b, "0 9 2 . 4");
    bench_free(&b);
}

TEST(a_full_bucket_gives_its_last_slot_to_a_child) {
    Bench b = one_chain(7);
    assert_slots(&b, "0 1 2 3 4 5 6");
    bench_fill(&b, 14);
    assert_slots(&b, "0 1 2 3 4 5 > 6 7 8 9 10 11 > 12 13");
    bench_free(&b);
}

TEST(a_hole_is_filled_from_the_last_child_which_goes_when_one_is_left) {
    Bench b = one_chain(9);
    bench_drop(&b, 2);
    assert_slots(&b, "0 1 6 3 4 5 > . 7 8");
    bench_drop(&b, 0);
    assert_slots(&b, "7 1 6 3 4 5 8");
    bench_free(&b);
}

TEST(a_removal_from_the_last_child_frees_nothing) {
    Bench b = one_chain(8);
    bench_drop(&b, 6);
    bench_drop(&b, 7);
    assert_slots(&b, "0 1 2 3 4 5 >");
    bench_drop(&b, 1);
    assert_slots(&b, "0 . 2 3 4 5");
    bench_free(&b);
}

TEST(a_lookup_compares_only_the_names_that_have_its_tag) {
    Bench b = one_chain(35);
    size_t false_matches = 0;
    for (size_t sought = 35; sought < KEY_COUNT; sought++) {
        size_t alike = 0;
        for (size_t i = 0; i < 35; i++) {
            alike += bench_hash(&b, i) >> 56 == bench_hash(&b, sought) >> 56 ? 1 : 0;
        }
        Digits digits;
        const LineSearch search =
            lines_search(b.ctx, table_lines(&b.table), integer_text((int64_t)sought, &digits));
        assert_null(search.place.entry);
        assert_int_equal(search.compared, alike);
        false_matches += alike;
    }
    assert_true(false_matches > 0);
    bench_free(&b);
}

TEST(it_grows_past_seven_a_bucket_and_shrinks_at_thirteen_percent) {
    static const size_t GROWS_TO[KEY_COUNT + 1] = {
        [8] = 2, [15] = 4, [29] = 8, [57] = 16, [113] = 32, [225] = 64};
    static const size_t SHRINKS_TO[KEY_COUNT] = {[58] = 16, [14] = 4, [3] = 1};
    Bench b = bench_new();
    for (size_t count = 1; count <= KEY_COUNT; count++) {
        bench_add(&b, count - 1);
        assert_int_equal(table_size(&b.table, 1), GROWS_TO[count]);
        bench_settle(&b);
    }
    for (size_t count = KEY_COUNT; count-- > 0;) {
        bench_drop(&b, count);
        assert_int_equal(table_size(&b.table, 1), SHRINKS_TO[count]);
        bench_settle(&b);
    }
    bench_free(&b);
}

TEST(beside_a_child_it_resizes_late_and_only_insertions_step) {
    Bench b = one_chain(35);
    assert_int_equal(table_buckets(&b.table), 1);
    bench_fill(&b, 280);
    assert_int_equal(table_buckets(&b.table), 8);
    bench_add(&b, 280);
    assert_int_equal(table_size(&b.table, 1), 64);
    bench_find(&b, 0);
    bench_add(&b, 0);
    bench_drop(&b, 280);
    assert_int_equal(table_rehash_index(&b.table), 1);
    bench_settle(&b);
    for (size_t count = 280; count-- > 13;) {
        bench_drop(&b, count);
        assert_int_equal(table_size(&b.table, 1), count == 13 ? 4 : 0);
    }
    bench_free(&b);
}

TEST(a_shrink_that_is_overrun_turns_back) {
    Bench b = bench_new();
    table_resize(b.ctx, &b.table, 30000);
    bench_fill(&b, 10);
    table_shrink_if_sparse(b.ctx, &b.table);
    for (size_t count = 11; count <= 71; count++) {
        bench_add(&b, count - 1);
        assert_int_equal(table_size(&b.table, 1), count < 71 ? 2 : 8192);
        assert_true(table_rehash_index(&b.table) <= 10 * (count - 10));
    }
    assert_int_equal(table_rehash_index(&b.table), 0);
    check_table(b.ctx, &b.table);
    bench_free(&b);
}

TEST(only_its_lines_are_charged) {
    Bench b = bench_new();
    const size_t before = b.ctx->memory.used;
    bench_fill(&b, 220);
    const size_t lines = 32 + table_lines(&b.table)->arrays[0].children;
    size_t bytes = 64 * lines;
    for (size_t i = 0; i < 220; i++) {
        bytes += profile_block(b.ctx->profile, sds_block_size(b.held[i]->key));
    }
    assert_true(lines > 32);
    assert_int_equal(b.ctx->memory.used - before, bytes);
    assert_int_equal(table_bytes(b.ctx->profile, &b.table), 80 + 64 * lines);
    bench_free(&b);
}

TEST(a_fair_pick_is_nearly_even) {
    assert_in_range(bench_rarest("valkey-9.1", table_fair_random), 140, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_element_takes_the_lowest_free_slot),
        cmocka_unit_test(a_full_bucket_gives_its_last_slot_to_a_child),
        cmocka_unit_test(a_hole_is_filled_from_the_last_child_which_goes_when_one_is_left),
        cmocka_unit_test(a_removal_from_the_last_child_frees_nothing),
        cmocka_unit_test(a_lookup_compares_only_the_names_that_have_its_tag),
        cmocka_unit_test(it_grows_past_seven_a_bucket_and_shrinks_at_thirteen_percent),
        cmocka_unit_test(beside_a_child_it_resizes_late_and_only_insertions_step),
        cmocka_unit_test(a_shrink_that_is_overrun_turns_back),
        cmocka_unit_test(only_its_lines_are_charged),
        cmocka_unit_test(a_fair_pick_is_nearly_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
