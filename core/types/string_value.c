/* Choosing and reading a string's encoding. */
#include "types/string_value.h"

#include "keyspace/access.h"
#include "types/keyed.h"

enum {
    SHARED_INTEGERS = 10000,
    PER_PAGE = SHARED_INTEGERS / SHARED_PAGES
};

/* A shared object has one stamp for all its keys, which would mislead eviction. */
bool integer_is_ready_made(const Context *ctx, int64_t value) {
    const Policy policy = context_policy(ctx);
    const bool tracks_use = context_limit(ctx, SETTING_MAXMEMORY) > 0 &&
                            (policy_is_lru(policy) || policy_is_lfu(policy));
    return value >= 0 && value < SHARED_INTEGERS && !tracks_use;
}

bool integer_is_shared(const Context *ctx, int64_t value) {
    return !ctx->profile->never_shares_integers && integer_is_ready_made(ctx, value);
}

/* Redis makes them all as it starts, so they are part of an empty server's memory, and are as idle
 * as the server is old until some key that holds one is used. */
static Object *shared_integer(Context *ctx, int64_t value) {
    Object **const page = &ctx->shared_integers[value / PER_PAGE];
    if (*page == NULL) {
        *page = pool_alloc_as(&ctx->memory, PER_PAGE * sizeof(Object), 0);
        for (int64_t i = 0; i < PER_PAGE; i++) {
            (*page)[i] = (Object){.type = TYPE_STRING,
                                  .encoding = ENCODING_INT,
                                  .is_shared = true,
                                  .integer = value / PER_PAGE * PER_PAGE + i};
            access_start(ctx, &(*page)[i]);
            access_set_idle(ctx, &(*page)[i], clock_ms(&ctx->clock) / 1000);
        }
    }
    return &(*page)[value % PER_PAGE];
}

void shared_integers_release(Context *ctx) {
    for (size_t i = 0; i < SHARED_PAGES; i++) {
        pool_free_as(&ctx->memory, ctx->shared_integers[i], PER_PAGE * sizeof(Object), 0);
        ctx->shared_integers[i] = NULL;
    }
}

Object *string_new_own_integer(Context *ctx, int64_t value) {
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_INT, 0);
    string->integer = value;
    return string;
}

Object *string_new_integer(Context *ctx, int64_t value) {
    return (integer_is_shared(ctx, value) ? shared_integer : string_new_own_integer)(ctx, value);
}

bool sum_is_shared(const Context *ctx, int64_t sum) {
    return ctx->profile->shares_any_sum ? sum >= 0 && sum < SHARED_INTEGERS
                                        : integer_is_shared(ctx, sum);
}

Object *string_new_sum(Context *ctx, int64_t sum) {
    return (sum_is_shared(ctx, sum) ? shared_integer : string_new_own_integer)(ctx, sum);
}

Object *string_new_raw(Context *ctx, Bytes text) {
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_RAW, 0);
    string->text = sds_new(&ctx->memory, text);
    return string;
}

Object *string_new_zeroed(Context *ctx, size_t length) {
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_RAW, 0);
    string->text = sds_new_zeroed(&ctx->memory, length);
    return string;
}

Object *string_new(Context *ctx, Bytes text) {
    int64_t value = 0;
    if (integer_parse(text, &value)) {
        return string_new_integer(ctx, value);
    }
    Object *const string = string_new_text(ctx, text);
    if (string->encoding == ENCODING_RAW && ctx->profile->trims_new_strings) {
        sds_trim(string->text);
    }
    return string;
}

Object *string_new_text(Context *ctx, Bytes text) {
    if (text.length > ctx->profile->embstr_limit) {
        return string_new_raw(ctx, text);
    }
    if (objects_hold_keys(ctx->profile)) { /* whether it stays so is for its name to say */
        Object *const string = object_new(ctx, TYPE_STRING, ENCODING_EMBSTR, 0);
        string->text = sds_new_with_capacity(&ctx->memory, text, text.length);
        return string;
    }
    const size_t embedded = sds_embedded_size(&ctx->memory, text.length);
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_EMBSTR, embedded);
    string->text = sds_embed(&ctx->memory, (char *)(string + 1), text);
    return string;
}

void string_report_choice(Context *ctx, const Object *string) {
    Digits digits;
    const size_t length = string_text(string, &digits).length;
    const int64_t limit = embstr_limit(ctx->profile, ctx->key, string->has_deadline_room);
    Verdict verdict = {REASON_INTEGER, length, limit < 0 ? 0 : (uint64_t)limit, ""};
    if (string->encoding == ENCODING_EMBSTR) {
        verdict.reason = REASON_FITS;
    } else if (string->encoding == ENCODING_RAW) {
        verdict.reason = (int64_t)length > limit ? REASON_LENGTH : REASON_EDITED;
    }
    object_report_choice(ctx, string, verdict);
}

Bytes string_text(const Object *string, Digits *digits) {
    return string->encoding == ENCODING_INT ? integer_text(string->integer, digits)
                                            : sds_bytes(string->text);
}

Bytes string_text_or_empty(const Object *string, Digits *digits) {
    return string == NULL ? bytes_of("") : string_text(string, digits);
}
