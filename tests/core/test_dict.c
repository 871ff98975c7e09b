/* The dict by itself: contents against an array of flags, single steps, walks and scans. */
#include "core/invariants.h"
#include "structures/dict_walk.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    KEY_COUNT = 300
};

/* A dict whose keys are the numbers below KEY_COUNT, and what it should hold. */
typedef struct {
    Rig *rig;
    Context *ctx;
    Dict dict;
    bool held[KEY_COUNT];
    size_t visits[KEY_COUNT];
} Bench;

static Bench bench_new(uint64_t seed) {
    Rig *const rig = rig_new(seed);
    return (Bench){.rig = rig, .ctx = rig->ctx, .dict = {.role = DICT_KEYS}};
}

static void free_key(Context *ctx, const DictEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

static void bench_free(Bench *b) {
    dict_clear(b->ctx, &b->dict, free_key);
    rig_free(b->rig);
}

static void add(Bench *b, size_t number) {
    Digits digits;
    const Bytes key = integer_text((int64_t)number, &digits);
    const DictPlace place = dict_prepare(b->ctx, &b->dict, key);
    assert_int_equal(place.entry != NULL, b->held[number]);
    if (place.entry == NULL) {
        dict_put(b->ctx, &b->dict, place, sds_new(&b->ctx->memory, key),
                 (DictValue){.deadline_ms = (int64_t)number});
    }
    b->held[number] = true;
}

static void drop(Bench *b, size_t number) {
    Digits digits;
    DictEntry removed;
    const bool found =
        dict_remove(b->ctx, &b->dict, integer_text((int64_t)number, &digits), &removed);
    assert_int_equal(found, b->held[number]);
    if (found) {
        assert_int_equal(removed.value.deadline_ms, number);
        free_key(b->ctx, &removed);
    }
    b->held[number] = false;
    dict_shrink_if_sparse(b->ctx, &b->dict);
}

static void settle(Bench *b) {
    while (dict_is_rehashing(&b->dict)) {
        dict_rehash(b->ctx, &b->dict, 1);
    }
}

static void count_visit(void *bench, const DictEntry *entry) {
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
        assert_int_equal(dict_find(b.ctx, &b.dict, key) != NULL, b.held[turn % KEY_COUNT]);
        check_dict(b.ctx, &b.dict);

        for (DictWalk walk = {.dict = &b.dict}; dict_walk_next(&walk) != NULL;) {
            count_visit(&b, walk.entry);
        }
        assert_each_visited_once(&b);
        uint64_t cursor = 0;
        do {
            cursor = dict_scan(&(const Context){.profile = profile_default()}, &b.dict, cursor,
                               count_visit, &b);
        } while (cursor != 0);
        assert_each_visited_once(&b);
    }
    bench_free(&b);
}

TEST(eight_buckets_are_scanned_with_the_bits_reversed) {
    static const uint64_t ORDER[] = {0, 4, 2, 6, 1, 5, 3, 7, 0};
    Bench b = bench_new(1);
    dict_resize(b.ctx, &b.dict, 8);
    add(&b, 0);
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(dict_scan(&(const Context){.profile = profile_default()}, &b.dict,
                                   ORDER[i], count_visit, &b),
                         ORDER[i + 1]);
        assert_int_equal(dict_scan_order(ORDER[i], 8), i);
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
            cursor = dict_scan(&(const Context){.profile = profile_default()}, &b.dict, cursor,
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
    dict_resize(b.ctx, &b.dict, 256);
    for (size_t i = 0; i < 20; i++) {
        add(&b, i);
    }
    dict_shrink_if_sparse(b.ctx, &b.dict);
    const DictTable *const old = &b.dict.tables[0];
    size_t given_up = 0;
    while (dict_is_rehashing(&b.dict)) {
        const size_t start = b.dict.rehash_index;
        size_t empty = 0;
        while (empty < 10 && old->buckets[start + empty] == NULL) {
            empty++;
        }
        given_up += empty == 10 ? 1 : 0;
        dict_rehash(b.ctx, &b.dict, 1);
        if (dict_is_rehashing(&b.dict)) {
            assert_int_equal(b.dict.rehash_index, start + (empty == 10 ? 10 : empty + 1));
        }
        check_dict(b.ctx, &b.dict);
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
        const DictTable *const table = &b.dict.tables[dict_is_rehashing(&b.dict) ? 1 : 0];
        const uint64_t hash = dict_hash(b.ctx, integer_text((int64_t)i, &digits));
        assert_int_equal(table->buckets[hash % table->size]->value.deadline_ms, i);
    }
    bench_free(&b);
}

TEST(it_grows_when_full_and_shrinks_under_a_tenth) {
    Bench b = bench_new(1);
    assert_int_equal(dict_buckets(&b.dict), 0);
    for (size_t count = 1; count <= KEY_COUNT; count++) {
        add(&b, count - 1);
        const bool grows = count == 5 || count == 9 || count == 17 || count == 33 || count == 65 ||
                           count == 129 || count == 257;
        assert_int_equal(b.dict.tables[1].size, grows ? 2 * (count - 1) : 0);
        settle(&b);
    }
    for (size_t count = KEY_COUNT; count-- > 0;) {
        drop(&b, count);
        static const size_t SHRINKS_TO[KEY_COUNT] = {[51] = 64, [6] = 8, [0] = 4};
        assert_int_equal(b.dict.tables[1].size, SHRINKS_TO[count]);
        settle(&b);
    }
    bench_free(&b);
}

TEST(adding_a_duplicate_can_start_a_grow) {
    Bench b = bench_new(1);
    for (size_t i = 0; i < 5; i++) {
        add(&b, i % 4);
    }
    assert_int_equal(dict_count(&b.dict), 4);
    assert_int_equal(b.dict.tables[1].size, 8);
    bench_free(&b);
}

TEST(random_picks_reach_both_tables) {
    Bench b = bench_new(1);
    for (size_t i = 0; i < 36; i++) {
        add(&b, i);
    }
    assert_true(b.dict.tables[0].used > 0 && b.dict.tables[1].used > 0);
    b.dict.pauses++;
    for (size_t i = 0; i < 3000; i++) {
        count_visit(&b, dict_random(b.ctx, &b.dict));
    }
    assert_true(dict_is_rehashing(&b.dict));
    for (size_t i = 0; i < 36; i++) {
        assert_true(b.visits[i] > 0);
    }
    bench_free(&b);
}

/* The fewest times that any entry came up, out of 200 picks for each. */
static size_t rarest(const DictEntry *(*pick)(Context *ctx, Dict *dict)) {
    enum {
        COUNT = 256
    };
    Bench b = bench_new(1);
    for (size_t i = 0; i < COUNT; i++) {
        add(&b, i);
    }
    for (size_t i = 0; i < (size_t)200 * COUNT; i++) {
        count_visit(&b, pick(b.ctx, &b.dict));
    }
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT; i++) {
        fewest = b.visits[i] < fewest ? b.visits[i] : fewest;
    }
    bench_free(&b);
    return fewest;
}

TEST(a_fair_pick_does_not_neglect_long_chains) {
    assert_in_range(rarest(dict_random), 1, 79);
    assert_in_range(rarest(dict_fair_random), 80, 200);
}

TEST(a_fair_pick_finds_the_one_entry_of_a_large_table) {
    Bench b = bench_new(1);
    dict_resize(b.ctx, &b.dict, 4096);
    add(&b, 7);
    assert_int_equal(dict_fair_random(b.ctx, &b.dict)->value.deadline_ms, 7);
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
