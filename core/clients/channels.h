/* Pub/sub: who listens to what. A message is written into the mail of each client that listens at
 * that instant, and is kept nowhere else. Redis: pubsub_channels, pubsub_patterns and monitors. */
#pragma once

#include "base/buffer.h"
#include "context.h"
#include "structures/table.h"

typedef enum {
    TOPIC_CHANNEL,
    TOPIC_PATTERN,
    TOPIC_COMMANDS, /* what MONITOR listens to. There is one, with an empty name */
    TOPIC_KINDS
} TopicKind;

/* It exists for as long as somebody listens. */
typedef struct Topic {
    Sds *name;
    TopicKind kind;
    struct Subscription *first, *last; /* in order of arrival */
    size_t count;
} Topic;

/* One client's place in one topic. */
typedef struct Subscription {
    Topic *topic;
    struct Subscriber *subscriber;
    struct Subscription *ahead, *behind;  /* in the topic */
    struct Subscription *earlier, *later; /* among the client's own of this kind */
} Subscription;

/* A session's part in all this. Start as zero, but for `session` and the pool of `mail`. */
typedef struct Subscriber {
    struct Session *session;
    Table by_name[TOPIC_KINDS];
    Subscription *latest[TOPIC_KINDS];
    Buffer mail; /* drafts, which its owner has yet to send */
    struct Subscriber *next_with_mail;
} Subscriber;

/* Start as zero, but for `quiet`. */
typedef struct {
    Context quiet; /* for these tables: no events, and its own memory and clock */
    Table topics[TOPIC_KINDS];
    Subscriber *first_with_mail, *last_with_mail;
} Channels;

/* Each returns whether that changed anything. */
bool channels_join(Channels *all, Subscriber *subscriber, TopicKind kind, Bytes name);
bool channels_leave(Channels *all, Subscriber *subscriber, TopicKind kind, Bytes name);

void channels_leave_all(Channels *all, Subscriber *subscriber);

/* For a session that is closing: its mail goes too. */
void channels_forget(Channels *all, Subscriber *subscriber);

/* NULL if nobody listens to it. */
const Topic *channels_topic(const Channels *all, TopicKind kind, Bytes name);

/* Returns how many copies went out. Redis: pubsubPublishMessage. */
size_t channels_publish(Context *ctx, Channels *all, Bytes channel, Bytes message);

/* Gives each of the topic's subscribers a copy of one draft. */
void channels_post(Context *ctx, Channels *all, const Topic *topic, Bytes draft);

/* The next subscriber that has mail, or NULL. Its owner sends `mail` and releases it. */
Subscriber *channels_take_addressee(Channels *all);

static inline size_t subscriber_count(const Subscriber *subscriber, TopicKind kind) {
    return table_count(&subscriber->by_name[kind]);
}

static inline size_t subscriber_subscriptions(const Subscriber *subscriber) {
    return subscriber_count(subscriber, TOPIC_CHANNEL) +
           subscriber_count(subscriber, TOPIC_PATTERN);
}

static inline bool subscriber_monitors(const Subscriber *subscriber) {
    return subscriber->latest[TOPIC_COMMANDS] != NULL;
}
