/* What each key remembers of its use: how long it has been idle, or its LFU counter. */
#include "subjects/eviction/usage.h"

#include "keyspace/access.h"
#include "pictures/pictures.h"
#include "structures/table.h"

enum {
    BAR_WIDTH_MIN = 24,
    BESIDE_BAR = 54,
    SHOWN_MAX = 40
};

bool usage_has_subject(const Scene *scene) {
    return table_count(&scene->db->keys) > 0 && context_policy(scene->ctx) != POLICY_NO_EVICTION;
}

static size_t amount_of(const Context *ctx, const Object *value) {
    return (policy_is_lfu(context_policy(ctx)) ? access_counter : access_idle_seconds)(ctx, value);
}

Text use_text(const Scene *scene, const Db *db, Bytes key) {
    const Context *const ctx = scene->ctx;
    const Object *const value = db_peek(ctx, db, key);
    const int64_t deadline_ms = db_peek_deadline(ctx, db, key);
    if (value == NULL) {
        return text_format("×");
    }
    if (context_policy(ctx) == POLICY_VOLATILE_TTL && deadline_ms != NO_DEADLINE) {
        return SAY(scene->language, MSG_TIME_LEFT,
                   text_span(deadline_ms > clock_unix_ms(&ctx->clock)
                                 ? deadline_ms - clock_unix_ms(&ctx->clock)
                                 : 0));
    }
    return policy_is_lfu(context_policy(ctx))
               ? SAY(scene->language, MSG_COUNTER_IS, amount_of(ctx, value))
               : SAY(scene->language, MSG_IDLE_FOR, text_format("%zu s", amount_of(ctx, value)));
}

void draw_usage(const Scene *scene, Area area) {
    const bool is_lfu = policy_is_lfu(context_policy(scene->ctx));
    const Message stamp =
        policy_is_lrm(context_policy(scene->ctx)) ? MSG_USAGE_WRITTEN : MSG_USAGE_SECOND;
    area = draw_frame(area, scene_words(scene, MSG_USAGE_TITLE));
    const int split = is_lfu ? (area.width - 2) * 2 / 3 : area.width - 2;
    put(draw_box(area_part(area, 1, 0, split, 3), BORDER_SINGLE, ROLE_MUTED, ""), 1, 0, ROLE_ACCENT,
        scene_words(scene, is_lfu ? MSG_USAGE_MINUTE : stamp));
    if (is_lfu) {
        put(draw_box(area_part(area, 1 + split, 0, area.width - 2 - split, 3), BORDER_SINGLE,
                     ROLE_MUTED, ""),
            1, 0, ROLE_ACCENT, scene_words(scene, MSG_USAGE_COUNTER));
    }
    const TableEntry *shown[SHOWN_MAX];
    size_t count = 0;
    size_t most = 10;
    for (TableWalk walk = {.table = &scene->db->keys};
         (int)count < min_int(area.height - 4, SHOWN_MAX) && table_walk_next(&walk) != NULL;) {
        shown[count++] = walk.entry;
        while (most < amount_of(scene->ctx, walk.entry->value.object)) {
            most *= 2;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const int y = 4 + (int)i;
        const Bytes key = sds_bytes(shown[i]->key);
        const size_t amount = amount_of(scene->ctx, shown[i]->value.object);
        const Mark mark = scene_mark_on(scene, key);
        put(area, mark == MARK_NONE ? 2 : 1, y, mark_role(mark, ROLE_STRONG),
            marked_name(mark, key, 13).s);
        const int x = draw_bar(area, 16, y, max_int(area.width - BESIDE_BAR, BAR_WIDTH_MIN),
                               is_lfu ? ROLE_ALIVE : ROLE_DEAD, amount, most) +
                      1;
        put(area, x, y, ROLE_PLAIN, use_text(scene, scene->db, key).s);
        const uint64_t odds = access_odds(scene->ctx, amount);
        if (is_lfu) {
            put(area, x + 11, y, ROLE_MUTED,
                SAY(scene->language, odds == 1 ? MSG_COUNTER_SURE : MSG_COUNTER_ODDS, odds).s);
        }
    }
    const size_t unshown = table_count(&scene->db->keys) - count;
    put_right(area, area.width - 1, 3, ROLE_MUTED,
              unshown == 0 ? "" : SAY(scene->language, MSG_MORE_KEYS, unshown).s);
    put(area, 16, 3, ROLE_MUTED,
        SAY(scene->language, is_lfu ? MSG_USAGE_COUNTER_SCALE : MSG_USAGE_SCALE, most).s);
}
