/* ebuckets: the radix tree on its side, with a bucket on each row, over a close-up of one segment.
 */
#include "pictures/pictures.h"
#include "subjects/ordered/time_axis.h"

enum {
    KEY_COLUMNS = 11,
    TREE_COLUMNS = EBUCKETS_KEY_WIDTH * BYTE_COLUMNS,
    SEGMENT_COLUMNS = SEGMENT_MAX + 2,
    CLOSE_UP_ROWS = 5
};

typedef struct {
    const Scene *scene;
    const Ebuckets *ebuckets;
    InPlay in_play;
} View;

/* Adds a segment's items to those in `items`, and returns how many there then are. */
static size_t gather(const Segment *segment, const Expiring **items, size_t count) {
    for (const Expiring *item = segment->head; item != NULL; item = item->next) {
        items[count++] = item;
    }
    return count;
}

static const Expiring *last_of(const Expiring *item) {
    while (item->next != NULL) {
        item = item->next;
    }
    return item;
}

/* Sixteen places, of which the items take the first. */
static int draw_segment(const View *v, const Segment *segment, Area line, int x) {
    x = put(line, x, 0, ROLE_MUTED, "[");
    put_run(line, x, 0, SEGMENT_MAX, ROLE_MUTED, "·");
    int at = x;
    for (const Expiring *item = segment->head; item != NULL; item = item->next) {
        draw_dot(v->scene, &v->in_play, item, area_part(line, at++, 0, 1, 1));
    }
    return put(line, x + SEGMENT_MAX, 0, ROLE_MUTED, "]");
}

/* Its key and its segments; then, if there is room, the deadlines that it holds. */
static void draw_bucket(const View *v, const Ebucket *bucket, Area line) {
    const bool is_in_play = &bucket->leaf == v->in_play.leaf;
    const Mark mark = is_in_play ? v->in_play.leaf_mark : MARK_NONE;
    const Text key = time_text(v->scene, bucket->leaf.key, KEY_COLUMNS - 2);
    put_right(line, KEY_COLUMNS - (mark == MARK_NONE ? 1 : 0), 0, mark_role(mark, ROLE_STRONG),
              marked_name(mark, bytes_of(key.s), KEY_COLUMNS).s);
    int x = draw_segment(v, bucket->front, line, KEY_COLUMNS + 1);
    size_t left = bucket->segments - 1;
    for (const Segment *segment = bucket->front->next;
         segment != NULL && x + 1 + SEGMENT_COLUMNS + 6 <= line.width; segment = segment->next) {
        x = draw_segment(v, segment, line, put(line, x, 0, ROLE_MUTED, "→"));
        left--;
    }
    const Text first = time_text(v->scene, (uint64_t)bucket->front->head->deadline_ms, 10);
    const Text last = time_text(v->scene, (uint64_t)last_of(bucket->front->head)->deadline_ms, 10);
    const Text span = bytes_equal(bytes_of(first.s), bytes_of(last.s))
                          ? first
                          : SAY(v->scene->language, MSG_EBUCKETS_SPAN, first, last);
    if (left > 0) {
        put(line, x, 0, ROLE_MUTED, text_format("→+%zu", left).s);
    } else if (bucket->segments == 1 && x + 1 + text_width(span.s) <= line.width) {
        put(line, x + 1, 0, ROLE_PLAIN, span.s);
    }
}

/* A bucket on each row, behind its branch if `has_tree`. Returns how many. */
static int draw_buckets(const View *v, Area area, bool has_tree) {
    const Radix *const tree = &v->ebuckets->tree;
    const RadixNode *leaf = first_to_show(tree, v->in_play.leaf, area.height);
    int y = 0;
    for (; leaf != NULL && y < area.height; leaf = radix_next(tree, leaf), y++) {
        const Area line = area_part(area, 0, y, area.width, 1);
        const bool is_in_play = leaf == v->in_play.leaf;
        int x = 0;
        if (has_tree) {
            x = draw_branch(line, tree, leaf, y == 0, is_in_play ? ROLE_VISITED : ROLE_PLAIN);
            x = put(line, x, 0, ROLE_ACCENT, is_in_play ? " ▶" : "  ");
        }
        draw_bucket(v, ebucket_of(leaf), area_part(line, x, 0, line.width, 1));
    }
    return y;
}

/* The segment in play. Just after a split it is the two halves, where they stood before it. */
static void draw_close_up(const View *v, Area area) {
    const Scene *const scene = v->scene;
    const Ebucket *const bucket = ebucket_of(v->in_play.leaf);
    const Expiring *items[SEGMENT_MAX];
    ItemRun run = {.items = items, .end = scene_words(scene, MSG_EBUCKETS_BACK)};
    const Text key = time_text(scene, bucket->leaf.key, 12);
    Text heading = SAY(scene->language, MSG_EBUCKETS_CLOSE_UP, key);
    if (scene->event->kind == EVENT_EBUCKETS_SPLIT && v->in_play.leaf_mark != MARK_NONE) {
        const Ebucket *const kept = ebucket_of(radix_previous(&v->ebuckets->tree, &bucket->leaf));
        run.cut = gather(kept->front, items, 0);
        heading = SAY(scene->language, MSG_EBUCKETS_CUT, key);
    }
    const Segment *const segment =
        v->in_play.item != NULL ? last_of(v->in_play.item)->segment : bucket->front;
    run.count = gather(segment, items, run.cut);
    if (segment->next != NULL) {
        run.end = scene_words(scene, MSG_EBUCKETS_ONWARD);
        heading = SAY(scene->language, MSG_EBUCKETS_CHAINED, key);
    }
    put(area, 0, 0, ROLE_MUTED, heading.s);
    const int rows =
        draw_items(scene, &v->in_play, run, area_part(area, 0, 1, area.width, area.height));
    draw_run_to_scale(
        scene, &v->in_play, run,
        area_part(area, 0, max_int(rows, CLOSE_UP_ROWS) + 2, area.width - 1, area.height));
}

