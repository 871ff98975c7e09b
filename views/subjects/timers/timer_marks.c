/* Finding and marking the timer that a step is about. */
#include "subjects/timers/timer_marks.h"

#include "canvas/legend.h"

static const Timer *timer_of_event(const Event *event) {
    switch (event->kind) {
    case EVENT_TIMER_ADD:
        return event->timer_add.live;
    case EVENT_TIMER_MOVE:
        return event->timer_move.live;
    case EVENT_TIMER_CANCEL:
        return event->timer_cancel.live;
    case EVENT_TIMER_FIRE:
        return event->timer_fire.live;
    case EVENT_HEAP_FILL:
        return event->heap_fill.live;
    case EVENT_HEAP_SWAP:
        return event->heap_swap.live;
    case EVENT_HEAP_SLEEP:
        return event->heap_sleep.live;
    case EVENT_WHEEL_LAP:
        return event->wheel_lap.live;
    case EVENT_TIERED_DESCEND:
        return event->tiered_descend.live;
    default:
        return NULL;
    }
}

const Timer *timer_in_play(const Scene *scene, TimerKind kind) {
    static const Picture PICTURES[] = {PICTURE_HEAP, PICTURE_WHEEL, PICTURE_TIERED};
    return picture_of_event(scene->moment) == PICTURES[kind] ? timer_of_event(scene->event) : NULL;
}

Bytes timer_name(const Timer *timer, TimerKind kind, int width) {
    const TimerOwner owner = shadow_owner(timer, kind);
    const Bytes whole = sds_bytes(timer->name);
    return owner.is_field && bytes_width(whole, width + 1) > width ? owner.field : whole;
}

Mark timer_mark(const Scene *scene, TimerKind kind, const Timer *timer) {
    const EventKind event = scene->event->kind;
    if (timer != timer_in_play(scene, kind)) {
        const bool displaced = event == EVENT_HEAP_SWAP && kind == TIMER_HEAP &&
                               timer->heap_index == scene->event->heap_swap.from;
        return displaced ? MARK_VISITED : MARK_NONE;
    }
    if (event == EVENT_TIMER_FIRE || event == EVENT_TIMER_CANCEL) {
        return MARK_LEAVING;
    }
    return event == EVENT_HEAP_SLEEP ? MARK_VISITED : MARK_CHANGED;
}

size_t timers_to_show(const TimerList *list, const Timer *in_play, const Timer **shown,
                      size_t room) {
    room -= list->count > room && room > 1 ? 1 : 0; /* a row for the count of the rest */
    size_t count = 0;
    bool seen = in_play == NULL;
    for (const Timer *timer = list->first; timer != NULL && count < room; timer = timer->next) {
        seen |= timer == in_play;
        shown[count++] = timer;
    }
    if (!seen && count > 0) {
        shown[count - 1] = in_play;
    }
    return count;
}

Page page_around(size_t focus, size_t whole, int room) {
    const size_t count = min_size(whole, (size_t)max_int(room, 1));
    return (Page){count == 0 ? 0 : min_size(focus / count * count, whole - count), count};
}

void draw_slot_count(Area area, int centre, int y, size_t count, bool has_hand, bool in_play) {
    const Text exact = count == 0 ? text_of_string("·") : text_format("%zu", count);
    const Text text = count > 99 ? text_of_string("++") : exact;
    const Role plain = count == 0 ? ROLE_MUTED : ROLE_STRONG;
    const Role role = has_hand ? ROLE_VISITED : plain;
    put_centred(area, centre, y, in_play ? ROLE_CHANGED : role,
                has_hand ? text_format("[%s]", text.s).s : text.s);
}

Text timer_news(const Scene *scene, TimerKind kind) {
    const Fields fields = event_fields(scene->event);
    Message id = MSG_NEWS_PLACED;
    switch (scene->event->kind) {
    case EVENT_TIMER_FIRE:
        id = MSG_NEWS_FIRES;
        break;
    case EVENT_TIMER_CANCEL:
        id = MSG_NEWS_CANCELLED;
        break;
    case EVENT_WHEEL_LAP:
        id = MSG_NEWS_LAP;
        break;
    case EVENT_TIERED_DESCEND:
        id = MSG_NEWS_DESCENDS;
        break;
    default:
        break;
    }
    return timer_in_play(scene, kind) == NULL ? text_of_string("")
                                              : SAY_ABOUT(scene->language, id, &fields, "");
}

void draw_wheel_footer(const Scene *scene, TimerKind kind, Area area) {
    const Area row = area_part(area, 1, area.height - 1, area.width - 1, 1);
    const Text news = timer_news(scene, kind);
    const LegendEntry legend[] = {{ROLE_VISITED, scene_words(scene, MSG_LEGEND_HAND_UNDER)},
                                  {ROLE_VISITED, scene_words(scene, MSG_LEGEND_HAND_AROUND)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_NO_TIMERS)},
                                  {ROLE_STRONG, scene_words(scene, MSG_LEGEND_MANY_TIMERS)}};
    put(row, 0, 0, ROLE_PLAIN, news.s);
    if (news.s[0] == '\0') {
        draw_legend(row, area_part(area, 0, 0, area.width, area.height - 1), legend,
                    COUNT_OF(legend));
    }
}

bool timers_have_run(const Scene *scene) {
    return scene->world->shadow.heap.work > 0;
}
