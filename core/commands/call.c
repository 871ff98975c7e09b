/* Lookups, argument parsing and the common errors. */
#include "commands/call.h"

#include "types/elements.h"

#include <inttypes.h>

Object *call_lookup(Call *call, Bytes key) {
    return db_lookup(call->ctx, call->db, key, call->now_ms);
}

bool call_lookup_as(Call *call, Bytes key, ValueType type, Object **value) {
    *value = call_lookup(call, key);
    return *value == NULL || (*value)->type == type || call_fail_type(call);
}

void call_reply_size(Call *call, ValueType type) {
    Object *collection = NULL;
    if (call_lookup_as(call, call->argv[1], type, &collection)) {
        reply_count(call->reply, collection == NULL ? 0 : object_count(collection));
    }
}

void call_reply_all(Call *call, const Object *collection, ElementPart part) {
    const size_t count = collection == NULL ? 0 : object_count(collection);
    reply_array(call->reply, part == PART_BOTH ? 2 * count : count);
    for (Elements each = {.object = collection}; count > 0 && elements_next(&each);) {
        if (part != PART_VALUE) {
            reply_bulk(call->reply, each.name);
        }
        if (part != PART_NAME) {
            reply_bulk(call->reply, each.value);
        }
    }
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, count);
}

void call_reply_elements(Call *call, ValueType type, ElementPart part) {
    Object *collection = NULL;
    if (call_lookup_as(call, call->argv[1], type, &collection)) {
        call_reply_all(call, collection, part);
    }
}

void call_remove_each(Call *call, ValueType type, ElementRemover *remove) {
    Object *collection = NULL;
    if (!call_lookup_as(call, call->argv[1], type, &collection)) {
        return;
    }
    size_t removed = 0;
    for (size_t i = 2; i < call->argc && collection != NULL; i++) {
        removed += remove(call->ctx, collection, call->argv[i]) ? 1 : 0;
        if (call_drop_if_empty(call, call->argv[1], collection)) {
            break;
        }
    }
    if (removed > 0) {
        call_changed(call, call->argv[1]);
    }
    reply_count(call->reply, removed);
}

bool call_drop_if_empty(Call *call, Bytes key, const Object *collection) {
    return object_count(collection) == 0 && db_delete(call->ctx, call->db, key);
}

bool call_integer(Call *call, Bytes text, int64_t *value) {
    return integer_parse(text, value) ||
           reply_error(call->reply, "ERR value is not an integer or out of range");
}

bool call_count(Call *call, Bytes text, int64_t *value) {
    return (integer_parse(text, value) && *value >= 0) ||
           reply_error(call->reply, "ERR value is out of range, must be positive");
}

bool call_score(Call *call, Bytes text, double *value) {
    return score_parse(text, value) || reply_error(call->reply, "ERR value is not a valid float");
}

bool call_long_float(Call *call, Bytes text, long double *value) {
    return long_float_parse(text, value) ||
           reply_error(call->reply, "ERR value is not a valid float");
}

bool call_integer_within(Call *call, Bytes text, int64_t lowest, int64_t highest, int64_t *value) {
    return call_integer(call, text, value) &&
           ((*value >= lowest && *value <= highest) ||
            reply_error(call->reply,
                        "ERR value is out of range, value must between %" PRId64 " and %" PRId64,
                        lowest, highest));
}

bool call_positive(Call *call, Bytes text, const char *name, size_t *value) {
    int64_t number = 0;
    const bool valid = integer_parse(text, &number) && number > 0;
    *value = (size_t)number;
    return valid || reply_error(call->reply, "ERR %s should be greater than 0", name);
}

bool call_choice(Call *call, Bytes word, const char *const *words, size_t count, size_t *index) {
    for (size_t i = 0; i < count; i++) {
        if (bytes_is(word, words[i])) {
            *index = i;
            return true;
        }
    }
    return call_fail_syntax(call);
}

bool call_deadline(Call *call, int64_t amount, TimeForm form, int64_t *deadline_ms) {
    const int64_t unit = form == IN_SECONDS || form == AT_SECONDS ? 1000 : 1;
    const int64_t base = form == IN_SECONDS || form == IN_MS ? call->now_ms : 0;
    return (amount <= INT64_MAX / unit && amount >= INT64_MIN / unit &&
            integer_add(amount * unit, base, deadline_ms)) ||
           call_fail_expire_time(call);
}

bool call_fail_syntax(Call *call) {
    return reply_error(call->reply, "ERR syntax error");
}

bool call_fail_type(Call *call) {
    return reply_error(call->reply,
                       "WRONGTYPE Operation against a key holding the wrong kind of value");
}

/* Errors spell a command in lower case, and a subcommand as "config|get". */
bool call_fail_naming(Call *call, const char *problem) {
    char name[32] = {0};
    for (size_t i = 0; call->command->name[i] != '\0'; i++) {
        name[i] = ascii_lower(call->command->name[i]);
        if (name[i] == ' ') {
            name[i] = '|';
        }
    }
    return reply_error(call->reply, "ERR %s '%s' command", problem, name);
}

bool call_fail_arity(Call *call) {
    return call_fail_naming(call, "wrong number of arguments for");
}

bool call_fail_expire_time(Call *call) {
    return call_fail_naming(call, "invalid expire time in");
}

void call_changed(Call *call, Bytes key) {
    (void)key;
    call->engine->changes++;
}
