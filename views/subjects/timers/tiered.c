/* The tiered wheels, unrolled into rows with the coarsest on top, so that timers really move down.
 */
#include "pictures/pictures.h"
#include "subjects/timers/timer_marks.h"

enum {
    LABEL_WIDTH_MIN = 7,
    SLOT_WIDTH_MIN = 7,
    SLOT_HEIGHT_MIN = 3,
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
        const bool is_tight = mark == MARK_LEAVING && name.length + 3 > (size_t)inside.width;
        put(inside, 0, (int)i, mark_role(mark, ROLE_STRONG),
            marked_name(is_tight ? MARK_CHANGED : mark, name, inside.width).s);
    }
    if (count < list->count) {
        put(area_part(area, 1, 1 + (int)count, inside.width, 1), 0, 0, ROLE_MUTED,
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

/* The column where the slots start. */
static int left_of_slots(const Tiered *tiered) {
    int width = LABEL_WIDTH_MIN;
    for (size_t level = 0; level < tiered->level_count; level++) {
        width = max_int(width, text_width(slot_span(tiered, level).s) + 1);
    }
    return width + 1;
}

/* Each wheel shows the page with the timer in play, or else with its hand. */
static Page slots_shown(const Scene *scene, size_t level, int room) {
    const Timer *const timer = timer_in_play(scene, TIMER_TIERED);
    return page_around(timer != NULL && timer->level == level ? timer->slot
                                                              : hand_slot(scene, level),
                       scene->world->shadow.tiered.slot_count, room);
}

static void draw_boxes(const Scene *scene, Area area) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const int left = left_of_slots(tiered);
    const int height = area.height / (int)tiered->level_count;
    for (size_t level = 0; level < tiered->level_count; level++) {
        const int y = (int)(tiered->level_count - 1 - level) * height;
        const Page page = slots_shown(scene, level, (area.width - left) / SLOT_WIDTH_MIN);
        const int width = (area.width - left) / max_int((int)page.count, 1);
        put(area, 1, y + 1, ROLE_MUTED, scene_words(scene, MSG_A_SLOT));
        put(area, 1, y + 2, ROLE_STRONG, slot_span(tiered, level).s);
        for (size_t i = 0; i < page.count; i++) {
            draw_slot(scene, area_part(area, left + (int)i * width, y, width, height), level,
                      page.first + i);
        }
    }
}

/* Where boxes do not fit, a slot is its count, under its number if there is a row for that. */
static void draw_counts(const Scene *scene, Area area) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const Timer *const timer = timer_in_play(scene, TIMER_TIERED);
    const Page levels =
        page_around(timer == NULL ? 0 : timer->level, tiered->level_count, area.height);
    const int rows = area.height >= 2 * (int)tiered->level_count ? 2 : 1;
    const int left = left_of_slots(tiered);
    for (size_t row = 0; row < levels.count; row++) {
        const size_t level = levels.first + levels.count - 1 - row;
        const int y = (int)row * rows + rows - 1;
        const Page page =
            slots_shown(scene, level, (area.width - left) / (tiered->slot_count > 100 ? 4 : 3));
        const int width = (area.width - left) / max_int((int)page.count, 1);
        put_right(area, left - 1, y, ROLE_MUTED, slot_span(tiered, level).s);
        for (size_t i = 0; i < page.count; i++) {
            const size_t slot = page.first + i;
            const int x = left + 1 + (int)i * width;
            put_centred(area, x, y - 1, ROLE_MUTED, rows > 1 ? text_format("%zu", slot).s : "");
            draw_slot_count(area, x, y, tiered_slot(tiered, level, slot)->count,
                            slot == hand_slot(scene, level),
                            in_play_at(scene, level, slot) != NULL);
        }
    }
}

void draw_tiered(const Scene *scene, Area area) {
    const Tiered *const tiered = &scene->world->shadow.tiered;
    const size_t top = tiered->level_count;
    area = draw_frame(
        area, SAY(scene->language, MSG_TIERED_TITLE, tiered->count, top, tiered->slot_count).s);
    const Text beyond = SAY(scene->language, MSG_BEYOND, tiered_slot(tiered, top, 0)->count,
                            slot_span(tiered, top));
    const bool marked = in_play_at(scene, top, 0) != NULL;
    put(area, left_of_slots(tiered), 0, marked ? ROLE_CHANGED : ROLE_MUTED,
        marked ? text_format("[%s]", beyond.s).s : beyond.s);
    const Area wheels = area_part(area, 0, 1, area.width, area.height - 2);
    const bool has_boxes = wheels.height >= SLOT_HEIGHT_MIN * (int)top;
    (has_boxes ? draw_boxes : draw_counts)(scene, wheels);
    const char *const hand =
        scene_words(scene, has_boxes ? MSG_LEGEND_HAND_BOX : MSG_LEGEND_HAND_AROUND);
    if (left_of_slots(tiered) + text_width(beyond.s) + text_width(hand) + 4 < area.width) {
        put_right(area, area.width - 1, 0, ROLE_VISITED, hand);
    }
    draw_digits(scene, area, area.height - 1);
}

void draw_tiered_small(const Scene *scene, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_TIERED_SMALL_TITLE));
    draw_counts(scene, area_part(area, 0, 0, area.width, area.height - 1));
    draw_wheel_footer(scene, TIMER_TIERED, area);
}

bool tiered_has_subject(const Scene *scene) {
    return timers_have_run(scene);
}
