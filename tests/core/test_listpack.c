/* Listpack bytes, and edits against an array of strings. */
#include "base/endian.h"
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

#include <string.h>

static Listpack *pack_of(Rig *rig, const char *notation) {
    Listpack *pack = listpack_new(rig->ctx);
    phrase_read(&rig->phrase, notation);
    listpack_insert(rig->ctx, &pack, LISTPACK_FIRST, rig->phrase.argv, rig->phrase.argc);
    check_listpack(pack);
    return pack;
}

TEST(a_small_hash_has_the_bytes_of_redis) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "HSET h a 1");
    assert_hex(listpack_bytes(rig_value(rig, "h")->pack), "0c000000 0200 81 61 02 01 01 ff");
    rig_free(rig);
}

TEST(an_entry_takes_the_first_form_that_fits) {
    static const struct {
        const char *text, *head, *backlen;
    } CASES[] = {
        {"0", "00", "01"},
        {"127", "7f", "01"},
        {"128", "c080", "02"},
        {"-1", "dfff", "02"},
        {"4095", "cfff", "02"},
        {"-4096", "d000", "02"},
        {"4096", "f1 0010", "03"},
        {"-32768", "f1 0080", "03"},
        {"32768", "f2 008000", "04"},
        {"8388608", "f3 00008000", "05"},
        {"-2147483648", "f3 00000080", "05"},
        {"2147483648", "f4 0000008000000000", "09"},
        {"<empty>", "80", "01"},
        {"007", "83", "04"},
        {"<fill:63>", "bf", "40"},
        {"<fill:64>", "e040", "42"},
        {"<fill:125>", "e07d", "7f"},
        {"<fill:126>", "e07e", "0180"},
        {"<fill:4095>", "efff", "2081"},
        {"<fill:4096>", "f0 00100000", "2085"},
        {"<fill:16377>", "f0 f93f0000", "7ffe"},
        {"<fill:16378>", "f0 fa3f0000", "00ffff"},
    };
    Rig *const rig = rig_new(1);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Listpack *const pack = pack_of(rig, CASES[i].text);
        const ListpackEntry entry = listpack_entry(pack, LISTPACK_FIRST);
        const size_t head = entry.head_size + (entry.is_integer ? entry.data_size : 0);
        const size_t end = listpack_end(pack);
        assert_hex(bytes_slice(listpack_bytes(pack), LISTPACK_FIRST, LISTPACK_FIRST + head),
                   CASES[i].head);
        assert_hex(bytes_slice(listpack_bytes(pack), end - entry.back_size, end), CASES[i].backlen);
        listpack_free(rig->ctx, pack);
    }
    rig_free(rig);
}

TEST(a_long_entry_at_the_front_does_not_cascade) {
    Rig *const rig = rig_new(1);
    Listpack *pack = pack_of(rig, "<times:10> <fill:250>");
    assert_int_equal(listpack_bytes(pack).length, 2547);
    phrase_read(&rig->phrase, "<fill:251>");
    listpack_insert(rig->ctx, &pack, LISTPACK_FIRST, rig->phrase.argv, 1);
    assert_int_equal(listpack_bytes(pack).length, 2802);
    listpack_delete(rig->ctx, &pack, LISTPACK_FIRST, 1);
    assert_int_equal(listpack_bytes(pack).length, 2547);
    listpack_free(rig->ctx, pack);
    rig_free(rig);
}

TEST(a_count_too_large_for_its_field_is_found_by_walking) {
    Rig *const rig = rig_new(1);
    /* Written out directly, to save 65534 reallocations. The entry "1" is the bytes 01 01. */
    const size_t total = LISTPACK_FIRST + 2 * 65534 + 1;
    uint8_t *const block = memset(pool_alloc(&rig->ctx->memory, total), 1, total);
    write_le(block, 4, total);
    write_le(block + 4, 2, 65534);
    block[total - 1] = 0xff;
    Listpack *pack = (Listpack *)block;
    phrase_read(&rig->phrase, "a b c");
    listpack_insert(rig->ctx, &pack, listpack_end(pack), rig->phrase.argv, 3);
    assert_hex(bytes_slice(listpack_bytes(pack), 4, 6), "ffff");
    assert_int_equal(listpack_count(pack), 65537);
    listpack_delete(rig->ctx, &pack, LISTPACK_FIRST, 3);
    assert_hex(bytes_slice(listpack_bytes(pack), 4, 6), "feff");
    listpack_free(rig->ctx, pack);
    rig_free(rig);
}

TEST(a_stride_of_two_passes_over_values) {
    Rig *const rig = rig_new(1);
    Listpack *const pack = pack_of(rig, "a b b c");
    assert_int_equal(listpack_find(rig->ctx, pack, bytes_of("b"), 2), listpack_seek(pack, 2));
    assert_int_equal(listpack_find(rig->ctx, pack, bytes_of("c"), 2), listpack_end(pack));
    listpack_free(rig->ctx, pack);
    rig_free(rig);
}

typedef struct {
    Bytes at[40];
    size_t count;
} Model;

static void edit_both(Rig *rig, Listpack **pack, Model *model, Bytes text) {
    Random *const random = &rig->phrase.random;
    const size_t index = random_below(random, model->count + 1);
    const size_t offset = listpack_seek(*pack, index);
    const uint64_t action = index == model->count ? 0 : random_below(random, 3);
    Bytes *const place = &model->at[index];
    if (action == 0 && model->count < COUNT_OF(model->at)) {
        listpack_insert(rig->ctx, pack, offset, &text, 1);
        memmove(place + 1, place, (model->count++ - index) * sizeof *place);
        *place = text;
    } else if (action == 1) {
        listpack_replace(rig->ctx, pack, offset, text);
        *place = text;
    } else if (action == 2) {
        listpack_delete(rig->ctx, pack, offset, 1);
        memmove(place, place + 1, (--model->count - index) * sizeof *place);
    }
}

TEST(edits_match_an_array_of_strings) {
    Rig *const rig = rig_new(1);
    const Phrase *const texts = &rig->phrase;
    phrase_read(&rig->phrase, "<times:60> $edge $unusual");
    Listpack *pack = listpack_new(rig->ctx);
    Model model = {.count = 0};
    for (size_t turn = 0; turn < 5000; turn++) {
        edit_both(rig, &pack, &model, texts->argv[turn % texts->argc]);
        check_listpack(pack);
        assert_int_equal(listpack_count(pack), model.count);
        const Bytes sought = texts->argv[turn * 7 % texts->argc];
        size_t first = model.count;
        for (size_t i = model.count; i-- > 0;) {
            Digits digits;
            assert_true(
                bytes_equal(listpack_text(pack, listpack_seek(pack, i), &digits), model.at[i]));
            first = bytes_equal(model.at[i], sought) ? i : first;
        }
        assert_int_equal(listpack_find(rig->ctx, pack, sought, 1), listpack_seek(pack, first));
    }
    listpack_free(rig->ctx, pack);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_hash_has_the_bytes_of_redis),
        cmocka_unit_test(an_entry_takes_the_first_form_that_fits),
        cmocka_unit_test(a_long_entry_at_the_front_does_not_cascade),
        cmocka_unit_test(a_count_too_large_for_its_field_is_found_by_walking),
        cmocka_unit_test(a_stride_of_two_passes_over_values),
        cmocka_unit_test(edits_match_an_array_of_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
