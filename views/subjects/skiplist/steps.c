/* The steps of the skiplist of a large sorted set. */
#include "subjects/skiplist/towers.h"
#include "subjects/stop_rules.h"

/* The first few searches are followed to their end. */
static bool stops_in_search(const Watching *watching) {
    return is_in_sight(watching) &&
           world_seen(watching->moment->world, EVENT_SKIPLIST_SEARCH) <= A_FEW;
}

static bool stops_in_climb(const Watching *watching) {
    return is_in_sight(watching) &&
           world_seen(watching->moment->world, EVENT_SKIPLIST_CLIMB) <= A_FEW;
}

static bool stops_at_relink(const Watching *watching) {
    return stops_in_search(watching) && watching->moment->ordinal <= A_DOZEN;
}

/* A link to nil is drawn with no span. */
static bool stops_at_span(const Watching *watching) {
    const struct skiplist_span_event *const e = &watching->moment->event->skiplist_span;
    const size_t level = (size_t)e->level - 1;
    return stops_at_relink(watching) && e->search->last[level]->levels[level].forward != NULL;
}

static Text target_of(const Bound *bound, Language language) {
    switch (bound->kind) {
    case BY_SCORE_AND_MEMBER:
        return SAY(language, MSG_TARGET_MEMBER, text_name(bound->member, 20),
                   text_score(bound->score));
    case BY_SCORE:
        return SAY(language, MSG_TARGET_SCORE, text_score(bound->score));
    case BY_RANK:
        return SAY(language, MSG_TARGET_RANK, bound->rank);
    default:
        return SAY(language, MSG_TARGET_NAME, text_name(bound->member, 20));
    }
}

static bool meets_target(const struct skiplist_compare_event *compare, const Bound *bound) {
    if (bound->kind == BY_RANK) {
        return compare->rank + (compare->forward ? 0 : compare->span) == bound->rank;
    }
    return bound->kind == BY_SCORE_AND_MEMBER && bytes_equal(compare->member, bound->member);
}

static void name_target(Wording *w, const Moment *moment) {
    w->first = target_of(&event_search(moment->event)->bound, w->language);
}

static void word_skiplist_search(Wording *w, const Moment *moment) {
    name_target(w, moment);
    prefer(w, moment->event->skiplist_search.search->goal == GOAL_INSERT, MSG_SEARCH_TO_INSERT);
}

static void word_skiplist_compare(Wording *w, const Moment *moment) {
    const struct skiplist_compare_event *const e = &moment->event->skiplist_compare;
    name_target(w, moment);
    prefer(w, !e->forward, MSG_COMPARE_STAYS);
    prefer(w, meets_target(e, &e->search->bound),
           e->forward ? MSG_COMPARE_ARRIVES : MSG_COMPARE_STOPS_SHORT);
}

static void word_skiplist_drop(Wording *w, const Moment *moment) {
    name_target(w, moment);
    prefer(w, moment->event->skiplist_drop.at_end, MSG_DROP_AT_END);
}

static void word_skiplist_roll(Wording *w, const Moment *moment) {
    const struct skiplist_roll_event *const e = &moment->event->skiplist_roll;
    name_target(w, moment);
    w->second = roll_text(e->roll);
    prefer(w, !e->up, MSG_ROLL_STOPS);
}

static void word_skiplist_level(Wording *w, const Moment *moment) {
    name_target(w, moment);
    prefer(w, moment->event->skiplist_level.forced, MSG_LEVEL_FORCED);
    prefer(w, moment->event->skiplist_level.kept, MSG_LEVEL_KEPT);
}

static void word_skiplist_link(Wording *w, const Moment *moment) {
    const struct skiplist_link_event *const e = &moment->event->skiplist_link;
    name_target(w, moment);
    prefer(w, e->search->node->levels[e->level - 1].forward == NULL, MSG_LINK_AT_END);
}

static void word_skiplist_unlink(Wording *w, const Moment *moment) {
    const struct skiplist_unlink_event *const e = &moment->event->skiplist_unlink;
    const size_t onward = e->search->node->levels[e->level - 1].span;
    w->first = text_format("%zu + %zu - 1", (size_t)e->span + 1 - onward, onward);
}

static void word_skiplist_done(Wording *w, const Moment *moment) {
    const SkiplistSearch *const search = moment->event->skiplist_done.search;
    name_target(w, moment);
    prefer(w, search->goal == GOAL_INSERT, MSG_DONE_INSERT);
    prefer(w, search->goal == GOAL_DELETE, MSG_DONE_DELETE);
    prefer(w, search->goal == GOAL_RESCORE,
           search->node == NULL ? MSG_DONE_IN_PLACE : MSG_DONE_MUST_MOVE);
    prefer(w, w->id == MSG_DONE_MUST_MOVE && moment->world->options.profile->embeds_elements,
           MSG_DONE_NODE_MOVES);
    prefer(w, search->goal == GOAL_RESCORE && !moment->world->options.profile->rescores_in_place,
           MSG_DONE_ALWAYS_MOVES);
    prefer(w, search->goal == GOAL_RANK, MSG_DONE_RANK);
}

