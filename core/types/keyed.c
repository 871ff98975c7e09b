/* The parts of the block, and what fits in it. */
#include "types/keyed.h"

enum {
    DEADLINE_BYTES = 8,
    POINTER_BYTES = 8,
    TEXT_OVERHEAD = 4, /* a three-byte header, and a NUL */
    /* Copying so long a name would cost more than keeping room for a deadline that may never come.
     */
    ROOMY_NAME = 128
};

static bool is_leaner(const Profile *profile) {
    return profile->key_home == KEY_IN_LEANER_OBJECT;
}

static size_t name_bytes(Bytes key) {
    return 1 + sds_header_size_for(key.length) + key.length + 1;
}

KeyedLayout keyed_layout(const Profile *profile, const Object *value, Bytes key) {
    KeyedLayout layout = {.header = profile->sizes.object, .name = name_bytes(key)};
    if (value->has_deadline_room || key.length >= ROOMY_NAME) {
        layout.deadline = DEADLINE_BYTES;
    }
    size_t text_room = 0;
    if (value->encoding == ENCODING_EMBSTR) {
        text_room = layout.text = sds_bytes(value->text).length + TEXT_OVERHEAD;
        if (is_leaner(profile)) { /* it must leave room to become a pointer again */
            layout.header -= POINTER_BYTES;
            text_room = text_room < POINTER_BYTES ? POINTER_BYTES : text_room;
        }
    }
    layout.block =
        profile_block(profile, layout.header + layout.deadline + layout.name + text_room);
    if (is_leaner(profile) && layout.deadline == 0 &&
        layout.block - (layout.header + layout.name + text_room) >= DEADLINE_BYTES) {
        layout.deadline = DEADLINE_BYTES; /* it is to be had for nothing */
    }
    return layout;
}

size_t keyed_string_bytes(const Profile *profile, const Object *string, Bytes key) {
    return keyed_layout(profile, string, key).block +
           (string->encoding == ENCODING_RAW ? profile_block(profile, sds_block_size(string->text))
                                             : 0);
}

/* Redis reckons with a short name and no deadline, whatever the key has. Valkey counts it all. */
int64_t embstr_limit(const Profile *profile, Bytes key, bool has_deadline) {
    size_t taken = 0;
    if (is_leaner(profile)) {
        taken = name_bytes(key) + (has_deadline ? DEADLINE_BYTES : 0);
    } else if (objects_hold_keys(profile)) {
        taken = name_bytes(bytes_of("")) + key.length;
    }
    return (int64_t)profile->embstr_limit - (int64_t)taken;
}

/* What the name and the object were charged as, when each was made. */
static size_t bytes_apart(const Profile *profile, const Object *value, const Sds *key) {
    return profile->sizes.object + profile_block(profile, sds_block_size(key)) +
           (value->encoding == ENCODING_EMBSTR ? profile_block(profile, sds_block_size(value->text))
                                               : 0);
}

/* Redis: kvobjSet. */
void keyed_report_conversion(Context *ctx, const Object *before, const Object *after, Bytes key,
                             Verdict verdict) {
    EMIT(ctx->events, encoding_convert, .key = key, .from = before->encoding, .to = after->encoding,
         .reason = verdict.reason, .amount = verdict.amount, .limit = verdict.limit,
         .setting = bytes_of(verdict.setting),
         .bytes_before = keyed_string_bytes(ctx->profile, before, key),
         .bytes_after = keyed_string_bytes(ctx->profile, after, key), .before = before,
         .after = after);
}

static void move_text_out(Context *ctx, Object *string, Bytes key, Verdict verdict) {
    const Object before = *string;
    /* A string that has had no name yet was never seen as an embstr. */
    if (before.has_had_name) {
        conversion_begin(ctx, string, ENCODING_RAW, verdict);
    }
    string->encoding = ENCODING_RAW;
    string->text = sds_new(&ctx->memory, sds_bytes(before.text));
    if (before.has_had_name) {
        keyed_report_conversion(ctx, &before, string, key, verdict);
    }
    sds_free(&ctx->memory, before.text);
}

/* Redis: kvobjSet. */
void keyed_enter(Context *ctx, Object *value, const Sds *key, bool with_deadline) {
    const Profile *const profile = ctx->profile;
    if (!objects_hold_keys(profile)) {
        return;
    }
    value->has_deadline_room = with_deadline;
    if (value->encoding == ENCODING_EMBSTR) {
        const size_t length = sds_bytes(value->text).length;
        const int64_t limit = embstr_limit(profile, sds_bytes(key), with_deadline);
        if ((int64_t)length > limit) {
            move_text_out(ctx, value, sds_bytes(key),
                          (Verdict){REASON_LENGTH, length, limit < 0 ? 0 : (uint64_t)limit, ""});
        }
    }
    value->has_had_name = true;
    ctx->memory.used += keyed_layout(profile, value, sds_bytes(key)).block;
    ctx->memory.used -= bytes_apart(profile, value, key);
}

void keyed_leave(Context *ctx, const Object *value, const Sds *key) {
    if (objects_hold_keys(ctx->profile)) {
        ctx->memory.used += bytes_apart(ctx->profile, value, key);
        ctx->memory.used -= keyed_layout(ctx->profile, value, sds_bytes(key)).block;
    }
}

/* Redis: kvobjSetExpire. */
void keyed_make_room_for_deadline(Context *ctx, Object *value, const Sds *key) {
    if (!objects_hold_keys(ctx->profile) || value->has_deadline_room) {
        return;
    }
    const KeyedLayout before = keyed_layout(ctx->profile, value, sds_bytes(key));
    const Encoding encoding = value->encoding;
    keyed_leave(ctx, value, key);
    keyed_enter(ctx, value, key, true);
    if (before.deadline == 0) {
        EMIT(ctx->events, object_rebuild, .key = sds_bytes(key), .from = before.block,
             .to = keyed_layout(ctx->profile, value, sds_bytes(key)).block,
             .turned_raw = value->encoding != encoding);
    }
}
