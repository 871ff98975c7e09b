/* The sample, the pool and the victim; and beside them, the order that an exact policy would keep.
 */
#include "canvas/plot.h"
#include "pictures/pictures.h"
#include "structures/table.h"
#include "subjects/eviction/usage.h"

#include <stdlib.h>

enum {
    RANKED_MAX = 1500,
    TOP = 3,
    LIST_ROWS = 17, /* a heading and a full pool */
    CHART_ROWS_MIN = 6,
    PLACE_WIDTH = 3
};

typedef struct {
    Bytes key;
    uint64_t score;
} Ranked;

bool eviction_has_subject(const Scene *scene) {
    return context_limit(scene->ctx, SETTING_MAXMEMORY) > 0;
}

static int best_first(const void *first, const void *second) {
    const Ranked *const a = first;
    const Ranked *const b = second;
    return a->score == b->score ? bytes_compare(a->key, b->key)
                                : (a->score < b->score) - (a->score > b->score);
}

static void draw_key(const Scene *scene, Area column, size_t row, const Db *db, Bytes key,
                     Mark mark) {
    const bool is_victim =
        scene->event->kind == EVENT_EVICT_KEY && bytes_equal(key, scene->event->evict_key.key);
    mark = is_victim ? MARK_LEAVING : mark;
    put(column, mark == MARK_NONE ? 1 : 0, 1 + (int)row, mark_role(mark, ROLE_STRONG),
        marked_name(mark, key, column.width - 12).s);
    put(column, column.width - 11, 1 + (int)row, ROLE_PLAIN, use_text(scene, db, key).s);
}

static Bytes sampled_key(const Trace *trace, size_t index) {
    return (Bytes){trace->sampled[index].text, trace->sampled[index].length};
}

static const Candidates *pool_of(const Scene *scene) {
    return &scene->world->engine.eviction.pools[eviction_pool_of(scene->ctx, scene->db->number)];
}

static void draw_pool(const Scene *scene, Area column) {
    const Engine *const engine = &scene->world->engine;
    const Candidates *const pool = pool_of(scene);
    put(column, 1, 0, ROLE_ACCENT,
        scene_words(scene,
                    eviction_keeps_pool(scene->ctx) ? MSG_EVICTION_POOL : MSG_EVICTION_DRAWS));
    for (size_t row = 0; row < pool->count; row++) {
        const Candidate *const candidate = &pool->at[pool->count - 1 - row];
        bool is_fresh = false;
        for (size_t i = 0;
             i < scene->trace->sample_count && scene->event->kind == EVENT_EVICT_SAMPLE; i++) {
            is_fresh |= bytes_equal(sampled_key(scene->trace, i), sds_bytes(candidate->key));
        }
        if ((int)row + 2 == column.height && row + 1 < pool->count) {
            put(column, 1, 1 + (int)row, ROLE_MUTED,
                SAY(scene->language, MSG_MORE, pool->count - row).s);
            return;
        }
        draw_key(scene, column, row, &engine->dbs[candidate->db], sds_bytes(candidate->key),
                 is_fresh ? MARK_VISITED : MARK_NONE);
    }
}

/* Keys with equal scores share a place. */
static size_t place_of(const Ranked *all, size_t count, uint64_t score) {
    size_t ahead = 0;
    while (ahead < count && all[ahead].score > score) {
        ahead++;
    }
    return ahead + 1;
}

static bool is_pooled(const Scene *scene, Bytes key) {
    const Candidates *const pool = pool_of(scene);
    for (size_t i = 0; i < pool->count; i++) {
        if (bytes_equal(sds_bytes(pool->at[i].key), key)) {
            return true;
        }
    }
    return false;
}

/* Every key as a column, which shows how little of the whole the pool has seen. */
static void draw_chart(const Scene *scene, Area area, const Ranked *all, size_t count) {
    if (area.height < CHART_ROWS_MIN || count == 0) {
        return;
    }
    const size_t shown = min_size(count, (size_t)max_int(area.width, 1));
    const int width = min_int(area.width / (int)shown, 12);
    const double range = (double)(all[0].score - all[count - 1].score);
    const double least = range / 8 + 1;
    const Area plot = area_part(area, 0, 1, area.width, area.height - 3);
    put(area, 0, 0, ROLE_ACCENT, scene_words(scene, MSG_EVICTION_CHART));
    for (size_t i = 0; i < shown; i++) {
        const Ranked *const key = &all[i * count / shown];
        const bool is_known = is_pooled(scene, key->key);
        const int left = (int)i * width;
        for (int x = left; x < left + max_int(width - 1, 1); x++) {
            draw_column(plot, x, is_known ? ROLE_VISITED : ROLE_MUTED, "█",
                        (double)(key->score - all[count - 1].score) + least, range + least);
        }
        put(area, left, area.height - 2, ROLE_PLAIN,
            width > 4 ? text_name(key->key, width - 1).s : "");
        put(area, left, area.height - 1, ROLE_VISITED, is_known ? "▲" : "");
    }
}

