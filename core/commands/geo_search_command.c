/* GEOSEARCH: read each cell around the centre as a range of scores, and keep what is really inside.
 */
#include "commands/geo_arguments.h"
#include "types/results.h"
#include "types/zset_range.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    UNSORTED,
    NEAREST_FIRST,
    FARTHEST_FIRST
} Order;

typedef struct {
    Object *zset; /* NULL if the key is missing */
    GeoSearch search;
    double unit_m;
    bool from_member, from_place, by_radius;
    bool with_distance, with_hash, with_place, any;
    Order order;
    int64_t count; /* 0 for all */
} Query;

static bool read_length(Call *call, Bytes text, const char *name, double *length) {
    return call_parse_score(call, text, length) ||
           reply_error(call->reply, "ERR need numeric %s", name);
}

static bool read_circle(Call *call, const Bytes *words, Query *q) {
    q->by_radius = true;
    return read_length(call, words[0], "radius", &q->search.radius_m) &&
           (q->search.radius_m >= 0 || reply_error(call->reply, "ERR radius cannot be negative")) &&
           geo_read_unit(call, words[1], &q->unit_m);
}

static bool read_box(Call *call, const Bytes *words, Query *q) {
    GeoSearch *const s = &q->search;
    s->is_box = true;
    return read_length(call, words[0], "width", &s->width_m) &&
           read_length(call, words[1], "height", &s->height_m) &&
           ((s->width_m >= 0 && s->height_m >= 0) ||
            reply_error(call->reply, "ERR height or width cannot be negative")) &&
           geo_read_unit(call, words[2], &q->unit_m);
}

/* `left` counts the words from the number of corners on. */
static bool read_polygon(Call *call, const Bytes *words, size_t left, Query *q) {
    int64_t count = 0;
    if (!integer_parse(words[0], &count) || count < INT32_MIN || count > INT32_MAX) {
        return reply_error(call->reply, "ERR invalid number of vertices");
    }
    if (count < 3 || (size_t)count > (left - 1) / 2) {
        return reply_error(call->reply, "ERR GEOSEARCH BYPOLYGON must have at least 3 vertices");
    }
    if (count > GEO_CORNERS_MAX) {
        return reply_error(call->reply,
                           "ERR keystep does not simulate a polygon of more than %d vertices",
                           GEO_CORNERS_MAX);
    }
    q->unit_m = 1;
    q->search.corner_count = (size_t)count;
    bool ok = true;
    for (size_t i = 0; i < q->search.corner_count && ok; i++) {
        ok = geo_read_place(call, words + 1 + 2 * i, &q->search.corners[i]);
    }
    return ok;
}

static bool fail_member(Call *call, Bytes member) {
    return call->ctx->profile->names_lost_member
               ? reply_error(call->reply, "ERR member %.*s does not exist", QUOTED(member))
               : reply_error(call->reply, "ERR could not decode requested zset member");
}

/* Returns whether the word is one of the options that stand alone. */
static bool read_flag(Bytes word, Query *q) {
    static const char *const WORDS[] = {"WITHDIST", "WITHHASH", "WITHCOORD", "ANY"};
    bool *const flags[] = {&q->with_distance, &q->with_hash, &q->with_place, &q->any};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (bytes_is(word, WORDS[i])) {
            *flags[i] = true;
            return true;
        }
    }
    if (bytes_is(word, "ASC") || bytes_is(word, "DESC")) {
        q->order = bytes_is(word, "ASC") ? NEAREST_FIRST : FARTHEST_FIRST;
        return true;
    }
    return false;
}

static bool read_option(Call *call, size_t *at, Query *q) {
    const Bytes *const word = &call->argv[*at];
    const size_t left = call->argc - *at - 1;
    if (bytes_is(*word, "COUNT") && left >= 1) {
        *at += 1;
        return call_integer(call, word[1], &q->count) &&
               (q->count > 0 || reply_error(call->reply, "ERR COUNT must be > 0"));
    }
    if (call_is_option(call, *word, "BYPOLYGON", FEATURE_GEO_POLYGON) && left >= 2 &&
        !q->from_member && !q->from_place && !q->by_radius && !q->search.is_box) {
        const bool ok = read_polygon(call, word + 1, left, q);
        *at += 1 + 2 * q->search.corner_count;
        return ok;
    }
    if (q->search.corner_count > 0) { /* it has both a centre and a shape */
        return read_flag(*word, q) || call_fail_syntax(call);
    }
    if (bytes_is(*word, "FROMMEMBER") && left >= 1 && !q->from_place) {
        *at += 1;
        q->from_member = true;
        return q->zset == NULL || geo_find(call, q->zset, word[1], &q->search.centre) ||
               fail_member(call, word[1]);
    }
    if (bytes_is(*word, "FROMLONLAT") && left >= 2 && !q->from_member) {
        *at += 2;
        q->from_place = true;
        return geo_read_place(call, word + 1, &q->search.centre);
    }
    if (bytes_is(*word, "BYRADIUS") && left >= 2 && !q->search.is_box) {
        *at += 2;
        return read_circle(call, word + 1, q);
    }
    if (bytes_is(*word, "BYBOX") && left >= 3 && !q->by_radius) {
        *at += 3;
        return read_box(call, word + 1, q);
    }
    return read_flag(*word, q) || call_fail_syntax(call);
}

