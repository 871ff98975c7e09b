/* The EXPIRE and TTL families. Whatever form a client uses, a deadline is stored as an absolute
 * time in milliseconds. */
#include "commands/deadline_options.h"

static void expire(Call *call, TimeForm form) {
    const Bytes key = call->argv[1];
    Conditions conditions = {0};
    int64_t amount = 0;
    int64_t deadline_ms = 0;
    if (!conditions_read(call, 3, call->argc, &conditions) ||
        !call_integer(call, call->argv[2], &amount) ||
        !call_deadline(call, amount, form, &deadline_ms)) {
        return;
    }
    const bool applies = call_lookup(call, key) != NULL &&
                         (call->argc == 3 ||
                          conditions_permit(conditions, call_deadline_of(call, key), deadline_ms));
    if (applies && deadline_ms <= call->now_ms) {
        call_delete_overdue(call, key, SETTING_LAZY_EXPIRE);
    } else if (applies) {
        db_change_deadline(call->ctx, call->db, key, deadline_ms);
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
    const int64_t deadline_ms = call_deadline_of(call, call->argv[1]);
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
