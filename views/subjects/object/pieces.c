/* Each piece's size, what it holds, and how it spends its bytes. */
#include "subjects/object/pieces.h"

#include "commands/table.h"
#include "subjects/keyspace/keyspace.h"
#include "types/memory_usage.h"

enum {
    WORD_BYTES = 8
};

static Text words(const Scene *scene, Message id) {
    return text_of_string(scene_words(scene, id));
}

Piece header_piece(const Scene *scene, const Object *value) {
    const bool is_leaner = scene->ctx->profile->key_home == KEY_IN_LEANER_OBJECT;
    return (Piece){WORD_BYTES, MSG_PIECE_HEADER, text_of_string(ENCODING_NAMES[value->encoding]),
                   words(scene, is_leaner ? MSG_DETAIL_LEANER_BITS : MSG_DETAIL_BITS), ROLE_ACCENT};
}

Piece pointer_piece(const Scene *scene, const Object *value) {
    if (value->encoding == ENCODING_INT) {
        return (Piece){WORD_BYTES, MSG_PIECE_NUMBER, text_format("%lld", (long long)value->integer),
                       words(scene, MSG_DETAIL_NUMBER), ROLE_STRONG};
    }
    const bool is_inside = value->encoding == ENCODING_EMBSTR;
    return (Piece){WORD_BYTES, MSG_PART_POINTER, text_of_string(is_inside ? "●──▶" : "●"),
                   words(scene, is_inside ? MSG_DETAIL_POINTS_IN : MSG_DETAIL_POINTS_OUT),
                   ROLE_PLAIN};
}

Piece string_piece(const Scene *scene, const Object *value) {
    if (value->encoding != ENCODING_EMBSTR) {
        return (Piece){0};
    }
    const Bytes text = sds_bytes(value->text);
    const size_t header = sds_header(value->text).length;
    return (Piece){header + text.length + 1, MSG_PIECE_STRING, text_name(text, 128),
                   SAY(scene->language, MSG_DETAIL_STRING, header, text.length), ROLE_STRONG};
}

Piece deadline_piece(const Scene *scene, size_t bytes) {
    const int64_t deadline_ms = db_peek_deadline(scene->ctx, scene->db, scene->key);
    if (deadline_ms == NO_DEADLINE) {
        return (Piece){bytes, MSG_PIECE_DEADLINE, words(scene, MSG_SLOT_EMPTY),
                       words(scene, MSG_DETAIL_NO_DEADLINE), ROLE_MUTED};
    }
    const int64_t left_ms = deadline_ms - clock_unix_ms(&scene->ctx->clock);
    const bool is_dead = left_ms < 0;
    const Text span = text_span(is_dead ? -left_ms : left_ms);
    return (Piece){bytes, MSG_PIECE_DEADLINE, is_dead ? words(scene, MSG_SLOT_DEAD) : span,
                   SAY(scene->language, MSG_DETAIL_DEADLINE,
                       SAY(scene->language, is_dead ? MSG_DEAD_FOR : MSG_TIME_LEFT, span)),
                   is_dead ? ROLE_DEAD : ROLE_ALIVE};
}

size_t outside_bytes(const Scene *scene, const Object *value) {
    const Profile *const profile = scene->ctx->profile;
    return value->encoding == ENCODING_EMBSTR ? 0
                                              : memory_usage(profile, value, DEFAULT_SAMPLES) -
                                                    profile_block(profile, profile->sizes.object);
}

void draw_outside(const Scene *scene, Area area, int y, const Slab *slab, const Object *value) {
    const size_t bytes = outside_bytes(scene, value);
    if (bytes == 0) {
        return;
    }
    const Role role = scene->event->kind == EVENT_ENCODING_CONVERT ? ROLE_CHANGED : ROLE_PLAIN;
    const int from = slab_column(slab, MSG_PART_POINTER) + 1;
    put(area, from, y, ROLE_PLAIN, "┬");
    const int x = put(area, put(area, from, y + 1, ROLE_PLAIN, "└▶") + 1, y + 1, role,
                      SAY(scene->language, MSG_OUTSIDE, bytes).s) +
                  1;
    if (area.width - x > 8) {
        put(area, x, y + 1, ROLE_STRONG, value_preview(value, area.width - x).s);
    }
}

void draw_total(const Scene *scene, Area area, int y, Text terms, size_t bytes,
                const Object *value) {
    const size_t outside = outside_bytes(scene, value);
    if (outside > 0) {
        text_append(&terms, text_format(" + %s", text_of_count(outside).s).s);
    }
    draw_sum(scene, area, y, terms, bytes + outside);
}

void draw_sum(const Scene *scene, Area area, int y, Text terms, size_t bytes) {
    const Text total = SAY(scene->language, MSG_BYTES, bytes);
    const int x = put(area, 0, y, ROLE_STRONG, text_format("%s = %s", terms.s, total.s).s);
    const Command *const asks =
        command_find((const Bytes[]){bytes_of("MEMORY"), bytes_of("USAGE")}, 2);
    const char *const remark = scene_words(scene, MSG_AS_MEMORY_USAGE);
    if (command_is_in(scene->ctx->profile, asks) && x + text_width(remark) <= area.width) {
        put(area, x, y, ROLE_MUTED, remark);
    }
}
