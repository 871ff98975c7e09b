/* Hands each operation to the format that the block is in. */
#include "structures/pack.h"

#include <string.h>

static bool is_ziplist(Pack pack) {
    return pack.format == ENCODING_ZIPLIST;
}

static bool uses_ziplists(const Context *ctx) {
    return ctx->profile->pack == ENCODING_ZIPLIST;
}

Packed *pack_new(Context *ctx) {
    return uses_ziplists(ctx) ? ziplist_new(ctx) : listpack_new(ctx);
}

Packed *pack_copy(Context *ctx, Bytes block) {
    return memcpy(pool_alloc(&ctx->memory, block.length), block.data, block.length);
}

void pack_free(Context *ctx, Packed *block) {
    pool_free(&ctx->memory, block, pack_bytes((Pack){ctx->profile->pack, block}).length);
}

Bytes pack_bytes(Pack pack) {
    return is_ziplist(pack) ? ziplist_bytes(pack.block) : listpack_bytes(pack.block);
}

size_t pack_count(Pack pack) {
    return is_ziplist(pack) ? ziplist_count(pack.block) : listpack_count(pack.block);
}

size_t pack_first(Pack pack) {
    return is_ziplist(pack) ? (size_t)ZIPLIST_FIRST : (size_t)LISTPACK_FIRST;
}

size_t pack_end(Pack pack) {
    return pack_bytes(pack).length - 1;
}

size_t pack_next(Pack pack, size_t offset) {
    return is_ziplist(pack) ? offset + ziplist_entry(pack.block, offset).size
                            : listpack_next(pack.block, offset);
}

size_t pack_previous(Pack pack, size_t offset) {
    return (is_ziplist(pack) ? ziplist_previous : listpack_previous)(pack.block, offset);
}

size_t pack_seek(Pack pack, size_t index) {
    const size_t count = pack_count(pack);
    const bool from_end = index > count / 2;
    size_t offset = from_end ? pack_end(pack) : pack_first(pack);
    for (size_t hops = from_end ? count - index : index; hops > 0; hops--) {
        offset = (from_end ? pack_previous : pack_next)(pack, offset);
    }
    return offset;
}

Bytes pack_text(Pack pack, size_t offset, Digits *digits) {
    return (is_ziplist(pack) ? ziplist_text : listpack_text)(pack.block, offset, digits);
}

size_t pack_find(Context *ctx, Pack pack, Bytes text, size_t stride) {
    return (is_ziplist(pack) ? ziplist_find : listpack_find)(ctx, pack.block, text, stride);
}

void pack_insert(Context *ctx, Packed **block, size_t offset, const Bytes *texts, size_t count) {
    if (!uses_ziplists(ctx)) {
        listpack_insert(ctx, block, offset, texts, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        ziplist_insert(ctx, block, offset, texts[i]);
        offset += ziplist_entry(*block, offset).size;
    }
}

void pack_replace(Context *ctx, Packed **block, size_t offset, Bytes text) {
    (uses_ziplists(ctx) ? ziplist_replace : listpack_replace)(ctx, block, offset, text);
}

void pack_delete(Context *ctx, Packed **block, size_t offset, size_t count) {
    (uses_ziplists(ctx) ? ziplist_delete : listpack_delete)(ctx, block, offset, count);
}

void pack_delete_each(Context *ctx, Packed **block, size_t offset, size_t count) {
    const size_t at_a_time = uses_ziplists(ctx) ? 1 : count;
    for (; count > 0; count -= at_a_time) {
        pack_delete(ctx, block, offset, at_a_time);
    }
}

bool pack_remove(Context *ctx, Packed **block, Bytes text, size_t stride) {
    const Pack pack = {ctx->profile->pack, *block};
    const size_t offset = pack_find(ctx, pack, text, stride);
    if (offset == pack_end(pack)) {
        return false;
    }
    pack_delete_each(ctx, block, offset, stride);
    return true;
}

void pack_append_all(Context *ctx, Packed **block, const Packed *second) {
    (uses_ziplists(ctx) ? ziplist_append_all : listpack_append_all)(ctx, block, second);
}

bool pack_has_from(Pack pack, size_t offset, size_t count) {
    const size_t end = pack_end(pack);
    for (; count > 1 && offset < end; count--) {
        offset = pack_next(pack, offset);
    }
    return offset < end;
}
