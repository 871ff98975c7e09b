/* The table is the screen's own, drawn on a canvas. The CSV is derived from the JSON, so the two
 * agree. */
#include "race/report.h"

#include "canvas/shapes.h"
#include "host/host_memory.h"
#include "text/problem_text.h"

#include <string.h>

void print_race_table(const RacePlan *plan, const Standings *standings,
                      const Preferences *preferences) {
    const Language language = preferences->language;
    Text knobs = SAY(language, MSG_RACE_SETTINGS, plan->profile->title, plan->seed);
    for (Knob knob = KNOB_HZ; knob < KNOB_KEYS; knob++) {
        append_item(&knobs,
                    text_format("%s %s", knob_rule(knob)->name, knob_value(plan, knob).s).s);
    }
    const Text verdict = race_verdict(standings, language);
    const int top = 2 + text_wrapped_height(bytes_of(knobs.s), SCORES_WIDTH);
    Canvas canvas = canvas_new(SCORES_WIDTH,
                               top + scores_height(standings) + 1 +
                                   text_wrapped_height(bytes_of(verdict.s), SCORES_WIDTH),
                               preferences->ascii);
    const Area area = canvas_area(&canvas);
    put(area, 0, 0, ROLE_PLAIN, race_title(plan, language).s);
    draw_paragraph(area_part(area, 0, 1, area.width, top), ROLE_PLAIN, bytes_of(knobs.s));
    draw_score_tables(area_part(area, 0, top, area.width, scores_height(standings)), standings,
                      TABLES_BOTH, language);
    draw_paragraph(area_part(area, 0, top + scores_height(standings) + 1, area.width, area.height),
                   ROLE_PLAIN, bytes_of(verdict.s));
    canvas_print(&canvas, stdout);
    canvas_free(&canvas);
}

static void set_integer(json_t *object, const char *name, int64_t value) {
    json_object_set_new(object, name, json_integer(value));
}

static json_t *result_json(Strategy strategy, const Tally *tally, int64_t duration_ms) {
    const Summary summary = tally_summary(tally);
    const struct {
        const char *name;
        int64_t value;
    } FIGURES[] = {
        {"dead_keys", summary.dead_keys},
        {"dead_bytes", summary.dead_bytes},
        {"most_dead_keys", summary.most_dead_keys},
        {"freed", tally->freed_count},
        {"freed_on_access", tally->freed_by_reads},
        {"late_p50_ms", summary.p50_ms},
        {"late_p99_ms", summary.p99_ms},
        {"late_worst_ms", summary.worst_ms},
        {"work", summary.work},
        {"work_set", tally->work[WORK_SET]},
        {"work_move", tally->work[WORK_MOVE]},
        {"work_cancel", tally->work[WORK_CANCEL]},
        {"work_expire", tally->work[WORK_EXPIRE]},
        {"longest_pause_us", tally->longest_pause_us},
        {"wakeups", tally->wakeups},
        {"bytes_per_deadline", (int64_t)(tally->bytes_per_deadline + 0.5)},
    };
    json_t *const result = must(json_pack("{ss}", "strategy", STRATEGY_NAMES[strategy]));
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        set_integer(result, FIGURES[i].name, FIGURES[i].value);
    }
    json_t *const series = json_array();
    for (size_t i = 0; i < tally->sample_count; i++) {
        const int64_t ms = (int64_t)i * tally->interval_ms;
        json_array_append_new(
            series, json_pack("{sIsIsI}", "ms", (json_int_t)(ms < duration_ms ? ms : duration_ms),
                              "dead_keys", (json_int_t)tally->samples[i].dead_keys, "dead_bytes",
                              (json_int_t)tally->samples[i].dead_bytes));
    }
    json_object_set_new(result, "series", series);
    return result;
}

json_t *race_json(const RacePlan *plan, const Standings *standings) {
    json_t *const report =
        must(json_pack("{sssssI}", "workload", WORKLOAD_NAMES[plan->workload], "profile",
                       plan->profile->name, "seed", (json_int_t)plan->seed));
    for (Knob knob = KNOB_HZ; knob < KNOB_COUNT; knob++) {
        Text name =
            text_format("%s%s", knob_rule(knob)->name, knob_rule(knob)->is_time ? "_ms" : "");
        char *const dash = strchr(name.s, '-');
        if (dash != NULL) {
            *dash = '_';
        }
        set_integer(report, name.s, plan->knobs[knob]);
    }
    json_t *const results = json_array();
    for (size_t i = 0; i < standings->count; i++) {
        json_array_append_new(results, result_json(standings->strategies[i], standings->tallies[i],
                                                   plan->knobs[KNOB_DURATION]));
    }
    json_object_set_new(report, "results", results);
    return report;
}

void print_report_json(json_t *report) {
    json_dumpf(report, stdout, JSON_COMPACT | JSON_REAL_PRECISION(6));
    (void)putchar('\n');
    json_decref(report);
}

/* Every string is a name of keystep's own, so none needs quoting. */
static void print_cells(json_t *object, bool as_header, bool *is_first) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        if (json_is_array(value)) {
            continue;
        }
        (void)fputs(*is_first ? "" : ",", stdout);
        *is_first = false;
        if (as_header || json_is_string(value)) {
            (void)fputs(as_header ? name : json_string_value(value), stdout);
        } else {
            json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
        }
    }
}

void print_report_csv(json_t *report) {
    const json_t *const results = json_object_get(report, "results");
    for (size_t row = 0; row <= json_array_size(results); row++) {
        bool is_first = true;
        print_cells(json_array_get(results, row == 0 ? 0 : row - 1), row == 0, &is_first);
        print_cells(report, row == 0, &is_first);
        (void)putchar('\n');
    }
    json_decref(report);
}
