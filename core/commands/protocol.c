/* One pass over a draft for each protocol. Neither needs to know how the pieces nest. */
#include "commands/protocol.h"

#include "base/numbers.h"
#include "base/resp.h"

static size_t overwrite(Buffer *replies, size_t at, Bytes text) {
    memmove(replies->data + at, text.data, text.length);
    return at + text.length;
}

/* Nothing grows, so this is done in place. */
static void render_resp2(Buffer *replies, size_t start) {
    const int first = replies->length > start ? replies->data[start] : '+';
    if (first == '+' || first == ':' || first == '$') { /* that is all of it, and needs no change */
        return;
    }
    size_t end = start;
    for (Bytes rest = bytes_slice(buffer_bytes(replies), start, replies->length);
         rest.length > 0;) {
        const RespPiece piece = resp_take_draft_piece(&rest);
        char *const type = replies->data + end;
        if (piece.type == '=') {
            Digits digits;
            const Bytes text = resp_text_of(piece);
            end = overwrite(replies, end + 1, integer_text((int64_t)text.length, &digits));
            end = overwrite(replies, end, bytes_of("\r\n"));
            end = overwrite(replies, end, (Bytes){text.data, text.length + 2});
        } else {
            end = type == piece.whole.data ? end + piece.whole.length
                                           : overwrite(replies, end, piece.whole);
        }
        *type = piece.type;
        if (piece.has_string) {
            *type = '$';
        } else if (resp_is_aggregate(piece.type)) {
            *type = '*';
        }
    }
    replies->length = end;
}

static void add_line(Buffer *out, const char *type, Bytes text) {
    buffer_append(out, bytes_of(type));
    buffer_append(out, text);
    buffer_append(out, bytes_of("\r\n"));
}

static void render_resp3(Buffer *replies, size_t start) {
    Buffer out = {.pool = replies->pool};
    int64_t paired = 0; /* how many of the next pieces belong to pairs */
    for (Bytes rest = bytes_slice(buffer_bytes(replies), start, replies->length);
         rest.length > 0;) {
        const RespPiece piece = resp_take_draft_piece(&rest);
        Digits digits;
        if (paired > 0 && paired-- % 2 == 0) {
            add_line(&out, "*", bytes_of("2"));
        }
        if (resp_is_nil(piece.whole)) {
            add_line(&out, "_", bytes_of(""));
        } else if (piece.type == '%' || piece.type == '&') {
            add_line(&out, piece.type == '%' ? "%" : "*", integer_text(piece.count / 2, &digits));
            paired = piece.type == '&' ? piece.count : 0;
        } else if (piece.type == ',') {
            add_line(&out, ",", piece.text);
        } else {
            buffer_append(&out, piece.whole);
        }
    }
    replies->length = start;
    buffer_append(replies, buffer_bytes(&out));
    buffer_release(&out);
}

void protocol_render(Protocol protocol, Buffer *replies, size_t start) {
    (protocol == RESP3 ? render_resp3 : render_resp2)(replies, start);
}
