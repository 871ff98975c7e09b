/* Every figure comes from the tallies. */
#include "race/scores.h"

#include "text/problem_text.h"

typedef enum {
    SCORE_DEAD,
    SCORE_DEAD_BYTES,
    SCORE_MOST_DEAD,
    SCORE_P50,
    SCORE_P99,
    SCORE_WORST,
    SCORE_SET,
    SCORE_MOVE,
    SCORE_CANCEL,
    SCORE_EXPIRE,
    SCORE_PAUSE,
    SCORE_WAKEUPS,
    SCORE_BYTES,
    SCORE_WORK, /* of all kinds */
    SCORE_COUNT
} ScoreKind;

typedef struct {
    const Standings *standings;
    int64_t of[STRATEGY_COUNT][SCORE_COUNT]; /* in their order */
} Figures;

Text micro_text(int64_t us) {
    return us < 1000 ? text_format("%d µs", (int)us)
                     : text_format("%.3g %s", (double)us / (us < 999500 ? 1e3 : 1e6),
                                   us < 999500 ? "ms" : "s");
}

Text short_number(int64_t value) {
    if (value < 10000) {
        return text_number(value);
    }
    const int rank = (value >= 999500) + (value >= 999500000);
    const double units[] = {1e3, 1e6, 1e9};
    return text_format("%.3g%c", (double)value / units[rank], "kMG"[rank]);
}

void standings_add(Standings *standings, Strategy strategy, const Tally *tally) {
    standings->strategies[standings->count] = strategy;
    standings->tallies[standings->count++] = tally;
}

Text numbered_name(Strategy strategy) {
    return text_format("%d %s", (int)strategy + 1, STRATEGY_NAMES[strategy]);
}

static const char *name_at(const Figures *figures, size_t place) {
    return STRATEGY_NAMES[figures->standings->strategies[place]];
}

static Figures figures_of(const Standings *standings) {
    Figures figures = {.standings = standings};
    for (size_t i = 0; i < standings->count; i++) {
        const Tally *const t = standings->tallies[i];
        const Summary s = tally_summary(t);
        const int64_t row[SCORE_COUNT] = {s.dead_keys,
                                          s.dead_bytes,
                                          s.most_dead_keys,
                                          s.p50_ms,
                                          s.p99_ms,
                                          s.worst_ms,
                                          t->work[WORK_SET],
                                          t->work[WORK_MOVE],
                                          t->work[WORK_CANCEL],
                                          t->work[WORK_EXPIRE],
                                          t->longest_pause_us,
                                          t->wakeups,
                                          (int64_t)(t->bytes_per_deadline + 0.5),
                                          s.work};
        for (size_t score = 0; score < SCORE_COUNT; score++) {
            figures.of[i][score] = row[score];
        }
    }
    return figures;
}

static Text figure_text(ScoreKind score, int64_t value) {
    if (score >= SCORE_P50 && score <= SCORE_WORST) {
        return text_span(value < 10000 ? value : value / 100 * 100);
    }
    return score == SCORE_PAUSE ? micro_text(value) : short_number(value);
}

/* Among the places from `first` on. */
static size_t extreme(const Figures *figures, ScoreKind score, size_t first, bool highest) {
    size_t found = first;
    for (size_t i = first; i < figures->standings->count; i++) {
        const int64_t difference = figures->of[i][score] - figures->of[found][score];
        found = (highest ? difference > 0 : difference < 0) ? i : found;
    }
    return found;
}

static void draw_table(Area area, const Figures *figures, ScoreKind first, ScoreKind end,
                       Language language) {
    static const Message HEADS[] = {MSG_COLUMN_DEAD,   MSG_COLUMN_DEAD_BYTES, MSG_COLUMN_MOST_DEAD,
                                    MSG_COLUMN_P50,    MSG_COLUMN_P99,        MSG_COLUMN_WORST,
                                    MSG_COLUMN_SET,    MSG_COLUMN_MOVE,       MSG_COLUMN_CANCEL,
                                    MSG_COLUMN_EXPIRE, MSG_COLUMN_PAUSE,      MSG_COLUMN_WAKEUPS,
                                    MSG_COLUMN_BYTES};
    const int width = min_int((area.width - 14) / (int)(end - first), 16);
    for (ScoreKind score = first; score < end; score++) {
        const int right = 12 + (int)(score - first + 1) * width;
        const int64_t worst = figures->of[extreme(figures, score, 0, true)][score];
        const int64_t best = figures->of[extreme(figures, score, 0, false)][score];
        put_right(area, right, 0, ROLE_MUTED, message(language, HEADS[score]));
        for (size_t i = 0; i < figures->standings->count; i++) {
            const bool is_worst = figures->of[i][score] == worst && worst > best;
            put(area, 0, 1 + (int)i, ROLE_STRONG, name_at(figures, i));
            put_right(area, right, 1 + (int)i, is_worst ? ROLE_DEAD : ROLE_PLAIN,
                      figure_text(score, figures->of[i][score]).s);
            put(area, right, 1 + (int)i, ROLE_DEAD, is_worst ? "!" : "");
        }
    }
}

void draw_score_tables(Area area, const Standings *standings, ScoreTables tables,
                       Language language) {
    const Figures figures = figures_of(standings);
    const int rows = (int)standings->count + 1;
    const int work_y = tables == TABLES_BOTH ? rows + 1 : 0;
    if (tables != TABLES_WORK) {
        draw_table(area, &figures, SCORE_DEAD, SCORE_SET, language);
    }
    if (tables != TABLES_LATENESS) {
        draw_table(area_part(area, 0, work_y, area.width, area.height), &figures, SCORE_SET,
                   SCORE_WORK, language);
    }
    put(area, 0, work_y + rows, ROLE_MUTED, message(language, MSG_SCORES_LEGEND));
}

/* Lazy expiry does nothing, so it would win and lose everything. The contest is among the rest. */
static Text contrast(const Figures *figures, ScoreKind score, Message id, Language language) {
    const size_t first = figures->standings->strategies[0] == STRATEGY_LAZY ? 1 : 0;
    const size_t best = extreme(figures, score, first, false);
    const size_t worst = extreme(figures, score, first, true);
    if (figures->of[best][score] == figures->of[worst][score]) {
        return text_of_string("");
    }
    return SAY(language, id, name_at(figures, best), figure_text(score, figures->of[best][score]),
               name_at(figures, worst), figure_text(score, figures->of[worst][score]));
}

Text race_verdict(const Standings *standings, Language language) {
    static const struct {
        ScoreKind score;
        Message id;
    } PARTS[] = {{SCORE_P99, MSG_VERDICT_LATENESS},
                 {SCORE_WORK, MSG_VERDICT_WORK},
                 {SCORE_PAUSE, MSG_VERDICT_PAUSE}};
    const Figures figures = figures_of(standings);
    Text verdict = {""};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const Text part = contrast(&figures, PARTS[i].score, PARTS[i].id, language);
        if (part.s[0] != '\0') {
            append_sentence(&verdict, language, part.s);
        }
    }
    return verdict;
}

Text knob_value(const RacePlan *plan, Knob knob) {
    return knob_rule(knob)->is_time ? text_span(plan->knobs[knob]) : text_number(plan->knobs[knob]);
}

Text race_title(const RacePlan *plan, Language language) {
    return SAY(language, MSG_RACE_TITLE,
               text_cut(plan->workload == WORKLOAD_SCRIPT
                            ? plan->recorded_name
                            : bytes_of(WORKLOAD_NAMES[plan->workload]),
                        24),
               plan->knobs[KNOB_KEYS], knob_value(plan, KNOB_DURATION));
}
