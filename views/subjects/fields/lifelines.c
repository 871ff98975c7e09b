/* The scale is a round number, so that it seldom changes from one step to the next. */
#include "subjects/fields/lifelines.h"

enum {
    FUTURE_TO_PAST = 4, /* in columns, and so in time */
    SHORTEST_MS = 100
};

typedef struct {
    int left, now, right; /* columns */
    int64_t now_ms, ahead_ms;
} Scale;

void lifelines_add(Lifelines *lines, LineKind kind, Bytes name, int64_t deadline_ms, Mark mark) {
    if (lines->count < LIFELINES_MAX) {
        lines->at[lines->count++] = (Lifeline){kind, text_name(name, 40), deadline_ms, mark};
    }
}

void lifelines_add_words(Lifelines *lines, Text words) {
    if (lines->count < LIFELINES_MAX) {
        lines->at[lines->count++] = (Lifeline){LINE_OF_WORDS, words, NO_DEADLINE, MARK_NONE};
    }
}

size_t lifelines_room(Area area) {
    return (size_t)min_int(max_int(area.height - LIFELINES_AXIS_ROWS, 0), LIFELINES_MAX);
}

Text life_text(const Scene *scene, int64_t deadline_ms) {
    const int64_t now_ms = clock_unix_ms(&scene->ctx->clock);
    if (deadline_ms == NO_DEADLINE) {
        return text_of_string(scene_words(scene, MSG_FIELD_LASTS));
    }
    return deadline_has_passed(deadline_ms, now_ms)
               ? SAY(scene->language, MSG_FIELD_DEAD_FOR, text_span(now_ms - deadline_ms))
               : SAY(scene->language, MSG_TIME_LEFT, text_span(deadline_ms - now_ms));
}

Role life_role(const Scene *scene, int64_t deadline_ms) {
    if (deadline_ms == NO_DEADLINE) {
        return ROLE_MUTED;
    }
    return deadline_has_passed(deadline_ms, clock_unix_ms(&scene->ctx->clock)) ? ROLE_DEAD
                                                                               : ROLE_ALIVE;
}

static int64_t round_span(double least_ms) {
    static const int64_t LEADS[] = {1, 2, 4, 6};
    int64_t span_ms = SHORTEST_MS;
    for (int64_t unit = SHORTEST_MS; unit < INT64_MAX / 100; unit *= 10) {
        for (size_t i = 0; i < COUNT_OF(LEADS) && (double)span_ms < least_ms; i++) {
            span_ms = LEADS[i] * unit;
        }
    }
    return span_ms;
}

static Scale scale_of(const Scene *scene, Area area, const Lifelines *lines) {
    Scale scale = {.left = min_int(max_int(area.width / 5, 10), 26),
                   .right = area.width - min_int(area.width / 3 + 2, 21),
                   .now_ms = clock_unix_ms(&scene->ctx->clock)};
    scale.now = scale.left + max_int((scale.right - scale.left) / (FUTURE_TO_PAST + 1), 1);
    double least_ms = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const int64_t at_ms = lines->at[i].deadline_ms;
        const double off_ms = at_ms == NO_DEADLINE ? 0 : (double)(at_ms - scale.now_ms);
        const double needs_ms = off_ms < 0 ? -off_ms * FUTURE_TO_PAST : off_ms;
        least_ms = needs_ms > least_ms ? needs_ms : least_ms;
    }
    scale.ahead_ms = round_span(least_ms);
    return scale;
}

/* However close a deadline is, it is drawn on its own side of now. */
static int column_of(const Scale *scale, int64_t deadline_ms) {
    const double share = (double)(deadline_ms - scale->now_ms) / (double)scale->ahead_ms;
    const int x = scale->now + (int)(share * (scale->right - scale->now));
    return deadline_has_passed(deadline_ms, scale->now_ms)
               ? max_int(min_int(x, scale->now - 1), scale->left)
               : min_int(max_int(x, scale->now + 1), scale->right);
}

static void draw_axis(const Scene *scene, Area area, const Scale *scale) {
    const Text past = text_format("-%s", text_span(scale->ahead_ms / FUTURE_TO_PAST).s);
    const Text future = text_format("+%s", text_span(scale->ahead_ms).s);
    if (scale->now - scale->left >= 6) {
        put_centred(area, scale->left, 0, ROLE_MUTED, past.s);
    }
    put_centred(area, scale->right, 0, ROLE_MUTED, future.s);
    put_centred(area, scale->now, 0, ROLE_ACCENT, scene_words(scene, MSG_FIELDS_NOW));
    put_run(area, scale->left, 1, scale->right - scale->left, ROLE_MUTED, "─");
    put(area, scale->left, 1, ROLE_MUTED, "├");
    put(area, scale->right, 1, ROLE_MUTED, "┤");
    put(area, scale->now, 1, ROLE_ACCENT, "▼");
}

static void draw_life(Area row, const Scale *scale, int64_t deadline_ms, Role role) {
    const int x = deadline_ms == NO_DEADLINE ? scale->right : column_of(scale, deadline_ms);
    if (x < scale->now) {
        put_run(row, put(row, x, 0, role, "x"), 0, scale->now - x - 1, role, "┄");
    } else {
        put_run(row, scale->now + 1, 0, x - scale->now - 1, role,
                deadline_ms == NO_DEADLINE ? "─" : "═");
        put(row, x, 0, role, deadline_ms == NO_DEADLINE ? "▶" : "o");
    }
}

static Text filing_text(const Scene *scene, const Scale *scale, int64_t filed_ms) {
    return deadline_has_passed(filed_ms, scale->now_ms)
               ? SAY(scene->language, MSG_FILING_OVERDUE, text_span(scale->now_ms - filed_ms))
               : SAY(scene->language, MSG_FILING_DUE, text_span(filed_ms - scale->now_ms));
}

static void draw_line(const Scene *scene, Area row, const Scale *scale, const Lifeline *line) {
    if (line->kind == LINE_OF_WORDS) {
        put(row, 3, 0, ROLE_MUTED, line->name.s);
        return;
    }
    const Role role = life_role(scene, line->deadline_ms);
    const bool is_dead_field = role == ROLE_DEAD && line->kind == LINE_OF_FIELD;
    put(row, 1, 0, ROLE_DEAD, is_dead_field && line->mark != MARK_LEAVING ? "x" : "");
    put(row, line->mark == MARK_NONE ? 3 : 2, 0,
        is_dead_field ? ROLE_DEAD : mark_role(line->mark, ROLE_PLAIN),
        marked_name(line->mark, bytes_of(line->name.s), scale->left - 4).s);
    if (line->kind == LINE_OF_FIELD) {
        draw_life(row, scale, line->deadline_ms, role);
        put(row, scale->right + 2, 0, role, life_text(scene, line->deadline_ms).s);
    } else {
        put_run(row, scale->left, 0, scale->right - scale->left + 1, ROLE_MUTED, "·");
        put(row, column_of(scale, line->deadline_ms), 0, role, "▲");
        put(row, scale->right + 2, 0, role, filing_text(scene, scale, line->deadline_ms).s);
    }
    put(row, scale->now, 0, ROLE_ACCENT, "┆");
}

void draw_lifelines(const Scene *scene, Area area, const Lifelines *lines) {
    const Scale scale = scale_of(scene, area, lines);
    draw_axis(scene, area, &scale);
    for (size_t i = 0; i < lines->count; i++) {
        draw_line(scene, area_part(area, 0, LIFELINES_AXIS_ROWS + (int)i, area.width, 1), &scale,
                  &lines->at[i]);
    }
}
