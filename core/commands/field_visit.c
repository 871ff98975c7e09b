/* What each way of reaching a field does when it is dead. */
#include "commands/field_visit.h"

#include "keyspace/field_expire.h"
#include "types/field_deadlines.h"

static bool reads_free(const FieldVisit *visit) {
    return visit->call->ctx->profile->reads_free_fields;
}

void visit_create(FieldVisit *visit) {
    if (visit->hash == NULL) {
        visit->hash = hash_new(visit->call->ctx);
        call_add(visit->call, visit->key, visit->hash);
        hash_report_choice(visit->call->ctx, visit->hash);
    }
}

void visit_expect_deletes(FieldVisit *visit) {
    visit->may_unfile = visit->hash != NULL && hash_first_deadline(visit->hash) != NO_DEADLINE;
}

void visit_expect_deadlines(FieldVisit *visit) {
    if (visit->hash != NULL && visit->call->ctx->profile->field_expiry == FIELDS_IN_EBUCKETS) {
        hash_allow_deadlines(visit->call->ctx, visit->hash);
    }
}

const char *visit_past_notice(const FieldVisit *visit) {
    return reads_free(visit) ? "hdel" : "hexpired";
}

/* Redis: hashTypeGetValue. */
bool field_hide_if_dead(const Call *call, Bytes field, int64_t deadline_ms) {
    const bool is_dead = deadline_has_passed(deadline_ms, call->now_ms);
    if (is_dead) {
        EMIT(call->ctx->events, field_hide, .key = call->argv[1], .field = field,
             .late_ms = call->now_ms - deadline_ms);
    }
    return is_dead;
}

/* Returns how long the field has been dead, if it is. It then counts as not found. */
static int64_t find_alive(FieldVisit *visit, Bytes field, HashField *found) {
    Call *const call = visit->call;
    int64_t late_ms = 0;
    if (visit->hash != NULL) {
        hash_find(call->ctx, visit->hash, field, found);
        late_ms = deadline_has_passed(found->deadline_ms, call->now_ms)
                      ? call->now_ms - found->deadline_ms
                      : 0;
    }
    if (visit->hash == NULL || late_ms > 0) {
        *found = (HashField){.found = false, .value = bytes_of(""), .deadline_ms = NO_DEADLINE};
    }
    return late_ms;
}

void visit_inspect(FieldVisit *visit, Bytes field, HashField *found) {
    const int64_t late_ms = find_alive(visit, field, found);
    if (late_ms > 0) {
        EMIT(visit->call->ctx->events, field_hide, .key = visit->key, .field = field,
             .late_ms = late_ms);
    }
}

/* Redis: hashTypeGetValue. */
void visit_read(FieldVisit *visit, Bytes field, HashField *found) {
    if (!reads_free(visit)) {
        visit_inspect(visit, field, found);
        return;
    }
    const int64_t late_ms = find_alive(visit, field, found);
    if (late_ms > 0) {
        field_expire(visit->call->ctx, &visit->call->engine->ledger, visit->hash, field, late_ms);
        visit->dead++;
    }
}

void visit_find(FieldVisit *visit, Bytes field, HashField *found) {
    if (reads_free(visit) && visit->hash != NULL) {
        hash_find(visit->call->ctx, visit->hash, field, found);
    } else {
        visit_inspect(visit, field, found);
    }
}

void visit_read_one(FieldVisit *visit, Bytes field, HashField *found) {
    visit_read(visit, field, found);
    if (visit->dead > 0 && call_drop_if_empty(visit->call, visit->key, visit->hash)) {
        visit->hash = NULL; /* and Redis announces only that */
        call_changed_as(visit->call, visit->key, 0, NOTICE_DEL);
    } else if (visit->dead > 0) {
        visit_finish(visit, 0, (const char *const[]){NULL});
    }
    visit->dead = 0;
}

static int64_t deadline_of(const FieldVisit *visit, Bytes field) {
    return object_timers(visit->hash) == NULL
               ? NO_DEADLINE
               : hash_peek_deadline(visit->call->ctx, visit->hash, field);
}

