/* Choosing and reading a string's encoding. */
#include "types/string_value.h"

#include "keyspace/access.h"

bool integer_is_shared(const Context *ctx, int64_t value) {
    const Policy policy = context_policy(ctx);
    const bool tracks_use = context_limit(ctx, SETTING_MAXMEMORY) > 0 &&
                            (policy_is_lru(policy) || policy_is_lfu(policy));
    return value >= 0 && value < 10000 && !tracks_use;
}

Object *string_new_integer(Context *ctx, int64_t value) {
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_INT, 0);
    string->integer = value;
    string->is_shared = integer_is_shared(ctx, value);
    return string;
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
    return integer_parse(text, &value) ? string_new_integer(ctx, value)
                                       : string_new_text(ctx, text);
}

Object *string_new_text(Context *ctx, Bytes text) {
    if (text.length > ctx->profile->embstr_limit) {
        return string_new_raw(ctx, text);
    }
    const size_t embedded = sds_embedded_size(&ctx->memory, text.length);
    Object *const string = object_new(ctx, TYPE_STRING, ENCODING_EMBSTR, embedded);
    string->text = sds_embed(&ctx->memory, (char *)(string + 1), text);
    return string;
}

void string_report_choice(Context *ctx, const Object *string) {
    Digits digits;
    Verdict verdict = {REASON_INTEGER, string_text(string, &digits).length,
                       ctx->profile->embstr_limit, ""};
    if (string->encoding != ENCODING_INT) {
        verdict.reason = verdict_is_over(verdict) ? REASON_LENGTH : REASON_FITS;
    }
    if (string->encoding == ENCODING_RAW && !verdict_is_over(verdict)) {
        verdict.reason = REASON_EDITED;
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
