/* Drawing the towers, their links, and the path of a search across them. */
#include "subjects/skiplist/towers.h"

enum {
    HEAD_X = 6,
    COLUMN_MIN = 7,
    COLUMN_MAX = 12
};

typedef struct {
    const Scene *scene;
    Area area;
    const Skiplist *list;
    const SkiplistSearch *search;
    const SkiplistClimb *climb;
    Towers towers;
    int spacing, level_rows, ground_y;
    size_t lowest, levels; /* the levels on screen */
} View;

const SkiplistSearch *event_search(const Event *event) {
    switch (event->kind) {
    case EVENT_SKIPLIST_SEARCH:
        return event->skiplist_search.search;
    case EVENT_SKIPLIST_COMPARE:
        return event->skiplist_compare.search;
    case EVENT_SKIPLIST_DROP:
        return event->skiplist_drop.search;
    case EVENT_SKIPLIST_ROLL:
        return event->skiplist_roll.search;
    case EVENT_SKIPLIST_LEVEL:
        return event->skiplist_level.search;
    case EVENT_SKIPLIST_LINK:
        return event->skiplist_link.search;
    case EVENT_SKIPLIST_UNLINK:
        return event->skiplist_unlink.search;
    case EVENT_SKIPLIST_SPAN:
        return event->skiplist_span.search;
    case EVENT_SKIPLIST_DONE:
        return event->skiplist_done.search;
    default:
        return NULL;
    }
}

const SkiplistClimb *event_climb(const Event *event) {
    switch (event->kind) {
    case EVENT_SKIPLIST_CLIMB:
        return event->skiplist_climb.climb;
    case EVENT_SKIPLIST_HOP:
        return event->skiplist_hop.climb;
    case EVENT_SKIPLIST_RANK:
        return event->skiplist_rank.climb;
    default:
        return NULL;
    }
}

/* Whether a climb has stood on this node, and left it. */
static bool has_left(const SkiplistClimb *climb, const SkiplistNode *wanted) {
    const SkiplistNode *node = climb->start;
    while (node != climb->at && node != wanted) {
        node = skiplist_top_link(node).forward;
    }
    return node != climb->at;
}

/* Column 0 is the head, and the one after the last tower is nil. */
static const SkiplistNode *node_in(const View *view, size_t column) {
    if (column == 0) {
        return view->list->head;
    }
    return column <= view->towers.count ? view->towers.at[column - 1].node : NULL;
}

static int x_of(const View *view, size_t column) {
    return column > view->towers.count ? view->area.width - 5
                                       : HEAD_X + (int)column * view->spacing;
}

static int y_of(const View *view, size_t level) {
    return view->ground_y - (int)(level - view->lowest) * view->level_rows;
}

/* The node in flight is joined to the list one level at a time. */
static bool is_linked(const View *view, const SkiplistNode *node, size_t level) {
    const SkiplistSearch *const search = view->search;
    if (node == NULL || level >= node->height) {
        return false;
    }
    return search == NULL || node != search->node ||
           search->last[level]->levels[level].forward == node;
}

static bool is_on_path(const View *view, const SkiplistNode *from, size_t level) {
    const SkiplistSearch *const search = view->search;
    if (view->climb != NULL) {
        return level + 1 == from->height && has_left(view->climb, from);
    }
    if (search == NULL || level < search->level || level >= search->top) {
        return false;
    }
    const SkiplistNode *node =
        level + 1 == search->top ? view->list->head : search->last[level + 1];
    while (node != search->last[level] && node != from) {
        node = node->levels[level].forward;
    }
    return node != search->last[level];
}

/* Whether this step changed the link that leaves `from`. */
static bool is_changed(const View *view, const SkiplistNode *from, size_t level) {
    const Event *const event = view->scene->event;
    if (view->search == NULL) {
        return false;
    }
    const bool is_before = from == view->search->last[level];
    if (event->kind == EVENT_SKIPLIST_LINK) {
        return event->skiplist_link.level == level + 1 && (is_before || from == view->search->node);
    }
    return is_before &&
           ((event->kind == EVENT_SKIPLIST_UNLINK && event->skiplist_unlink.level == level + 1) ||
            (event->kind == EVENT_SKIPLIST_SPAN && event->skiplist_span.level == level + 1));
}

static bool is_refused(const View *view, const SkiplistNode *from, size_t level) {
    const Event *const event = view->scene->event;
    return view->search != NULL && event->kind == EVENT_SKIPLIST_COMPARE &&
           !event->skiplist_compare.forward && level == view->search->level &&
           from == view->search->last[level];
}

