/* A conversion: the old form above the new, why it happened, and what each costs. Both are real,
 * for the event comes in the instant when the new form is built and the old not yet freed. */
#include "subjects/packed/conversion.h"

#include "pictures/pictures.h"
#include "subjects/lists/list.h"
#include "subjects/packed/strip.h"
#include "subjects/skiplist/towers.h"

/* The first buckets in a row, their chains hanging under them. */
static void draw_buckets(const Scene *scene, Area area, const Table *table) {
    const size_t size = table_size(table, 0);
    const int width = size <= 8 ? area.width / 8 : 6;
    const size_t shown =
        min_size(size, (size_t)max_int((area.width - (size > 8 ? 12 : 0)) / width, 1));
    Strip strip = {.area = area};
    for (size_t bucket = 0; bucket < shown; bucket++, strip.x += width) {
        put_run(area, put(area, strip.x, 0, ROLE_MUTED, text_format("┬%zu", bucket).s), 0,
                width - (bucket < 10 ? 2 : 3), ROLE_MUTED, "─");
        put(area, strip.x, 1, ROLE_MUTED, "·");
        int y = 1;
        for (Bucket at = table_bucket(table, 0, bucket); at.entry != NULL; at = bucket_rest(at)) {
            const bool cut = y == area.height - 1 && bucket_rest(at).entry != NULL;
            put(area, strip.x, y, ROLE_MUTED, bucket_rest(at).entry == NULL ? "└" : "├");
            put(area, strip.x + 1, y++, ROLE_STRONG,
                cut ? "…" : text_name(sds_bytes(at.entry->key), width - 2).s);
        }
    }
    strip_add_gap(&strip, scene->language, size - shown);
}

static void draw_form(const Scene *scene, Area area, const Object *value) {
    if (value->type == TYPE_STRING) {
        draw_string(scene, area, value);
    } else if (value->encoding == ENCODING_HASHTABLE) {
        draw_buckets(scene, area, value->table);
    } else if (value->type == TYPE_LIST && !object_is_packed(value)) {
        draw_list_nodes(scene, area, value);
    } else if (value->encoding == ENCODING_SKIPLIST) {
        draw_towers(scene, area, &value->sorted->list, NULL);
    } else {
        draw_packed(scene, area, value);
    }
}

static void draw_cost(const Scene *scene, Area area, int y, Encoding encoding, size_t bytes,
                      Role role) {
    const struct encoding_convert_event *const convert = &scene->event->encoding_convert;
    const size_t most =
        convert->bytes_after > convert->bytes_before ? convert->bytes_after : convert->bytes_before;
    const int width = max_int(area.width - 40, 4);
    put(area, 1, y, ROLE_STRONG, ENCODING_NAMES[encoding]);
    const int filled = max_int((int)((double)bytes / (double)most * width), 1);
    const int x = put_run(area, 12, y, filled, role, "█");
    put(area, x + 1, y, ROLE_PLAIN, SAY(scene->language, MSG_BYTES_MODELLED, bytes).s);
}

void draw_conversion(const Scene *scene, Area area) {
    const struct encoding_convert_event *const convert = &scene->event->encoding_convert;
    area = draw_frame(area, text_format("%s: %s → %s", text_name(scene->key, 30).s,
                                        ENCODING_NAMES[convert->from], ENCODING_NAMES[convert->to])
                                .s);
    const int rows = max_int((area.height - 4) / 2 / STRIP_ROWS, 1) * STRIP_ROWS + 1;
    draw_cost(scene, area, 0, convert->from, convert->bytes_before, ROLE_ALIVE);
    draw_form(scene, area_part(area, 1, 1, area.width - 2, rows), convert->before);
    put(area, 3, rows + 1, ROLE_CHANGED,
        text_format(" ▼ %s ", reason_for_type(scene->language, convert->after->type,
                                              convert->reason, convert->amount, convert->limit)
                                  .s)
            .s);
    draw_cost(scene, area, rows + 3, convert->to, convert->bytes_after, ROLE_ACCENT);
    draw_form(scene, area_part(area, 1, rows + 4, area.width - 2, rows + 1), convert->after);
    if (convert->to == ENCODING_SKIPLIST) {
        put(area, 1, 2 * rows + 5, ROLE_MUTED, scene_words(scene, MSG_LEGEND_TOWERS));
    }
}
