/* A long skiplist is shown by the nodes that matter to the search in hand. */
#include "subjects/skiplist/towers.h"

#include <string.h>

static int compare(const Tower *a, const Tower *b) {
    if (a->score != b->score) {
        return a->score < b->score ? -1 : 1;
    }
    return bytes_compare(a->member, b->member);
}

static void add(Towers *towers, Tower tower) {
    size_t at = 0;
    while (at < towers->count && compare(&towers->at[at], &tower) < 0) {
        at++;
    }
    if (towers->count == TOWERS_MAX ||
        (at < towers->count && compare(&towers->at[at], &tower) == 0)) {
        return;
    }
    memmove(&towers->at[at + 1], &towers->at[at], (towers->count++ - at) * sizeof tower);
    towers->at[at] = tower;
}

static void add_node(Towers *towers, const SkiplistNode *node) {
    if (node != NULL && node->member != NULL) {
        add(towers, (Tower){node, sds_bytes(node->member), node->score});
    }
}

/* The next node on a level, looking through the one that is coming or going. */
static const SkiplistNode *beyond(const SkiplistNode *node, size_t level, const Bound *bound) {
    const SkiplistNode *const next = node->levels[level].forward;
    const bool is_target = next != NULL && bound->kind == BY_SCORE_AND_MEMBER &&
                           bytes_equal(sds_bytes(next->member), bound->member);
    return is_target ? next->levels[level].forward : next;
}

/* The nodes that the search stands on and, if asked, those that it looks at and refuses. */
static void add_path(Towers *towers, const SkiplistSearch *path, bool with_refused) {
    const SkiplistNode *node = path->list->head;
    for (size_t level = path->top; level-- > path->level;) {
        while (node != path->last[level]) {
            node = node->levels[level].forward;
            add_node(towers, node);
        }
        add_node(towers, with_refused ? beyond(node, level, &path->bound) : NULL);
    }
}

/* Keeps the page that holds the node where the search now stands, and the one after it. */
static void keep_page(Towers *towers, const SkiplistNode *cursor, size_t room) {
    size_t index = 0;
    while (cursor->member != NULL && index < towers->count && towers->at[index].node != cursor) {
        index++;
    }
    const size_t stride = room > 3 ? room - 2 : 1;
    const size_t first =
        min_size((index > 0 ? index - 1 : 0) / stride * stride, towers->count - room);
    memmove(towers->at, towers->at + first, room * sizeof(Tower));
    towers->count = room;
}

static void start_with_target(Towers *towers, const SkiplistSearch *path,
                              const SkiplistSearch *search) {
    towers->count = 0;
    add_node(towers, search == NULL ? NULL : search->node);
    if (search != NULL && search->goal == GOAL_INSERT) {
        add(towers, (Tower){NULL, path->bound.member, path->bound.score});
    }
}

/* When the whole search does not fit: its stepping stones, and one column for the node that is
 * too far on the current level. */
static void choose_sparingly(Towers *towers, const SkiplistSearch *path,
                             const SkiplistSearch *search, size_t room) {
    const SkiplistSearch *const guide = search == NULL ? path : search;
    start_with_target(towers, path, search);
    add_path(towers, path, false);
    if (!path->bound.inclusive) {
        add_node(towers, path->last[path->level]->levels[0].forward);
    }
    if (towers->count >= room) {
        keep_page(towers, guide->last[guide->level], room > 1 ? room - 1 : 1);
    }
    if (room > 1 && guide->level >= path->level && guide->level < path->top) {
        add_node(towers, beyond(path->last[guide->level], guide->level, &path->bound));
    }
}

/* Outwards from a place in the list, for as long as there is room. */
static void add_neighbours(Towers *towers, const SkiplistNode *before, const SkiplistNode *after,
                           size_t room) {
    while (towers->count < room && (before != NULL || after != NULL)) {
        add_node(towers, after);
        add_node(towers, towers->count < room ? before : NULL);
        after = after == NULL ? NULL : after->levels[0].forward;
        before = before == NULL ? NULL : before->backward;
    }
}

void towers_choose(const Skiplist *list, Bound bound, const SkiplistSearch *search, size_t room,
                   Towers *towers) {
    const SkiplistSearch path = skiplist_peek(list, bound);
    const SkiplistNode *const before = path.last[path.level];
    const SkiplistNode *const after = before->levels[0].forward;
    start_with_target(towers, &path, search);
    add_node(towers, after);
    add_path(towers, &path, true);
    room = min_size(room, TOWERS_MAX);
    add_neighbours(towers, before, after, room);
    if (towers->count > room) {
        choose_sparingly(towers, &path, search, room);
    }
}

void towers_choose_for_climb(const SkiplistClimb *climb, size_t room, Towers *towers) {
    towers->count = 0;
    room = min_size(room, TOWERS_MAX);
    const SkiplistNode *const before = climb->start->backward;
    const SkiplistNode *last = climb->start;
    for (const SkiplistNode *node = last; node != NULL; node = skiplist_top_link(node).forward) {
        add_node(towers, node);
        last = node;
    }
    add_neighbours(towers, before, climb->start, room);
    if (towers->count > room) {
        keep_page(towers, climb->at == NULL ? last : climb->at, room);
    }
}
