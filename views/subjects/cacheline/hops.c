/* What one lookup costs, in pointers followed. Each leads to another place in memory, which in a
 * large table is seldom in the processor's cache. */
#include "subjects/cacheline/view.h"

enum {
    RIVALS_MAX = 16,
    NAME_WIDTH = 10
};

typedef struct {
    size_t count;
    Text path;
} Hops;

static void hop(Hops *hops, const char *to) {
    text_append(&hops->path, text_format("→ %s ", to).s);
    hops->count++;
}

/* Returns whether that ends the search. */
static bool hop_to_name(const LineView *view, Hops *hops, const TableEntry *entry) {
    hop(hops, text_name(sds_bytes(entry->key), NAME_WIDTH).s);
    return bytes_equal(sds_bytes(entry->key), view->name);
}

static Hops hops_in_lines(const LineView *view) {
    Hops hops = {0};
    for (size_t side = 0; side < 2; side++) {
        const CacheLine *const chain = lines_chain_to_search(view->lines, side, view->focus);
        for (const CacheLine *line = chain; line != NULL; line = line_child(line)) {
            hop(&hops, scene_words(view->scene, line == chain ? MSG_HOP_BUCKET : MSG_HOP_CHILD));
            for (size_t i = 0; i < LINE_SLOTS; i++) {
                if (line_holds(line, i) && line->tags[i] == line_tag(view->focus) &&
                    hop_to_name(view, &hops, line->slots[i].entry)) {
                    return hops;
                }
            }
        }
    }
    return hops;
}

/* The dict is at rest, with the size that it would have grown to. That is more buckets than this
 * table has, so the keys of its chain are among those of ours: they are the ones whose hashes agree
 * in a few more bits. A dict has the latest first, for which slot order backwards stands in. */
static Hops hops_in_dict(const LineView *view) {
    size_t size = TABLE_MIN_SIZE;
    while (size < table_count(view->table) || size < table_larger_size(view->table)) {
        size *= 2;
    }
    const TableEntry *chain[RIVALS_MAX];
    size_t length = 0;
    for (size_t side = 0; side < 2; side++) {
        for (Bucket at = table_bucket(view->table, side, view->focus);
             at.entry != NULL && length < RIVALS_MAX; at = bucket_rest(at)) {
            const uint64_t hash = key_hash(view->scene->ctx, sds_bytes(at.entry->key));
            if (((hash ^ view->focus) & (size - 1)) == 0) {
                chain[length++] = at.entry;
            }
        }
    }
    Hops hops = {0};
    hop(&hops, scene_words(view->scene, MSG_HOP_BUCKET));
    for (bool found = false; length > 0 && !found;) {
        hop(&hops, scene_words(view->scene, MSG_HOP_ENTRY));
        found = hop_to_name(view, &hops, chain[--length]);
    }
    return hops;
}

void draw_hops(const LineView *view, Area area) {
    const char *const labels[] = {scene_words(view->scene, MSG_HOPS_HERE),
                                  scene_words(view->scene, MSG_HOPS_IN_DICT)};
    const Hops hops[] = {hops_in_lines(view), hops_in_dict(view)};
    const int x = max_int(text_width(labels[0]), text_width(labels[1])) + 4;
    for (int y = 0; y < 2; y++) {
        put(area, 1, y, ROLE_PLAIN, labels[y]);
        put_right(area, x, y, ROLE_STRONG, text_format("%zu", hops[y].count).s);
        put(area, x + 2, y, y == 0 ? ROLE_VISITED : ROLE_MUTED, hops[y].path.s);
    }
}
