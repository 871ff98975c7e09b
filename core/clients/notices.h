/* Keyspace notifications: Redis itself publishes what has happened to a key, as it happens. So
 * "expired" goes out when a dead key is freed, which may be long after it was due. */
#pragma once

#include "clients/channels.h"
#include "notice_classes.h"

typedef struct {
    NoticeClass kind;
    const char *name; /* NULL if there is nothing to announce */
    int64_t late_ms;  /* of an expiry */
} Notice;

/* Whether the setting asks for any at all, which by default it does not. */
static inline bool notices_are_on(const Context *ctx) {
    return ctx->settings.of[SETTING_NOTIFY] != 0;
}

/* Redis: notifyKeyspaceEvent. */
void notice_send(Context *ctx, Channels *all, size_t db, Bytes key, Notice notice);
