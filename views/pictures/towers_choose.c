/* A long skiplist is shown by the nodes that matter to the search in hand. */
#include "pictures/towers.h"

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

static void add_path(Towers *towers, const SkiplistSearch *path) {
    const SkiplistNode *node = path->list->head;
    for (size_t level = path->top; level-- > path->level;) {
        while (node != path->last[level]) {
            node = node->levels[level].forward;
            add_node(towers, node);
        }
        add_node(towers, beyond(node, level, &path->bound));
    }
}

/* Keeps the page that holds the node where the search now stands. */
static void keep_page(Towers *towers, const SkiplistNode *cursor, size_t room) {
    size_t index = 0;
    while (index < towers->count && towers->at[index].node != cursor) {
        index++;
    }
    const size_t stride = room > 2 ? room / 2 : 1;
    const size_t first = min_size(index / stride * stride, towers->count - room);
    memmove(towers->at, towers->at + first, room * sizeof(Tower));
    towers->count = room;
}

void towers_choose(const Skiplist *list, Bound bound, const SkiplistSearch *search, size_t room,
                   Towers *towers) {
    const SkiplistSearch path = skiplist_peek(list, bound);
    const SkiplistNode *before = path.last[path.level];
    const SkiplistNode *after = before->levels[0].forward;
    towers->count = 0;
    add_node(towers, search == NULL ? NULL : search->node);
    if (search != NULL && search->goal == GOAL_INSERT) {
        add(towers, (Tower){NULL, bound.member, bound.score});
    }
    add_node(towers, after);
    add_path(towers, &path);
    room = min_size(room, TOWERS_MAX);
    while (towers->count < room && (before != NULL || after != NULL)) {
        add_node(towers, after);
        add_node(towers, towers->count < room ? before : NULL);
        after = after == NULL ? NULL : after->levels[0].forward;
        before = before == NULL ? NULL : before->backward;
    }
    if (towers->count > room) {
        const SkiplistSearch *const guide = search == NULL ? &path : search;
        const SkiplistNode *const cursor = guide->last[guide->level];
        if (cursor == list->head && guide->level > 0) {
            towers->count = room;
        } else {
            keep_page(towers, cursor == list->head ? towers->at[0].node : cursor, room);
        }
    }
}
