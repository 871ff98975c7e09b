/* GEO: how a place's two numbers interleave into one, and the cells that a search reads. */
#include "pictures/pictures.h"
#include "types/zset_range.h"

enum {
    BITS_SHOWN = 12,
    PLACES_MAX = 200,
    LEGEND_WIDTH = 18,
    NAMED_MAX = 14
};

bool geo_has_subject(const Scene *scene) {
    return scene->trace->has_place;
}

/* The world in 4 by 4 cells, each with its first four bits. */
static void draw_world(Area area, GeoPoint place) {
    const GeoCell own = geo_cell_of(place, 2, GEO_LATITUDE_MAX);
    area = draw_box(area, BORDER_SINGLE, ROLE_MUTED, "");
    for (uint32_t i = 0; i < 16; i++) {
        const GeoCell cell = {i % 4, i / 4, 2};
        const Mark mark = cell.x == own.x && cell.y == own.y ? MARK_CHANGED : MARK_NONE;
        const int x = 1 + 8 * (int)cell.x + (cell.x >= 2 ? 1 : 0);
        const int y = 4 - (int)cell.y - (cell.y >= 2 ? 1 : 0);
        put(area, x + (mark == MARK_NONE ? 1 : 0), y, mark_role(mark, ROLE_MUTED),
            marked_name(mark, bytes_of(bits_text(geo_score(cell) >> 2 * (GEO_STEPS - 2), 16).s), 6)
                .s);
    }
    put_run(area, 0, 2, area.width, ROLE_MUTED, "─");
    for (int y = 0; y < area.height; y++) {
        put(area, 16, y, ROLE_MUTED, y == 2 ? "┼" : "│");
    }
}

static void draw_interleaving(const Scene *scene, Area area, GeoPoint place) {
    const GeoCell cell = geo_cell_of(place, GEO_STEPS, GEO_LATITUDE_MAX);
    put(area, 1, 0, ROLE_ACCENT,
        text_format("%s %.3f", scene_words(scene, MSG_GEO_LONGITUDE), place.longitude).s);
    put(area, 1, 2, ROLE_STRONG, scene_words(scene, MSG_GEO_MIXED));
    put(area, 1, 4, ROLE_VISITED,
        text_format("%s %.3f", scene_words(scene, MSG_GEO_LATITUDE), place.latitude).s);
    int x = 21;
    for (size_t i = 0; i < BITS_SHOWN; i++, x += 4) {
        const char *const east = (cell.x >> (GEO_STEPS - 1 - i) & 1) != 0 ? "1" : "0";
        const char *const north = (cell.y >> (GEO_STEPS - 1 - i) & 1) != 0 ? "1" : "0";
        put(area, x, 0, ROLE_ACCENT, east);
        put(area, x, 1, ROLE_MUTED, "↓");
        put(area, x, 2, ROLE_ACCENT, east);
        put(area, x + 2, 2, ROLE_VISITED, north);
        put(area, x + 2, 3, ROLE_MUTED, "↑");
        put(area, x + 2, 4, ROLE_VISITED, north);
    }
    put(area, x, 2, ROLE_MUTED, "…");
    put(area, 1, 6, ROLE_STRONG,
        text_format("%s = %llu", scene_words(scene, MSG_CAPTION_SCORE),
                    (unsigned long long)geo_score(cell))
            .s);
    draw_world(area_part(area, 1, 8, 35, 7), place);
    draw_paragraph(area_part(area, 39, 9, area.width - 40, 6), ROLE_PLAIN,
                   bytes_of(scene_words(scene, MSG_GEO_HALVES)));
}

/* Three cells by three, with the centre's own in the middle. */
typedef struct {
    Area area;
    GeoBox middle;
} Map;

/* The place at the top left corner of a character. */
static GeoPoint place_at(const Map *map, int x, int y) {
    const GeoBox box = map->middle;
    return (GeoPoint){box.low.longitude + (box.high.longitude - box.low.longitude) *
                                              (3.0 * x / map->area.width - 1),
                      box.high.latitude - (box.high.latitude - box.low.latitude) *
                                              (3.0 * y / map->area.height - 1)};
}

/* A place drawn on a wall could be in either cell. */
static int off_the_walls(int at, int cell_size) {
    return cell_size < 3 ? at
                         : at - at % cell_size + min_int(max_int(at % cell_size, 1), cell_size - 2);
}

/* The name goes on whichever side keeps it in the cell. */
static void put_at(const Map *map, GeoPoint place, Role role, const char *mark, Text name) {
    const GeoBox box = map->middle;
    const double x =
        ((place.longitude - box.low.longitude) / (box.high.longitude - box.low.longitude) + 1) / 3;
    const double y =
        ((box.high.latitude - place.latitude) / (box.high.latitude - box.low.latitude) + 1) / 3;
    if (x >= 0 && x < 1 && y >= 0 && y < 1) {
        const int width = max_int(map->area.width / 3, 1);
        const int column = off_the_walls((int)(x * map->area.width), width);
        const int row = off_the_walls((int)(y * map->area.height), map->area.height / 3);
        const int name_width = text_width(name.s);
        const bool fits_right = column % width + name_width < width - 1;
        put(map->area, column, row, role, mark);
        put(map->area, fits_right || column < name_width ? column + 1 : column - name_width, row,
            role, name.s);
    }
}

