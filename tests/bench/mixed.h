/* The benchmarks' common workload: SET with and without a TTL, GET, INCR, HSET, ZADD and LPUSH in
 * equal shares, on names drawn evenly. Each name keeps to one type, so no command is refused. */
#pragma once

#include <stddef.h>

typedef enum {
    AS_LINES,
    AS_RESP
} Spelled;

/* A temporary file, for the caller to remove. */
typedef struct {
    char path[32];
    double bytes;
} MixedFile;

MixedFile mixed_write(size_t commands, size_t names, Spelled spelled);
