/* The EXPIRE and TTL families. Whatever form a client uses, a deadline is stored as an absolute
 * time in milliseconds. */
#include "commands/call.h"

typedef struct {
    bool nx, xx, gt, lt;
} Conditions;

static bool read_conditions(Call *call, Conditions *c) {
    for (size_t i = 3; i < call->argc; i++) {
        const Bytes word = call->argv[i];
        if (bytes_is(word, "NX")) {
            c->nx = true;
        } else if (bytes_is(word, "XX")) {
            c->xx = true;
        } else if (bytes_is(word, "GT")) {
            c->gt = true;
        } else if (bytes_is(word, "LT")) {
            c->lt = true;
        } else {
            return reply_error(call->reply, "ERR Unsupported option %.*s", QUOTED(word));
        }
    }
    if (c->nx && (c->xx || c->gt || c->lt)) {
        return reply_error(call->reply,
                           "ERR NX and XX, GT or LT options at the same time are not compatible");
    }
    return !(c->gt && c->lt) ||
           reply_error(call->reply, "ERR GT and LT options at the same time are not compatible");
}

/* Having no deadline counts as having the latest one possible. */
static bool conditions_allow(Conditions c, int64_t current_ms, int64_t wanted_ms) {
    if (current_ms == NO_DEADLINE) {
        return !c.xx && !c.gt;
    }
    return !c.nx && (!c.gt || wanted_ms > current_ms) && (!c.lt || wanted_ms < current_ms);
}

static void expire(Call *call, TimeForm form) {
    const Bytes key = call->argv[1];
    Conditions conditions = {0};
    int64_t amount = 0;
    int64_t deadline_ms = 0;
    if (!read_conditions(call, &conditions) || !call_integer(call, call->argv[2], &amount) ||
        !call_deadline(call, amount, form, &deadline_ms)) {
        return;
    }
    const bool applies =
        call_lookup(call, key) != NULL &&
        (call->argc == 3 ||
         conditions_allow(conditions, db_deadline(call->ctx, call->db, key), deadline_ms));
    if (applies && deadline_ms <= call->now_ms) {
        call_delete_overdue(call, key, SETTING_LAZY_EXPIRE);
    } else if (applies) {
        db_set_deadline(call->ctx, call->db, key, deadline_ms);
        call_changed_as(call, key, 1, NOTICE_EXPIRE);
    }
    reply_integer(call->reply, applies);
}

void command_expire(Call *call) {
    expire(call, IN_SECONDS);
}

void command_pexpire(Call *call) {
    expire(call, IN_MS);
}

void command_expireat(Call *call) {
    expire(call, AT_SECONDS);
}

void command_pexpireat(Call *call) {
    expire(call, AT_MS);
}

static void reply_deadline(Call *call, TimeForm form) {
    if ((call->ctx->profile->stamps_on_inspection ? call_lookup
                                                  : call_inspect)(call, call->argv[1]) == NULL) {
        reply_integer(call->reply, -2);
        return;
    }
    const int64_t deadline_ms = db_deadline(call->ctx, call->db, call->argv[1]);
    if (deadline_ms == NO_DEADLINE) {
        reply_integer(call->reply, -1);
        return;
    }
    const int64_t ms =
        form == IN_SECONDS || form == IN_MS ? deadline_ms - call->now_ms : deadline_ms;
    const int64_t rounded_seconds = ms / 1000 + (ms % 1000 >= 500 ? 1 : 0);
    reply_integer(call->reply, form == IN_MS || form == AT_MS ? ms : rounded_seconds);
}

void command_ttl(Call *call) {
    reply_deadline(call, IN_SECONDS);
}

void command_pttl(Call *call) {
    reply_deadline(call, IN_MS);
}

void command_expiretime(Call *call) {
    reply_deadline(call, AT_SECONDS);
}

void command_pexpiretime(Call *call) {
    reply_deadline(call, AT_MS);
}

void command_persist(Call *call) {
    const Bytes key = call->argv[1];
    const bool cleared =
        call_lookup(call, key) != NULL && db_clear_deadline(call->ctx, call->db, key);
    if (cleared) {
        call_changed(call, key);
    }
    reply_integer(call->reply, cleared);
}
