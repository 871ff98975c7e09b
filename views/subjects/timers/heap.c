/* The min-heap as the tree it stands for, over the array it really is. */
#include "pictures/pictures.h"
#include "subjects/timers/timer_marks.h"

enum {
    NAMED_ROWS = 3,
    BOX_ROWS = 4,
    BOX_WIDTH = 13
};

typedef struct {
    const Scene *scene;
    const Heap *heap;
    Area area;
    int levels;
    bool roomy; /* with names and branches, three rows a level or more */
    int level_rows;
} Tree;

static Text due_text(const Tree *tree, size_t index, Mark mark, int width) {
    Text due = text_instant(tree->heap->places[index].due_ms);
    if (text_width(due.s) + 3 > width || !tree->roomy) { /* the unit goes first */
        const Bytes whole = bytes_of(due.s);
        due = whole.data[whole.length - 1] == 's'
                  ? text_cut(bytes_slice(whole, 0, whole.length - 2), width)
                  : due;
    }
    return marked_name(mark, bytes_of(due.s), width);
}

/* Returns the rows that it took. */
static int draw_timer(const Tree *tree, size_t index, int x, int y, int width) {
    const Timer *const timer = tree->heap->places[index].timer;
    const Mark mark = timer_mark(tree->scene, TIMER_HEAP, timer);
    const bool is_boxed = tree->level_rows > BOX_ROWS && width >= BOX_WIDTH;
    if (is_boxed) {
        width = draw_box(area_part(tree->area, x - BOX_WIDTH / 2, y++, BOX_WIDTH, BOX_ROWS),
                         BORDER_SINGLE, mark_role(mark, ROLE_MUTED), "")
                    .width;
    }
    put_centred(tree->area, x, y, mark_role(mark, ROLE_STRONG),
                due_text(tree, index, mark, width).s);
    if (tree->roomy) {
        put_centred(tree->area, x, y + 1, ROLE_PLAIN,
                    text_name(timer_name(timer, TIMER_HEAP, width - 1), width - 1).s);
    }
    return is_boxed ? BOX_ROWS : NAMED_ROWS - 1;
}

static void draw_node(const Tree *tree, size_t index, int level, int left, int width) {
    const int x = left + width / 2;
    const int top = level * tree->level_rows;
    const int fork = top + draw_timer(tree, index, x, top, width);
    const size_t first_child = 2 * index + 1;
    if (first_child >= tree->heap->count) {
        return;
    }
    if (level + 1 == tree->levels) {
        put(tree->area, x, fork, ROLE_MUTED, tree->roomy ? "…" : "");
        return;
    }
    const int half = width / 2;
    const bool both = first_child + 1 < tree->heap->count;
    if (tree->roomy) {
        const int from = left + half / 2;
        put_run(tree->area, from, fork, both ? half : x - from, ROLE_MUTED, "─");
        put(tree->area, from, fork, ROLE_MUTED, "┌");
        put(tree->area, x, fork, ROLE_MUTED, both ? "┴" : "┘");
        put(tree->area, from + half, fork, ROLE_MUTED, both ? "┐" : "");
        for (int y = fork + 1; y < top + tree->level_rows; y++) {
            put(tree->area, from, y, ROLE_MUTED, "│");
            put(tree->area, from + half, y, ROLE_MUTED, both ? "│" : "");
        }
    }
    draw_node(tree, first_child, level + 1, left, half);
    if (both) {
        draw_node(tree, first_child + 1, level + 1, left + half, half);
    }
}