static void draw_link(const View *view, size_t from, size_t to, size_t level) {
    const SkiplistNode *const node = node_in(view, from);
    const struct SkiplistLink link = node->levels[level];
    const int y = y_of(view, level);
    const int start = x_of(view, from) + 1;
    const int end = x_of(view, to) - 1;
    const bool direct = link.forward == node_in(view, to); /* or else it passes nodes left out */
    const bool on_path = is_on_path(view, node, level);
    const bool changed = is_changed(view, node, level);
    Role role = on_path ? ROLE_VISITED : ROLE_MUTED;
    role = changed ? ROLE_STRONG : role;
    const char *const solid = on_path ? "═" : "─";
    put_run(view->area, start, y, end - start, role, direct ? solid : "┄");
    put(view->area, end, y, role, "▶");
    if (is_refused(view, node, level)) {
        put_run(view->area, start, y, end - start, ROLE_DEAD, direct ? "─" : "┄");
        put(view->area, end, y, ROLE_DEAD, "×");
    }
    /* Next to the tower it leaves, so that a number never lands on a tower in between. */
    const int label_x = start + view->spacing / 2 - 1;
    if (changed) {
        put_centred(view->area, label_x, y, ROLE_CHANGED, text_format("[%zu]", link.span).s);
    } else if ((direct && link.forward != NULL) ||
               (view->climb != NULL && on_path)) { /* it counts a link to nil too */
        put_centred(view->area, label_x, y, on_path ? ROLE_VISITED : ROLE_PLAIN,
                    text_format("%zu", link.span).s);
    }
}

static void draw_level(const View *view, size_t level) {
    const int y = y_of(view, level);
    const size_t nil = view->towers.count + 1;
    put(view->area, 1, y, ROLE_MUTED, text_format("L%zu", level + 1).s);

    for (size_t from = 0, to = 1; to <= nil; to++) {
        if (to == nil || is_linked(view, node_in(view, to), level)) {
            draw_link(view, from, to, level);
            if (to == nil) {
                put(view->area, x_of(view, nil) + 1, y, ROLE_MUTED,
                    node_in(view, from)->levels[level].forward == NULL ? "nil" : "…");
            }
            from = to;
        }
    }
}

static size_t height_in(const View *view, size_t column) {
    const SkiplistNode *const node = node_in(view, column);
    const Event *const event = view->scene->event;
    if (column == 0) {
        return view->list->height;
    }
    if (node == NULL) { /* it grows as the dice are rolled */
        return event->kind == EVENT_SKIPLIST_ROLL ? event->skiplist_roll.level : 0;
    }
    return node->height;
}

static void draw_tower(const View *view, size_t column) {
    const SkiplistSearch *const search = view->search;
    const SkiplistNode *const node = node_in(view, column);
    const bool in_flight = search != NULL && node == search->node;
    const int x = x_of(view, column);
    const size_t top = min_size(height_in(view, column), view->lowest + view->levels);
    for (size_t level = view->lowest; level < top; level++) {
        const bool stop = search != NULL && level >= search->level && level < search->top &&
                          node == search->last[level];
        const bool here = stop && level == search->level;
        const bool dropped = stop && !here;
        const char *const dot = is_linked(view, node, level) ? "●" : "○";
        const Role role = stop ? ROLE_VISITED : ROLE_STRONG;
        put(view->area, x, y_of(view, level), in_flight || node == NULL ? ROLE_ACCENT : role,
            here ? "◉" : dot);
        for (int dy = 1; dy < view->level_rows && level > view->lowest; dy++) {
            put(view->area, x, y_of(view, level) + dy, dropped ? ROLE_VISITED : ROLE_MUTED,
                dropped ? "║" : "│");
        }
    }
}

/* Over the tower: the way up it, from the level on which the climb came to the top. */
static void draw_ascent(const View *view, size_t column) {
    const SkiplistClimb *const climb = view->climb;
    const SkiplistNode *const node = node_in(view, column);
    if (node != climb->at && !has_left(climb, node)) {
        return;
    }
    size_t came_on = node->height;
    for (const SkiplistNode *from = climb->start; from != node;
         from = skiplist_top_link(from).forward) {
        came_on = from->height;
    }
    const int x = x_of(view, column);
    const int top = y_of(view, node->height - 1);
    for (int y = y_of(view, came_on - 1); y >= top; y--) {
        const bool is_level = (y - top) % view->level_rows == 0;
        put(view->area, x, y, ROLE_VISITED, is_level ? "●" : "║");
    }
    put(view->area, x, top, ROLE_VISITED, node == climb->at ? "◉" : "●");
}

static bool is_target(const SkiplistSearch *search, Bytes member) {
    return search->bound.kind == BY_SCORE_AND_MEMBER && bytes_equal(member, search->bound.member);
}

bool seeks_a_member(const SkiplistSearch *search) {
    return search != NULL && search->goal != GOAL_INSERT && search->node == NULL &&
           search->bound.kind == BY_SCORE_AND_MEMBER;
}

