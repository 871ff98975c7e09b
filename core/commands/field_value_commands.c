/* HGETEX, HGETDEL and HSETEX: a field's value and its life, in one command. */
#include "commands/field_log.h"
#include "commands/field_visit.h"
#include "types/field_deadlines.h"

static bool is_past(const Call *call, const FieldRequest *request) {
    return request->time_at != 0 && request->deadline_ms <= call->now_ms;
}

static void list_all(FieldList *list, const FieldRequest *request) {
    list->count = 0;
    for (size_t i = 0; i < request->count; i++) {
        field_list_add(list, *field_asked(list->call, request, i));
    }
}

void command_hgetex(Call *call) {
    FieldRequest request = {.asks = ASKS_TO_GET, .deadline_ms = NO_DEADLINE};
    FieldVisit visit = {.call = call, .key = call->argv[1]};
    if (!field_request_open(call, &request, &visit.hash)) {
        return;
    }
    if (request.time_at != 0 || request.persists) {
        visit_expect_deadlines(&visit);
    }
    reply_array(call->reply, request.count);
    FieldList changed = field_list_new(call);
    for (size_t i = 0; i < request.count; i++) {
        const Bytes field = *field_asked(call, &request, i);
        HashField found;
        visit_read(&visit, field, &found);
        reply_field_value(call, &found);
        if (request.persists ? found.deadline_ms != NO_DEADLINE
                             : found.found && request.time_at != 0) {
            visit_retime(&visit, field, request.deadline_ms);
            field_list_add(&changed, field);
        }
    }
    const size_t changes = changed.count;
    const char *notice = request.persists ? "hpersist" : "hexpire";
    if (is_past(call, &request)) {
        log_as_hdels(&changed);
        notice = visit_past_notice(&visit);
    } else if (changes > 0) {
        if (call->ctx->profile->logs_each_field) {
            list_all(&changed, &request);
        }
        log_as_retimed(&changed, request.deadline_ms);
    }
    visit_finish(&visit, changes, (const char *const[]){changes > 0 ? notice : NULL, NULL});
    field_list_release(&changed);
}

void command_hgetdel(Call *call) {
    FieldRequest request = {.asks = ASKS_PLAINLY};
    FieldVisit visit = {.call = call, .key = call->argv[1]};
    if (!field_request_open(call, &request, &visit.hash)) {
        return;
    }
    reply_array(call->reply, request.count);
    visit_expect_deletes(&visit);
    size_t deleted = 0;
    for (size_t i = 0; i < request.count; i++) {
        const Bytes field = *field_asked(call, &request, i);
        HashField found;
        visit_read(&visit, field, &found);
        reply_field_value(call, &found);
        deleted += found.found && visit_delete(&visit, field) ? 1 : 0;
    }
    if (deleted > 0 && call->ctx->profile->logs_each_field) {
        FieldList all = field_list_new(call);
        list_all(&all, &request);
        log_as_hdel(&all);
        field_list_release(&all);
    }
    visit_finish(&visit, deleted, (const char *const[]){deleted > 0 ? "hdel" : NULL, NULL});
}

static bool may_set(FieldVisit *visit, const FieldRequest *request) {
    if (!field_request_suits_key(request, visit->hash)) {
        return false;
    }
    for (size_t i = 0; i < request->count && (request->only_new_fields || request->only_old_fields);
         i++) {
        HashField found;
        visit_read(visit, *field_asked(visit->call, request, i), &found);
        if (found.found != request->only_old_fields) {
            return false;
        }
    }
    return true;
}

/* With a time in the past, Redis writes each field and deletes it again. Valkey only deletes.
 * Returns the changes made. */
static size_t set_in_the_past(FieldVisit *visit, const FieldRequest *request) {
    Call *const call = visit->call;
    FieldList deleted = field_list_new(call);
    for (size_t i = 0; i < request->count; i++) {
        const Bytes *const pair = field_asked(call, request, i);
        HashField found = {.found = true};
        if (call->ctx->profile->reads_free_fields) {
            visit_write(visit, pair[0], pair[1], true);
        } else {
            hash_find(call->ctx, visit->hash, pair[0], &found);
        }
        if (found.found) {
            visit_retime(visit, pair[0], request->deadline_ms);
            field_list_add(&deleted, pair[0]);
        } else {
            call->engine->ledger.stats.expired_fields++;
        }
    }
    log_as_hdels(&deleted);
    field_list_release(&deleted);
    return deleted.count;
}

static void set_all(FieldVisit *visit, const FieldRequest *request) {
    Call *const call = visit->call;
    const bool is_timed = request->time_at != 0;
    FieldList dead = field_list_new(call);
    for (size_t i = 0; i < request->count; i++) {
        const Bytes *const pair = field_asked(call, request, i);
        const size_t dead_before = visit->dead;
        visit_write(visit, pair[0], pair[1], is_timed || request->keeps_deadlines);
        if (is_timed) {
            visit_retime(visit, pair[0], request->deadline_ms);
        }
        if (visit->dead > dead_before && request->keeps_deadlines) {
            field_list_add(&dead, pair[0]); /* or a replay would keep the old deadline */
        }
    }
    log_as_hdel(&dead);
    field_list_release(&dead);
    log_with_deadline(call, request, NULL);
}

void command_hsetex(Call *call) {
    FieldRequest request = {.asks = ASKS_TO_SET};
    FieldVisit visit = {.call = call, .key = call->argv[1]};
    if (!field_request_open(call, &request, &visit.hash)) {
        return;
    }
    const bool sets = may_set(&visit, &request);
    reply_integer(call->reply, sets);
    if (!sets) {
        visit_finish(&visit, 0, (const char *const[]){NULL});
        return;
    }
    visit_create(&visit);
    hash_expect(call->ctx, visit.hash, field_asked(call, &request, 0), 2 * request.count);
    if (request.time_at != 0) {
        visit_expect_deadlines(&visit);
    }
    if (!is_past(call, &request)) {
        set_all(&visit, &request);
        visit_finish(&visit, request.count,
                     (const char *const[]){"hset", request.time_at != 0 ? "hexpire" : NULL, NULL});
    } else if (call->ctx->profile->reads_free_fields) {
        visit_finish(&visit, set_in_the_past(&visit, &request),
                     (const char *const[]){"hset", "hdel", NULL});
    } else {
        visit_finish(&visit, set_in_the_past(&visit, &request),
                     (const char *const[]){"hset", "hexpire", "hexpired", NULL});
    }
}
