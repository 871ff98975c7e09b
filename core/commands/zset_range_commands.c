/* Commands on a stretch of a sorted set, chosen by rank, by score or by member. */
#include "commands/store.h"
#include "types/zset_range.h"

#include <math.h>

typedef struct {
    BoundKind by;
    bool reverse, with_scores;
    int64_t skip, limit; /* a negative limit is none */
    int64_t first, last; /* of a range by rank, as the client gave them */
    ZsetRange range;
    Results *kept; /* ZRANGESTORE keeps the members, and has one more argument in front */
} Query;

/* A member on the bound is inside the range unless the bound is `open`. Inside the start means
 * not passed; inside the end means passed. */
static bool read_score_bound(const Call *call, Bytes text, bool is_end, Bound *bound) {
    const bool open = text.length > 0 && text.data[0] == '(';
    *bound = (Bound){.kind = BY_SCORE, .inclusive = open != is_end};
    return call_parse_bound(call, bytes_slice(text, open ? 1 : 0, text.length), &bound->score);
}

static bool read_member_bound(Bytes text, bool is_end, Bound *bound) {
    if (bytes_is(text, "-") || bytes_is(text, "+")) {
        const bool highest = text.data[0] == '+';
        *bound = (Bound){
            .kind = BY_SCORE, .inclusive = highest, .score = highest ? INFINITY : -INFINITY};
        return true;
    }
    if (text.length == 0 || (text.data[0] != '(' && text.data[0] != '[')) {
        return false;
    }
    *bound = (Bound){.kind = BY_MEMBER,
                     .inclusive = (text.data[0] == '(') != is_end,
                     .member = bytes_slice(text, 1, text.length)};
    return true;
}

static size_t source_position(const Query *q) {
    return q->kept == NULL ? 1 : 2;
}

/* Reads the two bounds, then looks up the key before them. */
static bool open_query(Call *call, Query *q, Object **zset) {
    const Bytes *const words = call->argv + source_position(q);
    const Bytes low = words[q->reverse ? 2 : 1];
    const Bytes high = words[q->reverse ? 1 : 2];
    bool ok = false;
    if (q->by == BY_RANK) {
        ok = call_integer(call, words[1], &q->first) && call_integer(call, words[2], &q->last);
    } else if (q->by == BY_SCORE) {
        ok = (read_score_bound(call, low, false, &q->range.start) &&
              read_score_bound(call, high, true, &q->range.end)) ||
             reply_error(call->reply, "ERR min or max is not a float");
    } else {
        ok = (read_member_bound(low, false, &q->range.start) &&
              read_member_bound(high, true, &q->range.end)) ||
             reply_error(call->reply, "ERR min or max not valid string range item");
    }
    if (ok) {
        *zset = (q->kept == NULL ? call_lookup : call_read_source)(call, words[0]);
    }
    return ok && call_check_type(call, *zset, TYPE_ZSET);
}

/* Turns the client's positions, which count from 0 or back from -1, into bounds. Returns false
 * if the range is plainly empty. */
static bool settle_range(Query *q, const Object *zset) {
    if (zset == NULL || q->by != BY_RANK) {
        return zset != NULL;
    }
    const int64_t count = (int64_t)object_count(zset);
    int64_t first = q->first < 0 ? q->first + count : q->first;
    int64_t last = q->last < 0 ? q->last + count : q->last;
    first = first < 0 ? 0 : first;
    last = last >= count ? count - 1 : last;
    if (first > last) {
        return false;
    }
    q->range.start =
        (Bound){.kind = BY_RANK, .rank = (size_t)(q->reverse ? count - last : first + 1)};
    q->range.end = (Bound){.kind = BY_RANK,
                           .inclusive = true,
                           .rank = (size_t)(q->reverse ? count - first : last + 1)};
    return true;
}

