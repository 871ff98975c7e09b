/* Commands on the ends of a list, which cost the same however long it is. */
#include "commands/list_pop.h"

Object *list_push_all(Call *call, Bytes key, Object *list, ListEnd end, const Bytes *items,
                      size_t count) {
    db_turn_to(call->ctx, call->db, key);
    if (list == NULL) {
        Verdict verdict;
        list = list_new(call->ctx, &verdict);
        call_add(call, key, list);
        object_report_choice(call->ctx, list, verdict);
    }
    list_expect(call->ctx, list, items, count);
    for (size_t i = 0; i < count; i++) {
        list_push(call->ctx, list, end, items[i]);
    }
    call_changed_as(call, key, count,
                    (Notice){.kind = NOTICE_LIST, .name = end == LIST_HEAD ? "lpush" : "rpush"});
    return list;
}

static void settle(Call *call, Bytes key, Object *list) {
    db_turn_to(call->ctx, call->db, key);
    if (!call_drop_if_empty(call, key, list)) {
        list_settle(call->ctx, list);
    }
}

void list_removed_from(Call *call, Bytes key, Object *list, size_t count) {
    settle(call, key, list);
    call_changed_by(call, key, count);
}

static void popped_from(Call *call, Bytes key, Object *list, ListEnd end, size_t count) {
    settle(call, key, list);
    call_changed_as(call, key, count,
                    (Notice){.kind = NOTICE_LIST, .name = end == LIST_HEAD ? "lpop" : "rpop"});
}

static void push(Call *call, ListEnd end, bool only_existing) {
    Object *list = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_LIST, &list)) {
        return;
    }
    if (list != NULL || !only_existing) {
        list = list_push_all(call, call->argv[1], list, end, call->argv + 2, call->argc - 2);
    }
    reply_count(call->reply, list == NULL ? 0 : object_count(list));
}

void command_lpush(Call *call) {
    push(call, LIST_HEAD, false);
}

void command_rpush(Call *call) {
    push(call, LIST_TAIL, false);
}

void command_lpushx(Call *call) {
    push(call, LIST_HEAD, true);
}

void command_rpushx(Call *call) {
    push(call, LIST_TAIL, true);
}

static void pop_from(Call *call, Bytes key, Object *list, const ListPop *pop) {
    const size_t count = pop->count < object_count(list) ? pop->count : object_count(list);
    if (pop->with_key) {
        reply_array(call->reply, 2);
        reply_bulk(call->reply, key);
    }
    if (pop->as_array) {
        reply_array(call->reply, count);
    }
    const ListCursor first = list_end(list, pop->end);
    ListCursor last = first;
    for (size_t i = 0; i < count; i++) {
        Digits digits;
        if (i > 0) {
            list_step(&last, pop->end == LIST_HEAD ? LIST_TAIL : LIST_HEAD);
        }
        reply_bulk(call->reply, list_text(&last, &digits));
    }
    if (count > 0) {
        list_delete(call->ctx, list, pop->end == LIST_HEAD ? first : last, count);
        popped_from(call, key, list, pop->end, count);
    }
}

bool list_pop_first(Call *call, const ListPop *pop) {
    for (size_t i = 0; i < pop->key_count; i++) {
        Object *list = NULL;
        if (!call_lookup_as(call, pop->keys[i], TYPE_LIST, &list)) {
            return true;
        }
        if (list != NULL) {
            pop_from(call, pop->keys[i], list, pop);
            return true;
        }
    }
    return false;
}

static void pop_one_key(Call *call, ListEnd end) {
    int64_t count = 1;
    if (!(call->argc <= 3 || call_fail_arity(call)) ||
        (call->argc == 3 && !call_count(call, call->argv[2], &count))) {
        return;
    }
    const ListPop pop = {call->argv + 1,  1,    end, size_saturated((uint64_t)count),
                         call->argc == 3, false};
    if (count == 0 && call->ctx->profile->loose_counts) {
        reply_nil_array(call->reply);
    } else if (!list_pop_first(call, &pop)) {
        (pop.as_array && !call->ctx->profile->loose_counts ? reply_nil_array
                                                           : reply_nil)(call->reply);
    }
}

void command_lpop(Call *call) {
    pop_one_key(call, LIST_HEAD);
}

void command_rpop(Call *call) {
    pop_one_key(call, LIST_TAIL);
}

static const char *const ENDS[] = {[LIST_HEAD] = "LEFT", [LIST_TAIL] = "RIGHT"};

bool list_end_read(Call *call, Bytes word, ListEnd *end) {
    size_t index = 0;
    const bool known = call_choice(call, word, ENDS, COUNT_OF(ENDS), &index);
    *end = (ListEnd)index;
    return known;
}

bool list_pop_read(Call *call, size_t at, ListPop *pop) {
    MultiPop read;
    const bool ok = call_multi_pop(call, at, ENDS, &read);
    *pop = (ListPop){read.keys, read.key_count, (ListEnd)read.end, read.count, true, true};
    return ok;
}

void command_lmpop(Call *call) {
    ListPop pop;
    if (list_pop_read(call, 1, &pop) && !list_pop_first(call, &pop)) {
        reply_nil_array(call->reply);
    }
}

bool list_move(Call *call, ListEnd from, ListEnd to) {
    Object *source = NULL;
    Object *destination = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_LIST, &source)) {
        return true;
    }
    if (source == NULL) {
        return false;
    }
    if (call_lookup_as(call, call->argv[2], TYPE_LIST, &destination)) {
        Buffer copy = {.pool = call->reply->pool};
        Digits digits;
        const ListCursor at = list_end(source, from);
        buffer_append(&copy, list_text(&at, &digits));
        const Bytes item = buffer_bytes(&copy);
        reply_bulk(call->reply, item);
        db_turn_to(call->ctx, call->db, call->argv[1]);
        list_delete(call->ctx, source, at, 1);
        list_push_all(call, call->argv[2], destination, to, &item, 1);
        popped_from(call, call->argv[1], source, from, 0); /* the push counted for both */
        buffer_release(&copy);
    }
    return true;
}

void command_rpoplpush(Call *call) {
    if (!list_move(call, LIST_TAIL, LIST_HEAD)) {
        reply_nil(call->reply);
    }
}

void command_lmove(Call *call) {
    ListEnd from = LIST_HEAD;
    ListEnd to = LIST_HEAD;
    if (list_end_read(call, call->argv[3], &from) && list_end_read(call, call->argv[4], &to) &&
        !list_move(call, from, to)) {
        reply_nil(call->reply);
    }
}
