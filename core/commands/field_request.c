/* Redis's reader, and then Valkey's. */
#include "commands/field_request.h"

#define REDIS_LATEST_DEADLINE_MS ((INT64_C(1) << 46) - 1)

static bool read_time(Call *call, FieldRequest *r) {
    int64_t amount = 0;
    if (!call_integer(call, call->argv[r->time_at], &amount)) {
        return false;
    }
    if (!call->ctx->profile->fields_go_anywhere) {
        return (amount >= 0 || call_fail_expire_time(call)) &&
               call_deadline(call, amount, r->form, &r->deadline_ms);
    }
    return (amount >= 0 || reply_error(call->reply, "ERR invalid expire time, must be >= 0")) &&
           call_deadline(call, amount, r->form, &r->deadline_ms) &&
           (r->deadline_ms <= REDIS_LATEST_DEADLINE_MS || call_fail_expire_time(call));
}

/* The option that stands in for a time: PERSIST, or KEEPTTL. */
static bool *timeless_option(FieldRequest *r, Bytes word) {
    if (r->asks == ASKS_TO_SET) {
        return bytes_is(word, "KEEPTTL") ? &r->keeps_deadlines : NULL;
    }
    return bytes_is(word, "PERSIST") ? &r->persists : NULL;
}

static bool *field_condition(FieldRequest *r, Bytes word) {
    if (r->asks != ASKS_TO_SET || !(bytes_is(word, "FNX") || bytes_is(word, "FXX"))) {
        return NULL;
    }
    return bytes_is(word, "FNX") ? &r->only_new_fields : &r->only_old_fields;
}

static bool read_positive(Bytes text, int64_t most, size_t *count) {
    int64_t number = 0;
    const bool is_good = integer_parse(text, &number) && number > 0 && number <= most;
    *count = size_saturated((uint64_t)number);
    return is_good;
}

static bool redis_plain(Call *call, FieldRequest *r) {
    r->first = 4;
    return (bytes_is(call->argv[2], "FIELDS") ||
            reply_error(call->reply,
                        "ERR Mandatory argument FIELDS is missing or not at the right position")) &&
           (read_positive(call->argv[3], INT64_MAX, &r->count) ||
            reply_error(call->reply, "ERR Number of fields must be a positive integer")) &&
           (r->count == call->argc - r->first ||
            reply_error(call->reply,
                        "ERR The `numfields` parameter must match the number of arguments"));
}

/* Each of these two reads an option at argv[*at], and leaves *at on its last word. */
static bool redis_fields(Call *call, FieldRequest *r, size_t *at) {
    const bool is_expiry = r->asks == ASKS_EXPIRY;
    if (r->first != 0) {
        return reply_error(call->reply, "ERR FIELDS keyword specified multiple times");
    }
    if (*at + (is_expiry ? 2 : 1) >= call->argc) {
        return is_expiry ? reply_error(call->reply, "ERR FIELDS requires at least numfields and "
                                                    "one field argument")
                         : call_fail_arity(call);
    }
    if (!read_positive(call->argv[*at + 1], INT32_MAX, &r->count)) {
        return reply_error(call->reply, is_expiry
                                            ? "ERR Parameter `numFields` should be greater than 0"
                                            : "ERR invalid number of fields");
    }
    r->first = *at + 2;
    *at += 1 + r->count * field_request_stride(r);
    return *at < call->argc || reply_error(call->reply, "ERR wrong number of arguments");
}

static bool fail_unknown(Call *call, Bytes word) {
    return reply_error(call->reply, "ERR unknown argument: %.*s", QUOTED(word));
}

static bool redis_option(Call *call, FieldRequest *r, size_t *at) {
    const Bytes word = call->argv[*at];
    bool *const timeless = timeless_option(r, word);
    bool *const condition = field_condition(r, word);
    if (condition != NULL) {
        const bool is_first = !r->only_new_fields && !r->only_old_fields;
        *condition = true;
        return is_first ||
               reply_error(call->reply, "ERR Only one of FXX or FNX arguments can be specified");
    }
    if (timeless == NULL && !time_form_of(word, &r->form)) {
        return fail_unknown(call, word);
    }
    if (r->time_at != 0 || r->persists || r->keeps_deadlines) {
        return reply_error(call->reply,
                           "ERR Only one of EX, PX, EXAT, PXAT or %s arguments can be specified",
                           r->asks == ASKS_TO_SET ? "KEEPTTL" : "PERSIST");
    }
    if (timeless != NULL) {
        *timeless = true;
        return true;
    }
    r->time_at = ++*at;
    return (r->time_at < call->argc || reply_error(call->reply, "ERR missing expire time")) &&
           read_time(call, r);
}

