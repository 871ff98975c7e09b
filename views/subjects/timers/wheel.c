/* The timing wheel as a ring of eight slots around its hand. */
#include "pictures/pictures.h"
#include "subjects/timers/timer_marks.h"

enum {
    RING = 8,
    ROWS_MAX = 16
};

/* Clockwise from the top left of a 3 by 3 grid. */
static const struct {
    int column, row;
} PLACES[RING] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}};

static size_t hand_slot(const Scene *scene) {
    const Wheel *const wheel = &scene->world->shadow.wheel;
    return (size_t)wheel_hand(wheel, world_ms(scene->world)) % wheel->slot_count;
}

static void draw_slot(const Scene *scene, Area area, size_t slot) {
    const TimerList *const list = &scene->world->shadow.wheel.slots[slot];
    const bool has_hand = slot == hand_slot(scene);
    const Text title = SAY(scene->language, has_hand ? MSG_SLOT_WITH_HAND : MSG_SLOT, slot);
    const Area inside = draw_box(area, has_hand ? BORDER_DOUBLE : BORDER_SINGLE,
                                 has_hand ? ROLE_VISITED : ROLE_MUTED, title.s);
    const Timer *const in_play = timer_in_play(scene, TIMER_WHEEL);
    const Timer *shown[ROWS_MAX];
    const size_t count =
        timers_to_show(list, in_play != NULL && in_play->slot == slot ? in_play : NULL, shown,
                       (size_t)min_int(inside.height, ROWS_MAX));
    for (size_t i = 0; i < count; i++) {
        const Mark mark = timer_mark(scene, TIMER_WHEEL, shown[i]);
        const Text laps = SAY(scene->language, MSG_LAPS, shown[i]->laps);
        const int laps_x = inside.width - max_int(text_width(laps.s), 6);
        const Text due = text_instant(shown[i]->due_ms);
        const int due_x = laps_x - 1 - text_width(due.s);
        const int name_end = due_x >= 7 ? due_x : laps_x;
        put(inside, mark == MARK_NONE ? 1 : 0, (int)i, mark_role(mark, ROLE_STRONG),
            marked_name(mark, timer_name(shown[i], TIMER_WHEEL, name_end - 3),
                        name_end - (mark == MARK_NONE ? 2 : 0))
                .s);
        put(inside, due_x, (int)i, ROLE_MUTED, due_x >= 7 ? due.s : "");
        put_right(inside, inside.width, (int)i, shown[i]->laps > 0 ? ROLE_ACCENT : ROLE_PLAIN,
                  laps.s);
    }
    if (count < list->count) {
        put_right(area, area.width - 2, area.height - 1, ROLE_PLAIN,
                  text_format(" %s ", SAY(scene->language, MSG_MORE, list->count - count).s).s);
    }
}

void draw_wheel(const Scene *scene, Area area) {
    const Wheel *const wheel = &scene->world->shadow.wheel;
    const Language language = scene->language;
    area = draw_frame(area, SAY(language, MSG_WHEEL_TITLE, wheel->slot_count,
                                text_span(wheel->tick_ms), wheel->count)
                                .s);
    const int width = (area.width + 1) / 3;
    const int height = area.height / 3;
    const size_t first = hand_slot(scene) / RING * RING;
    for (size_t i = 0; i < RING && first + i < wheel->slot_count; i++) {
        const int x = PLACES[i].column * width;
        const int y = PLACES[i].row * height;
        draw_slot(scene, area_part(area, x, y, width - 1, height), first + i);
        if (PLACES[i].row != 1 && PLACES[i].column < 2) {
            put(area, x + width - 1, y + height / 2, ROLE_MUTED, PLACES[i].row == 0 ? "→" : "←");
        }
    }
    const Area hub = area_part(area, width, height, width - 1, height);
    const int64_t tick = wheel_hand(wheel, world_ms(scene->world));
    const int y = max_int((height - 3) / 2, 0);
    put_centred(hub, hub.width / 2, y, ROLE_VISITED,
                SAY(language, MSG_HAND_AT, hand_slot(scene)).s);
    put_centred(hub, hub.width / 2, y + 1, ROLE_PLAIN,
                SAY(language, MSG_TICK_IS, tick, text_instant(tick * wheel->tick_ms)).s);
    put_centred(
        hub, hub.width / 2, y + 2, ROLE_MUTED,
        SAY(language, MSG_LAP_IS, text_span(wheel->tick_ms * (int64_t)wheel->slot_count)).s);
}

void draw_wheel_small(const Scene *scene, Area area) {
    const Wheel *const wheel = &scene->world->shadow.wheel;
    area = draw_frame(area, SAY(scene->language, MSG_WHEEL_SMALL_TITLE, wheel->slot_count,
                                text_span(wheel->tick_ms))
                                .s);
    const Timer *const in_play = timer_in_play(scene, TIMER_WHEEL);
    const int top = max_int((area.height - 4) / 2, 0);
    const int width = max_int((area.width - 7) / (int)wheel->slot_count, 3);
    put(area, 1, top, ROLE_MUTED, scene_words(scene, MSG_ROW_SLOT));
    put(area, 1, top + 1, ROLE_MUTED, scene_words(scene, MSG_ROW_TIMERS));
    for (size_t slot = 0; slot < wheel->slot_count; slot++) {
        const int x = 9 + (int)slot * width;
        const bool has_hand = slot == hand_slot(scene);
        put(area, x, top, ROLE_MUTED, text_format("%zu", slot).s);
        draw_slot_count(area, x, top + 1, wheel->slots[slot].count, false,
                        in_play != NULL && in_play->slot == slot);
        put(area, x, top + 2, ROLE_VISITED, has_hand ? "▲" : "");
    }
    const Text news = timer_news(scene, TIMER_WHEEL);
    put(area, 1, area.height - 1, ROLE_PLAIN,
        news.s[0] != '\0' ? news.s : SAY(scene->language, MSG_WAITING, wheel->count).s);
}

bool wheel_has_subject(const Scene *scene) {
    return timers_have_run(scene);
}
