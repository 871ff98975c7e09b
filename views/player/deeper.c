/* A picture does not know its own height, so it is drawn once on a spare canvas to find out. */
#include "player/deeper.h"

#include "pictures/pictures.h"

enum {
    USUAL_ROWS = 17,     /* at 80x24, where every picture is whole */
    DEEPER_ROWS = 17,    /* the least that is worth having */
    ELEMENTS_MAX = 10000 /* some servers' MEMORY USAGE visits every one */
};

static bool is_bare_row(const Canvas *canvas, int y) {
    for (int x = 1; x < canvas->width - 1; x++) {
        if (canvas_cell(canvas, x, y)->character != ' ') {
            return false;
        }
    }
    return true;
}

static bool leaves_room(const Scene *scene, Area area) {
    Canvas canvas = canvas_new(area.width, area.height, false);
    int bare = 0;
    draw_picture(scene, canvas_area(&canvas));
    for (int y = 1; y < area.height - 1; y++) {
        bare += is_bare_row(&canvas, y) ? 1 : 0;
    }
    canvas_free(&canvas);
    return area.height - bare <= USUAL_ROWS;
}

static bool is_about_keys(const Scene *scene) {
    const Picture picture = scene->picture;
    return picture == picture_of_encoding(scene->value->encoding) || picture == PICTURE_BYTES ||
           picture == PICTURE_KEYSPACE || picture == PICTURE_SDS || picture == PICTURE_INTSET ||
           picture == PICTURE_LIST || picture == PICTURE_BITMAP || picture == PICTURE_SORTED ||
           picture == PICTURE_REHASH || picture == PICTURE_CASCADE;
}

void draw_picture_and_deeper(const Scene *scene, Area area) {
    Scene deeper = *scene;
    deeper.picture = PICTURE_OBJECT;
    if (area.height < USUAL_ROWS + DEEPER_ROWS || scene->value == NULL || !is_about_keys(scene) ||
        (scene->value->type != TYPE_STRING && object_count(scene->value) > ELEMENTS_MAX) ||
        !leaves_room(scene, area)) {
        draw_picture(scene, area);
        return;
    }
    draw_picture(scene, area_part(area, 0, 0, area.width, USUAL_ROWS));
    draw_picture(&deeper, area_part(area, 0, USUAL_ROWS, area.width, area.height - USUAL_ROWS));
}
