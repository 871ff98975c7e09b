/* The same deadlines in Redis's sweep and in the three timers, with the scores so far. */
#include "pictures/pictures.h"
#include "subjects/expiry/sweep.h"
#include "subjects/timers/timer_marks.h"

enum {
    SCORE_ROWS = 5,
    LABEL_WIDTH = 24,
    FULL_HEIGHT = 15 /* a quarter this tall can hold a whole picture */
};

static const struct {
    Rival rival;
    Message name;
    int full_width;
    void (*full)(const Scene *scene, Area area);
    void (*small)(const Scene *scene, Area area);
} RIVALS[RIVAL_COUNT] = {
    {RIVAL_SWEEP, MSG_RIVAL_SWEEP, 76, draw_sweep, draw_sweep_small},
    {RIVAL_HEAP, MSG_RIVAL_HEAP, 76, draw_heap, draw_heap_small},
    {RIVAL_WHEEL, MSG_RIVAL_WHEEL, 66, draw_wheel, draw_wheel_small},
    {RIVAL_TIERED, MSG_RIVAL_TIERED, 68, draw_tiered, draw_tiered_small},
};

/* A key that is still held is already at least this late. */
static Text lateness(const Score *score) {
    if (score->longest_held_ms > score->worst_late_ms) {
        return text_format("%s+", text_span(score->longest_held_ms).s);
    }
    return score->released == 0 ? text_of_string("·") : text_span(score->worst_late_ms);
}

static void draw_scores(const Scene *scene, Area area) {
    put(area, 1, 1, ROLE_PLAIN, scene_words(scene, MSG_SCORE_DEAD));
    put(area, 1, 2, ROLE_PLAIN, scene_words(scene, MSG_SCORE_LATE));
    put(area, 1, 3, ROLE_PLAIN, scene_words(scene, MSG_SCORE_WORK));
    put(area, 1, 4, ROLE_PLAIN, scene_words(scene, MSG_SCORE_BYTES));
    const int width = min_int((area.width - LABEL_WIDTH - 2) / RIVAL_COUNT, 18);
    for (size_t i = 0; i < RIVAL_COUNT; i++) {
        const Score score =
            shadow_score(&scene->world->shadow, RIVALS[i].rival, world_ms(scene->world));
        const int end = LABEL_WIDTH + (int)(i + 1) * width;
        put_right(area, end, 0, ROLE_STRONG, scene_words(scene, RIVALS[i].name));
        put_right(area, end, 1, score.dead_held > 0 ? ROLE_DEAD : ROLE_PLAIN,
                  text_of_count(score.dead_held).s);
        put_right(area, end, 2, ROLE_PLAIN, lateness(&score).s);
        put_right(area, end, 4, ROLE_PLAIN, text_of_count(score.bytes).s);
        put_right(area, end, 3, ROLE_PLAIN, text_number(score.work).s);
    }
}

void draw_race(const Scene *scene, Area area) {
    const int width = area.width / 2;
    const int rows = area.height - SCORE_ROWS;
    const int heights[2] = {rows - rows / 2, rows / 2};
    for (size_t i = 0; i < RIVAL_COUNT; i++) {
        const bool full = width >= RIVALS[i].full_width && heights[1] >= FULL_HEIGHT;
        const Area quarter =
            area_part(area, (int)(i % 2) * width, (int)(i / 2) * heights[0], width, heights[i / 2]);
        (full ? RIVALS[i].full : RIVALS[i].small)(scene, quarter);
    }
    draw_scores(scene, area_part(area, 0, rows, area.width, SCORE_ROWS));
}

bool race_has_subject(const Scene *scene) {
    return heap_has_subject(scene);
}
