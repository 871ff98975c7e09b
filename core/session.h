/* A session is what Redis remembers about one connection. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

typedef struct Session {
    struct Session *next, *previous; /* in order of arrival */
    int64_t id;
    Buffer address;  /* where it connects from */
    size_t db;       /* the one it has selected */
    bool is_closing; /* it said QUIT: whoever owns the connection ends it after this reply */
} Session;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    Session *first, *last;
    size_t count;
    int64_t opened; /* ever */
    Pool memory;    /* apart from the data's */
} Sessions;

struct Engine;

Session *session_open(struct Engine *engine, Bytes address);
void session_close(struct Engine *engine, Session *session);
