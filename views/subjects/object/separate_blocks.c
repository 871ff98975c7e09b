/* A key as it lies up to Redis 7.2: a block for each thing, and pointers between them. The name is
 * drawn between the two entries that share it. */
#include "subjects/object/blocks.h"
#include "subjects/object/pieces.h"

enum {
    ROWS = 3,
    EXPIRES_Y = 0,
    NAME_Y = EXPIRES_Y + ROWS,
    ENTRY_Y = NAME_Y + ROWS,
    OBJECT_Y = ENTRY_Y + ROWS,
    TOTAL_Y = OBJECT_Y + ROWS + 1
};

/* Three words: the name, what the table keeps for it, and the next in the chain. */
static void build_entry(const Scene *scene, Slab *slab, Piece kept) {
    kept.bytes = scene->ctx->profile->sizes.entry / 3;
    slab_add(slab, (Piece){.bytes = kept.bytes, .label = MSG_PIECE_NAME});
    slab_add(slab, kept);
    slab_add(slab, (Piece){.bytes = kept.bytes, .label = MSG_PIECE_NEXT});
}

static void build_name(const Scene *scene, Slab *slab) {
    const Sds *const name = table_peek(scene->ctx, &scene->db->keys, scene->key).entry->key;
    slab_add(slab, (Piece){.bytes = sds_header(name).length + scene->key.length + 1,
                           .label = MSG_PIECE_NAME,
                           .content = text_name(scene->key, 128),
                           .role = ROLE_STRONG});
    slab_add_spare(scene, slab, profile_block(scene->ctx->profile, sds_block_size(name)));
}

static void build_object(const Scene *scene, Slab *slab) {
    slab_add(slab, header_piece(scene, scene->value));
    slab_add(slab, pointer_piece(scene, scene->value));
    slab_add(slab, string_piece(scene, scene->value));
    slab_add_spare(scene, slab, profile_block(scene->ctx->profile, slab->bytes));
}

/* The caption stands beside the block, or failing that in its lower edge. */
static void draw_block(const Scene *scene, Area area, int y, Slab *slab, size_t largest,
                       Message caption) {
    slab_measure(slab, largest, area.width);
    draw_slab(scene, area, y, ROWS, slab);
    const Text text =
        text_format(" %s ", SAY(scene->language, caption, slab->bytes,
                                table_peek(scene->ctx, &scene->db->keys, scene->key).bucket)
                                .s);
    const int end = slab->edges[slab->count];
    if (end + text_width(text.s) <= area.width) {
        put(area, end + 1, y + 1, ROLE_PLAIN, text.s);
    } else {
        put_right(area, end, y + ROWS - 1, ROLE_PLAIN, text_format(" %zu ", slab->bytes).s);
    }
}

/* Between a block and the next one down, whose top row is `y`. */
static void draw_arrow(Area area, int x, int y, bool points_down) {
    put(area, x, y - 1, ROLE_VISITED, points_down ? "┬" : "▲");
    put(area, x, y, ROLE_VISITED, points_down ? "▼" : "┴");
}

/* Why the object's block has the size that it has. */
static Text object_remark(const Scene *scene, const Slab *object) {
    const Object *const value = scene->value;
    if (value->encoding == ENCODING_INT) {
        return text_of_string(
            scene_words(scene, value->is_shared ? MSG_COST_SHARED : MSG_COST_NUMBER));
    }
    return SAY(scene->language, MSG_COST_EMBSTR, scene->ctx->profile->sizes.object,
               string_piece(scene, value).detail, object->bytes);
}

void draw_separate_blocks(const Scene *scene, Area area) {
    Slab entry = {.count = 0};
    Slab name = {.count = 0};
    Slab object = {.count = 0};
    build_entry(scene, &entry, (Piece){.label = MSG_HEAD_VALUE});
    build_name(scene, &name);
    build_object(scene, &object);
    size_t largest = name.bytes > entry.bytes ? name.bytes : entry.bytes;
    largest = object.bytes > largest ? object.bytes : largest;

    area = draw_frame(area, SAY(scene->language, MSG_SEPARATE_TITLE, text_name(scene->key, 24)).s);
    area = area_part(area, 1, 0, area.width - 2, area.height);
    const Message embedded =
        scene->value->encoding == ENCODING_EMBSTR ? MSG_BLOCK_EMBSTR : MSG_BLOCK_OBJECT;
    draw_block(scene, area, NAME_Y, &name, largest, MSG_BLOCK_NAME);
    draw_block(scene, area, ENTRY_Y, &entry, largest, MSG_BLOCK_ENTRY);
    draw_block(scene, area, OBJECT_Y, &object, largest,
               scene->value->is_shared ? MSG_BLOCK_SHARED : embedded);
    draw_arrow(area, 1, ENTRY_Y, false);
    draw_arrow(area, slab_column(&entry, MSG_HEAD_VALUE), OBJECT_Y, true);
    if (db_peek_deadline(scene->ctx, scene->db, scene->key) == NO_DEADLINE) {
        put(area, 0, EXPIRES_Y + 1, ROLE_MUTED, scene_words(scene, MSG_NO_EXPIRES_ENTRY));
    } else {
        Slab expires = {.count = 0};
        build_entry(scene, &expires, deadline_piece(scene, 0));
        draw_block(scene, area, EXPIRES_Y, &expires, largest, MSG_BLOCK_EXPIRES);
        draw_arrow(area, 1, NAME_Y, true);
    }
    put(area, 0, OBJECT_Y + ROWS, ROLE_MUTED, object_remark(scene, &object).s);
    draw_total(scene, area, TOTAL_Y,
               text_format("%zu + %zu + %zu", name.bytes, entry.bytes, object.bytes),
               name.bytes + entry.bytes + object.bytes, scene->value);
}
