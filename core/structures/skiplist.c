/* One search serves every skiplist operation. It leaves behind the last node passed on each
 * level, and those are exactly the nodes whose links an insert or a delete must change. */
#include "structures/skiplist.h"

void skiplist_init(Context *ctx, Skiplist *list) {
    *list = (Skiplist){.head = skiplist_head_new(ctx), .height = 1};
}

void skiplist_clear(Context *ctx, Skiplist *list) {
    for (SkiplistNode *node = list->head; node != NULL;) {
        SkiplistNode *const next = node->levels[0].forward;
        skiplist_node_free(ctx, node);
        node = next;
    }
}

/* Negative if the node lies before the bound, zero if on it. */
static int bound_compare(const Bound *bound, double score, Bytes member, size_t rank) {
    if (bound->kind == BY_RANK) {
        return (rank > bound->rank) - (rank < bound->rank);
    }
    if (bound->kind != BY_MEMBER && score != bound->score) {
        return score < bound->score ? -1 : 1;
    }
    return bound->kind == BY_SCORE ? 0 : bytes_compare(member, bound->member);
}

bool bound_passes(const Bound *bound, double score, Bytes member, size_t rank) {
    return bound_compare(bound, score, member, rank) < (bound->inclusive ? 1 : 0);
}

/* Goes right along the current level as far as the bound allows. Returns true on reaching the one
 * node that the bound names: then there is no need to go lower. Redis: zslInsert and zslGetRank. */
static bool run_level(EventSink events, Bytes key, SkiplistSearch *s) {
    const size_t i = s->level;
    while (s->last[i]->levels[i].forward != NULL) {
        const struct SkiplistLink link = s->last[i]->levels[i];
        const Bytes member = sds_bytes(link.forward->member);
        const int order =
            bound_compare(&s->bound, link.forward->score, member, s->rank[i] + link.span);
        const bool forward = order < 0 || (order == 0 && s->bound.inclusive);
        s->compared++;
        if (forward) {
            s->last[i] = link.forward;
            s->rank[i] += link.span;
        }
        EMIT(events, skiplist_compare, .key = key, .level = i + 1, .member = member,
             .score = link.forward->score, .forward = forward, .span = link.span,
             .rank = s->rank[i], .search = s);
        if (!forward) {
            break;
        }
        if (order == 0 && (s->bound.kind == BY_RANK || s->bound.kind == BY_SCORE_AND_MEMBER)) {
            return true;
        }
    }
    return false;
}

/* From the top level down: go right while the next node is still before the bound, then drop a
 * level. Each level has about a quarter of the nodes of the one below, so a few hops on each are
 * enough. Adding up the spans of the links taken gives the rank for free. Redis: zslInsert and
 * zslGetRank. */
static void search(EventSink events, Bytes key, SkiplistSearch *s) {
    s->top = s->list->height;
    s->level = s->top - 1;
    s->last[s->level] = s->list->head;
    EMIT(events, skiplist_search, .key = key, .goal = s->goal, .level = s->top, .search = s);
    while (!run_level(events, key, s) && s->level > 0) {
        const size_t i = s->level--;
        s->last[i - 1] = s->last[i];
        s->rank[i - 1] = s->rank[i];
        EMIT(events, skiplist_drop, .key = key, .from = i + 1, .to = i,
             .at_end = s->last[i]->levels[i].forward == NULL, .search = s);
    }
}

/* Redis: zslInsert and zslGetRank. */
static void finish(Context *ctx, const SkiplistSearch *s, size_t rank) {
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, s->compared);
    EMIT(ctx->events, skiplist_done, .key = ctx->key, .goal = s->goal, .rank = rank,
         .compared = s->compared, .length = s->list->length, .search = s);
}

/* A search that stops just short of this member. */
static SkiplistSearch search_for(Context *ctx, const Skiplist *list, SearchGoal goal, double score,
                                 Bytes member) {
    SkiplistSearch s = {.list = list,
                        .goal = goal,
                        .bound = {.kind = BY_SCORE_AND_MEMBER, .score = score, .member = member}};
    search(ctx->events, ctx->key, &s);
    return s;
}

SkiplistSearch skiplist_peek(const Skiplist *list, Bound bound) {
    SkiplistSearch s = {.list = list, .goal = GOAL_RANGE, .bound = bound};
    search((EventSink){0}, bytes_of(""), &s);
    return s;
}

/* By its bound, this is Redis's zslGetRank, zslGetElementByRank or zslFirstInRange. */
const SkiplistNode *skiplist_seek(Context *ctx, const Skiplist *list, SearchGoal goal, Bound bound,
                                  size_t *rank) {
    SkiplistSearch s = {.list = list, .goal = goal, .bound = bound};
    search(ctx->events, ctx->key, &s);
    *rank = s.rank[s.level];
    finish(ctx, &s, *rank);
    return s.last[s.level];
}