static bool redis_read(Call *call, FieldRequest *r) {
    if (r->asks == ASKS_PLAINLY) {
        return redis_plain(call, r);
    }
    bool ok = r->asks != ASKS_EXPIRY || read_time(call, r);
    for (size_t at = r->asks == ASKS_EXPIRY ? 3 : 2; at < call->argc && ok; at++) {
        if (bytes_is(call->argv[at], "FIELDS")) {
            ok = redis_fields(call, r, &at);
        } else if (r->asks == ASKS_EXPIRY) {
            ok = conditions_add(&r->conditions, call->argv[at]) ||
                 fail_unknown(call, call->argv[at]);
        } else {
            ok = redis_option(call, r, &at);
        }
    }
    const Conditions *const c = &r->conditions;
    return ok && (r->first != 0 || reply_error(call->reply, "ERR missing FIELDS argument")) &&
           (c->nx + c->xx + c->gt + c->lt <= 1 ||
            reply_error(call->reply, "ERR Multiple condition flags specified"));
}

static bool redis_open(Call *call, FieldRequest *r, Object **hash) {
    if (r->asks == ASKS_TO_SET) {
        return redis_read(call, r) && call_lookup_as(call, call->argv[1], TYPE_HASH, hash);
    }
    return call_lookup_as(call, call->argv[1], TYPE_HASH, hash) && redis_read(call, r);
}

/* As in SET, an option may be repeated but not contradicted. */
static bool valkey_options(Call *call, FieldRequest *r, size_t end) {
    for (size_t at = 2; at < end; at++) {
        const Bytes word = call->argv[at];
        bool *const flag =
            timeless_option(r, word) != NULL ? timeless_option(r, word) : field_condition(r, word);
        TimeForm form = IN_SECONDS;
        if (flag != NULL) {
            *flag = true;
        } else if (r->asks == ASKS_TO_SET && (bytes_is(word, "NX") || bytes_is(word, "XX"))) {
            *(bytes_is(word, "NX") ? &r->only_new_key : &r->only_old_key) = true;
        } else if (time_form_of(word, &form) && at + 1 < end &&
                   (r->time_at == 0 || form == r->form)) {
            r->form = form;
            r->time_at = ++at;
        } else {
            return call_fail_syntax(call);
        }
    }
    return !((r->only_new_fields && r->only_old_fields) || (r->only_new_key && r->only_old_key) ||
             (r->time_at != 0 && (r->persists || r->keeps_deadlines))) ||
           call_fail_syntax(call);
}

/* A command with no options never looks at the word FIELDS. */
static bool valkey_read(Call *call, FieldRequest *r) {
    size_t at = r->asks == ASKS_EXPIRY ? 3 : 2;
    while (r->asks != ASKS_PLAINLY && at + 1 < call->argc && !bytes_is(call->argv[at], "FIELDS")) {
        at++;
    }
    int64_t count = 0;
    if (at + 1 < call->argc &&
        !((r->asks == ASKS_EXPIRY ? conditions_read(call, 3, at, &r->conditions)
                                  : valkey_options(call, r, at)) &&
          call_integer(call, call->argv[at + 1], &count))) {
        return false;
    }
    r->first = at + 2;
    r->count = size_saturated((uint64_t)count);
    if (count > 0 && r->count <= call->argc &&
        r->count * field_request_stride(r) == call->argc - r->first) {
        return true;
    }
    return command_writes(call->command)
               ? reply_error(call->reply, "ERR numfields should be greater than 0 and match the "
                                          "provided number of fields")
               : call_fail_syntax(call);
}

static bool valkey_open(Call *call, FieldRequest *r, Object **hash) {
    const bool is_expiry = r->asks == ASKS_EXPIRY;
    return valkey_read(call, r) && (!is_expiry || read_time(call, r)) &&
           (r->asks == ASKS_TO_GET ? call_read_as : call_lookup_as)(call, call->argv[1], TYPE_HASH,
                                                                    hash) &&
           (is_expiry || r->time_at == 0 || !field_request_suits_key(r, *hash) ||
            read_time(call, r));
}

bool field_request_open(Call *call, FieldRequest *request, Object **hash) {
    request->time_at = request->asks == ASKS_EXPIRY ? 2 : 0;
    return (call->ctx->profile->fields_go_anywhere ? redis_open : valkey_open)(call, request, hash);
}
