/* A parent and its child over one row of pages, and the copies that the parent's writes have cost.
 */
#include "canvas/legend.h"
#include "pictures/pictures.h"

enum {
    LEFT = 11,
    PAGE_WIDTH_MAX = 10,
    THIN_ROWS = 6, /* of the drawing, apart from its two rows of pages */
    GAUGE_ROWS = 6
};

bool fork_has_subject(const Scene *scene) {
    return scene->world->engine.ledger.child.job != JOB_NONE;
}

static int page_height(Area area) {
    return max_int((area.height - THIN_ROWS) / 2, 1);
}

static void draw_page(Area area, int x, int width, bool is_copied, bool in_play) {
    const int solid = max_int(width - 1, 1);
    const int height = page_height(area);
    put(area, x, 1, ROLE_MUTED, "│");
    for (int y = 0; y < height; y++) {
        if (is_copied) {
            put_run(area, x, 2 + y, solid, in_play ? ROLE_ACCENT : ROLE_DEAD, "█");
        } else {
            put(area, x, 2 + y, ROLE_MUTED, "│");
        }
        put_run(area, x, 3 + height + y, solid, is_copied ? ROLE_VISITED : ROLE_ALIVE,
                is_copied ? "▓" : "░");
    }
    put(area, x, 2 + height, ROLE_MUTED, is_copied ? "" : "▼");
    put(area, x, 1, ROLE_CHANGED, in_play ? "▼" : "");
    put(area, x, 4 + 2 * height, ROLE_MUTED, "▲");
}

static void draw_pages(const Scene *scene, Area area, const Child *child) {
    const size_t room = (size_t)max_int(area.width - LEFT - 7, 1);
    const size_t width =
        min_size(child->pages > 0 && child->pages < room ? room / child->pages : 1, PAGE_WIDTH_MAX);
    const size_t marked =
        scene->event->kind == EVENT_PAGE_COPY ? scene->event->page_copy.page : SIZE_MAX;
    const size_t first = marked == SIZE_MAX ? 0 : marked / room * room;
    const size_t shown = min_size(child->pages - first, room);
    put(area, LEFT, 0, ROLE_STRONG, scene_words(scene, MSG_FORK_PARENT));
    put(area, 1, 2, ROLE_PLAIN, scene_words(scene, MSG_FORK_COPIES));
    const int numbers = 3 + 2 * page_height(area);
    const size_t numbered_every =
        (size_t)text_width(text_format("%zu", first + shown).s) < width ? 1 : 10;
    put(area, 1, numbers, ROLE_MUTED, scene_words(scene, MSG_FORK_NUMBERS));
    put(area, 1, numbers - 1, ROLE_PLAIN, scene_words(scene, MSG_FORK_PAGES));
    put(area, LEFT, numbers + 2, ROLE_STRONG, scene_words(scene, MSG_FORK_CHILD));
    for (size_t i = 0; i < shown; i++) {
        draw_page(area, LEFT + (int)(i * width), (int)width, child->is_copied[first + i],
                  first + i == marked);
        if ((first + i) % numbered_every == 0) {
            put(area, LEFT + (int)(i * width), numbers,
                first + i == marked ? ROLE_CHANGED : ROLE_MUTED, text_format("%zu", first + i).s);
        }
    }
    put(area, LEFT + (int)(shown * width) + 1, numbers - 1, ROLE_MUTED,
        shown < child->pages ? text_format("+%zu", child->pages - shown).s : "");
}

void draw_fork(const Scene *scene, Area area) {
    const Child *const child = &scene->world->engine.ledger.child;
    if (!fork_has_subject(scene)) {
        draw_nothing(draw_frame(area, PICTURE_NAMES[PICTURE_FORK]),
                     scene_words(scene, MSG_FORK_NOTHING));
        return;
    }
    area = draw_frame(area, SAY(scene->language, MSG_FORK_TITLE, child->pages).s);
    const Area pages =
        area_part(area, 0, 0, area.width, max_int(area.height - GAUGE_ROWS, THIN_ROWS + 2));
    draw_pages(scene, pages, child);
    area = area_part(area, 0, pages.height, area.width, GAUGE_ROWS);
    const bool is_copying = scene->event->kind == EVENT_PAGE_COPY;
    const LegendEntry legend[] = {
        {ROLE_ALIVE, scene_words(scene, MSG_FORK_SHARED)},
        {ROLE_VISITED, scene_words(scene, MSG_FORK_CHILDS)},
        {is_copying ? ROLE_ACCENT : ROLE_DEAD, scene_words(scene, MSG_FORK_PARENTS)}};
    draw_legend(area_part(area, 1, 0, area.width - 1, 2), pages, legend, COUNT_OF(legend));
    put(area, 1, 2, ROLE_PLAIN, scene_words(scene, MSG_FORK_EXTRA));
    put(area, draw_bar(area, 15, 2, 24, ROLE_DEAD, child->copied, child->pages) + 1, 2, ROLE_PLAIN,
        SAY(scene->language, MSG_FORK_COST, child->copied, child->pages,
            child->copied * PAGE_BYTES / 1024)
            .s);
    put(area, 1, 4, ROLE_PLAIN, scene_words(scene, MSG_FORK_WRITTEN));
    draw_bar(area, 15, 4, 24, ROLE_ALIVE, (uint64_t)(scene->ctx->clock.now_ns - child->started_ns),
             (size_t)(child->done_ns - child->started_ns));
}