/* Stands on the member where the reply would begin, if there is one. */
static bool seek_first(Context *ctx, const Object *zset, const Query *q, ZsetCursor *cursor) {
    if (q->reverse) {
        *cursor = zset_seek(ctx, zset, GOAL_RANGE, q->range.end);
        return cursor->rank > 0;
    }
    if (q->by == BY_RANK && q->range.start.rank > 1) { /* the spans lead to the member itself */
        Bound first = q->range.start;
        first.inclusive = true;
        *cursor = zset_seek(ctx, zset, GOAL_RANGE, first);
        return true;
    }
    *cursor = q->by == BY_RANK ? (ZsetCursor){.zset = zset}
                               : zset_seek(ctx, zset, GOAL_RANGE, q->range.start);
    return zset_next(cursor);
}

static void take(Call *call, const Query *q, const ZsetCursor *at) {
    Digits digits;
    if (q->kept != NULL) {
        results_add(q->kept, zset_member(at, &digits), zset_score(at));
        return;
    }
    reply_bulk(call->reply, zset_member(at, &digits));
    if (q->with_scores) {
        call_reply_score(call, zset_score(at));
    }
}

/* Returns false if the offset lies before the range. */
static bool settle_skip(Context *ctx, const Object *zset, Query *q) {
    if (q->skip < 0 && ctx->profile->skips_from_the_end && !object_is_packed(zset)) {
        const size_t before = zset_seek(ctx, zset, GOAL_RANGE, q->range.start).rank;
        const size_t last = zset_seek(ctx, zset, GOAL_RANGE, q->range.end).rank;
        q->skip += last > before ? (int64_t)(last - before) : 0;
    }
    return q->skip >= 0;
}

/* Returns how many members it took. */
static size_t take_members(Call *call, const Object *zset, Query *q) {
    int64_t listed = 0;
    ZsetCursor at;
    bool more = settle_range(q, zset) && settle_skip(call->ctx, zset, q) &&
                seek_first(call->ctx, zset, q, &at);
    for (int64_t seen = 0; more && listed != q->limit; seen++) {
        if (zset_passed_by(&at, &q->range.start) || !zset_passed_by(&at, &q->range.end)) {
            break;
        }
        if (seen >= q->skip) {
            take(call, q, &at);
            listed++;
        }
        clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, 1);
        more = q->reverse ? zset_previous(&at) : zset_next(&at);
    }
    return (size_t)listed;
}

/* ZRANGE and ZRANGESTORE are `flexible`: the older commands have kind and direction built in. */
static bool read_options(Call *call, Query *q, bool flexible) {
    for (size_t i = source_position(q) + 3; i < call->argc; i++) {
        const Bytes word = call->argv[i];
        const bool asks_for_scores = q->kept == NULL && bytes_is(word, "WITHSCORES");
        if (!asks_for_scores && q->by == BY_RANK && !call_has(call, FEATURE_ZRANGE_OPTIONS)) {
            return call_fail_syntax(call);
        }
        if (asks_for_scores) {
            q->with_scores = true;
        } else if (bytes_is(word, "LIMIT") && i + 2 < call->argc) {
            if (!call_integer(call, call->argv[i + 1], &q->skip) ||
                !call_integer(call, call->argv[i + 2], &q->limit)) {
                return false;
            }
            i += 2;
        } else if (flexible && !q->reverse && bytes_is(word, "REV")) {
            q->reverse = true;
        } else if (flexible && q->by == BY_RANK && bytes_is(word, "BYSCORE")) {
            q->by = BY_SCORE;
        } else if (flexible && q->by == BY_RANK && bytes_is(word, "BYLEX")) {
            q->by = BY_MEMBER;
        } else {
            return call_fail_syntax(call);
        }
    }
    if (q->by == BY_RANK) {
        q->skip = 0;
        return q->limit == -1 ||
               reply_error(call->reply, "ERR syntax error, LIMIT is only supported in combination "
                                        "with either BYSCORE or BYLEX");
    }
    return q->by != BY_MEMBER || !q->with_scores ||
           reply_error(call->reply,
                       "ERR syntax error, WITHSCORES not supported in combination with BYLEX");
}

