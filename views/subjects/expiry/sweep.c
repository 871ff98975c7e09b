/* The expiry sweep: the expires dict's buckets in the order the cursor visits them, the stretch
 * that this round covered, and the share of dead keys that decides whether it goes on. */
#include "subjects/expiry/sweep.h"

#include "canvas/legend.h"
#include "pictures/pictures.h"

#include "structures/table.h"

#include <string.h>

enum {
    CHAIN_MAX = 64,
    NAMES_FROM_WIDTH = 8,
    PLACE_WIDTH_MAX = 18,
    BAND_HEIGHT_MIN = 6,
    SMALL_ROOMY_HEIGHT = 10,
    PLACES_SEARCHED_MAX = 2048
};

/* A place is a bucket's position in the cursor's order, in the larger table if there are two. */
typedef struct {
    const Scene *scene;
    const SweepRound *round;
    size_t size;
    size_t cursor, start, covered;
    bool active; /* the event is the sweep's own */
} View;

typedef struct {
    const TableEntry *at[CHAIN_MAX];
    size_t count;
} Chain;

/* From a bucket to its place; equally, from a place to its bucket. */
static size_t in_order(const View *view, uint64_t number) {
    return view->scene->ctx->profile->sweep == SWEEP_IN_SCAN_ORDER ? scan_order(number, view->size)
                                                                   : number & (view->size - 1);
}

static bool has_cursor(const View *view) {
    return view->scene->ctx->profile->sweep != SWEEP_AT_RANDOM;
}

static View view_of(const Scene *scene) {
    View view = {.scene = scene,
                 .round = &scene->world->engine.sweep.round,
                 .size = table_larger_size(&scene->db->expires)};
    view.active =
        moment_is_inside(scene->moment, EVENT_CYCLE_START) || scene->event->kind == EVENT_CYCLE_END;
    if (view.size > 0) {
        view.cursor = in_order(&view, has_cursor(&view) ? scene->db->sweep_cursor
                                                        : key_hash(scene->ctx, scene->key));
        view.start = in_order(&view, view.round->start_cursor);
        const size_t moved = (view.cursor + view.size - view.start) % view.size;
        view.covered =
            min_size(moved > view.round->buckets ? moved : view.round->buckets, view.size);
    }
    return view;
}

static Chain chain_at(const View *view, size_t place) {
    const size_t bucket = in_order(view, place);
    Chain chain = {.count = 0};
    for (size_t t = 0; t < 2; t++) {
        const Table *const table = &view->scene->db->expires;
        for (Bucket at = table_bucket(table, t, bucket);
             at.entry != NULL && chain.count < CHAIN_MAX; at = bucket_rest(at)) {
            if (table_size(table, t) == view->size ||
                (key_hash(view->scene->ctx, sds_bytes(at.entry->key)) & (view->size - 1)) ==
                    bucket) {
                chain.at[chain.count++] = at.entry;
            }
        }
    }
    return chain;
}

static bool in_round(const View *view, size_t place) {
    return view->active && has_cursor(view) &&
           (place + view->size - view->start) % view->size < view->covered;
}

/* A cell of two rows has the time left, and the name under it. */
static void draw_key(const View *view, Area cell, const TableEntry *entry) {
    const Scene *const scene = view->scene;
    const bool dead =
        deadline_has_passed(entry->value.deadline_ms, clock_unix_ms(&scene->ctx->clock));
    const bool in_play = scene->event->kind != EVENT_REPLY &&
                         scene->event->kind != EVENT_TIMER_FIRE &&
                         bytes_equal(sds_bytes(entry->key), scene->key);
    const Mark mark = in_play ? scene_key_mark(scene) : MARK_NONE;
    const Role role = mark_role(mark, dead ? ROLE_DEAD : ROLE_ALIVE);
    const char *const glyphs[2][2] = {{"o", "O"}, {"x", "X"}};
    put(cell, 0, 0, role, glyphs[dead][mark != MARK_NONE]);
    if (cell.width < NAMES_FROM_WIDTH) {
        return;
    }
    if (cell.height > 1) {
        const int64_t left_ms = entry->value.deadline_ms - clock_unix_ms(&scene->ctx->clock);
        put(area_part(cell, 2, 0, cell.width - 2, 1), 0, 0, ROLE_MUTED,
            text_format("%s%s", dead ? "-" : "", text_span(dead ? -left_ms : left_ms).s).s);
    }
    const int x = cell.height > 1 ? 0 : 2 - (mark != MARK_NONE);
    put(cell, x, cell.height - 1, mark_role(mark, dead ? ROLE_DEAD : ROLE_PLAIN),
        marked_name(mark == MARK_LEAVING ? MARK_CHANGED : mark, sds_bytes(entry->key),
                    cell.width - x - (mark == MARK_NONE))
            .s);
}

