/* Each change is made to the table and to the array beside it. */
#include "core/table_bench.h"

#include "support/testing.h"

Bench bench_of(const char *profile, uint64_t seed) {
    Rig *const rig = rig_of(profile, seed);
    return (Bench){.rig = rig, .ctx = rig->ctx, .table = table_new(DICT_KEYS)};
}

static void free_key(Context *ctx, const TableEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

void bench_free(Bench *b) {
    table_clear(b->ctx, &b->table, free_key);
    rig_free(b->rig);
}

void bench_add(Bench *b, size_t number) {
    Digits digits;
    const Bytes key = integer_text((int64_t)number, &digits);
    const TablePlace place = table_prepare(b->ctx, &b->table, key);
    assert_ptr_equal(place.entry, b->held[number]);
    if (place.entry == NULL) {
        b->held[number] = table_put(b->ctx, &b->table, place, sds_new(&b->ctx->memory, key),
                                    (TableValue){.deadline_ms = (int64_t)number});
    }
}

void bench_drop(Bench *b, size_t number) {
    Digits digits;
    TableEntry removed;
    const bool found =
        table_remove(b->ctx, &b->table, integer_text((int64_t)number, &digits), &removed);
    assert_int_equal(found, b->held[number] != NULL);
    if (found) {
        assert_int_equal(bench_number(&removed), number);
        free_key(b->ctx, &removed);
    }
    b->held[number] = NULL;
    if (!b->ctx->profile->shrinks_on_delete) {
        table_shrink_if_sparse(b->ctx, &b->table);
    }
}

void bench_find(Bench *b, size_t number) {
    Digits digits;
    assert_ptr_equal(table_find(b->ctx, &b->table, integer_text((int64_t)number, &digits)),
                     b->held[number]);
}

void bench_fill(Bench *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bench_add(b, i);
    }
    bench_settle(b);
}

void bench_settle(Bench *b) {
    while (table_is_rehashing(&b->table)) {
        table_rehash(b->ctx, &b->table, 1);
    }
}

size_t bench_number(const TableEntry *entry) {
    return (size_t)entry->value.deadline_ms;
}

uint64_t bench_hash(const Bench *b, size_t number) {
    Digits digits;
    return key_hash(b->ctx, integer_text((int64_t)number, &digits));
}

void bench_count_visit(void *bench, const TableEntry *entry) {
    ((Bench *)bench)->visits[bench_number(entry)]++;
}

size_t bench_rarest(const char *profile, const TableEntry *(*pick)(Context *ctx, Table *table)) {
    enum {
        COUNT = 256
    };
    Bench b = bench_of(profile, 1);
    for (size_t i = 0; i < COUNT; i++) {
        bench_add(&b, i);
    }
    for (size_t i = 0; i < (size_t)200 * COUNT; i++) {
        bench_count_visit(&b, pick(b.ctx, &b.table));
    }
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT; i++) {
        fewest = b.visits[i] < fewest ? b.visits[i] : fewest;
    }
    bench_free(&b);
    return fewest;
}
