/* A structure of a million keys is drawn from a few dozen of them, taken evenly across it. */
#include "race/lanes.h"

#include "canvas/plot.h"
#include "race/scores.h"
#include "structures/table.h"

enum {
    NAME_WIDTH = 16,
    FIGURE_WIDTH = 8,
    BUCKETS_TRIED = 16,
    SLOTS_SUMMED_MAX = 64,
    KEY_WIDTH = 7
};

static const TableEntry *entry_near(const Table *table, size_t place, size_t size, size_t reach) {
    for (size_t i = place; i < place + min_size(reach, BUCKETS_TRIED) && i < size; i++) {
        for (size_t t = 0; t < 2; t++) {
            const TableEntry *const entry = table_bucket(table, t, scan_order(i, size)).entry;
            if (entry != NULL) {
                return entry;
            }
        }
    }
    return NULL;
}

/* The expires dict in sweep order, a column at a time. */
static void draw_keys_held(Area area, const Contestant *c) {
    const Db *const db = &c->engine.dbs[0];
    const size_t size = table_larger_size(&db->expires);
    const size_t cells = (size_t)area.width * (size_t)area.height;
    for (size_t cell = 0; cell < cells; cell++) {
        const size_t place = cell * size / cells;
        const TableEntry *const entry =
            entry_near(&db->expires, place, size, (cell + 1) * size / cells - place);
        const bool dead = entry != NULL && deadline_has_passed(entry->value.deadline_ms,
                                                               clock_unix_ms(&c->engine.ctx.clock));
        const char *const glyph = dead ? "x" : "o";
        const Role role = dead ? ROLE_DEAD : ROLE_ALIVE;
        put(area, (int)cell / area.height, (int)cell % area.height,
            entry == NULL ? ROLE_MUTED : role, entry == NULL ? "·" : glyph);
    }
    if (c->strategy == STRATEGY_SWEEP_CURSOR && size > 0) {
        const int x = (int)(scan_order(db->sweep_cursor, size) * (size_t)area.width / size);
        for (int y = 0; y < area.height; y++) {
            put(area, x, y, ROLE_ACCENT, "▶");
        }
    }
}

static void draw_heap_top(Area area, const Heap *heap) {
    for (int level = 0; level < area.height && area.width >> level >= 8; level++) {
        const size_t first = ((size_t)1 << level) - 1;
        for (size_t i = 0; i <= first && first + i < heap->count; i++) {
            const int width = area.width >> level;
            put_centred(area, (int)i * width + width / 2, level,
                        level == 0 ? ROLE_STRONG : ROLE_PLAIN,
                        text_instant(heap->places[first + i].due_ms).s);
        }
    }
}

/* Each column is the mean of its slots. `most` is the fullest column, and is found if `dry`. */
static void draw_slots(Area area, const TimerList *slots, size_t count, size_t hand, double *most,
                       bool dry) {
    const size_t columns = min_size(count, (size_t)area.width);
    for (size_t x = 0; x < columns; x++) {
        const size_t first = x * count / columns;
        const size_t end = (x + 1) * count / columns;
        double timers = 0;
        for (size_t slot = first; slot < min_size(end, first + SLOTS_SUMMED_MAX); slot++) {
            timers += (double)slots[slot].count / (double)min_size(end - first, SLOTS_SUMMED_MAX);
        }
        *most = timers > *most ? timers : *most;
        if (!dry) {
            const bool has_hand = hand >= first && hand < end;
            put(area, (int)x, area.height - 1, ROLE_MUTED, "·");
            draw_column(area, (int)x, ROLE_VISITED, "█", timers, *most);
            put(area, (int)x, area.height - 1, ROLE_ACCENT, has_hand ? "▲" : "");
        }
    }
}

static void draw_ring(Area area, const TimerList *slots, size_t count, int64_t hand) {
    double most = 0;
    const size_t slot = count == 0 ? 0 : (size_t)hand % count;
    draw_slots(area, slots, count, slot, &most, true);
    draw_slots(area, slots, count, slot, &most, false);
}

