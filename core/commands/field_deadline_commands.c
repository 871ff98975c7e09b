/* The HEXPIRE and HTTL families, and HPERSIST. Each gives one number for each field. */
#include "commands/field_log.h"
#include "commands/field_visit.h"
#include "types/field_deadlines.h"

typedef enum {
    NO_SUCH_FIELD = -2,
    HAS_NO_DEADLINE = -1,
    NOT_PERMITTED = 0,
    DONE = 1,
    DELETED = 2
} Outcome;

static bool start(Call *call, FieldRequest *request, FieldVisit *visit) {
    *visit = (FieldVisit){.call = call, .key = call->argv[1]};
    if (!field_request_open(call, request, &visit->hash)) {
        return false;
    }
    reply_array(call->reply, request->count);
    return true;
}

static Outcome expire_one(FieldVisit *visit, const FieldRequest *request, Bytes field) {
    HashField found;
    visit_find(visit, field, &found);
    if (!found.found) {
        return NO_SUCH_FIELD;
    }
    if (!conditions_permit(request->conditions, found.deadline_ms, request->deadline_ms)) {
        return NOT_PERMITTED;
    }
    return visit_retime(visit, field, request->deadline_ms) ? DONE : DELETED;
}

static void expire(Call *call, TimeForm form) {
    FieldRequest request = {.asks = ASKS_EXPIRY, .form = form};
    FieldVisit visit;
    if (!start(call, &request, &visit)) {
        return;
    }
    visit_expect_deadlines(&visit);
    FieldList changed = field_list_new(call);
    for (size_t i = 0; i < request.count; i++) {
        const Bytes field = *field_asked(call, &request, i);
        const Outcome outcome = expire_one(&visit, &request, field);
        if (outcome >= DONE) {
            field_list_add(&changed, field);
        }
        reply_integer(call->reply, outcome);
    }
    const bool is_past = request.deadline_ms <= call->now_ms;
    if (is_past) {
        log_as_hdels(&changed);
    } else if (changed.count > 0) {
        log_with_deadline(call, &request, call->ctx->profile->logs_each_field ? &changed : NULL);
    }
    const char *const notice = is_past ? visit_past_notice(&visit) : "hexpire";
    visit_finish(&visit, changed.count,
                 (const char *const[]){changed.count > 0 ? notice : NULL, NULL});
    field_list_release(&changed);
}

void command_hexpire(Call *call) {
    expire(call, IN_SECONDS);
}

void command_hpexpire(Call *call) {
    expire(call, IN_MS);
}

void command_hexpireat(Call *call) {
    expire(call, AT_SECONDS);
}

void command_hpexpireat(Call *call) {
    expire(call, AT_MS);
}

static int64_t time_as(const Call *call, int64_t deadline_ms, TimeForm form) {
    const int64_t ms = deadline_ms - (form == IN_SECONDS || form == IN_MS ? call->now_ms : 0);
    const int64_t rounds_up_from = call->ctx->profile->rounds_field_ttls_up ? 1 : 500;
    return form == IN_MS || form == AT_MS ? ms : ms / 1000 + (ms % 1000 >= rounds_up_from ? 1 : 0);
}

static void reply_deadlines(Call *call, TimeForm form) {
    FieldRequest request = {.asks = ASKS_PLAINLY};
    FieldVisit visit;
    if (!start(call, &request, &visit)) {
        return;
    }
    for (size_t i = 0; i < request.count; i++) {
        HashField found;
        visit_inspect(&visit, *field_asked(call, &request, i), &found);
        if (found.deadline_ms != NO_DEADLINE) {
            reply_integer(call->reply, time_as(call, found.deadline_ms, form));
        } else {
            reply_integer(call->reply, found.found ? HAS_NO_DEADLINE : NO_SUCH_FIELD);
        }
    }
}

void command_httl(Call *call) {
    reply_deadlines(call, IN_SECONDS);
}

void command_hpttl(Call *call) {
    reply_deadlines(call, IN_MS);
}

void command_hexpiretime(Call *call) {
    reply_deadlines(call, AT_SECONDS);
}

void command_hpexpiretime(Call *call) {
    reply_deadlines(call, AT_MS);
}

void command_hpersist(Call *call) {
    FieldRequest request = {.asks = ASKS_PLAINLY};
    FieldVisit visit;
    if (!start(call, &request, &visit)) {
        return;
    }
    size_t cleared = 0;
    for (size_t i = 0; i < request.count; i++) {
        const Bytes field = *field_asked(call, &request, i);
        HashField found;
        visit_inspect(&visit, field, &found);
        if (found.deadline_ms != NO_DEADLINE) {
            visit_retime(&visit, field, NO_DEADLINE);
            cleared++;
            reply_integer(call->reply, DONE);
        } else {
            reply_integer(call->reply, found.found ? HAS_NO_DEADLINE : NO_SUCH_FIELD);
        }
    }
    visit_finish(&visit, cleared, (const char *const[]){cleared > 0 ? "hpersist" : NULL, NULL});
}
