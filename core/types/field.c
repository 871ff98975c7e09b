/* The two layouts, and when a new value fits where the old one was. */
#include "types/field.h"

enum {
    ONE_BLOCK_MAX = 128,
    POINTER_BYTES = 8,
    FLAGGED_HEADER = 3, /* the one-byte header has no bits to say what lies before it */
    VALUE_OVERHEAD = 4  /* a three-byte header, and a NUL */
};

Expiring *field_timer(const TableEntry *field) {
    return sds_is_marked(field->key)
               ? (Expiring *)((char *)field->key - sds_header(field->key).length) - 1
               : NULL;
}

int64_t field_deadline(const TableEntry *field) {
    const Expiring *const timer = field_timer(field);
    return timer == NULL ? NO_DEADLINE : timer->deadline_ms;
}

/* Everything but the value and its pointer. */
static size_t head_bytes(const Profile *profile, const TableEntry *field, bool has_pointer) {
    const size_t length = sds_bytes(field->key).length;
    const bool has_timer = field_timer(field) != NULL;
    const size_t header = sds_header_size_for(length);
    return (has_timer ? profile->sizes.field_timer : 0) + length + 1 +
           ((has_timer || has_pointer) && header < FLAGGED_HEADER ? FLAGGED_HEADER : header);
}

static bool is_one_block(const Profile *profile, const TableEntry *field, size_t value_length) {
    return head_bytes(profile, field, false) + VALUE_OVERHEAD + value_length <= ONE_BLOCK_MAX;
}

size_t field_bytes(const Profile *profile, const TableEntry *field, bool rounded) {
    size_t blocks[] = {sds_block_size(field->key), sds_block_size(field->value.text)};
    if (profile->embeds_elements &&
        is_one_block(profile, field, sds_bytes(field->value.text).length)) {
        blocks[0] = head_bytes(profile, field, false) + blocks[1];
        blocks[1] = 0;
    } else if (profile->embeds_elements) {
        blocks[0] = POINTER_BYTES + head_bytes(profile, field, true);
    }
    return rounded ? profile_block(profile, blocks[0]) + profile_block(profile, blocks[1])
                   : blocks[0] + blocks[1];
}

/* The strings come from a copy of the engine's account, which is then thrown away. */
static Sds *value_new(const Context *ctx, const TableEntry *field, Bytes value) {
    const Profile *const profile = ctx->profile;
    Pool uncharged = ctx->memory;
    if (!profile->embeds_elements || !is_one_block(profile, field, value.length)) {
        return sds_new(&uncharged, value);
    }
    const size_t needed = head_bytes(profile, field, false) + VALUE_OVERHEAD + value.length;
    const size_t spare = profile->counts_exact_bytes ? 0 : profile_block(profile, needed) - needed;
    return sds_new_with_capacity(&uncharged, value, value.length + spare);
}

static Sds *name_new(const Context *ctx, Bytes name, bool has_timer) {
    Pool uncharged = ctx->memory;
    if (!has_timer) {
        return sds_new(&uncharged, name);
    }
    Expiring *const timer =
        pool_alloc(&uncharged, sizeof *timer + sds_embedded_size(&uncharged, name.length));
    Sds *const text = sds_embed(&uncharged, (char *)(timer + 1), name);
    sds_mark(text);
    *timer = (Expiring){.deadline_ms = NO_DEADLINE, .name = text};
    return text;
}

static TableEntry build(Context *ctx, Bytes name, Bytes value, bool has_timer) {
    TableEntry field = {.key = name_new(ctx, name, has_timer)};
    field.value.text = value_new(ctx, &field, value);
    ctx->memory.used += field_bytes(ctx->profile, &field, true);
    return field;
}

TableEntry field_new(Context *ctx, Bytes name, Bytes value) {
    return build(ctx, name, value, false);
}

void field_free(Context *ctx, const TableEntry *field) {
    Pool uncharged = ctx->memory;
    Expiring *const timer = field_timer(field);
    ctx->memory.used -= field_bytes(ctx->profile, field, true);
    sds_free(&uncharged, field->value.text);
    if (timer == NULL) {
        sds_free(&uncharged, field->key);
    } else {
        pool_free(&uncharged, timer, sizeof *timer + sds_block_size(field->key));
    }
}

/* A block is kept for as long as three quarters of it are in use. */
static bool fits_in_place(const Profile *profile, const TableEntry *field, size_t length) {
    const Sds *const old = field->value.text;
    if (!profile->embeds_elements || !is_one_block(profile, field, sds_bytes(old).length) ||
        length > sds_capacity(old)) {
        return false;
    }
    const size_t rest = head_bytes(profile, field, false) + VALUE_OVERHEAD;
    return 4 * (rest + length) >= 3 * (rest + sds_capacity(old));
}

void field_set_value(Context *ctx, TableEntry *field, Bytes value) {
    Pool uncharged = ctx->memory;
    if (fits_in_place(ctx->profile, field, value.length)) {
        sds_truncate(field->value.text, 0);
        sds_write(&uncharged, &field->value.text, 0, value);
        return;
    }
    ctx->memory.used -= field_bytes(ctx->profile, field, true);
    sds_free(&uncharged, field->value.text);
    field->value.text = value_new(ctx, field, value);
    ctx->memory.used += field_bytes(ctx->profile, field, true);
}

void field_fit_timer(Context *ctx, TableEntry *field, bool has_timer) {
    if (has_timer != (field_timer(field) != NULL)) {
        const TableEntry old = *field;
        *field = build(ctx, sds_bytes(old.key), sds_bytes(old.value.text), has_timer);
        field_free(ctx, &old);
    }
}
