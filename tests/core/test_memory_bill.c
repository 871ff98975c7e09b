/* A bill's lines add up to the reply to MEMORY USAGE, for random values in every profile. */
#include "base/random.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/memory_usage.h"

enum {
    ROUNDS = 36,
    LONGEST = 90
};

static void add_element(Rig *rig, size_t type, int number, int width) {
    static const char *const COMMANDS[] = {"APPEND k", "RPUSH k", "SADD k", "ZADD k 1"};
    if (type < COUNT_OF(COMMANDS)) {
        rig_run(rig, "%s %0*d", COMMANDS[type], width, number);
        return;
    }
    rig_run(rig, "HSET k f%d %0*d", number, width, number);
    if (type > COUNT_OF(COMMANDS)) {
        rig_run(rig, "HEXPIRE k %d FIELDS 1 f%d", number + 9, number);
    }
}

static void check_bill(const Rig *rig, size_t samples) {
    const TableEntry *const entry =
        table_peek(rig->ctx, &rig->engine.dbs[0].keys, bytes_of("k")).entry;
    const MemoryBill bill = memory_bill(rig->ctx->profile, entry, samples);
    size_t sum = 0;
    for (const BillLine *line = bill.lines; line < bill.lines + BLOCK_KIND_COUNT; line++) {
        assert_true(line->rounding <= line->bytes && line->bytes <= bill.total);
        sum += line->bytes;
    }
    assert_int_equal(sum, memory_usage_of_entry(rig->ctx->profile, entry, samples));
    assert_int_equal(sum, bill.total);
    assert_true(bill.sampled <= samples);
}

TEST(the_lines_add_up_to_the_reply) {
    Random random = {1};
    for (size_t round = 0; round < ROUNDS * profile_count(); round++) {
        Rig *const rig = rig_of(profile_at(round / ROUNDS)->name, round);
        const int count = 1 + (int)random_below(&random, random_below(&random, 2) == 0 ? 4 : 700);
        const uint64_t widest = 1 + random_below(&random, 3) * LONGEST / 2;
        for (int i = 0; i < count; i++) {
            add_element(rig, round % 6, i, 1 + (int)random_below(&random, widest));
        }
        check_bill(rig, 1);
        check_bill(rig, 5);
        check_bill(rig, ALL_SAMPLES);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_lines_add_up_to_the_reply)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