static void draw_cells(const Scene *scene, const Map *map, const GeoSearch *search) {
    const GeoCell own = search->cells[0];
    const int width = map->area.width / 3;
    const int height = map->area.height / 3;
    for (int i = 0; i < GEO_CELLS; i++) {
        size_t number = 0;
        for (size_t k = 0; k < search->cell_count; k++) {
            number = search->cells[k].x + 1 == own.x + (uint32_t)(i % 3) &&
                             search->cells[k].y + (uint32_t)(i / 3) == own.y + 1
                         ? k + 1
                         : number;
        }
        const bool in_play =
            scene->event->kind == EVENT_GEO_CELL && scene->event->geo_cell.number == number;
        if (number > 0) {
            draw_box(area_part(map->area, i % 3 * width, i / 3 * height, width, height),
                     in_play ? BORDER_DOUBLE : BORDER_SINGLE, in_play ? ROLE_ACCENT : ROLE_MUTED,
                     text_of_count(number).s);
        }
    }
}

/* The spaces around a cell's number are part of its label. */
static bool is_label(const Map *map, int x, int y) {
    for (int near = max_int(x - 1, 0); near <= min_int(x + 1, map->area.width - 1); near++) {
        const uint32_t character =
            canvas_cell(map->area.canvas, map->area.x + near, map->area.y + y)->character;
        if (character >= '1' && character <= '9') {
            return true;
        }
    }
    return false;
}

/* Whether the edge runs through this character: some of its corners are inside, but not all. */
static bool is_on_edge(const Map *map, const GeoSearch *search, int x, int y) {
    int inside = 0;
    for (int down = 0; down <= 1; down++) {
        for (int right = 0; right <= 1; right++) {
            inside += geo_contains(search, place_at(map, x + right, y + down)) ? 1 : 0;
        }
    }
    return inside > 0 && inside < 4;
}

/* It crosses the cells' borders, which would otherwise hide most of it in a small window. */
static void draw_edge(const Map *map, const GeoSearch *search) {
    for (int y = 0; y < map->area.height; y++) {
        for (int x = 0; x < map->area.width; x++) {
            if (is_on_edge(map, search, x, y) && !is_label(map, x, y)) {
                put(map->area, x, y, ROLE_VISITED, "·");
            }
        }
    }
}

static void draw_places(const Map *map, const GeoSearch *search, const Object *zset) {
    const bool has_names = object_count(zset) <= NAMED_MAX;
    for (size_t i = 0; i < (object_is_packed(zset) ? 1 : search->cell_count); i++) {
        ZsetCursor at = {.zset = zset};
        if (!object_is_packed(zset)) {
            const SkiplistSearch found = skiplist_peek(
                &zset->sorted->list,
                (Bound){.kind = BY_SCORE, .score = (double)geo_score(search->cells[i])});
            at = (ZsetCursor){zset, found.rank[found.level], 0, found.last[found.level]};
        }
        for (size_t seen = 0; seen < PLACES_MAX && zset_next(&at); seen++) {
            Digits digits;
            const GeoPoint place = geo_place(zset_score(&at));
            const bool is_inside = geo_contains(search, place);
            put_at(map, place, is_inside ? ROLE_ALIVE : ROLE_PLAIN, is_inside ? "●" : "○",
                   has_names ? text_name(zset_member(&at, &digits), 8) : (Text){""});
        }
    }
}

void draw_geo(const Scene *scene, Area area) {
    const GeoSearch *const search = &scene->trace->search;
    area =
        draw_frame(area, SAY(scene->language,
                             search->cell_count == 0 ? MSG_GEO_ENCODE_TITLE : MSG_GEO_SEARCH_TITLE,
                             text_name(scene->key, 24))
                             .s);
    if (!geo_has_subject(scene)) {
        draw_nothing(area, scene_words(scene, MSG_GEO_NOTHING));
        return;
    }
    if (search->cell_count == 0) {
        draw_interleaving(scene, area, search->centre);
        return;
    }
    const Map map = {
        area_part(area, 0, 0, (area.width - LEGEND_WIDTH) / 3 * 3, area.height / 3 * 3),
        geo_box_of(search->cells[0])};
    draw_cells(scene, &map, search);
    draw_edge(&map, search);
    if (scene->value != NULL && scene->value->type == TYPE_ZSET) {
        draw_places(&map, search, scene->value);
    }
    put_at(&map, search->centre, ROLE_ACCENT, "+", (Text){""});
    draw_paragraph(area_part(area, area.width - LEGEND_WIDTH + 2, 1, LEGEND_WIDTH - 2, area.height),
                   ROLE_MUTED, bytes_of(scene_words(scene, MSG_GEO_LEGEND)));
}
