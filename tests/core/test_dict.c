/* The dict by itself: contents against an array of flags, single steps, walks and scans. */
#include "core/invariants.h"
#include "structures/table.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    KEY_COUNT = 300
};

/* A dict whose keys are the numbers below KEY_COUNT, and what it should hold. */
typedef struct {
    Rig *rig;
    Context *ctx;
    Table table;
    bool held[KEY_COUNT];
    size_t visits[KEY_COUNT];
} Bench;

static Bench bench_new(uint64_t seed) {
    Rig *const rig = rig_new(seed);
    return (Bench){.rig = rig, .ctx = rig->ctx, .table = table_new(DICT_KEYS)};
}

static void free_key(Context *ctx, const TableEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

static void bench_free(Bench *b) {
    table_clear(b->ctx, &b->table, free_key);
    rig_free(b->rig);
}

static void add(Bench *b, size_t number) {
    Digits digits;
    const Bytes key = integer_text((int64_t)number, &digits);
    const TablePlace place = table_prepare(b->ctx, &b->table, key);
    assert_int_equal(place.entry != NULL, b->held[number]);
    if (place.entry == NULL) {
        table_put(b->ctx, &b->table, place, sds_new(&b->ctx->memory, key),
                  (TableValue){.deadline_ms = (int64_t)number});
    }
    b->held[number] = true;
}

static void drop(Bench *b, size_t number) {
    Digits digits;
    TableEntry removed;
    const bool found =
        table_remove(b->ctx, &b->table, integer_text((int64_t)number, &digits), &removed);
    assert_int_equal(found, b->held[number]);
    if (found) {
        assert_int_equal(removed.value.deadline_ms, number);
        free_key(b->ctx, &removed);
    }
    b->held[number] = false;
    table_shrink_if_sparse(b->ctx, &b->table);
}

static void settle(Bench *b) {
    while (table_is_rehashing(&b->table)) {
        table_rehash(b->ctx, &b->table, 1);
    }
}

static void count_visit(void *bench, const TableEntry *entry) {
    ((Bench *)bench)->visits[entry->value.deadline_ms]++;
}

static void assert_each_visited_once(Bench *b) {
    for (size_t i = 0; i < KEY_COUNT; i++) {
        assert_int_equal(b->visits[i], b->held[i]);
        b->visits[i] = 0;
    }
}

TEST(contents_match_an_array_of_flags) {
    Bench b = bench_new(1);
    Random random = {1};
    for (size_t turn = 0; turn < 6000; turn++) {
        const size_t number = random_below(&random, KEY_COUNT);
        const bool filling = turn % 2000 < 600; /* tides, so that it both grows and shrinks */
        (filling == (random_below(&random, 50) > 0) ? add : drop)(&b, number);
        Digits digits;
        const Bytes key = integer_text((int64_t)(turn % KEY_COUNT), &digits);
        assert_int_equal(table_find(b.ctx, &b.table, key) != NULL, b.held[turn % KEY_COUNT]);
        check_table(b.ctx, &b.table);

        for (TableWalk walk = {.table = &b.table}; table_walk_next(&walk) != NULL;) {
            count_visit(&b, walk.entry);
        }
        assert_each_visited_once(&b);
        uint64_t cursor = 0;
        do {
            cursor = table_scan(&(const Context){.profile = profile_default()}, &b.table, cursor,
                                count_visit, &b);
        } while (cursor != 0);
        assert_each_visited_once(&b);
    }
    bench_free(&b);
}

TEST(eight_buckets_are_scanned_with_the_bits_reversed) {
    static const uint64_t ORDER[] = {0, 4, 2, 6, 1, 5, 3, 7, 0};
    Bench b = bench_new(1);
    table_resize(b.ctx, &b.table, 8);
    add(&b, 0);
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(table_scan(&(const Context){.profile = profile_default()}, &b.table,
                                    ORDER[i], count_visit, &b),
                         ORDER[i + 1]);
        assert_int_equal(scan_order(ORDER[i], 8), i);
    }
    bench_free(&b);
}

TEST(a_scan_misses_nothing_however_the_dict_resizes) {
    enum {
        STAYING = 10
    };
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Bench b = bench_new(seed);
        Random random = {seed};
        size_t count = 0;
        uint64_t cursor = 0;
        do {
            const size_t target =
                STAYING + random_below(&random, random_below(&random, 2) ? 5 : KEY_COUNT - STAYING);
            while (count < target) {
                add(&b, count++);
            }
            while (count > target) {
                drop(&b, --count);
            }
            cursor = table_scan(&(const Context){.profile = profile_default()}, &b.table, cursor,
                                count_visit, &b);
        } while (cursor != 0);
        for (size_t i = 0; i < STAYING; i++) {
            assert_true(b.visits[i] >= 1);
        }
        bench_free(&b);
    }
}

