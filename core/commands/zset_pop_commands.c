/* Commands that take the lowest or highest members out of a sorted set. */
#include "commands/zset_pop.h"
#include "types/zset_range.h"

static void reply_popped(Call *call, const Object *zset, const ZsetPop *pop, size_t count) {
    ZsetCursor at = {.zset = zset};
    if (pop->highest) {
        const Bound last = {.kind = BY_RANK, .inclusive = true, .rank = object_count(zset)};
        at = zset_seek(call->ctx, zset, GOAL_RANGE, last);
    } else {
        zset_next(&at);
    }
    for (size_t i = 0; i < count; i++) {
        if (pop->shape == POP_NESTED) {
            reply_array(call->reply, 2);
        }
        Digits digits;
        reply_bulk(call->reply, zset_member(&at, &digits));
        call_reply_score(call, zset_score(&at));
        (pop->highest ? zset_previous : zset_next)(&at);
    }
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, count);
}

static void pop_from(Call *call, Bytes key, Object *zset, const ZsetPop *pop) {
    const size_t size = object_count(zset);
    const size_t count = pop->count < size ? pop->count : size;
    if (pop->shape == POP_NESTED) {
        reply_array(call->reply, 2);
        reply_bulk(call->reply, key);
        reply_array(call->reply, count);
    } else if (pop->shape == POP_KEYED) {
        reply_array(call->reply, 1 + 2 * count);
        reply_bulk(call->reply, key);
    } else {
        reply_header(call->reply, call->argc == 3 ? ARRAY_PAIRS : ARRAY_PLAIN, 2 * count);
    }
    if (count == 0) {
        return;
    }
    reply_popped(call, zset, pop, count);
    const size_t before = pop->highest ? size - count : 0;
    const ZsetRange range = {{.kind = BY_RANK, .rank = before + 1},
                             {.kind = BY_RANK, .inclusive = true, .rank = before + count}};
    zset_remove_range(call->ctx, zset, range);
    call_drop_if_empty(call, key, zset);
    call_changed_as(call, key, count,
                    (Notice){.kind = NOTICE_ZSET, .name = pop->highest ? "zpopmax" : "zpopmin"});
}

bool zset_pop_first(Call *call, const ZsetPop *pop) {
    for (size_t i = 0; i < pop->key_count; i++) {
        Object *zset = NULL;
        if (!call_lookup_as(call, pop->keys[i], TYPE_ZSET, &zset)) {
            return true;
        }
        if (zset != NULL) {
            pop_from(call, pop->keys[i], zset, pop);
            return true;
        }
    }
    return false;
}

bool zset_pop_read(Call *call, size_t at, ZsetPop *pop) {
    static const char *const ENDS[] = {"MIN", "MAX"};
    MultiPop read;
    const bool ok = call_multi_pop(call, at, ENDS, &read);
    *pop = (ZsetPop){read.keys, read.key_count, read.end == 1, read.count, POP_NESTED};
    return ok;
}

static void pop_one_key(Call *call, bool highest) {
    int64_t count = 1;
    if (!(call->argc <= 3 || call_fail_syntax(call)) ||
        (call->argc == 3 && !(call->ctx->profile->loose_counts ? call_integer : call_count)(
                                call, call->argv[2], &count))) {
        return;
    }
    if (count <= 0 && call->ctx->profile->loose_counts) {
        reply_array(call->reply, 0);
        return;
    }
    const ZsetPop pop = {call->argv + 1, 1, highest, size_saturated((uint64_t)count), POP_FLAT};
    if (!zset_pop_first(call, &pop)) {
        reply_array(call->reply, 0);
    }
}

void command_zpopmin(Call *call) {
    pop_one_key(call, false);
}

void command_zpopmax(Call *call) {
    pop_one_key(call, true);
}

void command_zmpop(Call *call) {
    ZsetPop pop;
    if (zset_pop_read(call, 1, &pop) && !zset_pop_first(call, &pop)) {
        reply_nil_array(call->reply);
    }
}
