/* Intersection, union and difference. Each walks sets and asks the others about every member. */
#include "commands/operands.h"
#include "types/set.h"

typedef struct {
    Operands sets;
    size_t limit;    /* an intersection stops at this many members */
    Results members; /* of the answer */
    /* How Redis would have built the answer, which decides the encoding that STORE leaves. */
    const Object *like; /* start as a set like this one, rather than as an intset */
    bool by_removal;    /* copy the first set, then take members out */
} Algebra;

typedef void Operation(Algebra *algebra);

static bool fits_an_intset(const Context *ctx, const Results *members) {
    int64_t value = 0;
    for (size_t i = 0; i < members->count; i++) {
        if (!integer_parse(sds_bytes(members->at[i].name), &value)) {
            return false;
        }
    }
    return members->count <= context_limit(ctx, SETTING_INTSET_ENTRIES);
}

/* No result is larger than the smallest set, so that is the one to walk. */
static void intersect(Algebra *algebra) {
    Operands *const sets = &algebra->sets;
    operands_sort(sets);
    for (Members each = {.object = sets->at[0].value};
         algebra->members.count < algebra->limit && members_next(&each);) {
        size_t other = 1;
        double score = 0;
        while (other < sets->count && operand_holds(sets, other, &each, &score)) {
            other++;
        }
        clock_spend(&sets->call->ctx->clock, COST_ELEMENT_VISITED, 1);
        if (other == sets->count) {
            results_add(&algebra->members, each.name, 0);
        }
    }
    algebra->like = fits_an_intset(sets->call->ctx, &algebra->members) ? NULL : sets->at[0].value;
}

/* Keeps the members of one set that are in none of those from `first` up to `end`. */
static void keep_unshared(Algebra *algebra, size_t index, size_t first, size_t end) {
    for (Members each = {.object = algebra->sets.at[index].value}; members_next(&each);) {
        if (!operands_hold(&algebra->sets, first, end, &each)) {
            results_add(&algebra->members, each.name, 0);
        }
    }
}

static void unite(Algebra *algebra) {
    for (size_t i = 0; i < algebra->sets.count; i++) {
        keep_unshared(algebra, i, 0, i);
    }
}

/* Redis guesses which is less work: to look up each member of the first set in all the others, or
 * to copy it and remove each member of the others. Lookups count half, as they add fewer members.
 */
static void subtract(Algebra *algebra) {
    const Operands *const sets = &algebra->sets;
    size_t lookups = 0;
    size_t removals = 0;
    for (size_t i = 0; i < sets->count; i++) {
        lookups += sets->at[i].value == NULL ? 0 : operand_size(&sets->at[0]);
        removals += operand_size(&sets->at[i]);
    }
    algebra->by_removal = lookups / 2 > removals;
    keep_unshared(algebra, 0, 1, sets->count);
}

static void reply_members(Call *call, const Algebra *algebra) {
    reply_header(call->reply, ARRAY_SET, algebra->members.count);
    for (size_t i = 0; i < algebra->members.count; i++) {
        reply_bulk(call->reply, sds_bytes(algebra->members.at[i].name));
    }
}

static void reply_size(Call *call, const Algebra *algebra) {
    reply_count(call->reply, algebra->members.count);
}

/* Adds the members `passing`, then removes those that are not `staying`. Both are in one order. */
static void fill(Context *ctx, Object *set, const Results *passing, const Results *staying) {
    for (size_t i = 0; i < passing->count; i++) {
        set_add(ctx, set, sds_bytes(passing->at[i].name));
    }
    for (size_t i = 0, kept = 0; i < passing->count; i++) {
        const Bytes member = sds_bytes(passing->at[i].name);
        if (kept < staying->count && bytes_equal(member, sds_bytes(staying->at[kept].name))) {
            kept++;
        } else {
            set_remove(ctx, set, member);
        }
    }
}

static void store_members(Call *call, const Algebra *algebra) {
    reply_size(call, algebra);
    Results copied = {.pool = call->reply->pool};
    for (Members each = {.object = algebra->sets.at[0].value};
         algebra->by_removal && members_next(&each);) {
        results_add(&copied, each.name, 0);
    }
    const Results *const added = algebra->by_removal ? &copied : &algebra->members;
    if (added->count == 0 || algebra->members.count == 0) {
        store_nothing(call, call->argv[1]);
    } else {
        Verdict verdict;
        Object *const set = algebra->like != NULL
                                ? set_new_like(call->ctx, algebra->like, &verdict)
                                : set_new(call->ctx, sds_bytes(added->at[0].name), 0, &verdict);
        store_value(call, call->argv[1], set);
        object_report_choice(call->ctx, set, verdict);
        fill(call->ctx, set, added, &algebra->members);
    }
    results_release(&copied);
}

typedef struct {
    size_t first, count, limit;
    void (*finish)(Call *call, const Algebra *algebra);
} Request;

static void combine(Call *call, Operation *operation, Request request) {
    Algebra algebra = {.limit = request.limit, .members = {.pool = call->reply->pool}};
    if (operands_open(&algebra.sets, call, request.first, request.count, TYPE_SET)) {
        operation(&algebra);
        request.finish(call, &algebra);
    }
    results_release(&algebra.members);
    operands_close(&algebra.sets);
}

static void list(Call *call, Operation *operation) {
    combine(call, operation, (Request){1, call->argc - 1, SIZE_MAX, reply_members});
}

static void store(Call *call, Operation *operation) {
    combine(call, operation, (Request){2, call->argc - 2, SIZE_MAX, store_members});
}

void command_sinter(Call *call) {
    list(call, intersect);
}

void command_sunion(Call *call) {
    list(call, unite);
}

void command_sdiff(Call *call) {
    list(call, subtract);
}

void command_sinterstore(Call *call) {
    store(call, intersect);
}

void command_sunionstore(Call *call) {
    store(call, unite);
}

void command_sdiffstore(Call *call) {
    store(call, subtract);
}

void command_sintercard(Call *call) {
    Request request = {2, 0, SIZE_MAX, reply_size};
    if (!call_positive(call, call->argv[1], "numkeys", &request.count)) {
        return;
    }
    if (request.count > call->argc - 2) {
        reply_error(call->reply, "ERR Number of keys can't be greater than number of args");
        return;
    }
    for (size_t i = 2 + request.count; i < call->argc; i += 2) {
        if (!((bytes_is(call->argv[i], "LIMIT") && i + 1 < call->argc) || call_fail_syntax(call)) ||
            !operands_read_limit(call, call->argv[i + 1], &request.limit)) {
            return;
        }
    }
    combine(call, intersect, request);
}
