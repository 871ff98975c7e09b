/* The tiered wheels, unrolled into rows with the coarsest on top, so that timers really move down.
 */
#include "pictures/pictures.h"
#include "subjects/timers/timer_marks.h"

enum {
    LABEL_WIDTH = 7,
    ROWS_MAX = 16
};

static size_t hand_slot(const Scene *scene, size_t level) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    return (size_t)(tiered_hand(tiered, world_ms(scene->world)) / tiered_span(tiered, level)) %
           tiered->slot_count;
}

static Text slot_span(const Tiered *tiered, size_t level) {
    return text_span(tiered_span(tiered, level) * tiered->tick_ms);
}

static const Timer *in_play_at(const Scene *scene, size_t level, size_t slot) {
    const Timer *const timer = timer_in_play(scene, TIMER_TIERED);
    return timer != NULL && timer->level == level && timer->slot == slot ? timer : NULL;
}

static void draw_slot(const Scene *scene, Area area, size_t level, size_t slot) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const TimerList *const list = tiered_slot(tiered, level, slot);
    const bool has_hand = slot == hand_slot(scene, level);
    const Area inside = draw_box(area, has_hand ? BORDER_DOUBLE : BORDER_SINGLE,
                                 has_hand ? ROLE_VISITED : ROLE_MUTED, text_format("%zu", slot).s);
    const Timer *shown[ROWS_MAX];
    const size_t count = timers_to_show(list, in_play_at(scene, level, slot), shown,
                                        (size_t)min_int(inside.height, ROWS_MAX));
    for (size_t i = 0; i < count; i++) {
        const Mark mark = timer_mark(scene, TIMER_TIERED, shown[i]);
        const Bytes name = timer_name(shown[i], TIMER_TIERED, inside.width);
        /* A marked name may take over the borders beside it. */
        const int spill = mark == MARK_NONE ? 0 : 1;
        put(area, 1 - spill, 1 + (int)i, mark_role(mark, ROLE_STRONG),
            marked_name(mark == MARK_LEAVING && name.length + 1 > (size_t)inside.width
                            ? MARK_CHANGED
                            : mark,
                        name, inside.width + 2 * spill)
                .s);
    }
    if (count < list->count) {
        put(area_part(area, 1, area.height - 1, inside.width, 1), 0, 0, ROLE_PLAIN,
            text_format("+%zu", list->count - count).s);
    }
}

/* A tick count as one digit for each wheel. */
static Text digits_of(const Tiered *tiered, int64_t tick) {
    const int64_t beyond = tick / tiered_span(tiered, tiered->level_count);
    Text text = beyond == 0 ? text_of_string("") : text_format("%lld ", (long long)beyond);
    for (size_t level = tiered->level_count; level-- > 0;) {
        text_append(&text, text_format(level > 0 ? "%lld " : "%lld",
                                       (long long)(tick / tiered_span(tiered, level) %
                                                   (int64_t)tiered->slot_count))
                               .s);
    }
    return text;
}

static void draw_digits(const Scene *scene, Area area, int y) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const int64_t now = tiered_hand(tiered, world_ms(scene->world));
    const int x = put(area, 1, y, ROLE_VISITED,
                      SAY(scene->language, MSG_HANDS_READ, digits_of(tiered, now),
                          text_instant(now * tiered->tick_ms))
                          .s);
    const Timer *const timer = timer_in_play(scene, TIMER_TIERED);
    if (timer != NULL) {
        const int64_t tick = timer_tick(timer, tiered->tick_ms, now - 1);
        put(area, x + 4, y, ROLE_STRONG,
            SAY(scene->language, MSG_TIMER_READS,
                text_name(timer_name(timer, TIMER_TIERED, 12), 12), digits_of(tiered, tick),
                text_instant(timer->due_ms))
                .s);
    }
}

void draw_tiered(const Scene *scene, Area area) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const size_t top = tiered->level_count;
    area = draw_frame(area, SAY(scene->language, MSG_TIERED_TITLE, tiered->count).s);
    const Text beyond = SAY(scene->language, MSG_BEYOND, tiered_slot(tiered, top, 0)->count,
                            slot_span(tiered, top));
    const bool marked = in_play_at(scene, top, 0) != NULL;
    put(area, LABEL_WIDTH + 1, 0, marked ? ROLE_CHANGED : ROLE_MUTED,
        marked ? text_format("[%s]", beyond.s).s : beyond.s);
    const int width = (area.width - LABEL_WIDTH - 1) / (int)tiered->slot_count;
    const int height = max_int((area.height - 2) / (int)top, 3);
    for (size_t level = 0; level < top; level++) {
        const int y = 1 + (int)(top - 1 - level) * height;
        put(area, 1, y + 1, ROLE_STRONG, slot_span(tiered, level).s);
        put(area, 1, y + 2, ROLE_MUTED, scene_words(scene, MSG_A_SLOT));
        for (size_t slot = 0; slot < tiered->slot_count; slot++) {
            draw_slot(scene, area_part(area, LABEL_WIDTH + 1 + (int)slot * width, y, width, height),
                      level, slot);
        }
    }
    draw_digits(scene, area, area.height - 1);
}

void draw_tiered_small(const Scene *scene, Area area) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    area = draw_frame(area, scene_words(scene, MSG_TIERED_SMALL_TITLE));
    const int width = max_int((area.width - LABEL_WIDTH - 1) / (int)tiered->slot_count, 3);
    const int gap = area.height >= 2 * (int)tiered->level_count + 1 ? 2 : 1;
    for (size_t level = 0; level < tiered->level_count; level++) {
        const int y = (int)(tiered->level_count - 1 - level) * gap;
        put_right(area, LABEL_WIDTH, y, ROLE_MUTED, slot_span(tiered, level).s);
        for (size_t slot = 0; slot < tiered->slot_count; slot++) {
            draw_slot_count(area, LABEL_WIDTH + 2 + (int)slot * width, y,
                            tiered_slot(tiered, level, slot)->count,
                            slot == hand_slot(scene, level),
                            in_play_at(scene, level, slot) != NULL);
        }
    }
    const Text news = timer_news(scene, TIMER_TIERED);
    put(area, 1, area.height - 1, ROLE_PLAIN,
        news.s[0] != '\0' ? news.s : SAY(scene->language, MSG_WAITING, tiered->count).s);
}

bool tiered_has_subject(const Scene *scene) {
    return timers_have_run(scene);
}