/* A bucket with more keys than rows is scrolled to the one that the sweep is at. */
static size_t first_shown(const View *view, const Chain *chain, int rows) {
    const EventKind kind = view->scene->event->kind;
    const bool is_at_a_key = kind == EVENT_EXPIRE_SAMPLE || kind == EVENT_EXPIRE_DELETE;
    for (size_t i = (size_t)max_int(rows, 2); is_at_a_key && i < chain->count; i++) {
        if (bytes_equal(sds_bytes(chain->at[i]->key), view->scene->key)) {
            return i + 1 - (size_t)max_int(rows, 2);
        }
    }
    return 0;
}

static void draw_place(const View *view, Area area, int x, size_t place, int width) {
    const Chain chain = chain_at(view, place);
    const bool covered = in_round(view, place);
    put_run(area, x, 1, width, covered ? ROLE_VISITED : ROLE_MUTED, covered ? "═" : "─");
    if (width >= 4) {
        put(area, x, 1, covered ? ROLE_VISITED : ROLE_MUTED,
            text_format("%zu", in_order(view, place)).s);
    }
    if (chain.count == 0) {
        put(area, x, 2, ROLE_MUTED, "·");
    }
    const size_t first = first_shown(view, &chain, area.height - 3);
    const int rows = width >= NAMES_FROM_WIDTH && 2 * (int)chain.count <= area.height - 2 ? 2 : 1;
    for (size_t i = first; i < chain.count; i++) {
        const int y = 2 + (int)(i - first) * rows;
        if ((y == area.height - 1 && i + 1 < chain.count) || (i == first && first > 0)) {
            put(area, x, y, ROLE_MUTED, "+");
        } else {
            draw_key(view, area_part(area, x, y, width, rows), chain.at[i]);
        }
    }
    if (place == view->cursor && has_cursor(view)) {
        const char *const label = scene_words(view->scene, MSG_CURSOR);
        const bool fits = x + 2 + text_width(label) <= area.width;
        put(area, x, 0, ROLE_ACCENT, "▼");
        put(area, fits ? x + 2 : x - 1 - text_width(label), 0, ROLE_ACCENT, label);
    }
}

/* A tall area folds the table into bands, which leaves each bucket room for its keys' names. */
static void draw_table(const View *view, Area area) {
    size_t bands = 1;
    while ((int)bands * 2 * BAND_HEIGHT_MIN < area.height && bands * 4 <= view->size) {
        bands *= 2;
    }
    size_t shown = view->size;
    while (shown > bands * (size_t)max_int(area.width - 2, 1)) {
        shown /= 2;
    }
    /* Turn the page only when the cursor is about to leave it. */
    const size_t half = shown > 1 ? shown / 2 : 1;
    const size_t first =
        shown == view->size ? 0 : (view->cursor / half * half + view->size - half) % view->size;
    const int across = max_int((int)(shown / bands), 1);
    const int width = min_int((area.width - 2) / across, PLACE_WIDTH_MAX);
    const int left = (area.width - width * across) / 2;
    const int height = (area.height - 1) / (int)bands;
    for (int i = 0; i < (int)shown; i++) {
        draw_place(view, area_part(area, 0, i / across * height, area.width, height),
                   left + i % across * width, (first + (size_t)i) % view->size, width);
    }
    if (shown < view->size) {
        const int x = draw_viewport(area, left, area.height - 1, 20, view->cursor, 1, view->size);
        put(area, x + 1, area.height - 1, ROLE_MUTED,
            SAY(view->scene->language, MSG_MORE_BUCKETS, view->size - shown).s);
    }
}