static void word_skiplist_hop(Wording *w, const Moment *moment) {
    const SkiplistNode *const reached = moment->event->skiplist_hop.climb->at;
    if (reached != NULL) {
        w->first = text_name(sds_bytes(reached->member), 20);
    }
    prefer(w, reached == NULL, MSG_HOP_TO_THE_END);
}

static void trace_skiplist_climb(Trace *trace, const Event *event) {
    trace_touch(trace, event->skiplist_climb.member, MARK_VISITED);
}

static void trace_skiplist_done(Trace *trace, const Event *event) {
    trace->rank = event->skiplist_done.goal == GOAL_RANK ? (size_t)event->skiplist_done.rank : 0;
}

static void trace_skiplist_rank(Trace *trace, const Event *event) {
    trace->rank = (size_t)event->skiplist_rank.rank;
}

static CodeLine code_of_level(const Event *event) {
    return event->skiplist_level.kept ? (CodeLine){MSG_CODE_MOVE_NODE, 3}
                                      : (CodeLine){MSG_CODE_SKIPLIST, 5};
}

static void trace_skiplist_level(Trace *trace, const Event *event) {
    trace_touch(trace, event->skiplist_level.member, MARK_CHANGED);
}

static CodeLine code_of_compare(const Event *event) {
    return (CodeLine){MSG_CODE_SKIPLIST, event->skiplist_compare.forward ? 3 : 2};
}

const Step STEP_SKIPLIST_SEARCH = {.picture = PICTURE_SKIPLIST,
                                   .stops = stops_in_search,
                                   .word = word_skiplist_search,
                                   .code = {MSG_CODE_SKIPLIST, 1},
                                   .news = 7};
const Step STEP_SKIPLIST_COMPARE = {.picture = PICTURE_SKIPLIST,
                                    .stops = stops_in_search,
                                    .word = word_skiplist_compare,
                                    .code_for = code_of_compare};
const Step STEP_SKIPLIST_DROP = {.picture = PICTURE_SKIPLIST,
                                 .stops = stops_in_search,
                                 .word = word_skiplist_drop,
                                 .code = {MSG_CODE_SKIPLIST, 4}};
const Step STEP_SKIPLIST_ROLL = {.picture = PICTURE_SKIPLIST,
                                 .stops = stops_in_search,
                                 .word = word_skiplist_roll,
                                 .code = {MSG_CODE_SKIPLIST, 5}};
const Step STEP_SKIPLIST_LEVEL = {.picture = PICTURE_SKIPLIST,
                                  .trace = trace_skiplist_level,
                                  .stops = stops_in_search,
                                  .word = word_skiplist_level,
                                  .code_for = code_of_level};
const Step STEP_SKIPLIST_LINK = {.picture = PICTURE_SKIPLIST,
                                 .stops = stops_in_search,
                                 .word = word_skiplist_link,
                                 .code = {MSG_CODE_SKIPLIST, 6}};
const Step STEP_SKIPLIST_UNLINK = {.picture = PICTURE_SKIPLIST,
                                   .stops = stops_at_relink,
                                   .word = word_skiplist_unlink,
                                   .code = {MSG_CODE_SKIPLIST, 6}};
const Step STEP_SKIPLIST_SPAN = {.picture = PICTURE_SKIPLIST,
                                 .stops = stops_at_span,
                                 .word = name_target,
                                 .code = {MSG_CODE_SKIPLIST, 7}};
const Step STEP_SKIPLIST_DONE = {.picture = PICTURE_SKIPLIST,
                                 .trace = trace_skiplist_done,
                                 .stops = stops_in_search,
                                 .word = word_skiplist_done};
const Step STEP_SKIPLIST_CLIMB = {.picture = PICTURE_SKIPLIST,
                                  .trace = trace_skiplist_climb,
                                  .stops = stops_in_climb,
                                  .code = {MSG_CODE_CLIMB, 1}};
const Step STEP_SKIPLIST_HOP = {.picture = PICTURE_SKIPLIST,
                                .stops = stops_in_climb,
                                .word = word_skiplist_hop,
                                .code = {MSG_CODE_CLIMB, 3}};
const Step STEP_SKIPLIST_RANK = {.picture = PICTURE_SKIPLIST,
                                 .trace = trace_skiplist_rank,
                                 .stops = stops_in_climb,
                                 .code = {MSG_CODE_CLIMB, 5}};
