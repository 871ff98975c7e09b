/* A large sorted set's two structures together: the dict that gives a member's score, above the
 * skiplist that gives its order. */
#include "pictures/pictures.h"
#include "subjects/skiplist/towers.h"

enum {
    BUCKET_WIDTH = 9,
    DICT_ROWS = 5
};

bool sorted_has_subject(const Scene *scene) {
    return skiplist_has_subject(scene);
}

static void draw_bucket(const Scene *scene, Area area, Bucket at, size_t bucket) {
    put_run(area, put(area, 0, 0, ROLE_MUTED, text_format("┬%zu", bucket).s), 0, area.width,
            ROLE_MUTED, "─");
    put(area, 0, 1, ROLE_MUTED, "·");
    for (int y = 1; at.entry != NULL; at = bucket_rest(at)) {
        const Bytes member = sds_bytes(at.entry->key);
        const Mark mark = scene_element_mark(scene, member);
        const bool is_last_row = y >= area.height - 1;
        if (is_last_row && mark == MARK_NONE && y == area.height) {
            put(area, 0, y - 1, ROLE_MUTED, "+");
            continue;
        }
        y = min_int(y, area.height - 1); /* the member in play is shown, however long the chain */
        const Text score = text_cut(bytes_of(text_score(at.entry->value.score).s), area.width / 3);
        put_run(area, put(area, 0, y, ROLE_MUTED, bucket_rest(at).entry == NULL ? "└" : "├"), y,
                area.width, ROLE_PLAIN, " ");
        const int x = put(area, 1, y, mark_role(mark, ROLE_STRONG),
                          marked_name(mark, member, area.width - 2 - text_width(score.s)).s);
        put(area, x + (mark == MARK_NONE ? 1 : 0), y++, ROLE_PLAIN, score.s);
    }
}

static void draw_members_dict(const Scene *scene, Area area, const Table *table) {
    const TablePlace place = scene->element_mark == MARK_NONE
                                 ? (TablePlace){0}
                                 : table_peek(scene->ctx, table, scene->element);
    const size_t size = table_size(table, place.side);
    size_t shown = size;
    while (shown > (size_t)max_int(area.width / BUCKET_WIDTH, 1)) {
        shown /= 2;
    }
    const int x = put(area, 0, 0, ROLE_ACCENT,
                      scene_words(scene, scene->ctx->profile->embeds_elements ? MSG_SORTED_TABLE
                                                                              : MSG_SORTED_DICT));
    if (shown < table_buckets(table)) {
        put(area, x + 2, 0, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_BUCKETS, table_buckets(table) - shown).s);
    }
    for (size_t i = 0; i < shown; i++) {
        const size_t bucket = place.bucket / shown * shown + i;
        const int width = area.width / (int)shown;
        draw_bucket(scene, area_part(area, (int)i * width, 1, width, area.height),
                    table_bucket(table, place.side, bucket), bucket);
    }
}

/* The one block of the member in play, or else of the first. */
static void draw_node(const Scene *scene, Area area, const SortedSet *sorted) {
    const Profile *const profile = scene->ctx->profile;
    const TableEntry *const entry = table_peek(scene->ctx, &sorted->table, scene->element).entry;
    const SkiplistNode *const node = entry != NULL && scene->element_mark != MARK_NONE
                                         ? skiplist_node_of(entry->key)
                                         : sorted->list.head->levels[0].forward;
    if (node == NULL) {
        return;
    }
    const Bytes member = sds_bytes(node->member);
    const Text parts = SAY(scene->language, MSG_NODE_PARTS, node->height,
                           node->height * profile->sizes.skiplist_level, text_name(member, 10),
                           skiplist_member_bytes(profile, member.length));
    int x = put(area, 0, 0, ROLE_ACCENT, scene_words(scene, MSG_ONE_NODE));
    x = put(area, x + 1, 0, ROLE_PLAIN, parts.s);
    put(area, x + 1, 0, ROLE_MUTED,
        SAY(scene->language, MSG_NODE_BLOCK, skiplist_node_block(profile, node)).s);
}

void draw_sorted(const Scene *scene, Area area) {
    if (!sorted_has_subject(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const SortedSet *const sorted = scene->value->sorted;
    area = draw_frame(
        area,
        SAY(scene->language, MSG_SORTED_TITLE, text_name(scene->key, 20), sorted->list.length).s);
    const int rows = area.height >= 15 ? DICT_ROWS + (area.height - 15) / 3 : 3;
    draw_members_dict(scene, area_part(area, 1, 0, area.width - 2, rows), &sorted->table);
    const int x = put(area, 1, rows + 1, ROLE_ACCENT, scene_words(scene, MSG_SORTED_LIST));
    const Area towers = area_part(area, 0, rows + 2, area.width, 2 * (int)sorted->list.height + 1);
    const size_t drawn = draw_towers(scene, towers, &sorted->list, NULL);
    if (drawn < sorted->list.length) {
        put(area, x + 2, rows + 1, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_MEMBERS, sorted->list.length - drawn).s);
    }
    if (scene->ctx->profile->embeds_elements && rows + 2 + towers.height < area.height) {
        draw_node(scene, area_part(area, 1, area.height - 1, area.width - 2, 1), sorted);
    }
}