static bool read_query(Call *call, Query *q) {
    bool ok = call_lookup_as(call, call->argv[1], TYPE_ZSET, &q->zset);
    for (size_t i = 2; i < call->argc && ok; i++) {
        ok = read_option(call, &i, q);
    }
    q->search.radius_m *= q->unit_m;
    q->search.width_m *= q->unit_m;
    q->search.height_m *= q->unit_m;
    q->order = q->order == UNSORTED && q->count > 0 && !q->any ? NEAREST_FIRST : q->order;
    return ok &&
           (q->from_member || q->from_place || q->search.corner_count > 0 ||
            reply_error(call->reply,
                        "ERR exactly one of FROMMEMBER or FROMLONLAT can be specified for %.*s",
                        QUOTED(call->argv[0]))) &&
           (q->by_radius || q->search.is_box || q->search.corner_count > 0 ||
            reply_error(call->reply, "ERR exactly one of %s can be specified for %.*s",
                        call_saying(call, SAYING_GEO_SHAPES), QUOTED(call->argv[0]))) &&
           (!q->any || q->count > 0 ||
            reply_error(call->reply, "ERR the ANY argument requires COUNT argument"));
}

static bool has_enough(const Query *q, const Results *found) {
    return q->any && found->count >= (uint64_t)q->count;
}

/* Redis: membersOfGeoHashBox. */
static void search_cell(Call *call, const Query *q, size_t index, Results *found) {
    const GeoCell cell = q->search.cells[index];
    const double lowest = (double)geo_score(cell);
    const double beyond = lowest + (double)(UINT64_C(1) << 2 * (GEO_STEPS - cell.steps));
    const size_t before = found->count;
    size_t seen = 0;
    for (ZsetCursor at =
             zset_seek(call->ctx, q->zset, GOAL_RANGE, (Bound){.kind = BY_SCORE, .score = lowest});
         !has_enough(q, found) && zset_next(&at) && zset_score(&at) < beyond; seen++) {
        Digits digits;
        if (geo_contains(&q->search, geo_place(zset_score(&at)))) {
            results_add(found, zset_member(&at, &digits), zset_score(&at));
        }
    }
    clock_spend(&call->ctx->clock, COST_KEY_VISITED, seen);
    EMIT(call->ctx->events, geo_cell, .key = call->argv[1], .number = index + 1, .seen = seen,
         .inside = found->count - before, .search = &q->search);
}

typedef struct {
    const Result *member;
    double distance;
} Hit;

static int nearer_first(const void *first, const void *second) {
    const Hit *const a = first;
    const Hit *const b = second;
    return a->distance == b->distance ? (a->member > b->member) - (a->member < b->member)
                                      : (a->distance > b->distance) - (a->distance < b->distance);
}

static void reply_hit(Call *call, const Query *q, Hit hit) {
    const size_t extras =
        (q->with_distance ? 1U : 0U) + (q->with_hash ? 1U : 0U) + (q->with_place ? 1U : 0U);
    if (extras > 0) {
        reply_array(call->reply, 1 + extras);
    }
    reply_bulk(call->reply, sds_bytes(hit.member->name));
    if (q->with_distance) {
        geo_reply_distance(call, fabs(hit.distance) / q->unit_m);
    }
    if (q->with_hash) {
        reply_integer(call->reply, (int64_t)hit.member->score);
    }
    if (q->with_place) {
        geo_reply_place(call, geo_place(hit.member->score));
    }
}

static void reply_found(Call *call, const Query *q, const Results *found) {
    const size_t size = (found->count + 1) * sizeof(Hit);
    Hit *const hits = pool_alloc(found->pool, size);
    for (size_t i = 0; i < found->count; i++) {
        const double distance = geo_distance(q->search.centre, geo_place(found->at[i].score));
        hits[i] = (Hit){&found->at[i], q->order == FARTHEST_FIRST ? -distance : distance};
    }
    if (q->order != UNSORTED) {
        qsort(hits, found->count, sizeof(Hit), nearer_first);
    }
    const size_t count =
        q->count > 0 && (uint64_t)q->count < found->count ? (size_t)q->count : found->count;
    reply_array(call->reply, count);
    for (size_t i = 0; i < count; i++) {
        reply_hit(call, q, hits[i]);
    }
    pool_free(found->pool, hits, size);
}

/* Redis: georadiusGeneric. */
void command_geosearch(Call *call) {
    Query q = {.order = UNSORTED};
    Results found = {.pool = call->reply->pool};
    if (!read_query(call, &q)) {
        return;
    }
    if (q.zset != NULL) {
        geo_plan(&q.search);
        const GeoBox own = geo_box_of(q.search.cells[0]);
        EMIT(call->ctx->events, geo_plan, .key = call->argv[1], .bits = 2 * q.search.cells[0].steps,
             .cells = q.search.cell_count,
             .height_m =
                 (size_t)geo_distance(own.low, (GeoPoint){own.low.longitude, own.high.latitude}),
             .search = &q.search);
    }
    for (size_t i = 0; i < q.search.cell_count && !has_enough(&q, &found); i++) {
        search_cell(call, &q, i, &found);
    }
    reply_found(call, &q, &found);
    results_release(&found);
}