/* Redis: hpersistCommand. */
static void report_clear(const FieldVisit *visit, Bytes field, int64_t old_ms) {
    if (old_ms != NO_DEADLINE) {
        EMIT(visit->call->ctx->events, field_deadline_clear, .key = visit->key, .field = field);
    }
}

bool visit_write(FieldVisit *visit, Bytes field, Bytes value, bool keeps_deadline) {
    Call *const call = visit->call;
    const int64_t old_ms = deadline_of(visit, field);
    if (!reads_free(visit) && deadline_has_passed(old_ms, call->now_ms)) {
        field_note_death(call->ctx, &call->engine->ledger, field, EXPIRED_LAZY,
                         call->now_ms - old_ms);
        visit->dead++;
        hash_set(call->ctx, visit->hash, field, value);
        return true;
    }
    report_clear(visit, field, keeps_deadline ? NO_DEADLINE : old_ms);
    return (keeps_deadline ? hash_update : hash_set)(call->ctx, visit->hash, field, value);
}

bool visit_delete(FieldVisit *visit, Bytes field) {
    const int64_t old_ms = deadline_of(visit, field);
    if (!reads_free(visit) && deadline_has_passed(old_ms, visit->call->now_ms)) {
        visit_inspect(visit, field, &(HashField){.found = false});
        return false;
    }
    report_clear(visit, field, old_ms);
    return hash_delete(visit->call->ctx, visit->hash, field);
}

static void note_touched(FieldVisit *visit, int64_t deadline_ms) {
    if (deadline_ms != NO_DEADLINE && deadline_ms < visit->touched_ms) {
        visit->touched_ms = deadline_ms;
    }
}

/* Redis: hashTypeSetEx. */
bool visit_retime(FieldVisit *visit, Bytes field, int64_t deadline_ms) {
    Call *const call = visit->call;
    if (call->ctx->profile->field_expiry == FIELDS_NEVER_EXPIRE) {
        return true; /* it is replaying a later server's AOF */
    }
    const int64_t old_ms = deadline_of(visit, field);
    if (deadline_ms == NO_DEADLINE) {
        report_clear(visit, field, old_ms);
        hash_set_deadline(call->ctx, visit->hash, field, NO_DEADLINE);
        return true;
    }
    visit->touched_ms = visit->retimed++ == 0 ? INT64_MAX : visit->touched_ms;
    note_touched(visit, old_ms);
    if (deadline_ms <= call->now_ms) {
        report_clear(visit, field, old_ms);
        hash_delete(call->ctx, visit->hash, field);
        call->engine->ledger.stats.expired_fields++;
        return false;
    }
    note_touched(visit, deadline_ms);
    hash_set_deadline(call->ctx, visit->hash, field, deadline_ms);
    EMIT(call->ctx->events, field_deadline_set, .key = visit->key, .field = field,
         .at_ms = deadline_ms, .in_ms = deadline_ms - call->now_ms,
         .dead_ms = deadline_has_passed(old_ms, call->now_ms) ? call->now_ms - old_ms : 0);
    return true;
}

/* Redis lets a hash stay filed too early, since the sweep will put that right when it gets there.
 */
static bool needs_filing(const FieldVisit *visit) {
    if (object_timers(visit->hash) == NULL) {
        return false;
    }
    if (visit->call->ctx->profile->field_expiry != FIELDS_IN_EBUCKETS) {
        return true;
    }
    return visit->retimed > 0
               ? timed_hashes_is_misfiled(visit->call->ctx, visit->hash, visit->touched_ms)
               : visit->may_unfile && hash_first_deadline(visit->hash) == NO_DEADLINE;
}

void visit_finish(FieldVisit *visit, size_t changes, const char *const *notices) {
    Call *const call = visit->call;
    if (visit->hash == NULL || (visit->dead == 0 && *notices == NULL)) {
        return;
    }
    if (call_drop_if_empty(call, visit->key, visit->hash)) {
        visit->hash = NULL;
    } else if (needs_filing(visit)) {
        db_file_hash(call->ctx, call->db, visit->key);
    }
    Notice notice = {.kind = NOTICE_HASH, .name = visit->dead > 0 ? "hexpired" : *notices++};
    for (; *notices != NULL; notice.name = *notices++) {
        call_notify(call, visit->key, notice);
    }
    call_changed_as(call, visit->key, changes, notice);
}