/* A search run backwards. Each top link leads to a node at least as tall, so the strides only grow,
 * and the end is about log N hops away. The spans on the way count the members after this one.
 * Redis: zslGetRankByNode. */
size_t skiplist_rank_of(Context *ctx, const Skiplist *list, const SkiplistNode *node) {
    SkiplistClimb c = {.list = list, .start = node, .at = node};
    const Bytes member = sds_bytes(node->member);
    EMIT(ctx->events, skiplist_climb, .key = ctx->key, .member = member, .level = node->height,
         .climb = &c);
    while (c.at != NULL) {
        const SkiplistNode *const from = c.at;
        const struct SkiplistLink link = skiplist_top_link(from);
        c.at = link.forward;
        c.after += link.span;
        c.hops++;
        EMIT(ctx->events, skiplist_hop, .key = ctx->key, .member = sds_bytes(from->member),
             .level = from->height, .span = link.span, .after = c.after, .at_end = c.at == NULL,
             .climb = &c);
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, c.hops);
    EMIT(ctx->events, skiplist_rank, .key = ctx->key, .member = member,
         .rank = list->length - c.after, .after = c.after, .hops = c.hops, .length = list->length,
         .climb = &c);
    return list->length - c.after;
}

/* Heights come from dice, not from the list's shape, so nothing ever needs rebalancing. At a chance
 * of 1/4 a node has 1.33 levels on average. Redis: zslRandomLevel. */
static size_t roll_height(Context *ctx, SkiplistSearch *s) {
    size_t height = 1;
    bool up = true;
    while (up && height < SKIPLIST_MAX_LEVEL) {
        const double roll = random_fraction(&ctx->random);
        s->rolls[s->roll_count++] = roll;
        up = roll < SKIPLIST_CHANCE;
        height += up ? 1 : 0;
        EMIT(ctx->events, skiplist_roll, .key = ctx->key, .member = s->bound.member, .roll = roll,
             .up = up, .level = height, .search = s);
    }
    return height;
}

/* A link that passes over the node covers one hop more, or one fewer. Redis: zslInsert and
 * zslDeleteNode. */
static void set_span(Context *ctx, const SkiplistSearch *s, size_t i, size_t span) {
    const size_t old_span = s->last[i]->levels[i].span;
    s->last[i]->levels[i].span = span;
    EMIT(ctx->events, skiplist_span, .key = ctx->key, .member = sds_bytes(s->node->member),
         .level = i + 1, .from = old_span, .to = span, .search = s);
}

typedef struct {
    size_t levels;
    bool forced; /* by a script */
    bool kept;   /* by a node that is moving */
} Height;

static Height choose_height(Context *ctx, SkiplistSearch *s) {
    const bool forced = ctx->forced.used < ctx->forced.count;
    return (Height){.levels = forced ? ctx->forced.levels[ctx->forced.used++] : roll_height(ctx, s),
                    .forced = forced};
}

/* Puts the node in after the search's last stop. Redis: zslInsert. */
static void link_next(Context *ctx, Skiplist *list, SkiplistSearch *s, SkiplistNode *node,
                      Height chosen) {
    const size_t height = chosen.levels;
    s->node = node;
    for (; list->height < height; list->height++) { /* a new top level starts at the head */
        s->last[list->height] = list->head;
        list->head->levels[list->height].span = list->length;
    }
    EMIT(ctx->events, skiplist_level, .key = ctx->key, .member = s->bound.member, .level = height,
         .forced = chosen.forced, .kept = chosen.kept, .search = s);

    SkiplistNode *const next = s->last[0]->levels[0].forward;
    node->backward = s->last[0] == list->head ? NULL : s->last[0];
    *(next == NULL ? &list->tail : &next->backward) = node;
    list->length++;
    for (size_t i = 0; i < height; i++) {
        /* The link is cut in two at the node. The ranks say how far along it that is. */
        struct SkiplistLink *const link = &s->last[i]->levels[i];
        const size_t hops = s->rank[0] - s->rank[i];
        node->levels[i] = (struct SkiplistLink){link->forward, link->span - hops};
        *link = (struct SkiplistLink){node, hops + 1};
        EMIT(ctx->events, skiplist_link, .key = ctx->key, .member = s->bound.member, .level = i + 1,
             .span_in = link->span, .span_out = node->levels[i].span, .search = s);
    }
    /* Higher links fly over the new node, so each now covers one more. */
    for (size_t i = height; i < list->height; i++) {
        set_span(ctx, s, i, s->last[i]->levels[i].span + 1);
    }
    finish(ctx, s, s->rank[0] + 1);
}

