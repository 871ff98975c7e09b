/* Intersection, union and difference of sorted sets. A plain set may take part, with every score
 * as 1. Sums are taken from the smallest operand to the largest, as in Redis: the order of
 * additions can change a double's last digit. */
#include "commands/operands.h"

#include <math.h>

typedef enum {
    INTERSECTION,
    UNION,
    DIFFERENCE
} Operation;

typedef enum {
    ANSWER_LISTED,
    ANSWER_STORED,
    ANSWER_COUNTED
} Answer;

typedef enum {
    AGGREGATE_SUM,
    AGGREGATE_MIN,
    AGGREGATE_MAX,
    AGGREGATE_COUNT /* a sum in which every score is 1 */
} Aggregate;

typedef struct {
    Operation operation;
    Answer answer;
    Aggregate aggregate;
    bool with_scores;
    size_t limit;
    Operands sets;
    Results members;
} Algebra;

/* Infinity times 0, and infinity minus infinity, both count as 0. */
static double or_zero(double score) {
    return isnan(score) ? 0 : score;
}

static double aggregate(Aggregate how, double so_far, double score) {
    if (how == AGGREGATE_SUM || how == AGGREGATE_COUNT) {
        return or_zero(so_far + score);
    }
    return (how == AGGREGATE_MIN ? score < so_far : score > so_far) ? score : so_far;
}

static double weighted(const Algebra *algebra, size_t operand, double score) {
    return (algebra->aggregate == AGGREGATE_COUNT ? 1 : score) * algebra->sets.at[operand].weight;
}

static void intersect(Algebra *algebra) {
    const Operands *const sets = &algebra->sets;
    for (Members each = {.object = sets->at[0].value};
         algebra->members.count < algebra->limit && members_next(&each);) {
        double total = or_zero(weighted(algebra, 0, each.score));
        double score = 0;
        size_t other = 1;
        for (; other < sets->count && operand_holds(sets, other, &each, &score); other++) {
            total = aggregate(algebra->aggregate, total, weighted(algebra, other, score));
        }
        clock_spend(&sets->call->ctx->clock, COST_ELEMENT_VISITED, 1);
        if (other == sets->count) {
            results_add(&algebra->members, each.name, total);
        }
    }
}

/* Sorting by name brings each member's scores together. */
static void unite(Algebra *algebra) {
    Results all = {.pool = algebra->members.pool};
    for (size_t i = 0; i < algebra->sets.count; i++) {
        for (Members each = {.object = algebra->sets.at[i].value}; members_next(&each);) {
            results_add(&all, each.name, or_zero(weighted(algebra, i, each.score)));
        }
    }
    clock_spend(&algebra->sets.call->ctx->clock, COST_ELEMENT_VISITED, all.count);
    results_sort(&all, results_by_name);
    for (size_t i = 0; i < all.count;) {
        const Bytes name = sds_bytes(all.at[i].name);
        double total = all.at[i].score;
        while (++i < all.count && bytes_equal(name, sds_bytes(all.at[i].name))) {
            total = aggregate(algebra->aggregate, total, all.at[i].score);
        }
        results_add(&algebra->members, name, total);
    }
    results_release(&all);
}

static void subtract(Algebra *algebra) {
    for (Members each = {.object = algebra->sets.at[0].value}; members_next(&each);) {
        if (!operands_hold(&algebra->sets, 1, algebra->sets.count, &each)) {
            results_add(&algebra->members, each.name, each.score);
        }
    }
}

static bool read_weights(Call *call, Operands *sets, size_t first) {
    for (size_t i = 0; i < sets->count; i++) {
        if (!call_parse_score(call, call->argv[first + i], &sets->at[i].weight)) {
            return reply_error(call->reply, "ERR weight value is not a float");
        }
    }
    return true;
}