static Text verdict_of(const Scene *scene) {
    static const Message ENDINGS[] = {MSG_VERDICT_FEW_DEAD, MSG_VERDICT_TIME_LIMIT,
                                      MSG_VERDICT_EMPTY, MSG_VERDICT_SPARSE};
    const size_t limit = sweep_repeat_percent(scene->ctx);
    if (scene->event->kind == EVENT_CYCLE_END) {
        return SAY(scene->language, ENDINGS[scene->event->cycle_end.reason], limit);
    }
    if (scene->event->kind == EVENT_EXPIRE_REPEAT) {
        return SAY(scene->language, MSG_VERDICT_AGAIN, limit);
    }
    const int64_t wait_ms = scene->world->next_cron_ms - world_ms(scene->world);
    const bool resting = !moment_is_inside(scene->moment, EVENT_CYCLE_START) &&
                         scene->event->kind != EVENT_CYCLE_START && wait_ms > 0 &&
                         table_count(&scene->db->expires) > 0;
    return resting ? SAY(scene->language, MSG_NEXT_CYCLE, text_span(wait_ms)) : text_of_string("");
}

static bool has_decided(const Scene *scene) {
    return scene->event->kind == EVENT_CYCLE_END || scene->event->kind == EVENT_EXPIRE_REPEAT;
}

static void draw_verdict(const Scene *scene, Area area, int x, int y) {
    const bool decided = has_decided(scene);
    const Text verdict = verdict_of(scene);
    put(area, x, y, decided ? ROLE_CHANGED : ROLE_MUTED,
        decided ? text_format("[%s]", verdict.s).s : verdict.s);
}

static Text tally_of(const View *view) {
    const SweepRound *const round = view->round;
    return SAY(view->scene->language, MSG_ROUND_TALLY, round->number, round->sampled,
               round->expired, sweep_round_percent(round));
}

static void draw_round(const View *view, Area area, int y) {
    const Scene *const scene = view->scene;
    const SweepRound *const round = view->round;
    if (view->active && round->number > 0) {
        int x = put(area, 2, y, ROLE_STRONG, tally_of(view).s);
        x = put_run(area, max_int(x + 2, 41), y, (int)min_size(round->expired, 200), ROLE_DEAD,
                    "x");
        put_run(area, x, y, (int)min_size(round->sampled - round->expired, 200), ROLE_ALIVE, "o");
        const size_t limit = sweep_repeat_percent(scene->ctx);
        const int width = min_int(area.width - 28, 50);
        const int left = put(area, 2, y + 1, ROLE_PLAIN, scene_words(scene, MSG_DEAD_SHARE)) + 1;
        draw_bar(area, left, y + 1, width, ROLE_DEAD, sweep_round_percent(round), 100);
        if (has_decided(scene)) { /* any sooner, it would answer a class's question */
            put(area, left + width * (int)limit / 100, y + 2, ROLE_MUTED,
                SAY(scene->language, MSG_REPEAT_LINE, limit).s);
        }
    }
    draw_verdict(scene, area, 2, y + 3);
}

static void draw_marks(const View *view, Area area, Area table) {
    const Scene *const scene = view->scene;
    const size_t dead =
        shadow_score(&scene->world->shadow, RIVAL_SWEEP, world_ms(scene->world)).dead_held;
    const Text held = SAY(scene->language, MSG_LEGEND_DEAD, dead);
    const Role in_play = mark_role(scene_key_mark(scene), ROLE_CHANGED);
    const LegendEntry legend[] = {{ROLE_ALIVE, scene_words(scene, MSG_LEGEND_ALIVE)},
                                  {ROLE_DEAD, held.s},
                                  {ROLE_VISITED, scene_words(scene, MSG_LEGEND_ROUND)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_NO_KEYS)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_MORE_KEYS)},
                                  {in_play, scene_words(scene, MSG_LEGEND_THIS_DEAD)},
                                  {in_play, scene_words(scene, MSG_LEGEND_THIS_ALIVE)}};
    draw_legend(area, table, legend, COUNT_OF(legend));
    put_right(area, area.width, 1, ROLE_VISITED,
              view->active && !has_cursor(view) ? scene_words(scene, MSG_LEGEND_DRAWN) : "");
}

