/* An element's hash, the register that it lands in, and the estimate beside the true count. */
#include "sketches/hyperloglog.h"
#include "canvas/plot.h"
#include "pictures/pictures.h"

#include <math.h>

enum {
    REGISTER_WIDTH = 4,
    COLUMN_ROWS = 4,
    RUN_BITS_SHOWN = 30,
    HASH_X = 22
};

bool hyperloglog_has_subject(const Scene *scene) {
    const Object *const value = scene->value;
    return value != NULL && value->encoding == ENCODING_RAW &&
           hll_has_header(sds_bytes(value->text));
}

static void draw_hash(const Scene *scene, Area area, HllFlips flips) {
    const Text rest = bits_text(flips.hash >> HLL_INDEX_BITS, (size_t)1 << RUN_BITS_SHOWN);
    const size_t run = min_size(flips.run, RUN_BITS_SHOWN);
    put(area, 1, 0, ROLE_STRONG,
        SAY(scene->language, MSG_HLL_HASH, text_name(scene->element, 11)).s);
    int x = put_bytes(area, put(area, HASH_X, 0, ROLE_MUTED, "…"), 0, ROLE_MUTED,
                      (Bytes){rest.s, RUN_BITS_SHOWN - run});
    put_run(area, x, 1, (int)run, ROLE_ACCENT, "▲");
    x = put(area, x, 0, ROLE_ACCENT, rest.s + RUN_BITS_SHOWN - run);
    put_right(area, x, 2, ROLE_ACCENT, SAY(scene->language, MSG_HLL_RUN, flips.run).s);
    put(area, x + 2, 0, ROLE_VISITED, bits_text(flips.hash, HLL_REGISTERS).s);
    put(area,
        put_run(area, put(area, x + 2, 1, ROLE_VISITED, "└"), 1, HLL_INDEX_BITS - 2, ROLE_VISITED,
                "─"),
        1, ROLE_VISITED, "┘");
    put(area, x + 2, 2, ROLE_VISITED, SAY(scene->language, MSG_HLL_INDEX, flips.index).s);
}

static size_t first_in_use(const Registers *registers) {
    size_t index = 0;
    while (index < HLL_REGISTERS && registers->of[index] == 0) {
        index++;
    }
    return index % HLL_REGISTERS;
}

static void draw_registers(const Scene *scene, Area area, const Registers *registers,
                           size_t focus) {
    const size_t room = (size_t)max_int((area.width - 2) / REGISTER_WIDTH, 1);
    const size_t first = min_size(focus / room * room, HLL_REGISTERS - room);
    size_t used = 0;
    for (size_t i = 0; i < HLL_REGISTERS; i++) {
        used += registers->of[i] > 0 ? 1 : 0;
    }
    for (size_t i = 0; i < room; i++) {
        const int x = 1 + (int)i * REGISTER_WIDTH;
        const Mark mark = first + i == focus ? scene->element_mark : MARK_NONE;
        const Text value = text_format("%d", registers->of[first + i]);
        draw_column(area_part(area, 0, 0, area.width, COLUMN_ROWS), x + 1,
                    mark == MARK_NONE ? ROLE_ALIVE : ROLE_ACCENT, "█", registers->of[first + i],
                    2 * COLUMN_ROWS);
        put(area, x + (mark == MARK_NONE ? 1 : 0), COLUMN_ROWS,
            mark_role(mark, registers->of[first + i] > 0 ? ROLE_PLAIN : ROLE_MUTED),
            marked_name(mark, bytes_of(value.s), REGISTER_WIDTH).s);
    }
    put(area, 2, COLUMN_ROWS + 1, ROLE_MUTED,
        SAY(scene->language, MSG_HLL_WINDOW, first, first + room - 1, used).s);
}

static void draw_counts(const Scene *scene, Area area, size_t estimate) {
    const Truth *const truth = truth_of(&scene->world->truths, scene->key);
    const size_t exact = truth == NULL ? 0 : table_count(&truth->elements);
    const size_t most = estimate > exact ? estimate : exact;
    put(area, 1, 0, ROLE_PLAIN, scene_words(scene, MSG_HLL_ESTIMATE));
    const int x = put(area, draw_bar(area, 13, 0, 36, ROLE_ACCENT, estimate, most) + 1, 0,
                      ROLE_STRONG, text_of_count(estimate).s);
    if (exact > 0) {
        put(area, x + 2, 0, ROLE_PLAIN,
            SAY(scene->language, MSG_HLL_ERROR,
                text_format("%.2f", 100 * fabs((double)estimate / (double)exact - 1)))
                .s);
        put(area, 1, 1, ROLE_PLAIN, scene_words(scene, MSG_HLL_TRUE));
        put(area, draw_bar(area, 13, 1, 36, ROLE_ALIVE, exact, most) + 1, 1, ROLE_STRONG,
            text_of_count(exact).s);
    }
}

void draw_hyperloglog(const Scene *scene, Area area) {
    if (!hyperloglog_has_subject(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const Bytes sketch = sds_bytes(scene->value->text);
    const HllFlips flips = hll_flips(scene->element);
    Registers registers = {{0}};
    hll_merge_into(sketch, &registers);
    area = draw_frame(area,
                      SAY(scene->language, MSG_HLL_TITLE, text_name(scene->key, 24),
                          scene_words(scene, hll_is_dense(sketch) ? MSG_HLL_DENSE : MSG_HLL_SPARSE),
                          sketch.length)
                          .s);
    if (scene->element_mark != MARK_NONE) {
        draw_hash(scene, area_part(area, 0, 1, area.width, 3), flips);
    }
    draw_registers(scene, area_part(area, 0, 5, area.width, COLUMN_ROWS + 2), &registers,
                   scene->element_mark == MARK_NONE ? first_in_use(&registers) : flips.index);
    draw_counts(scene, area_part(area, 0, 12, area.width, 2),
                hll_estimate(scene->ctx->profile, &registers));
}
