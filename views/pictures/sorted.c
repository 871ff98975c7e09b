/* A large sorted set's two structures together: the dict that gives a member's score, above the
 * skiplist that gives its order. */
#include "pictures/pictures.h"
#include "pictures/towers.h"

enum {
    BUCKET_WIDTH = 9,
    DICT_ROWS = 5
};

bool sorted_has_subject(const Scene *scene) {
    return skiplist_has_subject(scene);
}

static void draw_bucket(const Scene *scene, Area area, const DictEntry *entry, size_t bucket) {
    put_run(area, put(area, 0, 0, ROLE_MUTED, text_format("┬%zu", bucket).s), 0, area.width,
            ROLE_MUTED, "─");
    put(area, 0, 1, ROLE_MUTED, "·");
    for (int y = 1; entry != NULL; entry = entry->next) {
        const Bytes member = sds_bytes(entry->key);
        const Mark mark = scene_element_mark(scene, member);
        const bool is_last_row = y >= area.height - 1;
        if (is_last_row && mark == MARK_NONE && y == area.height) {
            put(area, 0, y - 1, ROLE_MUTED, "+");
            continue;
        }
        y = min_int(y, area.height - 1); /* the member in play is shown, however long the chain */
        const Text score = text_cut(bytes_of(text_score(entry->value.score).s), area.width / 3);
        put_run(area, put(area, 0, y, ROLE_MUTED, entry->next == NULL ? "└" : "├"), y, area.width,
                ROLE_PLAIN, " ");
        const int x = put(area, 1, y, mark_role(mark, ROLE_STRONG),
                          marked_name(mark, member, area.width - 2 - text_width(score.s)).s);
        put(area, x + (mark == MARK_NONE ? 1 : 0), y++, ROLE_PLAIN, score.s);
    }
}

static void draw_members_dict(const Scene *scene, Area area, const Dict *dict) {
    const DictPlace place = scene->element_mark == MARK_NONE
                                ? (DictPlace){0}
                                : dict_peek(scene->ctx, dict, scene->element);
    const DictTable *const table = &dict->tables[place.table];
    size_t shown = table->size;
    while (shown > (size_t)max_int(area.width / BUCKET_WIDTH, 1)) {
        shown /= 2;
    }
    const int x = put(area, 0, 0, ROLE_ACCENT, scene_words(scene, MSG_SORTED_DICT));
    if (shown < dict_buckets(dict)) {
        put(area, x + 2, 0, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_BUCKETS, dict_buckets(dict) - shown).s);
    }
    for (size_t i = 0; i < shown; i++) {
        const size_t bucket = place.bucket / shown * shown + i;
        const int width = area.width / (int)shown;
        draw_bucket(scene, area_part(area, (int)i * width, 1, width, area.height),
                    table->buckets[bucket], bucket);
    }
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
    draw_members_dict(scene, area_part(area, 1, 0, area.width - 2, rows), &sorted->dict);
    const int x = put(area, 1, rows + 1, ROLE_ACCENT, scene_words(scene, MSG_SORTED_LIST));
    const Area towers = area_part(area, 0, rows + 2, area.width, 2 * (int)sorted->list.height + 1);
    const size_t drawn = draw_towers(scene, towers, &sorted->list, NULL);
    if (drawn < sorted->list.length) {
        put(area, x + 2, rows + 1, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_MEMBERS, sorted->list.length - drawn).s);
    }
}
