/* Replies here are whole and well formed, so nothing needs checking on the way. */
#include "oracle/replies.h"

#include "host/host_memory.h"

#include "base/resp.h"
#include "commands/reply.h"
#include <stdlib.h>
#include <string.h>

int64_t reply_number(Bytes reply) {
    return strtoll(reply.data + 1, NULL, 10);
}

static Bytes after_line(Bytes reply) {
    const char *const end = memchr(reply.data, '\n', reply.length);
    return bytes_slice(reply, (size_t)(end - reply.data) + 1, reply.length);
}

static Bytes take_string(Bytes *rest) {
    const size_t length = (size_t)reply_number(*rest);
    const Bytes body = after_line(*rest);
    *rest = bytes_slice(body, length + 2, body.length);
    return bytes_slice(body, 0, length);
}

Items items_of(Bytes reply) {
    Items items = {.count = reply.data[0] == '$' && reply_number(reply) >= 0 ? 1 : 0};
    if (reply.data[0] == '*' && reply_number(reply) > 0) {
        items.count = (size_t)reply_number(reply);
        reply = after_line(reply);
    }
    items.at = must(calloc(items.count + 1, sizeof(Bytes)));
    for (size_t i = 0; i < items.count; i++) {
        items.at[i] = take_string(&reply);
    }
    return items;
}

void items_free(Items items) {
    free(items.at);
}

size_t items_count(Items items, Bytes wanted) {
    size_t count = 0;
    for (size_t i = 0; i < items.count; i++) {
        count += bytes_equal(items.at[i], wanted) ? 1 : 0;
    }
    return count;
}

static int by_first_string(const void *a, const void *b) {
    return bytes_compare(*(const Bytes *)a, *(const Bytes *)b);
}

bool same_in_any_order(Bytes a, Bytes b, size_t run) {
    if (a.data[0] != '*' || b.data[0] != '*' || reply_number(a) != reply_number(b)) {
        return bytes_equal(a, b);
    }
    const Items first = items_of(a);
    const Items second = items_of(b);
    qsort(first.at, first.count / run, run * sizeof(Bytes), by_first_string);
    qsort(second.at, second.count / run, run * sizeof(Bytes), by_first_string);
    bool same = true;
    for (size_t i = 0; i < first.count; i++) {
        same = same && bytes_equal(first.at[i], second.at[i]);
    }
    items_free(first);
    items_free(second);
    return same;
}

static int64_t time_in(RespPiece piece) {
    return piece.type == ':' ? reply_number(piece.whole) : 0;
}

bool times_exceed_by(Bytes larger, Bytes smaller, int64_t most) {
    bool agree = true;
    while (agree && larger.length > 0 && smaller.length > 0) {
        const RespPiece a = resp_take_piece(&larger);
        const RespPiece b = resp_take_piece(&smaller);
        agree = time_in(a) > 0 && time_in(b) > 0
                    ? time_in(a) >= time_in(b) && time_in(a) - time_in(b) <= most
                    : bytes_equal(a.whole, b.whole);
    }
    return agree && larger.length == smaller.length;
}

static int64_t items_in(RespPiece piece) {
    return resp_is_aggregate(piece.type) ? piece.count * (piece.type == '%' ? 2 : 1) : 0;
}

static uint64_t take_types(Bytes *rest, size_t depth) {
    static const char TYPES[] = "+-:$*%~>,_=";
    const RespPiece piece = resp_take_piece(rest);
    uint64_t types =
        UINT64_C(1) << (depth * sizeof TYPES + (size_t)(strchr(TYPES, piece.type) - TYPES)) % 64;
    for (int64_t i = 0; i < items_in(piece); i++) {
        types |= take_types(rest, depth + 1);
    }
    return types;
}

uint64_t types_in(Bytes reply) {
    return take_types(&reply, 0);
}

void flatten(Buffer *reply, bool are_pairs) {
    Buffer flat = {.pool = reply->pool};
    for (Bytes rest = buffer_bytes(reply); rest.length > 0;) {
        const RespPiece piece = resp_take_piece(&rest);
        if (piece.type == '_') {
            reply_nil(&flat);
        } else if (piece.has_string || piece.type == ',') {
            reply_bulk(&flat, resp_text_of(piece));
        } else if (!resp_is_aggregate(piece.type)) {
            buffer_append(&flat, piece.whole);
        } else if (!are_pairs || flat.length == 0) {
            reply_array(&flat, (size_t)items_in(piece) * (are_pairs ? 2 : 1));
        }
    }
    buffer_release(reply);
    *reply = flat;
}
