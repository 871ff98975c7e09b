/* Finds where each request ends in the bytes that a client has sent so far.
 *
 * A RESP request is an array of bulk strings: "*2\r\n$3\r\nGET\r\n$1\r\nk\r\n". Anything that does
 * not start with '*' is an inline request, a line of words as typed into telnet. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum {
    REQUEST_LINE_MAX = 64 * 1024,
    REQUEST_BULK_MAX = 512 * 1024 * 1024
};

typedef enum {
    REQUEST_INCOMPLETE,
    REQUEST_RESP,
    REQUEST_INLINE,
    REQUEST_EMPTY, /* "*0": skipped without a reply */
    REQUEST_MALFORMED
} RequestKind;

/* Start as zero, and again after each whole request. It remembers how far it has checked, so that a
 * request that comes in many pieces is still read only once. */
typedef struct {
    size_t length;      /* checked so far; at the end, of the whole request */
    int64_t bulks_left; /* 0 before the array's header */
    char error[48];     /* Redis's words for what is malformed */
} RequestReader;

/* `received` starts where the request does. */
RequestKind request_read(RequestReader *reader, Bytes received);