static void draw_tree(const View *v, Area area) {
    const Scene *const scene = v->scene;
    const size_t buckets = v->ebuckets->tree.count;
    const bool has_tree = area.width >= TREE_COLUMNS + 3 + KEY_COLUMNS + SEGMENT_COLUMNS;
    const int key_end = (has_tree ? TREE_COLUMNS + 2 : 0) + KEY_COLUMNS;
    put(area, 0, 0, ROLE_MUTED, has_tree ? scene_words(scene, MSG_EBUCKETS_TREE_HEADING) : "");
    put_right(area, key_end - 1, 0, ROLE_MUTED, scene_words(scene, MSG_EBUCKETS_KEY_HEADING));
    const int x =
        put(area, key_end + 1, 0, ROLE_MUTED, scene_words(scene, MSG_EBUCKETS_SEGMENT_HEADING));

    const int room = max_int(area.height - 2 - CLOSE_UP_ROWS, 1);
    const int rows = draw_buckets(v, area_part(area, 0, 1, area.width, room), has_tree);
    draw_dot_legend(scene, &v->in_play, MSG_EBUCKETS_SPARE, area_part(area, x, 0, area.width, 1),
                    area_part(area, 0, 1, area.width, rows));
    if ((size_t)rows < buckets) {
        put(area, key_end + 1, rows + 1, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_BUCKETS, buckets - (size_t)rows).s);
    }
    /* The close-up keeps its place while the first few buckets come. */
    const int y = 2 + max_int(rows, min_int(room, 4));
    draw_close_up(v, area_part(area, 0, y, area.width, area.height));
}

static void draw_lone_list(const View *v, Area area) {
    const Expiring *items[SEGMENT_MAX];
    const ItemRun run = {items, gather(&v->ebuckets->list, items, 0), 0, "nil"};
    draw_items(v->scene, &v->in_play, run, area);
}

static Text title_of(const Scene *scene, const Ebuckets *ebuckets) {
    const Text whole =
        ebuckets->of_hashes
            ? SAY(scene->language, MSG_EBUCKETS_DB_TITLE, scene->db->number, ebuckets->count)
            : SAY(scene->language, MSG_EBUCKETS_TITLE, text_name(scene->key, 20), ebuckets->count);
    return ebuckets_is_tree(ebuckets)
               ? SAY(scene->language, MSG_EBUCKETS_IN_BUCKETS, whole, ebuckets->tree.count)
               : whole;
}

void draw_ebuckets(const Scene *scene, Area area) {
    const Ebuckets *const ebuckets = ebuckets_in_scene(scene);
    if (ebuckets == NULL) {
        const bool has_any = scene->ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
        draw_nothing(draw_frame(area, "ebuckets"),
                     scene_words(scene, has_any ? MSG_NO_FIELD_IS_FILED : MSG_EBUCKETS_ELSEWHERE));
        return;
    }
    const View v = {scene, ebuckets, ebuckets_in_play(scene, ebuckets)};
    area = draw_frame(area, title_of(scene, ebuckets).s);
    area = area_part(area, 1, 0, area.width - 1, area.height);
    if (ebuckets_is_tree(ebuckets)) {
        draw_tree(&v, area);
        return;
    }
    put(area, 0, 1, ROLE_MUTED, scene_words(scene, MSG_EBUCKETS_LIST_HEADING));
    draw_lone_list(&v, area_part(area, 0, 3, area.width, area.height - 6));
    const int y = min_int(area.height - 2, 9);
    const int x = draw_segment(&v, &ebuckets->list, area_part(area, 0, y, area.width, 1), 0);
    put(area, x + 1, y, ROLE_MUTED, SAY(scene->language, MSG_EBUCKETS_ROOM, ebuckets->count).s);
    draw_dot_legend(scene, &v.in_play, MSG_EBUCKETS_SPARE,
                    area_part(area, 1, y + 1, area.width - 1, 1), area_part(area, 0, y, x, 1));
    const Expiring *items[SEGMENT_MAX];
    const ItemRun run = {.items = items, .count = gather(&ebuckets->list, items, 0)};
    draw_run_to_scale(scene, &v.in_play, run,
                      area_part(area, 0, y + 3, area.width - 1, area.height));
}

void draw_ebuckets_small(const Scene *scene, const Ebuckets *ebuckets, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_EBUCKETS_SMALL_TITLE));
    if (ebuckets == NULL || ebuckets->count == 0) {
        put(area, 1, area.height - 1, ROLE_PLAIN, scene_words(scene, MSG_NOTHING_FILED));
        return;
    }
    const View v = {scene, ebuckets, ebuckets_in_play(scene, ebuckets)};
    const Area body = area_part(area, 1, 0, area.width - 1, area.height - 1);
    const Text front = time_text(scene, (uint64_t)ebuckets_first(ebuckets)->deadline_ms, 10);
    if (ebuckets_is_tree(ebuckets)) {
        draw_buckets(&v, body, body.width >= 2 * (KEY_COLUMNS + SEGMENT_COLUMNS));
    } else {
        draw_lone_list(&v, body);
    }
    put(area, 1, area.height - 1, ROLE_PLAIN,
        SAY(scene->language, MSG_EBUCKETS_STATUS, ebuckets->count, front).s);
}

bool ebuckets_has_subject(const Scene *scene) {
    return ebuckets_in_scene(scene) != NULL;
}
