/* Walks every slot of every line, by the rules that cache_line.h states. */
#include "core/line_invariants.h"

#include "support/testing.h"

static void check_line(const Context *ctx, const LineTable *table, const CacheLine *line) {
    assert_false(line->has_child && line_holds(line, LINK_SLOT));
    for (size_t i = 0; i < LINE_SLOTS; i++) {
        if (line_holds(line, i)) {
            /* A lookup leads here, so the element has the right bucket and tag, and no twin. */
            const LineSlot found =
                lines_search(ctx, table, sds_bytes(line->slots[i].entry->key)).slot;
            assert_ptr_equal(found.line, line);
            assert_int_equal(found.index, i);
        }
    }
}

void check_line_table(const Context *ctx, const LineTable *table) {
    for (const LineArray *array = table->arrays; array < table->arrays + 2; array++) {
        assert_int_equal(array->size & (array->size - 1), 0);
        size_t used = 0;
        size_t lines = 0;
        for (size_t bucket = 0; bucket < array->size; bucket++) {
            for (const CacheLine *line = &array->buckets[bucket]; line != NULL;
                 line = line_child(line), lines++) {
                check_line(ctx, table, line);
                used += line_count(line);
            }
        }
        assert_int_equal(array->used, used);
        assert_int_equal(array->size + array->children, lines);
    }
    assert_int_equal(table->pauses, 0);
    assert_true(table->rehash_index <= (lines_are_rehashing(table) ? table->arrays[0].size : 0));
    assert_true(table->arrays[0].size != table->arrays[1].size || table->arrays[0].size == 0);
}
