/* A string value: its object, and the SDS that follows it or that it points to. */
#include "subjects/packed/strip.h"

#include "types/keyed.h"

enum {
    TEXT_BYTES_SHOWN = 7,
    TEXT_BYTES_BESIDE_NAME = 4,
    NAME_WIDTH = 6
};

static Text words(const Scene *scene, Message id) {
    return text_of_string(scene_words(scene, id));
}

static void add_deadline(Block *block, bool is_here) {
    if (is_here) {
        block_add(block, text_of_string("…"), text_of_string("TTL"), ROLE_MUTED);
    }
}

/* Where the object holds its key, all of the block but the string. */
static Block header_block(const Scene *scene, const Object *value) {
    const Profile *const profile = scene->ctx->profile;
    const bool has_name = objects_hold_keys(profile);
    const KeyedLayout layout = has_name ? keyed_layout(profile, value, scene->key)
                                        : (KeyedLayout){.header = profile->sizes.object};
    Block block = {.caption = words(scene, MSG_CAPTION_OBJECT)};
    add_deadline(&block, layout.deadline > 0 && profile->key_home == KEY_IN_OBJECT);
    block_add(&block, text_of_string(ENCODING_NAMES[value->encoding]),
              words(scene, MSG_HEAD_ENCODING), ROLE_ACCENT);
    if (value->encoding == ENCODING_INT) {
        block_add(&block, text_format("%lld", (long long)value->integer),
                  words(scene, MSG_PART_NUMBER), ROLE_STRONG);
    } else if (layout.header == profile->sizes.object) {
        block_add(&block, text_of_string("●──▶"), words(scene, MSG_PART_POINTER), ROLE_MUTED);
    }
    add_deadline(&block, layout.deadline > 0 && profile->key_home == KEY_IN_LEANER_OBJECT);
    if (has_name) {
        block_add(&block, text_name(scene->key, NAME_WIDTH), words(scene, MSG_PIECE_NAME),
                  ROLE_MUTED);
    }
    return block;
}

/* What a string inside its key's block could grow to: the block's spare bytes are its own. */
static size_t room_of(const Scene *scene, const Object *value) {
    const Profile *const profile = scene->ctx->profile;
    const bool is_inside = objects_hold_keys(profile) && value->encoding == ENCODING_EMBSTR;
    return sds_capacity(value->text) +
           (is_inside ? keyed_spare_bytes(keyed_layout(profile, value, scene->key)) : 0);
}

static Block sds_block(const Scene *scene, const Object *value) {
    const Sds *const sds = value->text;
    const Language language = scene->language;
    const Bytes header = sds_header(sds);
    const Bytes text = sds_bytes(sds);
    const size_t width = header.length / 2;
    const bool has_type = header.length % 2 == 1;
    Block block = {.caption = text_of_string("SDS")};
    if (width > 0) {
        block_add(&block, hex_text(bytes_slice(header, 0, width), 4),
                  SAY(language, MSG_PART_LENGTH, text.length), ROLE_ACCENT);
        const size_t room = room_of(scene, value);
        block_add(&block,
                  room == sds_capacity(sds) ? hex_text(bytes_slice(header, width, 2 * width), 4)
                                            : text_format("%02zx", room),
                  has_type ? SAY(language, MSG_PART_ROOM, room)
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
        size_t shown = width > 1 ? TEXT_BYTES_SHOWN - 1 - min_size(width, 3) : TEXT_BYTES_SHOWN;
        shown = objects_hold_keys(scene->ctx->profile)
                    ? min_size(shown, width > 1 ? 2 : TEXT_BYTES_BESIDE_NAME)
                    : shown;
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

/* The block that the object is in. */
static size_t object_bytes(const Scene *scene, const Object *value) {
    const Profile *const profile = scene->ctx->profile;
    if (objects_hold_keys(profile)) {
        return keyed_layout(profile, value, scene->key).block;
    }
    return profile_block(profile, profile->sizes.object + (value->encoding == ENCODING_EMBSTR
                                                               ? sds_block_size(value->text)
                                                               : 0));
}

void draw_string(const Scene *scene, Area area, const Object *value) {
    Strip strip = {.area = area_part(area, 0, 0, area.width, STRIP_ROWS)};
    const Block object = header_block(scene, value);
    strip_add(&strip, &object);
    int start = 0;
    size_t bytes = object_bytes(scene, value);
    if (value->encoding == ENCODING_RAW) {
        draw_allocation(area, start, strip.x, SAY(scene->language, MSG_BYTES, bytes));
        start = strip.x = put(area, strip.x, 1, ROLE_PLAIN, "───▶");
        bytes = profile_block(scene->ctx->profile, sds_block_size(value->text));
    }
    if (value->encoding != ENCODING_INT) {
        const Block text = sds_block(scene, value);
        strip.area = area_part(strip.area, strip.x, 0, area.width, STRIP_ROWS); /* never wraps */
        const int offset = strip.x;
        strip.x = 0;
        strip_add(&strip, &text);
        strip.x = min_int(strip.x + offset, area.width);
    }
    draw_allocation(area, start, strip.x,
                    value->is_shared ? words(scene, MSG_SHARED)
                                     : SAY(scene->language, MSG_BYTES, bytes));
    if (value->is_shared) {
        put(area, put(area, strip.x + 1, 1, ROLE_VISITED, "◀──") + 1, 1, ROLE_PLAIN,
            SAY(scene->language, MSG_SHARED_BY_ALL, text_format("%lld", (long long)value->integer))
                .s);
        put(area, strip.x + 5, 2, ROLE_MUTED, scene_words(scene, MSG_SHARED_IS_FREE));
    }
}
