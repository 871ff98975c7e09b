/* The bars start a little below the worst rate, and the axis says where, since the differences
 * between policies are a few points. */
#include "race/eviction_screen.h"

#include "canvas/caption.h"
#include "canvas/shapes.h"
#include "host/host_memory.h"
#include "player/screen.h"

#include <math.h>

enum {
    BARS_X = 26,
    FIGURE_WIDTH = 14,
    USUAL_LRU = 3 /* the entrant with Redis's default of 5 samples */
};

bool lab_measure_next(Lab *lab) {
    size_t *const next = &lab->measured[lab->shown];
    if (*next == LAB_ENTRANTS) {
        return false;
    }
    lab->rates[lab->shown][*next] = lab_hit_rate(&lab->plan, lab->shown, lab_entrant(*next));
    ++*next;
    return true;
}

static Text verdict(const double *rates, Language language) {
    size_t best = 1;
    for (size_t i = 1; i < LAB_ENTRANTS; i++) {
        best = rates[i] > rates[best] ? i : best;
    }
    return SAY(language, MSG_LAB_VERDICT, text_format("%.1f", fabs(rates[USUAL_LRU] - rates[0])),
               entrant_name(lab_entrant(best)), text_format("%+.1f", rates[best] - rates[0]),
               text_format("%+.1f", rates[LAB_ENTRANTS - 1] - rates[0]));
}

void draw_lab(const Lab *lab, Language language, Area area) {
    static const Message ABOUT[DEMAND_COUNT] = {MSG_LAB_ZIPF, MSG_LAB_SCAN, MSG_LAB_SHIFTING};
    const double *const rates = lab->rates[lab->shown];
    const size_t count = lab->measured[lab->shown];
    const int width = max_int(area.width - BARS_X - FIGURE_WIDTH, 1);
    double low = 100;
    double high = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, fmax(5 * floor(rates[i] / 5) - 5, 0));
        high = fmax(high, 5 * floor(rates[i] / 5) + 5);
    }
    put(area, 1, 0, ROLE_PLAIN, message(language, ABOUT[lab->shown]));
    put(area, 1, 1, ROLE_MUTED,
        SAY(language, MSG_LAB_SETTINGS, lab->plan.keys, lab->plan.keys / LAB_KEYS_PER_SLOT,
            (int64_t)LAB_RATE, lab->plan.seconds)
            .s);
    put(area, 1, 3, ROLE_MUTED, message(language, MSG_LAB_POLICY));
    put_right(area, BARS_X - 2, 3, ROLE_MUTED, message(language, MSG_LAB_SAMPLES));
    put(area, BARS_X, 3, ROLE_MUTED,
        count == 0
            ? ""
            : SAY(language, MSG_LAB_AXIS, text_format("%.0f", low), text_format("%.0f", high)).s);
    for (size_t i = 0; i < count; i++) {
        const int y = 4 + (int)i;
        const Entrant entrant = lab_entrant(i);
        put(area, 1, y, ROLE_STRONG,
            i > 0 && lab_entrant(i - 1).policy == entrant.policy ? "" : entrant_name(entrant));
        put_right(area, BARS_X - 2, y, ROLE_PLAIN,
                  entrant.samples == 0 ? "" : text_of_count(entrant.samples).s);
        put_run(area, BARS_X, y, (int)((rates[i] - low) / (high - low) * width),
                rates[i] >= rates[0] ? ROLE_ALIVE : ROLE_ACCENT, "▇");
        put(area, BARS_X + (int)((rates[0] - low) / (high - low) * width), y, ROLE_STRONG, "│");
        put(area, BARS_X + width + 1, y, ROLE_PLAIN,
            text_format(i == 0 ? "%.1f%%" : "%.1f%% %+.1f", rates[i], rates[i] - rates[0]).s);
    }
    if (count == LAB_ENTRANTS) {
        draw_words(area_part(area, 1, 5 + LAB_ENTRANTS, area.width - 2, 3), ROLE_STRONG,
                   bytes_of(verdict(rates, language).s));
    }
}

static void press(void *self, Key key) {
    Lab *const lab = self;
    const bool back = key == PRESS_LEFT || key == PRESS_PAGE_UP || key == PRESS_BACK_TAB;
    if (back || key == PRESS_RIGHT || key == PRESS_PAGE_DOWN || key == PRESS_TAB || key == ' ' ||
        key == 'w') {
        lab->shown = (lab->shown + (back ? DEMAND_COUNT - 1 : 1)) % DEMAND_COUNT;
    }
}

static void draw(void *self, Language language, Area area) {
    const Lab *const lab = self;
    draw_title_bar(area, SAY(language, MSG_LAB_TITLE, DEMAND_NAMES[lab->shown]).s,
                   lab->plan.profile->title);
    draw_lab(lab, language, area_part(area, 0, 2, area.width, area.height - 3));
    draw_keys(area, message(language, MSG_KEYS_LAB));
}

static int delay_ms(const void *self) {
    const Lab *const lab = self;
    return lab->measured[lab->shown] < LAB_ENTRANTS ? 1 : NO_TICK;
}

static void tick(void *self) {
    lab_measure_next(self);
}

Activity lab_activity(Lab *lab) {
    return (Activity){lab, press, draw, MSG_HELP_LAB, delay_ms, tick};
}

json_t *lab_json(const Lab *lab) {
    json_t *const results = json_array();
    for (DemandKind kind = DEMAND_ZIPF; kind < DEMAND_COUNT; kind++) {
        for (size_t i = 0; i < lab->measured[kind]; i++) {
            json_array_append_new(
                results, json_pack("{sssIsssf}", "strategy", entrant_name(lab_entrant(i)),
                                   "samples", (json_int_t)lab_entrant(i).samples, "workload",
                                   DEMAND_NAMES[kind], "hit_percent", lab->rates[kind][i]));
        }
    }
    return must(json_pack("{sssIsIsIsIso}", "profile", lab->plan.profile->name, "seed",
                          (json_int_t)lab->plan.seed, "keys", (json_int_t)lab->plan.keys,
                          "cached_keys", (json_int_t)(lab->plan.keys / LAB_KEYS_PER_SLOT),
                          "requests", (json_int_t)lab->plan.seconds * LAB_RATE, "results",
                          results));
}