TEST(a_step_moves_one_chain_or_gives_up_after_ten_empty_buckets) {
    Bench b = bench_new(1);
    table_resize(b.ctx, &b.table, 256);
    for (size_t i = 0; i < 20; i++) {
        add(&b, i);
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
    Bench b = bench_new(1);
    for (size_t i = 0; i < KEY_COUNT; i++) {
        add(&b, i);
        Digits digits;
        const DictTable *const table = &b.table.dict.tables[table_is_rehashing(&b.table) ? 1 : 0];
        const uint64_t hash = key_hash(b.ctx, integer_text((int64_t)i, &digits));
        assert_int_equal(table->buckets[hash % table->size]->pair.value.deadline_ms, i);
    }
    bench_free(&b);
}

TEST(it_grows_when_full_and_shrinks_under_a_tenth) {
    Bench b = bench_new(1);
    assert_int_equal(table_buckets(&b.table), 0);
    for (size_t count = 1; count <= KEY_COUNT; count++) {
        add(&b, count - 1);
        const bool grows = count == 5 || count == 9 || count == 17 || count == 33 || count == 65 ||
                           count == 129 || count == 257;
        assert_int_equal(b.table.dict.tables[1].size, grows ? 2 * (count - 1) : 0);
        settle(&b);
    }
    for (size_t count = KEY_COUNT; count-- > 0;) {
        drop(&b, count);
        static const size_t SHRINKS_TO[KEY_COUNT] = {[51] = 64, [6] = 8, [0] = 4};
        assert_int_equal(b.table.dict.tables[1].size, SHRINKS_TO[count]);
        settle(&b);
    }
    bench_free(&b);
}

TEST(adding_a_duplicate_can_start_a_grow) {
    Bench b = bench_new(1);
    for (size_t i = 0; i < 5; i++) {
        add(&b, i % 4);
    }
    assert_int_equal(table_count(&b.table), 4);
    assert_int_equal(b.table.dict.tables[1].size, 8);
    bench_free(&b);
}

TEST(random_picks_reach_both_tables) {
    Bench b = bench_new(1);
    for (size_t i = 0; i < 36; i++) {
        add(&b, i);
    }
    assert_true(b.table.dict.tables[0].used > 0 && b.table.dict.tables[1].used > 0);
    b.table.dict.pauses++;
    for (size_t i = 0; i < 3000; i++) {
        count_visit(&b, table_random(b.ctx, &b.table));
    }
    assert_true(table_is_rehashing(&b.table));
    for (size_t i = 0; i < 36; i++) {
        assert_true(b.visits[i] > 0);
    }
    bench_free(&b);
}

/* The fewest times that any entry came up, out of 200 picks for each. */
static size_t rarest(const TableEntry *(*pick)(Context *ctx, Table *table)) {
    enum {
        COUNT = 256
    };
    Bench b = bench_new(1);
    for (size_t i = 0; i < COUNT; i++) {
        add(&b, i);
    }
    for (size_t i = 0; i < (size_t)200 * COUNT; i++) {
        count_visit(&b, pick(b.ctx, &b.table));
    }
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT; i++) {
        fewest = b.visits[i] < fewest ? b.visits[i] : fewest;
    }
    bench_free(&b);
    return fewest;
}

TEST(a_fair_pick_does_not_neglect_long_chains) {
    assert_in_range(rarest(table_random), 1, 79);
    assert_in_range(rarest(table_fair_random), 80, 200);
}

TEST(a_fair_pick_finds_the_one_entry_of_a_large_table) {
    Bench b = bench_new(1);
    table_resize(b.ctx, &b.table, 4096);
    add(&b, 7);
    assert_int_equal(table_fair_random(b.ctx, &b.table)->value.deadline_ms, 7);
    bench_free(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contents_match_an_array_of_flags),
        cmocka_unit_test(eight_buckets_are_scanned_with_the_bits_reversed),
        cmocka_unit_test(a_scan_misses_nothing_however_the_dict_resizes),
        cmocka_unit_test(a_step_moves_one_chain_or_gives_up_after_ten_empty_buckets),
        cmocka_unit_test(a_new_entry_heads_its_chain_in_the_newest_table),
        cmocka_unit_test(it_grows_when_full_and_shrinks_under_a_tenth),
        cmocka_unit_test(adding_a_duplicate_can_start_a_grow),
        cmocka_unit_test(random_picks_reach_both_tables),
        cmocka_unit_test(a_fair_pick_does_not_neglect_long_chains),
        cmocka_unit_test(a_fair_pick_finds_the_one_entry_of_a_large_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
