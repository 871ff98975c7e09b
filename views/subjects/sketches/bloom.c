/* A Bloom filter's bits, those of the item in play, and how often it has really been fooled. */
#include "sketches/bloom.h"
#include "pictures/pictures.h"

enum {
    ROW_BITS = 32,
    ROWS = 8,
    LEFT = 9
};

static bool filter_in_play(const Scene *scene, Bytes *filter, BloomShape *shape) {
    const Object *const value = scene->value;
    *filter =
        value != NULL && value->encoding == ENCODING_RAW ? sds_bytes(value->text) : bytes_of("");
    return bloom_shape_of(*filter, shape);
}

bool bloom_has_subject(const Scene *scene) {
    return filter_in_play(scene, &(Bytes){0}, &(BloomShape){0});
}

static void draw_row(const Scene *scene, Area row, Bytes filter, BloomShape shape, size_t first) {
    put_right(row, LEFT - 2, 0, ROLE_MUTED, text_format("%zu", first).s);
    for (size_t bit = first; bit < min_size(first + ROW_BITS, shape.bits); bit++) {
        put(row, LEFT + 2 * (int)(bit - first), 0,
            bloom_is_set(filter, bit) ? ROLE_STRONG : ROLE_MUTED,
            bloom_is_set(filter, bit) ? "1" : "·");
    }
    for (size_t nth = 0; nth < shape.hashes && scene->element_mark != MARK_NONE; nth++) {
        const size_t bit = bloom_bit(shape, scene->element, nth);
        if (bit / ROW_BITS * ROW_BITS == first) {
            put(row, LEFT + 2 * (int)(bit - first) - 1, 0,
                mark_role(scene->element_mark, ROLE_PLAIN),
                marked_name(scene->element_mark, bytes_of(bloom_is_set(filter, bit) ? "1" : "0"), 3)
                    .s);
        }
    }
}

static void draw_verdict(const Scene *scene, Area area, Bytes filter, BloomShape shape,
                         const Truth *truth) {
    bool all_set = true;
    int x = put(area, 1, 0, ROLE_STRONG,
                SAY(scene->language, MSG_BLOOM_BITS, text_name(scene->element, 20)).s);
    for (size_t nth = 0; nth < shape.hashes; nth++) {
        const size_t bit = bloom_bit(shape, scene->element, nth);
        x = put(area, x + 1, 0, bloom_is_set(filter, bit) ? ROLE_PLAIN : ROLE_DEAD,
                text_format("%zu", bit).s);
        all_set &= bloom_is_set(filter, bit);
    }
    if (all_set && truth != NULL && !truth_holds(&scene->world->truths, truth, scene->element)) {
        put(area, 1, 1, ROLE_CHANGED, scene_words(scene, MSG_BLOOM_FOOLED));
    } else if (scene->element_mark == MARK_VISITED) {
        put(area, 1, 1, ROLE_VISITED,
            scene_words(scene, all_set ? MSG_BLOOM_PRESENT : MSG_BLOOM_ABSENT));
    }
}

static void draw_rates(const Scene *scene, Area area, BloomShape shape, const Truth *truth) {
    const size_t items = table_count(&truth->elements);
    const double expected = 100 * bloom_error_rate(shape, items);
    const double measured =
        truth->strangers == 0 ? 0 : 100 * (double)truth->fooled / (double)truth->strangers;
    const size_t most = (size_t)(1500 * (expected > measured ? expected : measured)) + 1000;
    put(area, 1, 0, ROLE_PLAIN, scene_words(scene, MSG_BLOOM_FORMULA));
    put(area, draw_bar(area, 11, 0, 24, ROLE_ACCENT, (uint64_t)(1000 * expected), most) + 1, 0,
        ROLE_PLAIN,
        SAY(scene->language, MSG_BLOOM_EXPECTED, text_format("%.2f", expected), items).s);
    if (truth->strangers > 0) {
        put(area, 1, 1, ROLE_PLAIN, scene_words(scene, MSG_BLOOM_MEASURED));
        put(area, draw_bar(area, 11, 1, 24, ROLE_DEAD, (uint64_t)(1000 * measured), most) + 1, 1,
            ROLE_PLAIN,
            SAY(scene->language, MSG_BLOOM_COUNTED, text_format("%.2f", measured), truth->fooled,
                truth->strangers)
                .s);
    }
}

void draw_bloom(const Scene *scene, Area area) {
    Bytes filter;
    BloomShape shape;
    if (!filter_in_play(scene, &filter, &shape)) {
        draw_other_shape(scene, area);
        return;
    }
    const Truth *const truth = truth_of(&scene->world->truths, scene->key);
    area = draw_frame(area, SAY(scene->language, MSG_BLOOM_TITLE, text_name(scene->key, 16),
                                shape.bits, shape.hashes)
                                .s);
    /* A filter too large to show whole gets a row around each of the item's bits. */
    const bool by_item = shape.bits > (size_t)ROWS * ROW_BITS && scene->element_mark != MARK_NONE;
    for (size_t row = 0; row < ROWS && (by_item ? row < shape.hashes : row * ROW_BITS < shape.bits);
         row++) {
        draw_row(scene, area_part(area, 0, (int)row, area.width, 1), filter, shape,
                 (by_item ? bloom_bit(shape, scene->element, row) / ROW_BITS : row) * ROW_BITS);
    }
    if (scene->element_mark != MARK_NONE) {
        draw_verdict(scene, area_part(area, 0, ROWS + 1, area.width, 2), filter, shape, truth);
    }
    if (truth != NULL) {
        draw_rates(scene, area_part(area, 0, ROWS + 4, area.width, 2), shape, truth);
    }
}