static Mark name_mark(const View *view, const Tower *tower) {
    const SkiplistSearch *const search = view->search;
    const Event *const event = view->scene->event;
    if (view->climb != NULL) {
        return tower->node == view->climb->start ? MARK_VISITED : MARK_NONE;
    }
    if (search == NULL) {
        const CountedEnds ends = counted_ends(view->scene, view->list);
        return ends.first != NULL && (tower->node == ends.first || tower->node == ends.last)
                   ? MARK_VISITED
                   : scene_element_mark(view->scene, tower->member);
    }
    if (search->goal != GOAL_INSERT && tower->node == search->node) {
        return MARK_LEAVING;
    }
    if (is_target(search, tower->member)) {
        return MARK_CHANGED;
    }
    return event->kind == EVENT_SKIPLIST_COMPARE &&
                   bytes_equal(tower->member, event->skiplist_compare.member)
               ? MARK_VISITED
               : MARK_NONE;
}

static void draw_names(const View *view) {
    const int y = view->ground_y + 1;
    const SkiplistNode *previous = view->list->head;
    put_centred(view->area, HEAD_X, y, ROLE_MUTED, scene_words(view->scene, MSG_HEAD));
    for (size_t column = 1; column <= view->towers.count + 1; column++) {
        const SkiplistNode *const node = node_in(view, column);
        const int x = x_of(view, column);
        if (column > view->towers.count || is_linked(view, node, 0)) {
            if (previous->levels[0].forward != node) {
                put(view->area, node == NULL ? x + 2 : (x_of(view, column - 1) + x + 1) / 2, y + 1,
                    ROLE_MUTED, "…");
            }
            previous = node;
        }
        if (column <= view->towers.count) {
            const Tower *const tower = &view->towers.at[column - 1];
            const Mark mark = name_mark(view, tower);
            if (seeks_a_member(view->search) && is_target(view->search, tower->member)) {
                put_centred(view->area, x, y, ROLE_ACCENT,
                            text_format("<%s>", text_name(tower->member, view->spacing - 3).s).s);
            } else {
                put_centred(view->area, x, y, mark_role(mark, ROLE_STRONG),
                            marked_name(mark, tower->member, view->spacing - 1).s);
            }
            put_centred(view->area, x, y + 1, ROLE_PLAIN,
                        text_cut(bytes_of(text_score(tower->score).s), view->spacing - 1).s);
        }
    }
}

Bound resting_bound(const Scene *scene) {
    const Table *const table = scene->value == NULL ? NULL : object_table(scene->value);
    const TableEntry *const entry = table == NULL || scene->element_mark == MARK_NONE
                                        ? NULL
                                        : table_peek(scene->ctx, table, scene->element).entry;
    if (entry == NULL) {
        return (Bound){.kind = BY_RANK};
    }
    return (Bound){
        .kind = BY_SCORE_AND_MEMBER, .score = entry->value.score, .member = scene->element};
}

static void lay_out_levels(View *view) {
    size_t height = view->list->height;
    for (size_t column = 1; column <= view->towers.count; column++) {
        height = height_in(view, column) > height ? height_in(view, column) : height;
    }
    const int rows = max_int(view->area.height - 2, 1);
    view->ground_y = rows - 1;
    view->level_rows = 2 * (int)height - 1 <= rows ? 2 : 1;
    view->levels = min_size(height, (size_t)rows);
    size_t current = view->search == NULL || view->search->node != NULL ? 0 : view->search->level;
    if (view->climb != NULL) {
        current = view->climb->at == NULL ? height - 1 : view->climb->at->height - 1;
    }
    view->lowest = current < view->levels ? 0 : current + 1 - view->levels;
}

size_t draw_towers(const Scene *scene, Area area, const Skiplist *list,
                   const SkiplistSearch *search) {
    View view = {.scene = scene, .area = area, .list = list, .search = search};
    const int width = area.width - HEAD_X - 9;
    const size_t room = (size_t)max_int(width / COLUMN_MIN, 1);
    const SkiplistClimb *const climb = event_climb(scene->event);
    if (climb != NULL && climb->list == list) {
        view.climb = climb;
        towers_choose_for_climb(climb, room, &view.towers);
    } else {
        towers_choose(list, search == NULL ? resting_bound(scene) : search->bound, search, room,
                      &view.towers);
    }
    view.spacing = min_int(width / max_int((int)view.towers.count, 1), COLUMN_MAX);
    lay_out_levels(&view);
    for (size_t level = view.lowest; level < min_size(view.lowest + view.levels, list->height);
         level++) {
        draw_level(&view, level);
    }
    size_t drawn = 0;
    for (size_t column = 0; column <= view.towers.count; column++) {
        draw_tower(&view, column);
        if (view.climb != NULL) {
            draw_ascent(&view, column);
        }
        drawn += column > 0 && node_in(&view, column) != NULL ? 1 : 0;
    }
    draw_names(&view);
    return drawn;
}
