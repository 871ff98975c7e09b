/* Each block's pieces fit it, it is a size that the allocator has, and its string obeys the limit.
 */
#include "core/keyed_invariants.h"

#include "support/testing.h"
#include "types/keyed.h"

static void check_block(const Context *ctx, const Db *db, Bytes key, const Object *value) {
    const Profile *const profile = ctx->profile;
    const KeyedLayout layout = keyed_layout(profile, value, key);
    assert_true(value->has_had_name && !value->is_shared);
    assert_true(layout.header + layout.deadline + layout.name + layout.text <= layout.block);
    assert_int_equal(profile_block(profile, layout.block), layout.block);
    assert_true(db_peek_deadline(ctx, db, key) == NO_DEADLINE || value->has_deadline_room);
    assert_true(!value->has_deadline_room || layout.deadline > 0);
    assert_int_equal(layout.text > 0, value->encoding == ENCODING_EMBSTR);
    if (value->encoding == ENCODING_EMBSTR) {
        assert_true((int64_t)sds_bytes(value->text).length <=
                    embstr_limit(profile, key, value->has_deadline_room));
    }
}

void check_keyed(const Context *ctx, const Db *db) {
    for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
        check_block(ctx, db, sds_bytes(walk.entry->key), walk.entry->value.object);
    }
}
