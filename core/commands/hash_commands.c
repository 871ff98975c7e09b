/* Hash commands. */
#include "commands/call.h"
#include "types/hash.h"

/* The hash at argv[1], made if it is missing. NULL after a type error. */
static Object *open_hash(Call *call) {
    Object *hash = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_HASH, &hash)) {
        return NULL;
    }
    if (hash == NULL) {
        hash = hash_new(call->ctx);
        call_add(call, call->argv[1], hash);
        hash_report_choice(call->ctx, hash);
    }
    return hash;
}

static bool set_pairs(Call *call, size_t *added) {
    Object *const hash = call->argc % 2 == 0 || call_fail_arity(call) ? open_hash(call) : NULL;
    if (hash == NULL) {
        return false;
    }
    hash_expect(call->ctx, hash, call->argv + 2, call->argc - 2);
    for (size_t i = 2; i < call->argc; i += 2) {
        *added += hash_set(call->ctx, hash, call->argv[i], call->argv[i + 1]) ? 1 : 0;
    }
    call_changed_by(call, call->argv[1], call->argc / 2 - 1);
    return true;
}

void command_hset(Call *call) {
    size_t added = 0;
    if (set_pairs(call, &added)) {
        reply_count(call->reply, added);
    }
}

void command_hmset(Call *call) {
    size_t added = 0;
    if (set_pairs(call, &added)) {
        reply_status(call->reply, "OK");
    }
}

/* A field's value, with room for its digits. */
typedef struct {
    bool found;
    Bytes text;
    Digits digits;
} FieldValue;

static void fetch(Call *call, Object *hash, Bytes field, FieldValue *value) {
    value->text = bytes_of("");
    value->found = hash != NULL && hash_get(call->ctx, hash, field, &value->text, &value->digits);
}

/* Fetches field argv[2] of the hash at argv[1]. */
static bool lookup_field(Call *call, FieldValue *value) {
    Object *hash = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_HASH, &hash)) {
        return false;
    }
    fetch(call, hash, call->argv[2], value);
    return true;
}

static void reply_value(Call *call, const FieldValue *value) {
    if (value->found) {
        reply_bulk(call->reply, value->text);
    } else {
        reply_nil(call->reply);
    }
}

void command_hsetnx(Call *call) {
    Object *const hash = open_hash(call);
    if (hash == NULL) {
        return;
    }
    if (!call->ctx->profile->checks_each_field) {
        hash_expect(call->ctx, hash, call->argv + 2, 2);
    }
    FieldValue old;
    fetch(call, hash, call->argv[2], &old);
    if (!old.found) {
        hash_expect(call->ctx, hash, call->argv + 2, 2);
        hash_set(call->ctx, hash, call->argv[2], call->argv[3]);
        call_changed(call, call->argv[1]);
    }
    reply_integer(call->reply, !old.found);
}

void command_hget(Call *call) {
    FieldValue value;
    if (lookup_field(call, &value)) {
        reply_value(call, &value);
    }
}

void command_hexists(Call *call) {
    FieldValue value;
    if (lookup_field(call, &value)) {
        reply_integer(call->reply, value.found);
    }
}

void command_hstrlen(Call *call) {
    FieldValue value;
    if (lookup_field(call, &value)) {
        reply_count(call->reply, value.text.length);
    }
}

void command_hmget(Call *call) {
    Object *hash = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_HASH, &hash)) {
        return;
    }
    reply_array(call->reply, call->argc - 2);
    for (size_t i = 2; i < call->argc; i++) {
        FieldValue value;
        fetch(call, hash, call->argv[i], &value);
        reply_value(call, &value);
    }
}

void command_hgetall(Call *call) {
    call_reply_elements(call, TYPE_HASH, PART_BOTH);
}

void command_hkeys(Call *call) {
    call_reply_elements(call, TYPE_HASH, PART_NAME);
}

void command_hvals(Call *call) {
    call_reply_elements(call, TYPE_HASH, PART_VALUE);
}

void command_hlen(Call *call) {
    call_reply_size(call, TYPE_HASH);
}

void command_hdel(Call *call) {
    call_remove_each(call, TYPE_HASH, hash_delete);
}

void command_hincrby(Call *call) {
    int64_t amount = 0;
    Object *const hash = call_integer(call, call->argv[3], &amount) ? open_hash(call) : NULL;
    if (hash == NULL) {
        return;
    }
    FieldValue old;
    fetch(call, hash, call->argv[2], &old);
    int64_t value = 0;
    if (old.found && (!call_parse_integer(call, old.text, &value))) {
        reply_error(call->reply, "ERR hash value is not an integer");
    } else if (!integer_add(value, amount, &value)) {
        reply_error(call->reply, "ERR increment or decrement would overflow");
    } else {
        Digits digits;
        hash_set(call->ctx, hash, call->argv[2], integer_text(value, &digits));
        call_changed(call, call->argv[1]);
        reply_integer(call->reply, value);
    }
}

void command_hincrbyfloat(Call *call) {
    Extended amount = {0};
    if (!call_extended(call, call->argv[3], &amount)) {
        return;
    }
    Object *const hash =
        !amount.is_infinite || reply_error(call->reply, "ERR value is NaN or Infinity")
            ? open_hash(call)
            : NULL;
    if (hash == NULL) {
        return;
    }
    FieldValue old;
    fetch(call, hash, call->argv[2], &old);
    Extended value = {0};
    if (old.found && !extended_parse(old.text, &value)) {
        reply_error(call->reply, "ERR hash value is not a float");
    } else if (extended_add(value, amount).is_infinite) {
        reply_error(call->reply, "ERR increment would produce NaN or Infinity");
    } else {
        LongDigits digits;
        const Bytes text = extended_text(extended_add(value, amount), &digits);
        hash_set(call->ctx, hash, call->argv[2], text);
        call_changed(call, call->argv[1]);
        reply_bulk(call->reply, text);
    }
}
