/* The pops that wait for something to pop. With a value there already, each is its plain form. */
#include "clients/blocking.h"
#include "commands/list_pop.h"
#include "commands/zset_pop.h"

/* Seconds, where 0 means for ever. */
static bool read_timeout(Call *call, Bytes text, int64_t *deadline_ms) {
    if (!integer_parse(text, &(int64_t){0}) && !call_has(call, FEATURE_FRACTIONAL_TIMEOUT)) {
        return reply_error(call->reply, "ERR timeout is not an integer or out of range");
    }
    Extended seconds;
    if (!extended_parse(text, &seconds)) {
        return reply_error(call->reply, "ERR timeout is not a float or out of range");
    }
    int64_t ms = 0;
    const bool fits = extended_to_integer(
        extended_times(seconds, 1000),
        call->ctx->profile->truncates_timeouts ? ROUND_TOWARD_ZERO : ROUND_UP, &ms);
    if (fits ? ms < 0 : seconds.is_negative) {
        return reply_error(call->reply, "ERR timeout is negative");
    }
    if (!fits || ms > INT64_MAX - call->now_ms) {
        return reply_error(call->reply, "ERR timeout is out of range");
    }
    *deadline_ms = ms == 0 ? NO_DEADLINE : call->now_ms + ms;
    return true;
}

/* Before 7.2, a woken client pops from the key that woke it, though one it named earlier has
 * items too. */
static void narrow_to_ready(const Call *call, const Bytes **keys, size_t *count) {
    if (call->ready_key != NULL && !call->ctx->profile->reruns_blocked) {
        *keys = call->ready_key;
        *count = 1;
    }
}

/* Inside a transaction nobody else can push, so waiting would be for ever. */
static void wait_for(Call *call, const Bytes *keys, size_t count, ValueType type,
                     int64_t deadline_ms) {
    if (call->session->transaction.is_open || call->ready_key != NULL) {
        reply_nil_array(call->reply);
    } else {
        Sessions *const all = &call->engine->sessions;
        const Wait wait = {.command = saved_command_new(&all->memory, call->argv, call->argc),
                           .type = type,
                           .since_ms = call->now_ms,
                           .deadline_ms = deadline_ms};
        blocking_wait(call->ctx, all, call->session, wait, keys, count);
    }
}

static void pop_list(Call *call, ListPop pop, Bytes timeout) {
    int64_t deadline_ms = 0;
    narrow_to_ready(call, &pop.keys, &pop.key_count);
    if (read_timeout(call, timeout, &deadline_ms) && !list_pop_first(call, &pop)) {
        wait_for(call, pop.keys, pop.key_count, TYPE_LIST, deadline_ms);
    }
}

static void pop_zset(Call *call, ZsetPop pop, Bytes timeout) {
    int64_t deadline_ms = 0;
    narrow_to_ready(call, &pop.keys, &pop.key_count);
    if (read_timeout(call, timeout, &deadline_ms) && !zset_pop_first(call, &pop)) {
        wait_for(call, pop.keys, pop.key_count, TYPE_ZSET, deadline_ms);
    }
}

void command_blpop(Call *call) {
    pop_list(call, (ListPop){call->argv + 1, call->argc - 2, LIST_HEAD, 1, false, true},
             call->argv[call->argc - 1]);
}

void command_brpop(Call *call) {
    pop_list(call, (ListPop){call->argv + 1, call->argc - 2, LIST_TAIL, 1, false, true},
             call->argv[call->argc - 1]);
}

void command_blmpop(Call *call) {
    ListPop pop;
    if (list_pop_read(call, 2, &pop)) {
        pop_list(call, pop, call->argv[1]);
    }
}

void command_bzpopmin(Call *call) {
    pop_zset(call, (ZsetPop){call->argv + 1, call->argc - 2, false, 1, POP_KEYED},
             call->argv[call->argc - 1]);
}

void command_bzpopmax(Call *call) {
    pop_zset(call, (ZsetPop){call->argv + 1, call->argc - 2, true, 1, POP_KEYED},
             call->argv[call->argc - 1]);
}

void command_bzmpop(Call *call) {
    ZsetPop pop;
    if (zset_pop_read(call, 2, &pop)) {
        pop_zset(call, pop, call->argv[1]);
    }
}

static void move(Call *call, ListEnd from, ListEnd to) {
    int64_t deadline_ms = 0;
    if (!read_timeout(call, call->argv[call->argc - 1], &deadline_ms) ||
        list_move(call, from, to)) {
        return;
    }
    if (call->session->transaction.is_open) {
        reply_nil(call->reply);
    } else {
        wait_for(call, call->argv + 1, 1, TYPE_LIST, deadline_ms);
    }
}

void command_brpoplpush(Call *call) {
    move(call, LIST_TAIL, LIST_HEAD);
}

void command_blmove(Call *call) {
    ListEnd from = LIST_HEAD;
    ListEnd to = LIST_HEAD;
    if (list_end_read(call, call->argv[3], &from) && list_end_read(call, call->argv[4], &to)) {
        move(call, from, to);
    }
}

void command_client_unblock(Call *call) {
    const bool with_error = call->argc == 4 && bytes_is(call->argv[3], "ERROR");
    int64_t id = 0;
    if (!(call->argc <= 4 || call_fail_subcommand(call)) ||
        !(call->argc == 3 || with_error || bytes_is(call->argv[3], "TIMEOUT") ||
          reply_error(call->reply, "ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR")) ||
        !call_integer(call, call->argv[2], &id)) {
        return;
    }
    Session *const target = session_find(&call->engine->sessions, id);
    const bool was_waiting = target != NULL && session_is_waiting(target);
    if (was_waiting) {
        blocking_interrupt(call->ctx, &call->engine->sessions, target, with_error);
    }
    reply_integer(call->reply, was_waiting);
}
