/* A ziplist's entries with their prevlens, as a cascade runs along them; and underneath, the same
 * items in a real listpack, where no entry depends on another. */
#include "pictures/pictures.h"

enum {
    ENTRY_WIDTH = 12,
    ENTRY_ROWS = 5
};

static Pack pack_in_play(const Scene *scene) {
    const Object *const value = scene->value;
    if (scene->event->kind == EVENT_ZIPLIST_CASCADE || scene->event->kind == EVENT_ZIPLIST_SETTLE) {
        return (Pack){ENCODING_ZIPLIST, scene->event->kind == EVENT_ZIPLIST_CASCADE
                                            ? scene->event->ziplist_cascade.pack
                                            : scene->event->ziplist_settle.pack};
    }
    if (value != NULL && value->encoding == ENCODING_QUICKLIST && value->quick->latest != NULL) {
        return quick_pack(value->quick, value->quick->latest);
    }
    return value != NULL && object_is_packed(value) ? object_pack(value) : (Pack){.block = NULL};
}

bool cascade_has_subject(const Scene *scene) {
    return pack_in_play(scene).format == ENCODING_ZIPLIST;
}

static size_t offset_in_play(const Scene *scene) {
    const Event *const event = scene->event;
    if (event->kind == EVENT_ZIPLIST_CASCADE) {
        return event->ziplist_cascade.offset;
    }
    return event->kind == EVENT_PACK_INSERT ? event->pack_insert.offset : 0;
}

static void draw_entry(const Scene *scene, Area box, Pack pack, size_t offset, bool in_play) {
    Digits digits;
    const Area inside =
        draw_box(box, in_play ? BORDER_DOUBLE : BORDER_SINGLE, in_play ? ROLE_ACCENT : ROLE_MUTED,
                 text_name(pack_text(pack, offset, &digits), 6).s);
    put_run(inside, 0, 0, inside.width, ROLE_MUTED, "░");
    put(inside, 0, 2, ROLE_STRONG,
        SAY(scene->language, MSG_SIZE_OF, pack_next(pack, offset) - offset).s);
    if (pack.format == ENCODING_ZIPLIST) {
        const ZiplistEntry entry = ziplist_entry(pack.block, offset);
        put_run(inside, 0, 0, (int)entry.prevlen_size, ROLE_ACCENT, "▓");
        put(inside, 0, 1, in_play ? ROLE_CHANGED : ROLE_PLAIN,
            text_format("←%zu", entry.previous).s);
    } else {
        const ListpackEntry entry = listpack_entry(pack.block, offset);
        put_run(inside, inside.width - (int)entry.back_size, 0, (int)entry.back_size, ROLE_ALIVE,
                "▓");
        put_right(inside, inside.width, 1, ROLE_PLAIN,
                  text_format("←%zu", entry.head_size + entry.data_size).s);
    }
}

static void draw_row(const Scene *scene, Area area, Pack pack, size_t offset, size_t marked) {
    put(area, 0, 3, ROLE_MUTED, offset > pack_first(pack) ? "…" : "");
    int x = 2;
    for (size_t previous = 0; offset < pack_end(pack) && x + ENTRY_WIDTH + 2 <= area.width;
         offset += previous, x += ENTRY_WIDTH) {
        draw_entry(scene, area_part(area, x, 1, ENTRY_WIDTH, ENTRY_ROWS), pack, offset,
                   offset == marked);
        if (pack.format == ENCODING_ZIPLIST && previous > 0 &&
            ziplist_entry(pack.block, offset).previous != previous) {
            put(area, x + 1, 1 + ENTRY_ROWS, ROLE_DEAD,
                SAY(scene->language, MSG_MUST_GROW, previous).s);
        }
        previous = pack_next(pack, offset) - offset;
    }
    put(area, x + 1, 3, ROLE_MUTED, offset < pack_end(pack) ? "…" : "");
}

static void draw_as_listpack(const Scene *scene, Area area, Pack pack, size_t offset,
                             size_t count) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Context ctx = context_new(&arena, profile_default(), 0);
    Listpack *twin = listpack_new(&ctx);
    for (size_t i = 0; i <= count && offset < pack_end(pack);
         i++, offset = pack_next(pack, offset)) {
        Digits digits;
        const Bytes text = pack_text(pack, offset, &digits);
        listpack_insert(&ctx, &twin, listpack_end(twin), &text, 1);
    }
    put(area, 1, 0, ROLE_PLAIN, scene_words(scene, MSG_CASCADE_TWIN));
    draw_row(scene, area, (Pack){ENCODING_LISTPACK, twin}, LISTPACK_FIRST, 0);
    arena_reset(&arena);
}

void draw_cascade(const Scene *scene, Area area) {
    const Pack pack = pack_in_play(scene);
    if (pack.block == NULL) {
        draw_other_shape(scene, area);
        return;
    }
    area = draw_frame(area, SAY(scene->language, MSG_CASCADE_TITLE, text_name(scene->key, 24)).s);
    const size_t room = (size_t)max_int((area.width - 4) / ENTRY_WIDTH, 2);
    const size_t marked = offset_in_play(scene);
    size_t first = pack_first(pack);
    size_t index = 0; /* pages overlap by one entry, so that a neighbour is always in sight */
    for (size_t at = first; at < marked && at < pack_end(pack); at = pack_next(pack, at), index++) {
        first = index % (room - 1) == 0 ? at : first;
    }
    put(area, 1, 0, ROLE_PLAIN,
        scene_words(scene,
                    pack.format == ENCODING_ZIPLIST ? MSG_CASCADE_ZIPLIST : MSG_CASCADE_LISTPACK));
    draw_row(scene, area, pack, first, marked);
    if (pack.format == ENCODING_ZIPLIST) {
        draw_as_listpack(scene, area_part(area, 0, ENTRY_ROWS + 3, area.width, area.height), pack,
                         first, room);
    }
}
