/* Commands on single members of a sorted set. */
#include "commands/call.h"
#include "types/zset.h"
#include "types/zset_range.h"

#include <math.h>

typedef struct {
    bool nx, xx, gt, lt, count_changed, increment;
} AddOptions;

typedef enum {
    ADD_SKIPPED,
    ADD_SAME,
    ADD_CHANGED,
    ADD_NEW,
    ADD_NOT_A_NUMBER
} AddOutcome;

/* Leaves the member's resulting score in *score. */
static AddOutcome add_one(Context *ctx, Object *zset, AddOptions options, Bytes member,
                          double *score) {
    const ZsetPlace place = zset_find(ctx, zset, member);
    if (place.found ? options.nx : options.xx) {
        return ADD_SKIPPED;
    }
    if (!place.found) {
        zset_insert(ctx, zset, member, *score);
        return ADD_NEW;
    }
    if (options.increment) {
        *score += place.score;
    }
    if (isnan(*score)) {
        return ADD_NOT_A_NUMBER;
    }
    if ((options.gt && *score <= place.score) || (options.lt && *score >= place.score)) {
        return ADD_SKIPPED;
    }
    if (*score == place.score) {
        return ADD_SAME;
    }
    zset_rescore(ctx, zset, place, member, *score);
    return ADD_CHANGED;
}

/* Returns the position of the first score. */
static size_t read_options(Call *call, AddOptions *options) {
    const struct {
        const char *word;
        bool *flag;
    } flags[] = {{"NX", &options->nx},
                 {"XX", &options->xx},
                 {"GT", &options->gt},
                 {"LT", &options->lt},
                 {"CH", &options->count_changed},
                 {"INCR", &options->increment}};
    size_t at = 2;
    for (; at < call->argc; at++) {
        size_t i = 0;
        while (i < COUNT_OF(flags) && !bytes_is(call->argv[at], flags[i].word)) {
            i++;
        }
        if (i == COUNT_OF(flags) ||
            ((flags[i].flag == &options->gt || flags[i].flag == &options->lt) &&
             !call_has(call, FEATURE_ZADD_GT_LT))) {
            break;
        }
        *flags[i].flag = true;
    }
    return at;
}

/* Everything is checked first, so that a bad score changes nothing. */
static bool check_pairs(Call *call, AddOptions options, size_t first) {
    const size_t words = call->argc - first;
    if (words == 0 || words % 2 != 0) {
        return call_fail_syntax(call);
    }
    if (options.nx && options.xx) {
        return reply_error(call->reply,
                           "ERR XX and NX options at the same time are not compatible");
    }
    if (options.nx + options.gt + options.lt > 1) {
        return reply_error(call->reply,
                           "ERR GT, LT, and/or NX options at the same time are not compatible");
    }
    if (options.increment && words > 2) {
        return reply_error(call->reply, "ERR INCR option supports a single increment-element pair");
    }
    double score = 0;
    for (size_t i = first; i < call->argc; i += 2) {
        if (!call_score(call, call->argv[i], &score)) {
            return false;
        }
    }
    return true;
}

static Bytes longest_member(const Call *call, size_t first) {
    Bytes longest = call->argv[first + 1];
    for (size_t i = first + 1; i < call->argc; i += 2) {
        longest = call->argv[i].length > longest.length ? call->argv[i] : longest;
    }
    return longest;
}

static void add(Call *call, AddOptions options) {
    const size_t first = read_options(call, &options);
    const size_t pairs = (call->argc - first) / 2;
    Object *zset = NULL;
    if (!check_pairs(call, options, first) ||
        !call_lookup_as(call, call->argv[1], TYPE_ZSET, &zset)) {
        return;
    }
    const bool measures = call->ctx->profile->measures_members_first;
    const Bytes longest = measures ? longest_member(call, first) : call->argv[first + 1];
    if (zset != NULL) {
        zset_expect(call->ctx, zset, pairs, measures ? longest.length : 0);
    } else if (!options.xx) {
        Verdict verdict;
        zset = zset_new(call->ctx, longest, pairs, &verdict);
        call_add(call, call->argv[1], zset);
        object_report_choice(call->ctx, zset, verdict);
    }
    AddOutcome outcome = ADD_SKIPPED;
    double score = 0;
    size_t counted = 0;
    size_t changed = 0;
    for (size_t i = first; i < call->argc && zset != NULL; i += 2) {
        score_parse(call->argv[i], &score);
        outcome = add_one(call->ctx, zset, options, call->argv[i + 1], &score);
        counted += outcome == ADD_NEW || (outcome == ADD_CHANGED && options.count_changed) ? 1 : 0;
        changed += outcome == ADD_NEW || outcome == ADD_CHANGED ? 1 : 0;
    }
    if (changed > 0) {
        call_changed_as(
            call, call->argv[1], changed,
            (Notice){.kind = NOTICE_ZSET, .name = options.increment ? "zincr" : "zadd"});
    }
    if (!options.increment) {
        reply_count(call->reply, counted);
    } else if (outcome == ADD_NOT_A_NUMBER) {
        reply_error(call->reply, "ERR resulting score is not a number (NaN)");
    } else if (outcome == ADD_SKIPPED) {
        reply_nil(call->reply);
    } else {
        call_reply_score(call, score);
    }
}

void command_zadd(Call *call) {
    add(call, (AddOptions){0});
}

void command_zincrby(Call *call) {
    add(call, (AddOptions){.increment = true});
}

void command_zrem(Call *call) {
    call_remove_each(call, TYPE_ZSET, zset_remove);
}

void command_zcard(Call *call) {
    call_reply_size(call, TYPE_ZSET);
}

static ZsetPlace find(Call *call, Object *zset, Bytes member) {
    return zset == NULL ? (ZsetPlace){.found = false} : zset_find(call->ctx, zset, member);
}

static void reply_scores(Call *call, bool as_array) {
    Object *zset = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_ZSET, &zset)) {
        return;
    }
    if (as_array) {
        reply_array(call->reply, call->argc - 2);
    }
    for (size_t i = 2; i < call->argc; i++) {
        const ZsetPlace place = find(call, zset, call->argv[i]);
        if (place.found) {
            call_reply_score(call, place.score);
        } else {
            reply_nil(call->reply);
        }
    }
}

void command_zscore(Call *call) {
    reply_scores(call, false);
}

void command_zmscore(Call *call) {
    reply_scores(call, true);
}

static void reply_rank(Call *call, bool from_the_top) {
    const bool with_score = call->argc == 4;
    Object *zset = NULL;
    if (!(call->argc <= 4 || call_fail_arity(call)) ||
        !(!with_score || bytes_is(call->argv[3], "WITHSCORE") || call_fail_syntax(call)) ||
        !call_lookup_as(call, call->argv[1], TYPE_ZSET, &zset)) {
        return;
    }
    const ZsetPlace place = find(call, zset, call->argv[2]);
    if (!place.found) {
        (with_score ? reply_nil_array : reply_nil)(call->reply);
        return;
    }
    const Bound bound = {BY_SCORE_AND_MEMBER, true, place.score, call->argv[2], 0};
    const size_t rank = zset_seek(call->ctx, zset, GOAL_RANK, bound).rank;
    if (with_score) {
        reply_array(call->reply, 2);
    }
    reply_count(call->reply,
                from_the_top ? object_count(zset) - rank : rank - 1); /* clients count from 0 */
    if (with_score) {
        call_reply_score(call, place.score);
    }
}

void command_zrank(Call *call) {
    reply_rank(call, false);
}

void command_zrevrank(Call *call) {
    reply_rank(call, true);
}
