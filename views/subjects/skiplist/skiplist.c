/* The skiplist picture: the towers, and under them the sum of spans and the rolls of the dice. */
#include "pictures/pictures.h"
#include "strings/lines.h"
#include "subjects/skiplist/towers.h"

enum {
    FOOTER_ROWS = 4
};

/* "2 + 1 = 3"; or just the total, if there is one term or no room. */
static Text sum_text(Text terms, size_t count, size_t total, int room) {
    return count > 1 && text_width(terms.s) + 12 <= room ? text_format("%s = %zu", terms.s, total)
                                                         : text_format("%zu", total);
}

static Text span_sum(const SkiplistSearch *search, int room) {
    Text sum = {""};
    size_t terms = 0;
    const SkiplistNode *node = search->list->head;
    for (size_t level = search->top; level-- > search->level;) {
        for (; node != search->last[level]; node = node->levels[level].forward) {
            text_append(&sum,
                        text_format(terms++ == 0 ? "%zu" : " + %zu", node->levels[level].span).s);
        }
    }
    return sum_text(sum, terms, search->rank[search->level], room);
}

static void draw_climb_sums(const Scene *scene, Area area, int y, const SkiplistClimb *climb) {
    const Text member = text_name(sds_bytes(climb->start->member), 12);
    Text sum = {""};
    for (const SkiplistNode *node = climb->start; node != climb->at;
         node = skiplist_top_link(node).forward) {
        text_append(
            &sum,
            text_format(node == climb->start ? "%zu" : " + %zu", skiplist_top_link(node).span).s);
    }
    put(area, 2, y, ROLE_VISITED, scene_words(scene, MSG_PATH_LEGEND));
    put(area, 2, y + 1, ROLE_PLAIN,
        SAY(scene->language, MSG_MEMBERS_AFTER, member,
            sum_text(sum, climb->hops, climb->after, area.width - 30))
            .s);
    if (scene->event->kind == EVENT_SKIPLIST_RANK) {
        put(area, 1, y + 2, ROLE_CHANGED,
            SAY(scene->language, MSG_RANK_SUM, climb->list->length, climb->after,
                scene->event->skiplist_rank.rank)
                .s);
    }
}

static void draw_rolls(const Scene *scene, Area area, int y, const SkiplistSearch *search) {
    const size_t first = search->roll_count > 2 ? search->roll_count - 2 : 0;
    for (size_t i = first; i < search->roll_count; i++) {
        const bool is_new =
            scene->event->kind == EVENT_SKIPLIST_ROLL && i + 1 == search->roll_count;
        const Text text =
            SAY(scene->language, search->rolls[i] < SKIPLIST_CHANCE ? MSG_ROLL_UP : MSG_ROLL_STOP,
                roll_text(search->rolls[i]), i + 1);
        put(area, 1, y + (int)(i - first), is_new ? ROLE_CHANGED : ROLE_PLAIN,
            is_new ? text_format("[%s]", text.s).s : text_format(" %s", text.s).s);
    }
    if (search->goal == GOAL_INSERT && search->node != NULL) {
        const Text height = SAY(scene->language, MSG_HEIGHT, search->node->height);
        put_right(area, area.width - 2, y + 1,
                  scene->event->kind == EVENT_SKIPLIST_LEVEL ? ROLE_CHANGED : ROLE_ACCENT,
                  height.s);
    }
}

/* How many members lie before the one on which a climb stands. */
static size_t place_of(const SkiplistClimb *climb) {
    size_t place = climb->list->length - 1;
    for (const SkiplistNode *node = climb->at; node != NULL;
         node = skiplist_top_link(node).forward) {
        place -= skiplist_top_link(node).span;
    }
    return place;
}

static const SkiplistNode *node_of_rank(const Skiplist *list, size_t rank) {
    const SkiplistSearch search =
        skiplist_peek(list, (Bound){.kind = BY_RANK, .inclusive = true, .rank = rank});
    return search.last[search.level];
}

