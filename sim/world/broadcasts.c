/* A ring, filled from the engine's events. */
#include "world/broadcasts.h"

static Snippet start_of(Bytes text) {
    Snippet snippet = {.length = text.length < BROADCAST_BYTES ? text.length : BROADCAST_BYTES};
    memcpy(snippet.text, text.data, snippet.length);
    return snippet;
}

/* Notifications that nobody asked for would crowd out those that somebody did. */
void broadcasts_follow(Broadcasts *all, const Event *event, int64_t ms) {
    if (event->kind == EVENT_CHANNEL_PUBLISH) {
        const struct channel_publish_event *const e = &event->channel_publish;
        all->latest[all->count++ % BROADCASTS_KEPT] =
            (Broadcast){.ms = ms,
                        .channel = start_of(e->channel),
                        .message = start_of(e->message),
                        .receivers = (size_t)e->receivers};
    } else if (event->kind == EVENT_CHANNEL_NOTIFY && event->channel_notify.receivers > 0) {
        const struct channel_notify_event *const e = &event->channel_notify;
        all->latest[all->count++ % BROADCASTS_KEPT] = (Broadcast){.ms = ms,
                                                                  .channel = start_of(e->channel),
                                                                  .message = start_of(e->message),
                                                                  .receivers = (size_t)e->receivers,
                                                                  .late_ms = e->late_ms};
    }
}