/* The coarsest on top. With fewer rows than wheels, those that hold nothing give way. */
static void draw_tiers(Area area, const Tiered *tiered, int64_t now_ms) {
    size_t top = tiered->level_count - 1;
    for (; top >= (size_t)area.height; top--) {
        size_t timers = 0;
        for (size_t slot = 0; slot < tiered->slot_count; slot++) {
            timers += tiered_slot(tiered, top, slot)->count;
        }
        if (timers > 0) {
            break;
        }
    }
    for (size_t row = 0; row < (size_t)area.height && row <= top; row++) {
        const size_t level = top - row;
        draw_ring(area_part(area, 0, (int)row, area.width, 1), tiered_slot(tiered, level, 0),
                  tiered->slot_count, tiered_hand(tiered, now_ms) / tiered_span(tiered, level));
    }
}

static int draw_item(Area row, int x, const Expiring *item, int64_t now_ms) {
    const bool dead = deadline_has_passed(item->deadline_ms, now_ms);
    return put(row, x, 0, dead ? ROLE_DEAD : ROLE_ALIVE, dead ? "x" : "o");
}

/* Returns where its items start. The last row says how many buckets follow. */
static int draw_bucket_key(Area *row, const RadixNode *leaf, const char *sign, size_t following) {
    if (following > 0) {
        const Text more = text_format("+%s", short_number((int64_t)following).s);
        put_right(*row, row->width, 0, ROLE_MUTED, more.s);
        row->width -= text_width(more.s) + 1;
    }
    if (leaf == NULL) {
        return 0;
    }
    const Text key =
        text_format("%s%.1f s", sign, (double)((int64_t)leaf->key - CLOCK_START_UNIX_MS) / 1000);
    return put(*row, max_int(KEY_WIDTH - text_width(key.s), 0), 0, ROLE_PLAIN, key.s) + 1;
}

static size_t following(Area area, int y, const Radix *tree) {
    return y + 1 == area.height && tree->count > (size_t)area.height
               ? tree->count - (size_t)area.height
               : 0;
}

/* The first buckets, one a row: the second that it starts at, and its front segment. */
static void draw_first_buckets(Area area, const Ebuckets *ebuckets, int64_t now_ms) {
    const RadixNode *leaf = radix_first(&ebuckets->tree);
    for (int y = 0; y < area.height && (y == 0 || leaf != NULL); y++) {
        Area row = area_part(area, 0, y, area.width, 1);
        const Segment *const segment = leaf == NULL ? &ebuckets->list : ebucket_of(leaf)->front;
        int x = draw_bucket_key(&row, leaf, "≥", following(area, y, &ebuckets->tree));
        const Expiring *item = segment->head;
        for (size_t i = 0; i < segment->count; i++, item = item->next) {
            x = draw_item(row, x, item, now_ms);
        }
        put(row, x, 0, ROLE_MUTED, leaf != NULL && ebucket_of(leaf)->segments > 1 ? "…" : "");
        leaf = leaf == NULL ? NULL : radix_next(&ebuckets->tree, leaf);
    }
}

/* The first windows, one a row: the second that it ends at, and the start of its bag. */
static void draw_first_windows(Area area, const VolatileSet *set, int64_t now_ms) {
    const RadixNode *leaf = radix_first(&set->tree);
    for (int y = 0; y < area.height && (y == 0 || leaf != NULL); y++) {
        Area row = area_part(area, 0, y, area.width, 1);
        const Bag *const bag = leaf == NULL ? &set->sorted : &time_window_of(leaf)->bag;
        int x = draw_bucket_key(&row, leaf, "<", following(area, y, &set->tree));
        const Expiring *item = NULL;
        size_t shown = 0;
        for (; shown < bag->count && x < row.width - 1; shown++) {
            item = bag_at(bag, shown, item);
            x = draw_item(row, x, item, now_ms);
        }
        put(row, x, 0, ROLE_MUTED, shown < bag->count ? "…" : "");
        leaf = leaf == NULL ? NULL : radix_next(&set->tree, leaf);
    }
}

static void draw_structure(Area area, const Contestant *c) {
    if (area.width < 1 || area.height < 1) {
        return;
    }
    if (c->strategy == STRATEGY_HEAP) {
        draw_heap_top(area, &c->heap);
    } else if (c->strategy == STRATEGY_WHEEL) {
        draw_ring(area, c->wheel.slots, c->wheel.slot_count,
                  wheel_hand(&c->wheel, contestant_ms(c)));
    } else if (c->strategy == STRATEGY_TIERED) {
        draw_tiers(area, &c->tiered, contestant_ms(c));
    } else if (c->strategy == STRATEGY_EBUCKETS) {
        draw_first_buckets(area, &c->ebuckets, clock_unix_ms(&c->engine.ctx.clock));
    } else if (c->strategy == STRATEGY_WINDOWS) {
        draw_first_windows(area, &c->windows, clock_unix_ms(&c->engine.ctx.clock));
    } else {
        draw_keys_held(area, c);
    }
}

