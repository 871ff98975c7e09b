/* The title is read from a wide drawing of the same scene, so no picture need know of this. */
#include "diff/whole_title.h"

#include "pictures/pictures.h"

#include <unistr.h>

enum {
    WIDE = 160,
    TITLE_LEFT = 2
};

/* Empty unless the picture is one titled frame. */
static Text title_of(const Scene *scene, int height) {
    Canvas wide = canvas_new(WIDE, height, false);
    draw_picture(scene, canvas_area(&wide));
    Text title = {""};
    bool has_ended = false;
    bool is_one_frame = canvas_cell(&wide, 0, 0)->character == U'┌';
    for (int x = TITLE_LEFT; x < WIDE - 1; x++) {
        const uint32_t character = canvas_cell(&wide, x, 0)->character;
        is_one_frame &= character != U'┐';
        has_ended |= character == U'─' || canvas_cell(&wide, x + 1, 0)->character == U'─';
        uint8_t encoded[8] = {0};
        u8_uctomb(encoded, character, sizeof encoded);
        text_append(&title, has_ended ? "" : (const char *)encoded);
    }
    canvas_free(&wide);
    return is_one_frame ? title : text_of_string("");
}

void draw_picture_with_whole_title(const Scene *scene, Area area) {
    const Text title = title_of(scene, max_int(area.height, 1));
    const int room = area.width - 2 * TITLE_LEFT;
    Bytes rest = bytes_of(title.s);
    Bytes line;
    if (room < 1 || text_width(title.s) <= room || !text_wrap_next(&rest, room, &line)) {
        draw_picture(scene, area);
        return;
    }
    draw_frame(area, text_cut(line, room).s);
    draw_picture(scene, area_part(area, 0, 1, area.width, area.height - 1));
    put(area, put_run(area, put(area, 0, 1, ROLE_MUTED, "│"), 1, area.width - 2, ROLE_PLAIN, " "),
        1, ROLE_MUTED, "│");
    put(area, TITLE_LEFT, 1, ROLE_STRONG, text_cut(rest, room).s);
}
