/* Looking up the operands, ordering them, and asking them about a member. */
#include "commands/operands.h"

#include "types/set.h"
#include "types/zset.h"

#include <stdlib.h>

bool operands_open(Operands *operands, Call *call, size_t first, size_t count, ValueType also) {
    *operands = (Operands){call, pool_alloc(call->reply->pool, count * sizeof(Operand)), count};
    for (size_t i = 0; i < count; i++) {
        Object *const value = call_read_source(call, call->argv[first + i]);
        if (value != NULL && value->type != TYPE_SET && value->type != also) {
            return call_fail_type(call);
        }
        operands->at[i] = (Operand){call->argv[first + i], value, 1, i};
    }
    return true;
}

void operands_close(Operands *operands) {
    pool_free(operands->call->reply->pool, operands->at, operands->count * sizeof(Operand));
}

size_t operand_size(const Operand *operand) {
    return operand->value == NULL ? 0 : object_count(operand->value);
}

static int by_size(const void *first, const void *second) {
    const Operand *const a = first;
    const Operand *const b = second;
    if (operand_size(a) != operand_size(b)) {
        return operand_size(a) < operand_size(b) ? -1 : 1;
    }
    return a->position < b->position ? -1 : 1;
}

void operands_sort(Operands *operands) {
    qsort(operands->at, operands->count, sizeof(Operand), by_size);
}

bool operand_holds(const Operands *operands, size_t index, const Members *walk, double *score) {
    Context *const ctx = operands->call->ctx;
    Object *const value = operands->at[index].value;
    /* A lookup in the set being walked could move its buckets under the walk. */
    if (value == NULL || value == walk->object) {
        *score = walk->score;
        return value != NULL;
    }
    db_turn_to(ctx, operands->call->db, operands->at[index].key);
    if (value->type == TYPE_SET) {
        *score = 1;
        return set_contains(ctx, value, walk->name);
    }
    const ZsetPlace place = zset_find(ctx, value, walk->name);
    *score = place.score;
    return place.found;
}

bool operands_hold(const Operands *operands, size_t first, size_t end, const Members *walk) {
    clock_spend(&operands->call->ctx->clock, COST_ELEMENT_VISITED, 1);
    double score = 0;
    while (first < end && !operand_holds(operands, first, walk, &score)) {
        first++;
    }
    return first < end;
}

bool operands_read_limit(Call *call, Bytes text, size_t *limit) {
    int64_t number = 0;
    if (!integer_parse(text, &number) || number < 0) {
        return reply_error(call->reply, "ERR LIMIT can't be negative");
    }
    *limit = number == 0 ? SIZE_MAX : size_saturated((uint64_t)number);
    return true;
}