void draw_sweep(const Scene *scene, Area area) {
    const View view = view_of(scene);
    area = draw_frame(
        area, SAY(scene->language,
                  scene->ctx->profile->has_cache_lines ? MSG_SWEEP_LINES_TITLE : MSG_SWEEP_TITLE,
                  table_count(&scene->db->expires), view.size)
                  .s);
    if (view.size == 0) {
        draw_nothing(area, scene_words(scene, MSG_NO_DEADLINES));
        return;
    }
    const int rows = area.height - 6;
    const Area table = area_part(area, 0, 0, area.width, rows);
    draw_table(&view, table);
    draw_marks(&view, area_part(area, 2, rows, area.width - 3, 2), table);
    draw_round(&view, area, rows + 2);
}

/* The keys alone, in scan order, with no buckets between them. */
void draw_sweep_small(const Scene *scene, Area area) {
    const View view = view_of(scene);
    const char *const title = scene->ctx->profile->title;
    const Text server = text_format("%.*s", (int)strcspn(title, " "), title);
    const int foot = area.height >= SMALL_ROOMY_HEIGHT ? 3 : 2; /* the legend gets its own row */
    const Area keys = area_part(area, 2, 1, area.width - 4, area.height - 2 - foot);
    const size_t cells = (size_t)keys.width * (size_t)keys.height;
    const size_t count = table_count(&scene->db->expires);
    const size_t first = count < cells ? 0 : view.start;
    const int gap = 2 * (count + 1) <= cells ? 2 : 1;
    const int per_row = max_int(keys.width / gap, 1);
    const size_t drawn = min_size(count, cells - (has_cursor(&view) && cells > 0 ? 1 : 0));
    area = draw_frame(area, SAY(scene->language, MSG_SWEEP_SMALL_TITLE, server, drawn, count).s);
    int at = 0;
    for (size_t i = 0; i < min_size(view.size, PLACES_SEARCHED_MAX) && at < per_row * keys.height;
         i++) {
        const size_t place = (first + i) % view.size;
        const Chain chain = chain_at(&view, place);
        if (place == view.cursor && count > 0 && has_cursor(&view)) {
            put(keys, at % per_row * gap, at / per_row, ROLE_ACCENT, "▶");
            at++;
        }
        for (size_t k = 0; k < chain.count; k++, at++) {
            draw_key(&view, area_part(keys, at % per_row * gap, at / per_row, 1, 1), chain.at[k]);
        }
    }
    const bool has_tally = view.active && view.round->number > 0;
    if (has_tally) {
        put(area, 1, area.height - 2, ROLE_PLAIN, tally_of(&view).s);
    }
    if (!has_tally || foot > 2) {
        const LegendEntry legend[] = {{ROLE_ALIVE, scene_words(scene, MSG_LEGEND_ALIVE)},
                                      {ROLE_DEAD, scene_words(scene, MSG_LEGEND_JUST_DEAD)},
                                      {ROLE_ACCENT, scene_words(scene, MSG_LEGEND_SWEEP_CURSOR)},
                                      {mark_role(scene_key_mark(scene), ROLE_CHANGED),
                                       scene_words(scene, MSG_LEGEND_THIS_IN_SHORT)}};
        draw_legend(area_part(area, 1, keys.height, keys.width + 1, 1), keys, legend,
                    COUNT_OF(legend));
    }
    draw_verdict(scene, area, 1, area.height - 1);
}

bool sweep_has_subject(const Scene *scene) {
    return table_buckets(&scene->db->expires) > 0;
}
