/* A string value: its object, and the SDS that follows it or that it points to. */
#include "subjects/packed/strip.h"

enum {
    TEXT_BYTES_SHOWN = 7
};

static Text words(const Scene *scene, Message id) {
    return text_of_string(scene_words(scene, id));
}

static Block header_block(const Scene *scene, const Object *value) {
    Block block = {.caption = words(scene, MSG_CAPTION_OBJECT)};
    block_add(&block, text_of_string(ENCODING_NAMES[value->encoding]),
              words(scene, MSG_HEAD_ENCODING), ROLE_ACCENT);
    if (value->encoding == ENCODING_INT) {
        block_add(&block, text_format("%lld", (long long)value->integer),
                  words(scene, MSG_PART_NUMBER), ROLE_STRONG);
    } else {
        block_add(&block, text_of_string("●──▶"), words(scene, MSG_PART_POINTER), ROLE_MUTED);
    }
    return block;
}

static Block sds_block(const Scene *scene, const Sds *sds) {
    const Language language = scene->language;
    const Bytes header = sds_header(sds);
    const Bytes text = sds_bytes(sds);
    const size_t width = header.length / 2;
    const bool has_type = header.length % 2 == 1;
    Block block = {.caption = text_of_string("SDS")};
    if (width > 0) {
        block_add(&block, hex_text(bytes_slice(header, 0, width), 4),
                  SAY(language, MSG_PART_LENGTH, text.length), ROLE_ACCENT);
        block_add(&block, hex_text(bytes_slice(header, width, 2 * width), 4),
                  has_type ? SAY(language, MSG_PART_ROOM, sds_capacity(sds))
                           : SAY(language, MSG_PART_SPARE, sds_capacity(sds) - text.length),
                  ROLE_ACCENT);
    }
    if (has_type) {
        block_add(&block, hex_text(bytes_slice(header, 2 * width, header.length), 1),
                  width > 0 ? words(scene, MSG_HEAD_TYPE)
                            : SAY(language, MSG_PART_LENGTH, text.length),
                  ROLE_ACCENT);
    }
    if (text.length > 0) {
        const size_t shown =
            width > 1 ? TEXT_BYTES_SHOWN - 1 - min_size(width, 3) : TEXT_BYTES_SHOWN;
        block_add(&block, hex_text(text, shown), text_cut(text, 3 * (int)shown - 2), ROLE_STRONG);
    }
    block_add(&block, hex_text((Bytes){text.data + text.length, 1}, 1), words(scene, MSG_PART_END),
              ROLE_MUTED);
    return block;
}

/* A brace under the boxes that share one allocation. */
static void draw_allocation(Area area, int from, int to, Text label) {
    put(area, from, STRIP_ROWS, ROLE_VISITED, "└");
    put(area, put_run(area, from + 1, STRIP_ROWS, to - from - 2, ROLE_VISITED, "─"), STRIP_ROWS,
        ROLE_VISITED, "┘");
    put_centred(area, (from + to - 1) / 2, STRIP_ROWS, ROLE_VISITED,
                text_format(" %s ", label.s).s);
}

void draw_string(const Scene *scene, Area area, const Object *value) {
    Strip strip = {.area = area_part(area, 0, 0, area.width, STRIP_ROWS)};
    const Block object = header_block(scene, value);
    strip_add(&strip, &object);
    int start = 0;
    size_t bytes = scene->ctx->profile->sizes.object;
    if (value->encoding == ENCODING_RAW) {
        draw_allocation(area, start, strip.x,
                        SAY(scene->language, MSG_BYTES, profile_block(scene->ctx->profile, bytes)));
        start = strip.x = put(area, strip.x, 1, ROLE_PLAIN, "───▶");
        bytes = 0;
    }
    if (value->encoding != ENCODING_INT) {
        const Block text = sds_block(scene, value->text);
        strip.area = area_part(strip.area, strip.x, 0, area.width, STRIP_ROWS); /* never wraps */
        const int offset = strip.x;
        strip.x = 0;
        strip_add(&strip, &text);
        strip.x = min_int(strip.x + offset, area.width);
        bytes += sds_block_size(value->text);
    }
    draw_allocation(area, start, strip.x,
                    value->is_shared ? words(scene, MSG_SHARED)
                                     : SAY(scene->language, MSG_BYTES,
                                           profile_block(scene->ctx->profile, bytes)));
    if (value->is_shared) {
        put(area, put(area, strip.x + 1, 1, ROLE_VISITED, "◀──") + 1, 1, ROLE_PLAIN,
            SAY(scene->language, MSG_SHARED_BY_ALL, text_format("%lld", (long long)value->integer))
                .s);
        put(area, strip.x + 5, 2, ROLE_MUTED, scene_words(scene, MSG_SHARED_IS_FREE));
    }
}
