/* Any bytes from a client. However they are cut into pieces, the reader must find the same
 * requests, and each word of one must lie inside it. */
#include "fuzz/exercise.h"
#include "serve/request_reader.h"

#include <stdlib.h>

static RequestKind read_bytewise(RequestReader *reader, Bytes received) {
    RequestKind kind = REQUEST_INCOMPLETE;
    for (size_t length = 0; length <= received.length && kind == REQUEST_INCOMPLETE; length++) {
        kind = request_read(reader, bytes_slice(received, 0, length));
    }
    return kind;
}

static void take_apart(Words *words, RequestKind kind, Bytes request) {
    if (kind == REQUEST_INLINE) {
        words_split(words, request, &(Problem){0});
    } else if (kind == REQUEST_RESP) {
        words_peek_resp(words, request);
        const Bytes last = words->at[words->count - 1];
        if (last.data + last.length + 2 != request.data + request.length) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Words words = {.pool = &(Pool){.arena = &arena}, .is_literal = true};
    for (Bytes rest = {(const char *)data, size};;) {
        RequestReader whole = {0};
        RequestReader in_pieces = {0};
        const RequestKind kind = request_read(&whole, rest);
        if (kind != read_bytewise(&in_pieces, rest) || whole.length != in_pieces.length) {
            abort();
        }
        if (kind == REQUEST_INCOMPLETE || kind == REQUEST_MALFORMED) {
            break;
        }
        take_apart(&words, kind, bytes_slice(rest, 0, whole.length));
        rest = bytes_slice(rest, whole.length, rest.length);
    }
    arena_reset(&arena);
    return 0;
}