static void range(Call *call, Query q, bool flexible) {
    Object *zset = NULL;
    q.limit = -1;
    if (read_options(call, &q, flexible) && open_query(call, &q, &zset)) {
        const size_t start = call->reply->length;
        reply_members_at(call->reply, start, take_members(call, zset, &q), q.with_scores);
    }
}

void command_zrange(Call *call) {
    range(call, (Query){.by = BY_RANK}, true);
}

void command_zrevrange(Call *call) {
    range(call, (Query){.by = BY_RANK, .reverse = true}, false);
}

void command_zrangebyscore(Call *call) {
    range(call, (Query){.by = BY_SCORE}, false);
}

void command_zrevrangebyscore(Call *call) {
    range(call, (Query){.by = BY_SCORE, .reverse = true}, false);
}

void command_zrangebylex(Call *call) {
    range(call, (Query){.by = BY_MEMBER}, false);
}

void command_zrevrangebylex(Call *call) {
    range(call, (Query){.by = BY_MEMBER, .reverse = true}, false);
}

void command_zrangestore(Call *call) {
    Results kept = {.pool = call->reply->pool};
    Query q = {.by = BY_RANK, .limit = -1, .kept = &kept};
    Object *zset = NULL;
    if (read_options(call, &q, true) && open_query(call, &q, &zset)) {
        take_members(call, zset, &q);
        store_sorted(call, &kept, q.by == BY_RANK ? SIZED_BY_COUNT : SIZED_AS_IT_GROWS);
    }
    results_release(&kept);
}

/* The rank of the node that a search has found takes another search. */
static size_t rank_of(Context *ctx, const Object *zset, const ZsetCursor *at) {
    Digits digits;
    const Bound bound = {BY_SCORE_AND_MEMBER, true, zset_score(at), zset_member(at, &digits), 0};
    return zset->encoding == ENCODING_SKIPLIST ? zset_seek(ctx, zset, GOAL_RANK, bound).rank
                                               : at->rank;
}

/* The first member in the range and its rank, then the last and its rank, and a subtraction. In a
 * skiplist the members between are never visited. */
static size_t count_between(Context *ctx, const Object *zset, const ZsetRange *range) {
    ZsetCursor first = zset_seek(ctx, zset, GOAL_RANGE, range->start);
    if (!zset_next(&first) || !zset_passed_by(&first, &range->end)) {
        return 0;
    }
    const size_t first_rank = rank_of(ctx, zset, &first);
    const ZsetCursor last = zset_seek(ctx, zset, GOAL_RANGE, range->end);
    return last.rank < first_rank ? 0 : rank_of(ctx, zset, &last) - first_rank + 1;
}

static void count_range(Call *call, BoundKind by) {
    Query q = {.by = by};
    Object *zset = NULL;
    if (open_query(call, &q, &zset)) {
        reply_count(call->reply, zset == NULL ? 0 : count_between(call->ctx, zset, &q.range));
    }
}

void command_zcount(Call *call) {
    count_range(call, BY_SCORE);
}

void command_zlexcount(Call *call) {
    count_range(call, BY_MEMBER);
}

static size_t remove_members(Call *call, Object *zset, Query *q) {
    if (!settle_range(q, zset)) {
        return 0;
    }
    const size_t removed = zset_remove_range(call->ctx, zset, q->range);
    call_drop_if_empty(call, call->argv[1], zset);
    if (removed > 0) {
        call_changed_by(call, call->argv[1], removed);
    }
    return removed;
}

static void remove_range(Call *call, BoundKind by) {
    Query q = {.by = by};
    Object *zset = NULL;
    if (open_query(call, &q, &zset)) {
        reply_count(call->reply, remove_members(call, zset, &q));
    }
}

void command_zremrangebyrank(Call *call) {
    remove_range(call, BY_RANK);
}

void command_zremrangebyscore(Call *call) {
    remove_range(call, BY_SCORE);
}

void command_zremrangebylex(Call *call) {
    remove_range(call, BY_MEMBER);
}
