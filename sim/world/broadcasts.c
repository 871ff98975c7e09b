/* A ring, filled from the engine's events. */
#include "world/broadcasts.h"

static Snippet start_of(Bytes text) {
    Snippet snippet = {.length = text.length < BROADCAST_BYTES ? text.length : BROADCAST_BYTES};
    memcpy(snippet.text, text.data, snippet.length);
    return snippet;
}

static bool was_sent_on(const Broadcasts *all, Bytes channel) {
    for (size_t ago = 0; ago < all->count && ago < BROADCASTS_KEPT; ago++) {
        if (bytes_equal(snippet_bytes(&broadcast_ago(all, ago)->channel), channel)) {
            return true;
        }
    }
    return false;
}

/* Notifications that nobody ever asked for would crowd out those that somebody did. */
void broadcasts_follow(Broadcasts *all, const Event *event, int64_t ms) {
    if (event->kind == EVENT_CHANNEL_PUBLISH) {
        const struct channel_publish_event *const e = &event->channel_publish;
        all->latest[all->count++ % BROADCASTS_KEPT] =
            (Broadcast){.ms = ms,
                        .channel = start_of(e->channel),
                        .message = start_of(e->message),
                        .receivers = (size_t)e->receivers};
    } else if (event->kind == EVENT_CHANNEL_NOTIFY &&
               (event->channel_notify.receivers > 0 ||
                was_sent_on(all, event->channel_notify.channel))) {
        const struct channel_notify_event *const e = &event->channel_notify;
        all->latest[all->count++ % BROADCASTS_KEPT] = (Broadcast){.ms = ms,
                                                                  .channel = start_of(e->channel),
                                                                  .message = start_of(e->message),
                                                                  .receivers = (size_t)e->receivers,
                                                                  .late_ms = e->late_ms};
    }
}