/* The first end's search may be too long ago for the trace, so its rank comes from the count. */
CountedEnds counted_ends(const Scene *scene, const Skiplist *list) {
    const Request *const request = &scene->world->request;
    const Command *const command = request->command;
    const Bytes reply = buffer_bytes(&request->reply);
    const size_t last = scene->trace->rank;
    int64_t count = 0;
    if (command == NULL ||
        (command->handler != command_zcount && command->handler != command_zlexcount) ||
        !line_starts_with(reply, ":") ||
        !integer_parse(bytes_slice(reply, 1, reply.length - strlen("\r\n")), &count) || count < 1 ||
        (size_t)count > last || last > list->length ||
        !bytes_equal(request->words.at[1], scene->key)) {
        return (CountedEnds){0};
    }
    const size_t first = last - (size_t)count + 1;
    return (CountedEnds){node_of_rank(list, first), node_of_rank(list, last), first, last};
}

static void draw_counted_ends(const Scene *scene, Area area, int y, CountedEnds ends) {
    if (ends.first != NULL) {
        put(area, 2, y, ROLE_VISITED,
            SAY(scene->language, MSG_COUNTED_ENDS, text_name(sds_bytes(ends.first->member), 12),
                ends.first_rank, text_name(sds_bytes(ends.last->member), 12), ends.last_rank)
                .s);
    }
}

void draw_skiplist(const Scene *scene, Area area) {
    const SkiplistSearch *search = event_search(scene->event);
    Bytes key = scene->key;
    event_key(scene->event, &key);
    search = bytes_equal(key, scene->key) ? search : NULL;
    if (search == NULL && !picture_has_subject(scene, PICTURE_SKIPLIST)) {
        draw_other_shape(scene, area);
        return;
    }
    const Skiplist *const list = search != NULL ? search->list : &scene->value->sorted->list;
    /* The list has stopped counting a node that is being unlinked, but it is still drawn. */
    const bool is_leaving =
        search != NULL && search->goal != GOAL_INSERT &&
        (scene->event->kind == EVENT_SKIPLIST_UNLINK || scene->event->kind == EVENT_SKIPLIST_SPAN);
    area = draw_frame(area, SAY(scene->language, MSG_SKIPLIST_TITLE, text_name(scene->key, 30),
                                list->length + (is_leaving ? 1 : 0))
                                .s);
    int y =
        min_int(area.height - FOOTER_ROWS, max_int(area.height / 2 + 4, 2 * (int)list->height + 3));
    const size_t drawn = draw_towers(
        scene, area_part(area, 0, 0, area.width, y - (list->height > 4 ? 0 : 1)), list, search);
    /* A tall list needs the blank row over the footer; it can have it when no dice are rolled. */
    y += list->height > 4 && (search == NULL || search->goal != GOAL_INSERT) ? 1 : 0;
    const SkiplistClimb *climb = event_climb(scene->event);
    climb = climb != NULL && climb->list == list ? climb : NULL;
    if (drawn < list->length) {
        const SkiplistSearch guide =
            search != NULL ? *search : skiplist_peek(list, resting_bound(scene));
        size_t rank = guide.rank[guide.level];
        rank = climb == NULL ? rank : place_of(climb);
        const int x = put_right(area, area.width - 15, y, ROLE_MUTED,
                                SAY(scene->language, MSG_MORE_MEMBERS, list->length - drawn).s);
        draw_viewport(area, x + 1, y, 12, rank, 1, list->length);
    }
    if (climb != NULL) {
        draw_climb_sums(scene, area, y, climb);
        return;
    }
    if (search == NULL) {
        put(area, 2, y + 1, ROLE_MUTED, scene_words(scene, MSG_SPAN_LEGEND));
        draw_counted_ends(scene, area, y + 2, counted_ends(scene, list));
        return;
    }
    put(area, 2, y, ROLE_VISITED, scene_words(scene, MSG_PATH_LEGEND));
    if (scene->event->kind != EVENT_SKIPLIST_UNLINK) { /* it would read as the new span's sum */
        put(area, 2, y + 1, ROLE_PLAIN,
            SAY(scene->language, MSG_SPANS_CROSSED, span_sum(search, area.width - 16)).s);
    }
    if (seeks_a_member(search)) {
        put(area, 2, y + 2, ROLE_ACCENT,
            SAY(scene->language, MSG_SOUGHT_LEGEND, text_name(search->bound.member, 20)).s);
    }
    draw_rolls(scene, area, y + 2, search);
}

bool skiplist_has_subject(const Scene *scene) {
    return scene->value != NULL && scene->value->encoding == ENCODING_SKIPLIST;
}