static void draw_exact(const Scene *scene, Area column, Area chart, Area verdict) {
    const Table *const table =
        policy_is_volatile(context_policy(scene->ctx)) ? &scene->db->expires : &scene->db->keys;
    put(column, 1, 0, ROLE_ACCENT, scene_words(scene, MSG_EVICTION_EXACT));
    if (table_count(table) > RANKED_MAX) {
        put(column, 1, 1, ROLE_MUTED, scene_words(scene, MSG_EVICTION_TOO_MANY));
        return;
    }
    Ranked all[RANKED_MAX];
    size_t count = 0;
    for (TableWalk walk = {.table = table}; table_walk_next(&walk) != NULL; count++) {
        all[count] = (Ranked){sds_bytes(walk.entry->key),
                              eviction_score(scene->ctx, scene->db, sds_bytes(walk.entry->key))};
    }
    qsort(all, count, sizeof *all, best_first);
    const size_t room = (size_t)max_int(column.height - 1, 3);
    for (size_t row = 0; row < min_size(count, room); row++) { /* the safest key is always shown */
        if (count > room && row + 2 == room) {
            put(column, 1, 1 + (int)row, ROLE_MUTED,
                SAY(scene->language, MSG_MORE, count - room + 1).s);
        } else {
            const Ranked *const key = &all[row + 1 == room ? count - 1 : row];
            const Text place = text_format("%zu", place_of(all, count, key->score));
            const int left = max_int(text_width(place.s), PLACE_WIDTH);
            put_right(column, left, 1 + (int)row, ROLE_MUTED, place.s);
            draw_key(scene, area_part(column, left, 0, column.width - left, column.height), row,
                     scene->db, key->key, MARK_NONE);
        }
    }
    draw_chart(scene, chart, all, count);
    if (scene->event->kind == EVENT_EVICT_KEY && count > 0) {
        const Bytes victim = scene->event->evict_key.key;
        const uint64_t score = eviction_score(scene->ctx, scene->db, victim);
        const size_t place = place_of(all, count, score);
        const Message other =
            place < count && all[place].score == score ? MSG_EVICTION_TIED : MSG_EVICTION_OTHER;
        put(verdict, 1, 0, ROLE_CHANGED,
            SAY(scene->language, place == 1 ? MSG_EVICTION_SAME : other, text_name(victim, 14),
                text_name(all[0].key, 14), place)
                .s);
    }
}

void draw_eviction(const Scene *scene, Area area) {
    const uint64_t limit = context_limit(scene->ctx, SETTING_MAXMEMORY);
    const uint64_t room = limit > BASELINE_MEMORY ? limit - BASELINE_MEMORY : 0;
    const size_t used = scene->ctx->memory.used;
    const bool is_over = context_is_over(scene->ctx, 0);
    area = draw_frame(
        area, SAY(scene->language, MSG_EVICTION_TITLE, POLICY_NAMES[context_policy(scene->ctx)]).s);
    int x =
        put(area,
            draw_bar(area, 1, 0, 30, is_over ? ROLE_DEAD : ROLE_ALIVE, used, room == 0 ? 1 : room),
            0, ROLE_STRONG, "│");
    x = put(area, x, 0, ROLE_DEAD, is_over ? "█" : " ");
    put(area, x + 1, 0, is_over ? ROLE_DEAD : ROLE_PLAIN,
        SAY(scene->language, MSG_EVICTION_MEMORY, used, room).s);
    if (scene->world->engine.eviction.is_unfinished && is_over &&
        scene->ctx->settings.of[SETTING_POLICY] != POLICY_NO_EVICTION) {
        put(area, 1, 1, ROLE_CHANGED, scene_words(scene, MSG_EVICTION_UNFINISHED));
    }
    const int width = area.width / 3;
    const int rows = area.height - TOP;
    const int height = rows >= LIST_ROWS + CHART_ROWS_MIN ? LIST_ROWS : rows;
    const Area sample = area_part(area, 0, 2, width - 1, height);
    put(sample, 1, 0, ROLE_ACCENT, scene_words(scene, MSG_EVICTION_SAMPLE));
    put(area, width - 3, 2, ROLE_MUTED, "─▶");
    for (size_t i = 0; i < scene->trace->sample_count; i++) {
        draw_key(scene, sample, i, scene->db, sampled_key(scene->trace, i),
                 scene->event->kind == EVENT_EVICT_SAMPLE ? MARK_VISITED : MARK_NONE);
    }
    draw_pool(scene, area_part(area, width, 2, width - 1, height));
    for (int y = 0; y < height; y++) {
        put(area, 2 * width - 1, 2 + y, ROLE_MUTED, "┆");
    }
    draw_exact(scene, area_part(area, 2 * width, 2, width, height),
               area_part(area, 1, 2 + height, area.width - 2, rows - height),
               area_part(area, 0, area.height - 1, area.width, 1));
}
