/* The fields are walked twice: as elements, and by their timers. */
#include "core/field_invariants.h"

#include "core/ordered_invariants.h"
#include "support/testing.h"
#include "types/elements.h"
#include "types/field_deadlines.h"

static void check_listpackex(const Object *hash) {
    assert_int_equal(pack_count(object_pack(hash)) % 3, 0);
    int64_t previous_ms = 0;
    for (Elements each = {.object = hash}; elements_next(&each);) {
        const int64_t deadline_ms = each.deadline_ms == NO_DEADLINE ? INT64_MAX : each.deadline_ms;
        assert_true(deadline_ms >= previous_ms);
        previous_ms = deadline_ms;
    }
}

static void check_timers(const Context *ctx, const Object *hash) {
    size_t timed = 0;
    for (Elements each = {.object = hash}; elements_next(&each);) {
        timed += each.deadline_ms == NO_DEADLINE ? 0 : 1;
    }
    for (DeadlineWalk walk = {.hash = hash}; hash_next_deadline(&walk); timed--) {
        assert_true(hash->encoding == ENCODING_LISTPACKEX ||
                    hash_peek_deadline(ctx, hash, walk.field) == walk.deadline_ms);
    }
    assert_int_equal(timed, 0);
    check_ebuckets(&object_timers(hash)->ordered);
    check_volatile_set(&object_timers(hash)->windows);
}

void check_field_deadlines(const Context *ctx, const Db *db) {
    const bool keeps_order = ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
    size_t filed = 0;
    for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
        const Object *const value = walk.entry->value.object;
        const HashTimers *const timers = object_timers(value);
        if (timers == NULL) {
            continue;
        }
        if (value->encoding == ENCODING_LISTPACKEX) {
            check_listpackex(value);
        }
        check_timers(ctx, value);
        const bool is_filed = timers->filed.deadline_ms != NO_DEADLINE;
        const bool has_deadlines = hash_first_deadline(value) != NO_DEADLINE;
        assert_true(keeps_order ? is_filed || !has_deadlines : is_filed == has_deadlines);
        assert_true(!is_filed || timers->filed.name == walk.entry->key);
        filed += is_filed ? 1 : 0;
    }
    assert_int_equal(filed, timed_hashes_count(&db->timed_hashes));
    check_ebuckets(&db->timed_hashes.by_deadline);
}