/* Redis: zslInsert. */
Sds *skiplist_insert(Context *ctx, Skiplist *list, double score, Bytes member) {
    SkiplistSearch s = search_for(ctx, list, GOAL_INSERT, score, member);
    const Height height = choose_height(ctx, &s);
    SkiplistNode *const node = skiplist_node_new(ctx, height.levels, score, member);
    link_next(ctx, list, &s, node, height);
    return node->member;
}

/* Takes out the node that follows the search's last stop, and returns it. Redis: zslDeleteNode. */
static SkiplistNode *unlink_next(Context *ctx, Skiplist *list, SkiplistSearch *s) {
    SkiplistNode *const node = s->last[0]->levels[0].forward;
    SkiplistNode *const next = node->levels[0].forward;
    s->node = node;
    *(next == NULL ? &list->tail : &next->backward) = node->backward;
    list->length--;
    for (size_t i = 0; i < list->height; i++) {
        struct SkiplistLink *const link = &s->last[i]->levels[i];
        if (link->forward == node) {
            *link = (struct SkiplistLink){node->levels[i].forward,
                                          link->span + node->levels[i].span - 1};
            EMIT(ctx->events, skiplist_unlink, .key = ctx->key, .member = sds_bytes(node->member),
                 .level = i + 1, .span = link->span, .search = s);
        } else {
            set_span(ctx, s, i, link->span - 1);
        }
    }
    /* If that was the tallest node, searches can start lower. */
    while (list->height > 1 && list->head->levels[list->height - 1].forward == NULL) {
        list->height--;
    }
    return node;
}

static SkiplistNode *unlink_found(Context *ctx, Skiplist *list, SkiplistSearch *s) {
    SkiplistNode *const node = unlink_next(ctx, list, s);
    finish(ctx, s, s->rank[0] + 1);
    return node;
}

/* Redis: zslDelete. */
void skiplist_remove(Context *ctx, Skiplist *list, double score, Bytes member) {
    SkiplistSearch s = search_for(ctx, list, GOAL_DELETE, score, member);
    skiplist_node_free(ctx, unlink_found(ctx, list, &s));
}

/* The table points only at the member, so any node will do for it. */
static void rejoin_as_new(Context *ctx, Skiplist *list, SkiplistNode *node, double score) {
    SkiplistSearch s = search_for(ctx, list, GOAL_INSERT, score, sds_bytes(node->member));
    const Height height = choose_height(ctx, &s);
    link_next(ctx, list, &s, skiplist_node_remake(ctx, node, height.levels, score), height);
}

/* The table points at the node, whose member lies just past its levels. So it keeps its height. */
static void rejoin_as_it_is(Context *ctx, Skiplist *list, SkiplistNode *node, double score) {
    SkiplistSearch s = search_for(ctx, list, GOAL_INSERT, score, sds_bytes(node->member));
    node->score = score;
    link_next(ctx, list, &s, node, (Height){.levels = node->height, .kept = true});
}

/* Redis: zslUpdateScore. */
void skiplist_rescore(Context *ctx, Skiplist *list, double score, Bytes member, double new_score) {
    SkiplistSearch s = search_for(ctx, list, GOAL_RESCORE, score, member);
    SkiplistNode *const node = s.last[0]->levels[0].forward;
    const SkiplistNode *const next = node->levels[0].forward;
    /* A score that stays between its neighbours' changes no link. */
    if (ctx->profile->rescores_in_place &&
        (node->backward == NULL || node->backward->score < new_score) &&
        (next == NULL || next->score > new_score)) {
        node->score = new_score;
        finish(ctx, &s, s.rank[0] + 1);
        return;
    }
    (ctx->profile->embeds_elements ? rejoin_as_it_is : rejoin_as_new)(
        ctx, list, unlink_found(ctx, list, &s), new_score);
}

/* Redis: zslDeleteRangeByScore. */
size_t skiplist_remove_range(Context *ctx, Skiplist *list, Bound start, Bound end,
                             SkiplistTake *take, void *taker) {
    SkiplistSearch s = {.list = list, .goal = GOAL_RANGE, .bound = start};
    search(ctx->events, ctx->key, &s);
    size_t removed = 0;
    /* One search is enough: with the next node gone, the same nodes precede the one after it. */
    for (;; removed++) {
        const SkiplistNode *const next = s.last[0]->levels[0].forward;
        if (next == NULL ||
            !bound_passes(&end, next->score, sds_bytes(next->member), s.rank[0] + removed + 1)) {
            break;
        }
        SkiplistNode *const gone = unlink_next(ctx, list, &s);
        s.node = NULL;
        take(ctx, taker, sds_bytes(gone->member));
        skiplist_node_free(ctx, gone);
    }
    finish(ctx, &s, s.rank[0]);
    return removed;
}
