/* Commands on the members of one set. */
#include "commands/call.h"
#include "types/elements.h"
#include "types/set.h"

enum {
    REBUILD_RATIO = 5 /* members popped for each one that stays */
};

static Object *create_set(Call *call, Bytes key, Bytes first, size_t count) {
    Verdict verdict;
    Object *const set = set_new(call->ctx, first, count, &verdict);
    call_add(call, key, set);
    object_report_choice(call->ctx, set, verdict);
    return set;
}

void command_sadd(Call *call) {
    Object *set = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_SET, &set)) {
        return;
    }
    if (set == NULL) {
        set = create_set(call, call->argv[1], call->argv[2], call->argc - 2);
    } else {
        set_expect(call->ctx, set, call->argc - 2);
    }
    size_t added = 0;
    for (size_t i = 2; i < call->argc; i++) {
        added += set_add(call->ctx, set, call->argv[i]) ? 1 : 0;
    }
    if (added > 0) {
        call_changed_by(call, call->argv[1], added);
    }
    reply_count(call->reply, added);
}

void command_srem(Call *call) {
    call_remove_each(call, TYPE_SET, set_remove);
}

void command_scard(Call *call) {
    call_reply_size(call, TYPE_SET);
}

void command_smembers(Call *call) {
    Object *set = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_SET, &set)) {
        return;
    }
    const size_t count = set == NULL ? 0 : object_count(set);
    reply_header(call->reply, ARRAY_SET, count);
    for (Elements each = {.object = set}; count > 0 && elements_next(&each);) {
        reply_bulk(call->reply, each.name);
    }
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, count);
}

static void reply_membership(Call *call, bool as_array) {
    Object *set = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_SET, &set)) {
        return;
    }
    if (as_array) {
        reply_array(call->reply, call->argc - 2);
    }
    for (size_t i = 2; i < call->argc; i++) {
        reply_integer(call->reply, set != NULL && set_contains(call->ctx, set, call->argv[i]));
    }
}

void command_sismember(Call *call) {
    reply_membership(call, false);
}

void command_smismember(Call *call) {
    reply_membership(call, true);
}

void command_smove(Call *call) {
    const Bytes member = call->argv[3];
    Object *from = NULL;
    Object *to = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_SET, &from) ||
        (from != NULL && !call_lookup_as(call, call->argv[2], TYPE_SET, &to))) {
        return;
    }
    db_turn_to(call->ctx, call->db, call->argv[1]);
    if (from == NULL || from == to) {
        reply_integer(call->reply, from != NULL && set_contains(call->ctx, from, member));
        return;
    }
    const bool moved = set_remove(call->ctx, from, member);
    if (moved) {
        call_drop_if_empty(call, call->argv[1], from);
        call_changed_as(call, call->argv[1], 1, (Notice){.kind = NOTICE_SET, .name = "srem"});
        db_turn_to(call->ctx, call->db, call->argv[2]);
        to = to == NULL ? create_set(call, call->argv[2], member, 1) : to;
        if (set_add(call->ctx, to, member)) {
            call_changed_as(call, call->argv[2], 1, (Notice){.kind = NOTICE_SET, .name = "sadd"});
        }
    }
    reply_integer(call->reply, moved);
}

static void pop_one(Call *call, Object *set) {
    Digits digits;
    const Bytes member = set_random(call->ctx, set, &digits);
    reply_bulk(call->reply, member);
    /* The reply's copy outlives the removal; the set's own does not. */
    const size_t end = call->reply->length - 2;
    set_remove(call->ctx, set, bytes_slice(buffer_bytes(call->reply), end - member.length, end));
}

/* To pop nearly all of a set, Redis moves the few members that stay into a new one. So this is the
 * one command after which a hash table can be a listpack again, or an intset narrower. */
static void rebuild(Call *call, const Object *set) {
    Verdict verdict;
    Object *const fresh = set_new_like(call->ctx, set, &verdict);
    Object *const old = db_replace(call->ctx, call->db, call->argv[1], fresh);
    object_report_choice(call->ctx, fresh, verdict);
    for (Elements each = {.object = old}; elements_next(&each);) {
        set_add(call->ctx, fresh, each.name);
    }
    object_free(call->ctx, old);
}

void command_spop(Call *call) {
    int64_t count = 1;
    Object *set = NULL;
    if (!(call->argc <= 3 || call_fail_syntax(call)) ||
        (call->argc == 3 && !call_count(call, call->argv[2], &count)) ||
        !call_lookup_as(call, call->argv[1], TYPE_SET, &set)) {
        return;
    }
    const size_t size = set == NULL ? 0 : object_count(set);
    const size_t popped = (uint64_t)count < size ? (size_t)count : size;
    if (call->argc == 3) {
        reply_header(call->reply, ARRAY_SET, popped);
    } else if (set == NULL) {
        reply_nil(call->reply);
    }
    for (size_t i = 0; i < popped; i++) {
        pop_one(call, set);
    }
    const bool is_left = set != NULL && !call_drop_if_empty(call, call->argv[1], set);
    if (popped > 0) {
        call_changed_by(call, call->argv[1], popped);
    }
    if (is_left && set->encoding != ENCODING_LISTPACK &&
        popped >= REBUILD_RATIO * (size - popped)) {
        rebuild(call, set);
    }
}
