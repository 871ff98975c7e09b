/* Lists in every encoding, and the ziplist under them, against a plain array. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/list.h"

#include <string.h>

enum {
    MODEL_MAX = 120
};

typedef struct {
    size_t items[MODEL_MAX + 1];
    size_t count;
} Model;

/* Small numbers stand for integers, and others for runs of letters around the prevlen's limit. */
static Bytes item_text(size_t item, Digits *digits) {
    static const char LETTERS[300] = {'x'};
    return item < 20 ? integer_text((int64_t)(item * item * item * item * item), digits)
                     : (Bytes){LETTERS, item};
}

static void edit(Context *ctx, Object *list, Model *model, Random *random) {
    const size_t item =
        random_below(random, 2) == 0 ? random_below(random, 20) : 246 + random_below(random, 10);
    const size_t index = random_below(random, model->count + 1);
    const size_t choice = model->count == MODEL_MAX ? 0 : random_below(random, 5);
    Digits digits;
    const Bytes text = item_text(item, &digits);
    list_expect(ctx, list, &text, 1);
    if (choice == 0 && index < model->count) {
        const size_t count = 1 + random_below(random, model->count - index) % 4;
        list_delete(ctx, list, list_seek(ctx, list, index, LIST_HEAD), count);
        memmove(model->items + index, model->items + index + count,
                ((model->count -= count) - index) * sizeof(size_t));
    } else if (choice == 1 && index < model->count) {
        list_replace(ctx, list, list_seek(ctx, list, index, LIST_HEAD), text);
        model->items[index] = item;
    } else if (model->count < MODEL_MAX) {
        if (index == 0 || index == model->count) {
            list_push(ctx, list, index == 0 ? LIST_HEAD : LIST_TAIL, text);
        } else {
            list_insert(ctx, list, list_seek(ctx, list, index - choice % 2, LIST_HEAD),
                        choice % 2 == 1, text);
        }
        memmove(model->items + index + 1, model->items + index,
                (model->count++ - index) * sizeof(size_t));
        model->items[index] = item;
    }
    list_settle(ctx, list);
}

static void assert_same(const Object *list, const Model *model, ListEnd from) {
    ListCursor at = list_end(list, from);
    for (size_t i = 0; i < model->count;
         i++, list_step(&at, from == LIST_HEAD ? LIST_TAIL : LIST_HEAD)) {
        Digits digits[2];
        assert_true(bytes_equal(
            list_text(&at, &digits[0]),
            item_text(model->items[from == LIST_HEAD ? i : model->count - 1 - i], &digits[1])));
    }
    assert_null(at.list);
}

TEST(any_edits_leave_what_an_array_would_hold) {
    static const int FILLS[] = {-2, -1, 1, 3, 8};
    for (uint64_t seed = 0; seed < 120; seed++) {
        Rig *const rig = rig_of(profile_at(seed % profile_count())->name, seed);
        rig_run(rig, "CONFIG SET list-max-ziplist-size %d", FILLS[seed % COUNT_OF(FILLS)]);
        rig_run(rig, "CONFIG SET list-max-ziplist-value 300");
        rig_run(rig, "CONFIG SET list-max-ziplist-entries 60");
        rig_run(rig, "CONFIG SET list-compress-depth %d", (int)(seed / 4 % 3));
        rig_run(rig, "DEBUG QUICKLIST-PACKED-THRESHOLD %d", seed % 7 < 3 ? 100 : 0);
        Verdict verdict;
        Object *const list = list_new(rig->ctx, &verdict);
        db_add(rig->ctx, rig->engine.dbs, bytes_of("l"), list);
        Model model = {.count = 0};
        for (size_t turn = 0; turn < 400; turn++) {
            edit(rig->ctx, list, &model, &rig->phrase.random);
            assert_same(list, &model, (ListEnd)(turn % 2));
            if (model.count > 0) {
                check_db(rig->ctx, rig->engine.dbs);
            }
        }
        rig_free(rig);
    }
}

TEST(a_ziplist_has_the_bytes_that_redis_gives_it) {
    Rig *const rig = rig_of("3.0", 1);
    rig_run(rig, "HSET h a 1");
    assert_hex(object_block(rig_value(rig, "h")), "10000000 0d000000 0200 00 01 61 03 f2 ff");
    rig_free(rig);
}

static size_t head_bytes(const Rig *rig) {
    const Quicklist *const list = rig_value(rig, "l")->quick;
    return pack_bytes(quick_pack(list, list->head)).length;
}

TEST(a_cascade_widens_every_entry_and_never_narrows_them_again) {
    static const struct {
        const char *profile;
        size_t before, pushed, popped, cascades;
    } CASES[] = {{"6.2", 2541, 2835, 2577, 1}, {"7.0", 2547, 2802, 2547, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = rig_of(CASES[i].profile, 1);
        rig_listen(rig);
        rig_run(rig, "RPUSH l <times:10> <fill:250>");
        assert_int_equal(head_bytes(rig), CASES[i].before);
        rig_run(rig, "LPUSH l <fill:251>");
        assert_heard(&rig->log, "ziplist.settle resized=10", CASES[i].cascades);
        assert_int_equal(head_bytes(rig), CASES[i].pushed);
        rig_run(rig, "LPOP l");
        assert_int_equal(head_bytes(rig), CASES[i].popped);
        rig_free(rig);
    }
}

TEST(a_list_converts_at_683_items_and_back_at_340) {
    Rig *const rig = rig_new(1);
    for (size_t count = 1; count <= 683; count++) {
        rig_run(rig, "RPUSH l <fill:10>");
        assert_int_equal(rig_value(rig, "l")->encoding,
                         count < 683 ? ENCODING_LISTPACK : ENCODING_QUICKLIST);
    }
    for (size_t count = 682; count >= 340; count--) {
        rig_run(rig, "RPOP l");
        assert_int_equal(rig_value(rig, "l")->encoding,
                         count > 340 ? ENCODING_QUICKLIST : ENCODING_LISTPACK);
    }
    rig_free(rig);
}

/* Both replies are Redis 7.2.11's. */
TEST(memory_is_rounded_and_a_nul_is_sorted_as_in_redis) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "CONFIG SET list-max-listpack-size 1");
    rig_run(rig, "RPUSH l <fill:100> <times:6> a");
    assert_bytes(rig_run(rig, "MEMORY USAGE l SAMPLES 0"), ":576\r\n");
    rig_run(rig, "RPUSH m a<nul>b a");
    assert_memory_equal(rig_run(rig, "SORT m ALPHA").data, "*2\r\n$3\r\n", 8);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_leave_what_an_array_would_hold),
        cmocka_unit_test(a_ziplist_has_the_bytes_that_redis_gives_it),
        cmocka_unit_test(a_cascade_widens_every_entry_and_never_narrows_them_again),
        cmocka_unit_test(a_list_converts_at_683_items_and_back_at_340),
        cmocka_unit_test(memory_is_rounded_and_a_nul_is_sorted_as_in_redis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