/* A deep timer is shown in the subtree that ends with it. Returns that subtree's root. */
static size_t draw_tree(const Scene *scene, Area area, bool roomy) {
    Tree tree = {scene, &scene->world->shadow.heap, area, 1, roomy, roomy ? NAMED_ROWS : 1};
    while ((tree.levels + 1) * tree.level_rows <= area.height && area.width >> tree.levels >= 8) {
        tree.levels++;
    }
    if (roomy) { /* a shallow heap is drawn larger */
        int depth = min_int(3, tree.levels);
        while (depth < tree.levels && tree.heap->count >> depth > 0) {
            depth++;
        }
        const int spread = (area.height - BOX_ROWS - 1) / max_int(depth - 1, 1);
        tree.level_rows = spread > BOX_ROWS ? spread : NAMED_ROWS;
    }
    const Timer *const in_play = timer_in_play(scene, TIMER_HEAP);
    const size_t root = in_play == NULL ? 0 : (in_play->heap_index + 1) >> (tree.levels - 1);
    const int width = area.width >> (tree.levels - 1) << (tree.levels - 1);
    if (tree.heap->count > 0) {
        draw_node(&tree, root > 1 ? root - 1 : 0, 0, (area.width - width) / 2, width);
    }
    return root > 1 ? root - 1 : 0;
}

static void draw_array(const Scene *scene, Area line) {
    const Tree tree = {.scene = scene, .heap = &scene->world->shadow.heap};
    int x = put(line, 2, 0, ROLE_MUTED, scene_words(scene, MSG_AS_ARRAY)) + 1;
    size_t index = 0;
    for (; index < tree.heap->count && x < line.width - 22; index++) {
        const Mark mark = timer_mark(scene, TIMER_HEAP, tree.heap->places[index].timer);
        x = put(line, put(line, x, 0, ROLE_MUTED, "│"), 0, mark_role(mark, ROLE_PLAIN),
                due_text(&tree, index, mark, 10).s);
    }
    x = put(line, x, 0, ROLE_MUTED, "│");
    if (index < tree.heap->count) {
        put(line, x + 1, 0, ROLE_MUTED, SAY(scene->language, MSG_MORE, tree.heap->count - index).s);
    }
}

static Text status_of(const Scene *scene) {
    const Heap *const heap = &scene->world->shadow.heap;
    const int64_t sleep_ms = heap->alarm_ms - world_ms(scene->world);
    if (heap->count == 0) {
        return text_of_string(scene_words(scene, MSG_NO_TIMERS));
    }
    if (sleep_ms <= 0 || heap->alarm_ms == NEVER) {
        return text_of_string(scene_words(scene, MSG_HEAP_AWAKE));
    }
    return SAY(scene->language, MSG_HEAP_ASLEEP, text_span(sleep_ms), text_instant(heap->alarm_ms));
}

void draw_heap(const Scene *scene, Area area) {
    const Heap *const heap = &scene->world->shadow.heap;
    area = draw_frame(area, SAY(scene->language, MSG_HEAP_TITLE, heap->count).s);
    if (heap->count == 0) {
        draw_nothing(area, scene_words(scene, MSG_NO_DEADLINES));
        return;
    }
    const size_t root = draw_tree(scene, area_part(area, 0, 0, area.width, area.height - 3), true);
    if (root > 0) {
        put(area, 1, 0, ROLE_MUTED, SAY(scene->language, MSG_SUBTREE, root).s);
    }
    draw_array(scene, area_part(area, 0, area.height - 2, area.width, 1));
    put(area, 2, area.height - 1,
        scene->event->kind == EVENT_HEAP_SLEEP ? ROLE_CHANGED : ROLE_ACCENT, status_of(scene).s);
}

void draw_heap_small(const Scene *scene, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_HEAP_SMALL_TITLE));
    draw_tree(scene, area_part(area, 0, 0, area.width, area.height - 1), area.height >= 10);
    const Text news = timer_news(scene, TIMER_HEAP);
    put(area, 1, area.height - 1, ROLE_PLAIN,
        scene->event->kind == EVENT_TIMER_FIRE && news.s[0] != '\0' ? news.s : status_of(scene).s);
}

bool heap_has_subject(const Scene *scene) {
    return timers_have_run(scene);
}
