/* Intersection, union and difference. Each walks sets and asks the others about every member. */
#include "commands/call.h"
#include "types/elements.h"
#include "types/set.h"

typedef struct {
    Bytes key;
    Object *set; /* NULL if the key is missing, which is the same as an empty set */
} Operand;

typedef struct {
    Call *call;
    Operand *operands;
    size_t count;
    size_t listed;
} Algebra;

static bool holds(const Algebra *algebra, size_t index, const Object *walked, Bytes member) {
    const Operand *const operand = &algebra->operands[index];
    algebra->call->ctx->key = operand->key;
    /* A lookup in the set being walked could move its buckets under the walk. */
    return operand->set == walked ||
           (operand->set != NULL && set_contains(algebra->call->ctx, operand->set, member));
}

/* Lists the members of one operand that are in all of the operands from `first` up to `end`, or,
 * if `wanted` is false, in none of them. */
static void list_filtered(Algebra *algebra, size_t index, size_t first, size_t end, bool wanted) {
    const Object *const walked = algebra->operands[index].set;
    for (Elements each = {.object = walked}; walked != NULL && elements_next(&each);) {
        size_t other = first;
        while (other < end && holds(algebra, other, walked, each.name) == wanted) {
            other++;
        }
        clock_spend(&algebra->call->ctx->clock, COST_ELEMENT_VISITED, 1);
        if (other == end) {
            reply_bulk(algebra->call->reply, each.name);
            algebra->listed++;
        }
    }
}

static size_t size_of(const Operand *operand) {
    return operand->set == NULL ? 0 : object_count(operand->set);
}

/* No result is larger than the smallest set, so that is the one to walk. */
static void intersect(Algebra *algebra) {
    size_t smallest = 0;
    for (size_t i = 1; i < algebra->count; i++) {
        if (size_of(&algebra->operands[i]) < size_of(&algebra->operands[smallest])) {
            smallest = i;
        }
    }
    list_filtered(algebra, smallest, 0, algebra->count, true);
}

static void unite(Algebra *algebra) {
    for (size_t i = 0; i < algebra->count; i++) {
        list_filtered(algebra, i, 0, i, false);
    }
}

static void subtract(Algebra *algebra) {
    list_filtered(algebra, 0, 1, algebra->count, false);
}

static void combine(Call *call, void (*operation)(Algebra *algebra)) {
    const size_t count = call->argc - 1;
    Algebra algebra = {call, pool_alloc(call->reply->pool, count * sizeof(Operand)), count, 0};
    bool ok = true;
    for (size_t i = 0; i < count && ok; i++) {
        algebra.operands[i].key = call->argv[i + 1];
        ok = call_lookup_as(call, call->argv[i + 1], TYPE_SET, &algebra.operands[i].set);
    }
    if (ok) {
        const size_t start = call->reply->length;
        operation(&algebra);
        reply_array_at(call->reply, start, algebra.listed);
    }
    pool_free(call->reply->pool, algebra.operands, count * sizeof(Operand));
}

void command_sinter(Call *call) {
    combine(call, intersect);
}

void command_sunion(Call *call) {
    combine(call, unite);
}

void command_sdiff(Call *call) {
    combine(call, subtract);
}
