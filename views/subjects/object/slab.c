/* The scale is the same for all blocks that fit, so that one is seen to grow or to shrink. */
#include "subjects/object/slab.h"

enum {
    USUAL_BLOCK = 64,
    COLUMNS_PER_WORD = 9, /* a wall, and eight to write in */
    WORD_BYTES = 8,
    ROOM_FOR_LABELS = 64, /* from this width, small pieces never shrink with a large one */
    NARROWEST = 2
};

void slab_add(Slab *slab, Piece piece) {
    if (piece.bytes > 0) {
        slab->pieces[slab->count++] = piece;
        slab->bytes += piece.bytes;
    }
}

void slab_add_spare(const Scene *scene, Slab *slab, size_t block) {
    slab_add(slab, (Piece){.bytes = block - slab->bytes,
                           .label = MSG_PIECE_SPARE,
                           .detail = SAY(scene->language, MSG_DETAIL_SPARE, slab->bytes, block),
                           .role = ROLE_MUTED});
}

void slab_measure(Slab *slab, size_t largest, int width) {
    const int room = width - 1;
    const double usual = (double)max_int(room / (USUAL_BLOCK / 8), COLUMNS_PER_WORD) / 8;
    const double fitting = (double)room / (double)largest;
    int widths[SLAB_PIECES_MAX] = {0};
    int total = 0;
    size_t widest = 0;
    for (size_t i = 0; i < slab->count; i++) {
        const bool keeps_scale = slab->pieces[i].bytes <= WORD_BYTES && room >= ROOM_FOR_LABELS;
        const double columns =
            (double)slab->pieces[i].bytes * (usual < fitting || keeps_scale ? usual : fitting);
        widths[i] = max_int((int)(columns + 0.5), NARROWEST);
        total += widths[i];
        widest = widths[i] > widths[widest] ? i : widest;
    }
    /* The widest pays for the slivers that had to be drawn too large. */
    widths[widest] = max_int(widths[widest] - max_int(total - room, 0), NARROWEST);
    for (size_t i = 0; i < slab->count; i++) {
        slab->edges[i + 1] = slab->edges[i] + widths[i];
    }
}

int slab_column(const Slab *slab, Message label) {
    size_t i = 0;
    while (i + 1 < slab->count && slab->pieces[i].label != label) {
        i++;
    }
    return slab->edges[i] + 1;
}

Text slab_letter(size_t index) {
    return text_format("%c", (char)('A' + index));
}

static void draw_piece(const Scene *scene, Area inside, const Piece *piece) {
    const char *const label = scene_words(scene, piece->label);
    const int last = inside.height - 1;
    if (piece->label == MSG_PIECE_SPARE) {
        for (int y = 0; y <= last; y++) {
            put_run(inside, 0, y, inside.width, ROLE_MUTED, "░");
        }
        return;
    }
    if (last > 0 && text_width(label) <= inside.width) {
        put(inside, 0, 0, ROLE_MUTED, label);
    }
    put(inside, 0, last, piece->role, piece->content.s[0] == '\0' ? label : piece->content.s);
}

void draw_slab(const Scene *scene, Area area, int y, int rows, const Slab *slab) {
    draw_box(area_part(area, 0, y, slab->edges[slab->count] + 1, rows), BORDER_SINGLE, ROLE_PLAIN,
             "");
    for (size_t i = 0; i < slab->count; i++) {
        const int x = slab->edges[i];
        for (int row = 0; row < rows && i > 0; row++) {
            const char *const wall = row == rows - 1 ? "┴" : "│";
            put(area, x, y + row, ROLE_PLAIN, row == 0 ? "┬" : wall);
        }
        draw_piece(scene, area_part(area, x + 1, y + 1, slab->edges[i + 1] - x - 1, rows - 2),
                   &slab->pieces[i]);
        if (rows > 3) {
            put(area, x + 1, y + rows - 1, ROLE_ACCENT, slab_letter(i).s);
        }
    }
}
