/* A Bloom filter's bits, those of the item in play, and how often it has really been fooled. */
#include "sketches/bloom.h"
#include "pictures/pictures.h"

enum {
    ROW_BITS = 32,
    ROWS_BESIDES = 7, /* for the chain above, and the verdict and the rates below */
    LEFT = 9
};

static bool filter_in_play(const Scene *scene, Bytes *filter, Bloom *bloom) {
    const Object *const value = scene->value;
    *filter =
        value != NULL && value->encoding == ENCODING_RAW ? sds_bytes(value->text) : bytes_of("");
    return bloom_read(*filter, bloom);
}

bool bloom_has_subject(const Scene *scene) {
    return filter_in_play(scene, &(Bytes){0}, &(Bloom){0});
}

static void draw_row(const Scene *scene, Area row, Bytes filter, BloomLayer layer, size_t first) {
    put_right(row, LEFT - 2, 0, ROLE_MUTED, text_format("%zu", first).s);
    for (size_t bit = first; bit < min_size(first + ROW_BITS, layer.bits); bit++) {
        put(row, LEFT + 2 * (int)(bit - first), 0,
            bloom_is_set(filter, layer, bit) ? ROLE_STRONG : ROLE_MUTED,
            bloom_is_set(filter, layer, bit) ? "1" : "·");
    }
    for (size_t nth = 0; nth < layer.hashes && scene->element_mark != MARK_NONE; nth++) {
        const size_t bit = bloom_bit(layer, scene->element, nth);
        if (bit / ROW_BITS * ROW_BITS == first) {
            put(row, LEFT + 2 * (int)(bit - first) - 1, 0,
                mark_role(scene->element_mark, ROLE_PLAIN),
                marked_name(scene->element_mark,
                            bytes_of(bloom_is_set(filter, layer, bit) ? "1" : "0"), 3)
                    .s);
        }
    }
}

static void draw_verdict(const Scene *scene, Area area, Bytes filter, BloomLayer layer,
                         const Truth *truth) {
    bool all_set = true;
    int x = put(area, 1, 0, ROLE_STRONG,
                SAY(scene->language, MSG_BLOOM_BITS, text_name(scene->element, 20)).s);
    for (size_t nth = 0; nth < layer.hashes; nth++) {
        const size_t bit = bloom_bit(layer, scene->element, nth);
        x = put(area, x + 1, 0, bloom_is_set(filter, layer, bit) ? ROLE_PLAIN : ROLE_DEAD,
                text_format("%zu", bit).s);
        all_set &= bloom_is_set(filter, layer, bit);
    }
    if (all_set && truth != NULL && !truth_holds(&scene->world->truths, truth, scene->element)) {
        put(area, 1, 1, ROLE_CHANGED, scene_words(scene, MSG_BLOOM_FOOLED));
    } else if (scene->element_mark == MARK_VISITED) {
        put(area, 1, 1, ROLE_VISITED,
            scene_words(scene, all_set ? MSG_BLOOM_PRESENT : MSG_BLOOM_ABSENT));
    }
}

static void draw_rates(const Scene *scene, Area area, Bytes filter, const Truth *truth) {
    const size_t items = table_count(&truth->elements);
    const double expected = 100 * bloom_error_rate(filter);
    const double measured =
        truth->strangers == 0 ? 0 : 100 * (double)truth->fooled / (double)truth->strangers;
    const size_t most = 100000; /* a full bar is 100%, so a rate always has the same length */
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

/* The start of the first row, from this bit on, that holds one of the item's; or past the end. */
static size_t next_row_of_item(const Scene *scene, BloomLayer layer, size_t from) {
    size_t start = SIZE_MAX;
    for (size_t nth = 0; nth < layer.hashes; nth++) {
        const size_t bit = bloom_bit(layer, scene->element, nth);
        start = bit >= from ? min_size(start, bit / ROW_BITS * ROW_BITS) : start;
    }
    return start;
}

/* How full each layer is. The one whose bits are drawn is marked. */
static void draw_chain(const Scene *scene, Area area, Bytes filter, size_t shown) {
    int x = 0;
    for (BloomLayer each = {0}; x < area.width && bloom_next_layer(filter, &each);) {
        if (each.number + 2 >= shown) {
            const Text words =
                SAY(scene->language, MSG_BLOOM_LAYER, each.number, each.items, each.capacity);
            x = put(area, x, 0, ROLE_MUTED, each.number == 1 ? "" : " ─▶ ");
            x = put(
                area, x, 0, each.number == shown ? ROLE_ACCENT : ROLE_MUTED,
                marked_name(each.number == shown ? MARK_VISITED : MARK_NONE, bytes_of(words.s), 40)
                    .s);
        }
    }
}

void draw_bloom(const Scene *scene, Area area) {
    Bytes filter;
    Bloom bloom;
    if (!filter_in_play(scene, &filter, &bloom)) {
        draw_other_shape(scene, area);
        return;
    }
    BloomLayer layer = bloom.newest;
    if (scene->element_mark != MARK_NONE) {
        bloom_find(filter, scene->element, &layer);
    }
    const Truth *const truth = truth_of(&scene->world->truths, scene->key);
    area = draw_frame(area, SAY(scene->language, MSG_BLOOM_TITLE, text_name(scene->key, 16),
                                layer.bits, layer.hashes)
                                .s);
    /* A filter too large to show whole gets a row around each of the item's bits. */
    const size_t rows = (size_t)max_int(area.height - ROWS_BESIDES, 1);
    const bool by_item = layer.bits > rows * ROW_BITS && scene->element_mark != MARK_NONE;
    size_t first = by_item ? next_row_of_item(scene, layer, 0) : 0;
    size_t row = 0;
    size_t left_out = layer.bits;
    for (; row < rows && first < layer.bits; row++) {
        left_out -= min_size(ROW_BITS, layer.bits - first);
        draw_row(scene, area_part(area, 0, 2 + (int)row, area.width, 1), filter, layer, first);
        first = by_item ? next_row_of_item(scene, layer, first + ROW_BITS) : first + ROW_BITS;
    }
    if (left_out > 0) {
        put(area, LEFT, 2 + (int)row, ROLE_MUTED,
            SAY(scene->language, MSG_BLOOM_LEFT_OUT, left_out).s);
    }
    draw_chain(scene, area_part(area, 1, 0, area.width - 2, 1), filter, layer.number);
    if (scene->element_mark != MARK_NONE) {
        draw_verdict(scene, area_part(area, 0, (int)rows + 3, area.width, 2), filter, layer, truth);
    }
    if (truth != NULL) {
        draw_rates(scene, area_part(area, 0, (int)rows + 5, area.width, 2), filter, truth);
    }
}
