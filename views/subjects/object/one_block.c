/* The block that holds a key, in its server's order, under the tables that point at it. Below it
 * each piece has a line, and they add up. */
#include "subjects/object/blocks.h"
#include "subjects/object/outgrown.h"
#include "subjects/object/pieces.h"
#include "subjects/packed/gauge.h"
#include "types/keyed.h"

enum {
    SLAB_Y = 2,
    SLAB_ROWS = 4,
    LIST_Y = SLAB_Y + SLAB_ROWS + 1,
    DETAIL_X = 17,
    DETAILS_FROM_WIDTH = 60
};

static bool is_about(const Scene *scene, EventKind kind) {
    Bytes key;
    return scene->event->kind == kind && event_key(scene->event, &key) &&
           bytes_equal(key, scene->key);
}

/* The block is the one that the string would need if it stayed, and is never made. */
static bool is_too_large(const Scene *scene) {
    return is_about(scene, EVENT_ENCODING_LIMIT) && outgrown_string(scene->event) != NULL;
}

static Piece marked(Piece piece, bool is_changed) {
    if (is_changed) {
        piece.content = text_format("[%s]", piece.content.s);
        piece.role = ROLE_CHANGED;
    }
    return piece;
}

static Piece name_piece(const Scene *scene, size_t bytes) {
    return (Piece){bytes, MSG_PIECE_NAME, text_name(scene->key, 128),
                   SAY(scene->language, MSG_DETAIL_NAME, sds_header_size_for(scene->key.length),
                       scene->key.length),
                   ROLE_STRONG};
}

static void build(const Scene *scene, const Object *value, Slab *slab) {
    const Profile *const profile = scene->ctx->profile;
    const KeyedLayout layout = keyed_layout(profile, value, scene->key);
    const bool deadline_leads = profile->key_home == KEY_IN_OBJECT;
    const Piece deadline =
        marked(deadline_piece(scene, layout.deadline), is_about(scene, EVENT_OBJECT_REBUILD) ||
                                                           is_about(scene, EVENT_DEADLINE_SET) ||
                                                           is_about(scene, EVENT_DEADLINE_CLEAR));
    if (deadline_leads) {
        slab_add(slab, deadline);
    }
    slab_add(slab, marked(header_piece(scene, value), is_about(scene, EVENT_ENCODING_CONVERT)));
    if (layout.header == profile->sizes.object) {
        slab_add(slab, pointer_piece(scene, value));
    }
    if (!deadline_leads) {
        slab_add(slab, deadline);
    }
    slab_add(slab, name_piece(scene, layout.name));
    slab_add(slab, string_piece(scene, value));
    slab_add_spare(scene, slab, layout.block);
}

/* Both point at the header, even where the deadline lies before it. */
static void draw_tables(const Scene *scene, Area area, int x) {
    if (scene->value == NULL || is_too_large(scene)) {
        return;
    }
    put(area, put(area, x, 0, ROLE_VISITED, "┌──●") + 1, 0, ROLE_PLAIN,
        scene_words(scene, MSG_KEY_TABLE));
    put(area, x, 1, ROLE_VISITED, "│");
    put(area, x, SLAB_Y, ROLE_VISITED, "▼");
    if (db_peek_deadline(scene->ctx, scene->db, scene->key) != NO_DEADLINE) {
        put(area, put(area, x + 1, 1, ROLE_VISITED, "┌─●") + 1, 1,
            is_about(scene, EVENT_DEADLINE_SET) ? ROLE_CHANGED : ROLE_PLAIN,
            scene_words(scene, MSG_EXPIRES_TABLE));
        put(area, x + 1, SLAB_Y, ROLE_VISITED, "▼");
    }
}

/* Returns the sizes as the terms of a sum. */
static Text draw_lines(const Scene *scene, Area area, const Slab *slab) {
    Text terms = {""};
    for (size_t i = 0; i < slab->count; i++) {
        const Piece *const piece = &slab->pieces[i];
        const int y = LIST_Y + (int)i;
        put(area, 0, y, ROLE_ACCENT, slab_letter(i).s);
        put(area, 2, y, ROLE_PLAIN, scene_words(scene, piece->label));
        put_right(area, DETAIL_X - 2, y, ROLE_STRONG, text_format("%zu", piece->bytes).s);
        put(area, DETAIL_X, y, ROLE_MUTED, area.width >= DETAILS_FROM_WIDTH ? piece->detail.s : "");
        text_append(&terms, text_format(i == 0 ? "%zu" : " + %zu", piece->bytes).s);
    }
    return terms;
}

void draw_one_block(const Scene *scene, Area area, const Object *value) {
    Slab slab = {.count = 0};
    build(scene, value, &slab);
    const size_t outside = outside_bytes(scene, value);
    const Message title = outside > 0 ? MSG_AND_OUTSIDE_TITLE : MSG_ONE_BLOCK_TITLE;
    area = draw_frame(area, SAY(scene->language, is_too_large(scene) ? MSG_WOULD_NEED_TITLE : title,
                                text_name(scene->key, 24), slab.bytes, outside)
                                .s);
    const Area inner = area_part(area, 1, 0, area.width - 2, area.height);
    slab_measure(&slab, slab.bytes, inner.width);
    draw_slab(scene, inner, SLAB_Y, SLAB_ROWS, &slab);
    draw_tables(scene, inner, slab_column(&slab, MSG_PIECE_HEADER));
    draw_outside(scene, inner, SLAB_Y + SLAB_ROWS - 1, &slab, value);
    const Text terms = draw_lines(scene, inner, &slab);
    const int y = LIST_Y + (int)slab.count;
    if (!is_too_large(scene)) {
        draw_total(scene, inner, y, terms, slab.bytes, value);
    }
    if (value->type == TYPE_STRING && value->encoding != ENCODING_INT &&
        area.width >= DETAILS_FROM_WIDTH) {
        draw_embstr_gauge(scene, area, max_int(y + 1, LIST_Y + SLAB_PIECES_MAX + 1), value);
    }
}
