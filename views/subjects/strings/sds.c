/* A raw string's block to scale: what is used, what was just written, and the room to spare. */
#include "pictures/pictures.h"
#include "subjects/packed/strip.h"

typedef struct {
    size_t length, capacity;
    size_t written_from, written_to;
} Extent;

bool sds_has_subject(const Scene *scene) {
    return scene->value != NULL && scene->value->encoding == ENCODING_RAW;
}

static int columns_for(size_t bytes, size_t most, int width) {
    /* A short string gets a column for each byte, so that they can be counted. */
    return most <= (size_t)width ? (int)bytes : (int)((double)bytes / (double)most * width + 0.999);
}

static void draw_extent(const Scene *scene, Area area, int y, Message label, Extent extent,
                        size_t most) {
    const int left = 9;
    const int width = area.width - left - 3;
    put(area, 1, y, ROLE_STRONG, scene_words(scene, label));
    put(area, left, y, ROLE_MUTED, "[");
    put(area,
        put_run(area, left + 1, y, columns_for(extent.capacity, most, width), ROLE_MUTED, "░"), y,
        ROLE_MUTED, "]");
    put_run(area, left + 1, y, columns_for(extent.length, most, width), ROLE_ALIVE, "█");
    if (extent.written_to > extent.written_from) {
        const int end = columns_for(extent.written_to, most, width);
        const int start = min_int(columns_for(extent.written_from, most, width), end - 1);
        put_run(area, left + 1 + start, y, end - start, ROLE_ACCENT, "▓");
    }
    put(area, left + 1, y + 1, ROLE_PLAIN,
        SAY(scene->language, MSG_SDS_FIGURES, extent.length, extent.capacity - extent.length,
            extent.capacity)
            .s);
}

void draw_sds(const Scene *scene, Area area) {
    if (!sds_has_subject(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const Sds *const text = scene->value->text;
    area = draw_frame(
        area,
        SAY(scene->language, MSG_SDS_TITLE, text_name(scene->key, 24), sds_header(text).length).s);
    draw_string(scene, area_part(area, 1, 0, area.width - 1, STRIP_ROWS + 1), scene->value);
    Extent now = {sds_bytes(text).length, sds_capacity(text), 0, 0};
    const int y = STRIP_ROWS + 2;
    const struct string_write_event *const write = &scene->event->string_write;
    if (scene->event->kind == EVENT_STRING_WRITE && bytes_equal(write->key, scene->key)) {
        now.written_from = write->offset;
        now.written_to = write->offset + write->bytes;
        draw_extent(scene, area, y, MSG_SDS_BEFORE,
                    (Extent){write->old_length, write->old_capacity, 0, 0}, now.capacity);
        put(area, 10, y + 2, ROLE_CHANGED,
            text_format("[▼ %s]", scene_words(scene, write->grew ? MSG_SDS_GREW : MSG_SDS_FITTED))
                .s);
    }
    draw_extent(scene, area, y + 4, MSG_SDS_NOW, now, now.capacity);
    put(area, 1, area.height - 1, ROLE_MUTED, scene_words(scene, MSG_SDS_LEGEND));
}
