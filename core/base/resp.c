/* Nothing is checked on the way. */
#include "base/resp.h"

static RespPiece take(Bytes *rest, bool doubles_are_strings) {
    const char *const start = rest->data;
    const char type = start[0];
    const bool is_string = type == '$' || type == '=' || (type == ',' && doubles_are_strings);
    RespPiece piece = {.type = type, .has_string = is_string && start[1] != '-'};
    const char *end = start + 1;
    for (const bool counts = is_string || resp_is_aggregate(type); *end != '\r'; end++) {
        piece.count = counts && start[1] != '-' ? piece.count * 10 + (*end - '0') : 0;
    }
    piece.text = piece.has_string ? (Bytes){end + 2, (size_t)piece.count}
                                  : (Bytes){start + 1, (size_t)(end - start) - 1};
    piece.whole = (Bytes){start, (size_t)(piece.text.data - start) + piece.text.length + 2};
    *rest = bytes_slice(*rest, piece.whole.length, rest->length);
    return piece;
}

RespPiece resp_take_piece(Bytes *rest) {
    return take(rest, false);
}

RespPiece resp_take_draft_piece(Bytes *rest) {
    return take(rest, true);
}

Bytes resp_take_string(Bytes *rest) {
    while (resp_is_aggregate(rest->data[0])) {
        resp_take_piece(rest);
    }
    return resp_take_draft_piece(rest).text;
}