static bool read_aggregate(Call *call, Bytes word, Aggregate *how) {
    static const char *const WORDS[] = {"SUM", "MIN", "MAX", "COUNT"};
    size_t index = 0;
    const bool known = call_choice(call, word, WORDS, COUNT_OF(WORDS), &index);
    *how = (Aggregate)index;
    return known && (*how != AGGREGATE_COUNT || call_has(call, FEATURE_AGGREGATE_COUNT) ||
                     call_fail_syntax(call));
}

static bool read_options(Call *call, Algebra *algebra, size_t first) {
    const bool mixes = algebra->operation != DIFFERENCE && algebra->answer != ANSWER_COUNTED;
    bool ok = true;
    for (size_t i = first; i < call->argc && ok; i++) {
        const Bytes word = call->argv[i];
        const size_t left = call->argc - i - 1;
        if (mixes && bytes_is(word, "WEIGHTS") && left >= algebra->sets.count) {
            ok = read_weights(call, &algebra->sets, i + 1);
            i += algebra->sets.count;
        } else if (mixes && bytes_is(word, "AGGREGATE") && left > 0) {
            ok = read_aggregate(call, call->argv[++i], &algebra->aggregate);
        } else if (algebra->answer == ANSWER_LISTED && bytes_is(word, "WITHSCORES")) {
            algebra->with_scores = true;
        } else if (algebra->answer == ANSWER_COUNTED && bytes_is(word, "LIMIT") && left > 0) {
            ok = operands_read_limit(call, call->argv[++i], &algebra->limit);
        } else {
            ok = call_fail_syntax(call);
        }
    }
    return ok;
}

static void give_answer(Call *call, Algebra *algebra) {
    Results *const members = &algebra->members;
    if (algebra->answer == ANSWER_COUNTED) {
        reply_count(call->reply, members->count);
        return;
    }
    results_sort(members, results_by_score);
    if (algebra->answer == ANSWER_STORED) {
        store_sorted(call, members, SIZED_AT_THE_END);
        return;
    }
    reply_members_at(call->reply, call->reply->length, members->count, algebra->with_scores);
    for (size_t i = 0; i < members->count; i++) {
        reply_bulk(call->reply, sds_bytes(members->at[i].name));
        if (algebra->with_scores) {
            call_reply_score(call, members->at[i].score);
        }
    }
}

static void combine(Call *call, Operation operation, Answer answer) {
    const size_t first = answer == ANSWER_STORED ? 3 : 2;
    int64_t count = 0;
    if (!call_integer(call, call->argv[first - 1], &count) ||
        !(count > 0 || call_fail_naming(call, "at least 1 input key is needed for")) ||
        !((uint64_t)count <= call->argc - first || call_fail_syntax(call))) {
        return;
    }
    Algebra algebra = {operation, answer, .limit = SIZE_MAX,
                       .members = {.pool = call->reply->pool}};
    if (operands_open(&algebra.sets, call, first, (size_t)count, TYPE_ZSET) &&
        read_options(call, &algebra, first + (size_t)count)) {
        if (operation == DIFFERENCE) {
            subtract(&algebra);
        } else {
            operands_sort(&algebra.sets);
            (operation == UNION ? unite : intersect)(&algebra);
        }
        give_answer(call, &algebra);
    }
    results_release(&algebra.members);
    operands_close(&algebra.sets);
}

void command_zinter(Call *call) {
    combine(call, INTERSECTION, ANSWER_LISTED);
}

void command_zinterstore(Call *call) {
    combine(call, INTERSECTION, ANSWER_STORED);
}

void command_zintercard(Call *call) {
    combine(call, INTERSECTION, ANSWER_COUNTED);
}

void command_zunion(Call *call) {
    combine(call, UNION, ANSWER_LISTED);
}

void command_zunionstore(Call *call) {
    combine(call, UNION, ANSWER_STORED);
}

void command_zdiff(Call *call) {
    combine(call, DIFFERENCE, ANSWER_LISTED);
}

void command_zdiffstore(Call *call) {
    combine(call, DIFFERENCE, ANSWER_STORED);
}
