/* An intset as the sorted array it is: a binary search closing in, or every member being widened.
 */
#include "pictures/pictures.h"
#include "subjects/packed/strip.h"

enum {
    SHOWN_MAX = 40
};

/* The members to draw, by index, in order. */
typedef struct {
    size_t at[SHOWN_MAX];
    size_t count;
} Shown;

bool intset_has_subject(const Scene *scene) {
    return scene->value != NULL && scene->value->encoding == ENCODING_INTSET &&
           intset_count(scene->value->ints) > 0;
}

static Text member_text(const Intset *set, size_t index) {
    return text_format("%lld", (long long)intset_at(set, index));
}

/* All of them if they fit. Otherwise both ends, and as much of the open range as there is room for,
 * spread evenly so that its ends and its middle are among them. */
static Shown choose(size_t count, size_t low, size_t high, size_t room) {
    Shown shown = {.count = 0};
    const bool all = count <= room;
    const size_t first = all ? 0 : low;
    const size_t last = all ? count - 1 : high;
    const size_t gaps = all ? last : min_size(last - first, (room - 3) / 2 * 2);
    if (first > 0) {
        shown.at[shown.count++] = 0;
    }
    for (size_t i = 0; i <= gaps; i++) {
        shown.at[shown.count++] = first + (gaps == 0 ? 0 : (last - first) * i / gaps);
    }
    if (last + 1 < count) {
        shown.at[shown.count++] = count - 1;
    }
    return shown;
}

static Text comparison_text(const struct intset_probe_event *probe) {
    const long long value = probe->value;
    const long long seen = probe->seen;
    if (probe->found) {
        return text_format("%lld = %lld", value, seen);
    }
    return text_format(value < seen ? "◀ %lld < %lld" : "%lld > %lld ▶", value, seen);
}

static void draw_member(Area box, Text text, bool is_open, bool is_probed) {
    const Area inside = draw_box(box, is_probed ? BORDER_DOUBLE : BORDER_SINGLE,
                                 is_probed ? ROLE_ACCENT : ROLE_MUTED, "");
    const Role role = is_open ? ROLE_STRONG : ROLE_MUTED;
    put_right(inside, inside.width, 0, is_probed ? ROLE_CHANGED : role, text.s);
}

static void draw_search(const Scene *scene, Area area, const Intset *set,
                        const struct intset_probe_event *probe) {
    const size_t count = intset_count(set);
    const size_t low = probe == NULL ? 0 : probe->low;
    const size_t high = probe == NULL ? count - 1 : probe->high;
    const int width = max_int(max_int(text_width(member_text(set, 0).s),
                                      text_width(member_text(set, count - 1).s)),
                              text_width(text_format("%zu", count).s)) +
                      3;
    const Shown shown =
        choose(count, low, high, (size_t)min_int(max_int((area.width - 9) / width, 5), SHOWN_MAX));
    put(area, 1, 3, ROLE_MUTED, scene_words(scene, MSG_HEAD_VALUE));
    put(area, 1, 5, ROLE_MUTED, scene_words(scene, MSG_INDEX));
    for (size_t i = 0; i < shown.count; i++) {
        const size_t index = shown.at[i];
        const int x = 8 + (int)i * width;
        const bool is_open = index >= low && index <= high;
        const bool is_probed = probe != NULL && index == probe->index;
        draw_member(area_part(area, x, 2, width - 1, 3), member_text(set, index), is_open,
                    is_probed);
        put_right(area, x + width - 2, 5, ROLE_MUTED, text_format("%zu", index).s);
        put(area, x - 1, 3, ROLE_MUTED, i > 0 && index > shown.at[i - 1] + 1 ? "…" : "");
        if (probe != NULL && is_open) {
            put_run(area, x, 6, index == high ? width - 1 : width, ROLE_VISITED, "═");
        }
        if (is_probed) {
            put_centred(area, x + width / 2, 1, ROLE_CHANGED, comparison_text(probe).s);
        }
    }
    if (probe != NULL) {
        put(area, 8, 7, ROLE_VISITED,
            SAY(scene->language, MSG_STILL_OPEN, high - low + 1, count).s);
    }
    if (probe != NULL && shown.count < count) {
        draw_viewport(area, 8, 9, area.width - 10, low, high - low + 1, count);
        put(area, 1, 9, ROLE_MUTED, scene_words(scene, MSG_WHOLE));
    }
}

/* Widening keeps each member's low bytes, so the old form can be read from the new. */
static void draw_width(const Scene *scene, Area area, const Intset *set, size_t width, Mark mark) {
    put(area, 0, 0, ROLE_STRONG, SAY(scene->language, MSG_PART_WIDTH, width).s);
    Strip strip = {.area = area_part(area, 0, 1, area.width, STRIP_ROWS)};
    const size_t count = intset_count(set);
    const size_t shown =
        min_size(count, (size_t)max_int(area.width - 12, 0) / (3 * intset_width(set) + 1));
    for (size_t i = 0; i < shown; i++) {
        const size_t at = INTSET_HEADER + i * intset_width(set);
        Block block = {.mark = mark};
        block_add(&block, hex_text(bytes_slice(intset_bytes(set), at, at + width), 8),
                  member_text(set, i), ROLE_STRONG);
        strip_add(&strip, &block);
    }
    strip_add_gap(&strip, scene->language, count - shown);
}

void draw_intset(const Scene *scene, Area area) {
    if (!intset_has_subject(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const Intset *const set = scene->value->ints;
    const Event *const event = scene->event;
    area = draw_frame(area, SAY(scene->language, MSG_INTSET_TITLE, text_name(scene->key, 24),
                                intset_count(set), intset_width(set))
                                .s);
    area = area_part(area, 0, max_int((area.height - 13) / 2, 0), area.width, area.height);
    if (event->kind == EVENT_INTSET_WIDEN && event->intset_widen.set == set) {
        const Fields fields = event_fields(event);
        draw_width(scene, area_part(area, 1, 0, area.width - 2, area.height), set,
                   event->intset_widen.from, MARK_NONE);
        put(area, 3, STRIP_ROWS + 2, ROLE_CHANGED,
            SAY_ABOUT(scene->language, MSG_TOO_WIDE, &fields, "").s);
        draw_width(scene, area_part(area, 1, STRIP_ROWS + 4, area.width - 2, area.height), set,
                   event->intset_widen.to, MARK_CHANGED);
    } else {
        draw_search(scene, area, set,
                    event->kind == EVENT_INTSET_PROBE && event->intset_probe.set == set
                        ? &event->intset_probe
                        : NULL);
    }
}
