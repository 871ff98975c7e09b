/* Commands that change a string from what it was. They keep the key's deadline, and may change
 * the encoding: an edit makes it raw, and counting makes it an int. */
#include "commands/string_edit.h"
#include "types/keyed.h"
#include "types/string_value.h"

bool string_open(Call *call, Object **string, Bytes *text, Digits *digits) {
    const bool ok = call_lookup_as(call, call->argv[1], TYPE_STRING, string);
    *text = string_text_or_empty(ok ? *string : NULL, digits);
    return ok;
}

static int64_t from_the_start(int64_t position, int64_t length) {
    position += position < 0 ? length : 0;
    return position < 0 ? 0 : position;
}

bool string_settle_range(int64_t *first, int64_t *last, uint64_t length) {
    const int64_t end = (int64_t)length;
    *first = from_the_start(*first, end);
    *last = *last < end ? from_the_start(*last, end) : end - 1;
    return length > 0 && *first <= *last;
}

static void add_string(Call *call, Object *string) {
    call_add(call, call->argv[1], string);
    string_report_choice(call->ctx, string);
}

static void convert(Call *call, Object *old, Object *new, EncodingReason reason) {
    const Verdict verdict = {reason, 0, 0, ""};
    conversion_begin(call->ctx, old, new->encoding, verdict);
    db_replace(call->ctx, call->db, call->argv[1], new);
    if (objects_hold_keys(call->ctx->profile)) {
        keyed_report_conversion(call->ctx, old, new, call->argv[1], verdict);
    } else {
        conversion_report(call->ctx, old, new, verdict);
    }
    object_free(call->ctx, old);
}

/* Redis: appendCommand and setrangeCommand. */
static void write_in_place(Context *ctx, Object *raw, size_t offset, Bytes text) {
    const size_t old_length = sds_bytes(raw->text).length;
    const size_t old_capacity = sds_capacity(raw->text);
    sds_write(&ctx->memory, &raw->text, offset, text);
    if (text.length == 0) {
        return; /* only stretched for a bit, which has an event of its own */
    }
    EMIT(ctx->events, string_write, .key = ctx->key, .offset = offset, .bytes = text.length,
         .grew = offset + text.length > old_capacity, .old_length = old_length,
         .old_capacity = old_capacity, .length = sds_bytes(raw->text).length,
         .capacity = sds_capacity(raw->text));
}

/* Writes into the string at argv[1], which is NULL if missing. Returns what is there now. */
static Object *edit(Call *call, Object *string, size_t offset, Bytes text) {
    Object *raw = string;
    if (string == NULL) { /* made at its full size, so it gets no room to grow */
        raw = string_new_zeroed(call->ctx, offset + text.length);
    } else if (string->encoding != ENCODING_RAW) {
        Digits digits;
        raw = string_new_raw(call->ctx, string_text(string, &digits));
    }
    if (string == NULL) {
        sds_write(&call->ctx->memory, &raw->text, offset, text);
        add_string(call, raw);
    } else {
        if (raw != string) {
            convert(call, string, raw, REASON_EDITED);
        }
        write_in_place(call->ctx, raw, offset, text);
    }
    return raw;
}

Object *string_stretch(Call *call, Object *string, size_t length) {
    return edit(call, string, length, bytes_of(""));
}

static void write_at(Call *call, Object *string, uint64_t offset, Bytes text) {
    if (offset + text.length > STRING_MAX_LENGTH) {
        reply_error(call->reply, "ERR string exceeds maximum allowed size (proto-max-bulk-len)");
        return;
    }
    reply_count(call->reply, sds_bytes(edit(call, string, offset, text)->text).length);
    call_changed(call, call->argv[1]);
}

void command_append(Call *call) {
    Object *string = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_STRING, &string)) {
        return;
    }
    if (string == NULL) {
        add_string(call, string_new(call->ctx, call->argv[2]));
        call_changed(call, call->argv[1]);
        reply_count(call->reply, call->argv[2].length);
        return;
    }
    Digits digits;
    write_at(call, string, string_text(string, &digits).length, call->argv[2]);
}

void command_setrange(Call *call) {
    int64_t offset = 0;
    Object *string = NULL;
    if (!call_integer(call, call->argv[2], &offset) ||
        !(offset >= 0 || reply_error(call->reply, "ERR offset is out of range")) ||
        !call_lookup_as(call, call->argv[1], TYPE_STRING, &string)) {
        return;
    }
    if (call->argv[3].length == 0) {
        Digits digits;
        reply_count(call->reply, string == NULL ? 0 : string_text(string, &digits).length);
        return;
    }
    write_at(call, string, (uint64_t)offset, call->argv[3]);
}

void string_store_sum(Call *call, Object *string, int64_t sum) {
    if (string == NULL) {
        add_string(call, string_new_sum(call->ctx, sum));
    } else if (string->encoding != ENCODING_INT) {
        convert(call, string, string_new_sum(call->ctx, sum), REASON_INTEGER);
    } else if (string->is_shared || sum_is_shared(call->ctx, sum)) {
        /* A shared object must not change, so the key is pointed at another. */
        object_free(call->ctx,
                    db_replace(call->ctx, call->db, call->argv[1], string_new_sum(call->ctx, sum)));
    } else {
        string->integer = sum;
    }
}

static void increment(Call *call, int64_t amount) {
    Object *string = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_STRING, &string)) {
        return;
    }
    Digits digits;
    int64_t old = 0;
    int64_t sum = 0;
    if (string != NULL && !call_integer(call, string_text(string, &digits), &old)) {
        return;
    }
    if (!integer_add(old, amount, &sum)) {
        reply_error(call->reply, "ERR increment or decrement would overflow");
        return;
    }
    string_store_sum(call, string, sum);
    call_changed(call, call->argv[1]);
    reply_integer(call->reply, sum);
}

void command_incr(Call *call) {
    increment(call, 1);
}

void command_decr(Call *call) {
    increment(call, -1);
}

void command_incrby(Call *call) {
    int64_t amount = 0;
    if (call_integer(call, call->argv[2], &amount)) {
        increment(call, amount);
    }
}

void command_decrby(Call *call) {
    int64_t amount = 0;
    if (call_integer(call, call->argv[2], &amount) &&
        (amount != INT64_MIN || reply_error(call->reply, "ERR decrement would overflow"))) {
        increment(call, -amount);
    }
}

/* The sum is kept as text, even when it is whole. */
void string_store_float(Call *call, const Object *string, Bytes text) {
    Object *const fresh = string_new_text(call->ctx, text);
    if (string == NULL) {
        add_string(call, fresh);
    } else {
        object_free(call->ctx, db_replace(call->ctx, call->db, call->argv[1], fresh));
        string_report_choice(call->ctx, fresh);
    }
}

void command_incrbyfloat(Call *call) {
    Object *string = NULL;
    Bytes text;
    Digits digits;
    Extended old = {0};
    Extended amount = {0};
    if (!string_open(call, &string, &text, &digits) ||
        (string != NULL && !call_extended(call, text, &old)) ||
        !call_extended(call, call->argv[2], &amount) ||
        !(!extended_add(old, amount).is_infinite ||
          reply_error(call->reply, "ERR increment would produce NaN or Infinity"))) {
        return;
    }
    LongDigits sum;
    text = extended_text(extended_add(old, amount), &sum);
    string_store_float(call, string, text);
    call_changed(call, call->argv[1]);
    reply_bulk(call->reply, text);
}
