/* The latest few messages that were published. Redis keeps none; this is for the picture. */
#pragma once

#include "events/event.h"

enum {
    BROADCASTS_KEPT = 8,
    BROADCAST_BYTES = 64
};

typedef struct {
    char text[BROADCAST_BYTES];
    size_t length;
} Snippet;

typedef struct {
    int64_t ms;
    Snippet channel, message;
    size_t receivers;
    int64_t late_ms; /* of an expiry that it tells of */
} Broadcast;

/* Start as zero. */
typedef struct {
    Broadcast latest[BROADCASTS_KEPT];
    size_t count; /* ever */
} Broadcasts;

void broadcasts_follow(Broadcasts *all, const Event *event, int64_t ms);

/* 0 is the latest. */
static inline const Broadcast *broadcast_ago(const Broadcasts *all, size_t ago) {
    return &all->latest[(all->count - 1 - ago) % BROADCASTS_KEPT];
}

static inline Bytes snippet_bytes(const Snippet *snippet) {
    return (Bytes){snippet->text, snippet->length};
}
