/* Reading back RESP that the engine itself wrote, and that is therefore well formed: in either
 * protocol, or as the draft that commands/protocol.h describes. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

/* One line, and the string that it announces if it does. An array's items are further pieces. */
typedef struct {
    char type;
    bool has_string;
    int64_t count; /* of an array's items, or of a string's bytes */
    Bytes text;    /* that string, or else the rest of the line */
    Bytes whole;
} RespPiece;

/* Each takes one off the front. They differ over a double, which in a draft is a string. */
RespPiece resp_take_piece(Bytes *rest);
RespPiece resp_take_draft_piece(Bytes *rest);

/* Takes the next string of a request or a draft, passing over the headers of any arrays. */
Bytes resp_take_string(Bytes *rest);

/* Whether this type byte starts an array, of any kind. */
static inline bool resp_is_aggregate(char type) {
    return type == '*' || type == '%' || type == '~' || type == '>' || type == '&';
}

static inline bool resp_is_nil(Bytes resp) {
    return resp.length > 1 &&
           (resp.data[0] == '_' ||
            ((resp.data[0] == '$' || resp.data[0] == '*') && resp.data[1] == '-'));
}

static inline bool resp_is_error(Bytes resp) {
    return resp.length > 0 && resp.data[0] == '-';
}

/* Text to be read as it is starts with its format, which is no part of it. */
#define RESP_TEXT_FORMAT "txt:"

static inline Bytes resp_text_of(RespPiece piece) {
    const size_t format = piece.type == '=' ? strlen(RESP_TEXT_FORMAT) : 0;
    return (Bytes){piece.text.data + format, piece.text.length - format};
}
