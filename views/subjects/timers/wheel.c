/* The timing wheel as a ring of slots around its hand. One with too many shows a page of them. */
#include "pictures/pictures.h"
#include "subjects/timers/timer_marks.h"

enum {
    SLOT_WIDTH_MIN = 24,
    SLOT_HEIGHT_MIN = 4,
    ROWS_MAX = 16
};

/* The ring is the edge of a grid. */
typedef struct {
    int columns, rows;
} Ring;

typedef struct {
    int column, row;
    const char *onwards;
} Place;

static int places_in(Ring ring) {
    return 2 * (ring.columns + ring.rows - 2);
}

static Ring ring_for(size_t slots, Area area) {
    Ring ring = {3, 3};
    while ((size_t)places_in(ring) < slots && (ring.columns + 1) * SLOT_WIDTH_MIN <= area.width) {
        ring.columns++;
    }
    while ((size_t)places_in(ring) < slots && (ring.rows + 1) * SLOT_HEIGHT_MIN <= area.height) {
        ring.rows++;
    }
    return ring;
}

/* Clockwise from the top left. */
static Place place_in(Ring ring, int index) {
    const int right = ring.columns - 1;
    const int bottom = ring.rows - 1;
    if (index < right + bottom) {
        return index < right ? (Place){index, 0, "→"} : (Place){right, index - right, "↓"};
    }
    index -= right + bottom;
    return index < right ? (Place){right - index, bottom, "←"}
                         : (Place){0, bottom - (index - right), "↑"};
}

static size_t hand_slot(const Scene *scene) {
    const Wheel *const wheel = &scene->world->shadow.wheel;
    return (size_t)wheel_hand(wheel, world_ms(scene->world)) % wheel->slot_count;
}

static Page slots_shown(const Scene *scene, int room) {
    const Timer *const in_play = timer_in_play(scene, TIMER_WHEEL);
    return page_around(in_play == NULL ? hand_slot(scene) : in_play->slot,
                       scene->world->shadow.wheel.slot_count, room);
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
        put(area, 2, 1 + (int)count, ROLE_MUTED,
            SAY(scene->language, MSG_MORE, list->count - count).s);
    }
}

void draw_wheel(const Scene *scene, Area area) {
    const Wheel *const wheel = &scene->world->shadow.wheel;
    const Language language = scene->language;
    area = draw_frame(area, SAY(language, MSG_WHEEL_TITLE, wheel->slot_count,
                                text_span(wheel->tick_ms), wheel->count)
                                .s);
    const Ring ring = ring_for(wheel->slot_count, area);
    const int places = places_in(ring);
    const int width = (area.width + 1) / ring.columns;
    const int height = area.height / ring.rows;
    const Page page = slots_shown(scene, places);
    size_t drawn = 0;
    for (int i = 0; i < places; i++) { /* a few slots are spread evenly, with arrows between */
        const Place place = place_in(ring, i);
        const int x = place.column * width;
        const int y = place.row * height;
        if ((size_t)i * page.count >= drawn * (size_t)places) {
            draw_slot(scene, area_part(area, x, y, width - 1, height), page.first + drawn++);
        } else {
            put(area, x + width / 2, y + height / 2, ROLE_MUTED, place.onwards);
        }
        if (place.row % (ring.rows - 1) == 0 && place.column < ring.columns - 1) {
            put(area, x + width - 1, y + height / 2, ROLE_MUTED, place.row == 0 ? "→" : "←");
        }
    }
    const Area hub =
        area_part(area, width, height, (ring.columns - 2) * width - 1, (ring.rows - 2) * height);
    const int64_t tick = wheel_hand(wheel, world_ms(scene->world));
    const int y = max_int((hub.height - 3) / 2, 0);
    if (page.count < wheel->slot_count) {
        put_centred(hub, hub.width / 2, y + 3, ROLE_ACCENT,
                    SAY(language, MSG_SLOTS_SHOWN, page.first, page.first + page.count - 1,
                        wheel->slot_count)
                        .s);
    }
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
    const Page page = slots_shown(scene, (area.width - 8) / (wheel->slot_count > 100 ? 4 : 3));
    const int width = (area.width - 8) / max_int((int)page.count, 1);
    put(area, 1, top, ROLE_MUTED, scene_words(scene, MSG_ROW_SLOT));
    put(area, 1, top + 1, ROLE_MUTED, scene_words(scene, MSG_ROW_TIMERS));
    for (size_t slot = page.first; slot < page.first + page.count; slot++) {
        const int x = 9 + (int)(slot - page.first) * width;
        const bool has_hand = slot == hand_slot(scene);
        put(area, x, top, ROLE_MUTED, text_format("%zu", slot).s);
        draw_slot_count(area, x, top + 1, wheel->slots[slot].count, false,
                        in_play != NULL && in_play->slot == slot);
        put(area, x, top + 2, ROLE_VISITED, has_hand ? "▲" : "");
    }
    draw_wheel_footer(scene, TIMER_WHEEL, area);
}

/* An empty wheel is worth drawing for whoever asks for it: the slots and the hand are all there. */
bool wheel_has_subject(const Scene *scene) {
    return timers_have_run(scene) || scene->world->stage.picture == PICTURE_WHEEL;
}