static int64_t value_at(const Tally *tally, size_t sample, Plotted plotted) {
    return plotted == PLOT_PAUSES ? tally->samples[sample].pause_us
                                  : tally->samples[sample].dead_keys;
}

static int64_t highest(const Tally *tally, size_t first, size_t end, Plotted plotted) {
    int64_t most = 0;
    for (size_t i = first; i < min_size(end, tally->sample_count); i++) {
        most = value_at(tally, i, plotted) > most ? value_at(tally, i, plotted) : most;
    }
    return most;
}

static void draw_history(Area area, const Contestant *c, Plotted plotted, int64_t most) {
    const Tally *const tally = &c->tally;
    const size_t samples = (size_t)(c->plan.knobs[KNOB_DURATION] / tally->interval_ms) + 1;
    for (size_t x = 0; x < (size_t)area.width; x++) {
        const size_t first = x * samples / (size_t)area.width;
        if (first < tally->sample_count) {
            const size_t end = (x + 1) * samples / (size_t)area.width;
            put(area, (int)x, area.height - 1, ROLE_MUTED, "·");
            draw_column(area, (int)x, plotted == PLOT_PAUSES ? ROLE_ACCENT : ROLE_DEAD, "█",
                        (double)highest(tally, first, end > first ? end : first + 1, plotted),
                        (double)most);
        }
    }
}

void draw_lanes(Area area, const Contestant *const *field, size_t count, Plotted plotted,
                Language language) {
    static const Message HOW[] = {MSG_HOW_LAZY,   MSG_HOW_RANDOM,   MSG_HOW_CURSOR,
                                  MSG_HOW_SCAN,   MSG_HOW_HEAP,     MSG_HOW_WHEEL,
                                  MSG_HOW_TIERED, MSG_HOW_EBUCKETS, MSG_HOW_WINDOWS};
    const int rows = max_int((area.height - 2) / max_int((int)count, 1), 1);
    const int drawn = rows > 2 ? rows - 1 : rows;
    const int structure_width = (area.width - NAME_WIDTH - FIGURE_WIDTH) / 2 - 2;
    const int plot_x = NAME_WIDTH + structure_width + 2;
    const int plot_width = area.width - plot_x - FIGURE_WIDTH;
    int64_t most = 1;
    for (size_t i = 0; i < count; i++) {
        const int64_t own = highest(&field[i]->tally, 0, SIZE_MAX, plotted);
        most = own > most ? own : most;
    }
    const bool pauses = plotted == PLOT_PAUSES;
    put(area_part(area, 0, 0, plot_x - 1, 1), NAME_WIDTH, 0, ROLE_MUTED,
        message(language, MSG_LANES_LEGEND));
    put(area, plot_x, 0, ROLE_MUTED,
        SAY(language, pauses ? MSG_LANES_PAUSES : MSG_LANES_DEAD,
            pauses ? micro_text(most) : short_number(most))
            .s);
    for (size_t i = 0; i < count; i++) {
        const Tally *const tally = &field[i]->tally;
        const Area lane = area_part(area, 0, 1 + (int)i * rows, area.width, drawn);
        const Strategy strategy = field[i]->strategy;
        put(lane, 0, 0, ROLE_STRONG, numbered_name(strategy).s);
        put(area_part(lane, 2, 1, NAME_WIDTH - 3, 1), 0, 0, ROLE_MUTED,
            message(language, HOW[strategy]));
        draw_structure(area_part(lane, NAME_WIDTH, 0, structure_width, drawn), field[i]);
        draw_history(area_part(lane, plot_x, 0, plot_width, drawn), field[i], plotted, most);
        put_right(lane, area.width, drawn - 1, ROLE_STRONG,
                  pauses ? micro_text(tally->longest_pause_us).s
                         : short_number(value_at(tally, tally->sample_count - 1, plotted)).s);
    }
    const int y = 1 + (int)count * rows - (rows - drawn);
    put(area, plot_x, y, ROLE_MUTED, "0");
    put_right(area, plot_x + plot_width, y, ROLE_MUTED,
              knob_value(&field[0]->plan, KNOB_DURATION).s);
    put_right(area, area.width, y, ROLE_MUTED,
              message(language, pauses ? MSG_LANES_LONGEST : MSG_LANES_NOW));
}
