/* Putting the words together. */
#include "commands/field_log.h"

enum {
    HEAD_MAX = 5 /* HPEXPIREAT key time FIELDS count */
};

static size_t room_for(const Call *call) {
    return (HEAD_MAX + call->argc) * sizeof(Bytes);
}

FieldList field_list_new(Call *call) {
    return (FieldList){.call = call,
                       .words = call->engine->ledger.aof.is_on
                                    ? pool_alloc(call->reply->pool, room_for(call))
                                    : NULL};
}

void field_list_add(FieldList *list, Bytes field) {
    if (list->words != NULL) {
        list->words[HEAD_MAX + list->count] = field;
    }
    list->count++;
}

void field_list_release(FieldList *list) {
    pool_free(list->call->reply->pool, list->words, room_for(list->call));
}

static void log_instead(Call *call, const Bytes *words, size_t count) {
    call->is_logged = true;
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number, words, count);
}

static void log_after(const FieldList *list, const Bytes *head, size_t count) {
    if (list->words != NULL && list->count > 0) {
        Bytes *const start = memcpy(list->words + HEAD_MAX - count, head, count * sizeof(Bytes));
        log_instead(list->call, start, count + list->count);
    }
}

void log_as_hdel(const FieldList *list) {
    log_after(list, (const Bytes[]){bytes_of("HDEL"), list->call->argv[1]}, 2);
}

void log_as_hdels(const FieldList *list) {
    Call *const call = list->call;
    if (!call->ctx->profile->logs_each_field) {
        log_as_hdel(list);
        return;
    }
    for (size_t i = 0; i < list->count && list->words != NULL; i++) {
        log_instead(call,
                    (const Bytes[]){bytes_of("HDEL"), call->argv[1], list->words[HEAD_MAX + i]}, 3);
    }
}

void log_as_retimed(const FieldList *list, int64_t deadline_ms) {
    Digits digits[2];
    const Bytes key = list->call->argv[1];
    const Bytes count = integer_text((int64_t)list->count, &digits[0]);
    if (deadline_ms == NO_DEADLINE) {
        log_after(list, (const Bytes[]){bytes_of("HPERSIST"), key, bytes_of("FIELDS"), count}, 4);
    } else {
        log_after(list,
                  (const Bytes[]){bytes_of("HPEXPIREAT"), key,
                                  integer_text(deadline_ms, &digits[1]), bytes_of("FIELDS"), count},
                  5);
    }
}

/* Valkey leaves out the conditions of an HSETEX, which have been met. */
void log_with_deadline(Call *call, const FieldRequest *request, const FieldList *only) {
    static const char *const CONDITIONS[] = {"NX", "XX", "FNX", "FXX"};
    const bool drops = request->asks == ASKS_TO_SET && !call->ctx->profile->fields_go_anywhere;
    const bool rewrites = request->time_at != 0 && request->form != AT_MS;
    const size_t form_at = request->asks == ASKS_EXPIRY ? 0 : request->time_at - 1;
    Digits digits[2];
    FieldList all = field_list_new(call);
    for (size_t i = 0; i < call->argc && all.words != NULL; i++) {
        if (rewrites && i == form_at) {
            field_list_add(&all, bytes_of(i == 0 ? "HPEXPIREAT" : "PXAT"));
        } else if (rewrites && i == request->time_at) {
            field_list_add(&all, integer_text(request->deadline_ms, &digits[0]));
        } else if (only != NULL && i + 1 == request->first) {
            field_list_add(&all, integer_text((int64_t)only->count, &digits[1]));
            for (size_t each = 0; each < only->count; each++) {
                field_list_add(&all, only->words[HEAD_MAX + each]);
            }
            i += request->count;
        } else if (!drops || i < 2 || i >= request->first ||
                   !bytes_is_any(call->argv[i], CONDITIONS, COUNT_OF(CONDITIONS))) {
            field_list_add(&all, call->argv[i]);
        }
    }
    log_after(&all, call->argv, 0);
    field_list_release(&all);
}

void log_field_value(Call *call, Bytes value, int64_t deadline_ms) {
    const Bytes *const argv = call->argv;
    Digits digits;
    if (deadline_ms == NO_DEADLINE) {
        log_instead(call, (const Bytes[]){bytes_of("HSET"), argv[1], argv[2], value}, 4);
        return;
    }
    log_instead(call,
                (const Bytes[]){bytes_of("HSETEX"), argv[1], bytes_of("PXAT"),
                                integer_text(deadline_ms, &digits), bytes_of("FIELDS"),
                                bytes_of("1"), argv[2], value},
                8);
}
