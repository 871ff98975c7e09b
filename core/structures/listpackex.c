/* Keeping the triples in order. */
#include "structures/listpackex.h"

#include "base/buffer.h"

static size_t third_of(const Listpack *pack, size_t offset) {
    return listpack_next(pack, listpack_next(pack, offset));
}

size_t listpackex_next(const Listpack *pack, size_t offset) {
    return listpack_next(pack, third_of(pack, offset));
}

int64_t listpackex_deadline(const Listpack *pack, size_t offset) {
    const int64_t stored = listpack_entry(pack, third_of(pack, offset)).integer;
    return stored == 0 ? NO_DEADLINE : stored;
}

static size_t place_for(Context *ctx, const Listpack *pack, int64_t deadline_ms) {
    size_t offset = deadline_ms == NO_DEADLINE ? listpack_end(pack) : (size_t)LISTPACK_FIRST;
    for (; offset < listpack_end(pack); offset = listpackex_next(pack, offset)) {
        const int64_t other_ms = listpackex_deadline(pack, offset);
        clock_spend(&ctx->clock, COST_ELEMENT_VISITED, 1);
        if (other_ms == NO_DEADLINE || other_ms >= deadline_ms) {
            break;
        }
    }
    return offset;
}

/* Redis: listpackExAddNew. */
size_t listpackex_add(Context *ctx, Listpack **pack, Bytes field, Bytes value,
                      int64_t deadline_ms) {
    Digits digits;
    const Bytes triple[] = {field, value,
                            integer_text(deadline_ms == NO_DEADLINE ? 0 : deadline_ms, &digits)};
    const size_t offset = place_for(ctx, *pack, deadline_ms);
    listpack_insert(ctx, pack, offset, triple, LISTPACKEX_STRIDE);
    return offset;
}

/* From 1. Only events need it. */
static size_t number_of(const Listpack *pack, size_t offset) {
    size_t number = 1;
    for (size_t at = LISTPACK_FIRST; at < offset; at = listpackex_next(pack, at)) {
        number++;
    }
    return number;
}

/* Redis: listpackExUpdateExpiry. */
void listpackex_move(Context *ctx, Listpack **pack, size_t offset, int64_t deadline_ms) {
    Digits digits;
    Buffer field = {.pool = &ctx->aside};
    Buffer value = {.pool = &ctx->aside};
    buffer_set(&field, listpack_text(*pack, offset, &digits));
    buffer_set(&value, listpack_text(*pack, listpack_next(*pack, offset), &digits));
    const size_t from = ctx->events.hear == NULL ? 0 : number_of(*pack, offset);
    EMIT(ctx->events, triple_lift, .key = ctx->key, .field = buffer_bytes(&field), .from = from,
         .timed = deadline_ms != NO_DEADLINE);
    listpack_delete(ctx, pack, offset, LISTPACKEX_STRIDE);
    offset = listpackex_add(ctx, pack, buffer_bytes(&field), buffer_bytes(&value), deadline_ms);
    EMIT(ctx->events, triple_move, .key = ctx->key, .field = buffer_bytes(&field), .from = from,
         .to = number_of(*pack, offset), .timed = deadline_ms != NO_DEADLINE);
    buffer_release(&field);
    buffer_release(&value);
}
