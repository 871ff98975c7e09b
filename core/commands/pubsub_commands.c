/* Subscribing and publishing. Channels have nothing to do with keys or databases. */
#include "base/glob.h"
#include "commands/call.h"

static Channels *channels_of(const Call *call) {
    return &call->engine->ledger.channels;
}

/* Each name is confirmed by itself, with how many subscriptions the client then has. */
static void confirm(Call *call, const Bytes *name, size_t subscriptions) {
    reply_header(call->reply, ARRAY_PUSH, 3);
    reply_bulk(call->reply, bytes_of(command_spelling(call->command->name).text));
    if (name == NULL) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, *name);
    }
    reply_count(call->reply, subscriptions);
}

/* Redis: pubsubSubscribeChannel. */
static void subscribe(Call *call, TopicKind kind) {
    Subscriber *const subscriber = &call->session->subscriber;
    for (const Bytes *name = call->argv + 1; name < call->argv + call->argc; name++) {
        if (channels_join(channels_of(call), subscriber, kind, *name)) {
            EMIT(call->ctx->events, channel_subscribe,
                 .client = buffer_bytes(&call->session->address), .channel = *name,
                 .pattern = kind == TOPIC_PATTERN,
                 .subscribers = channels_topic(channels_of(call), kind, *name)->count);
        }
        confirm(call, name, subscriber_subscriptions(subscriber));
    }
}

/* Redis: pubsubUnsubscribeChannel. */
static void unsubscribe_from(Call *call, TopicKind kind, Bytes name) {
    Subscriber *const subscriber = &call->session->subscriber;
    const bool listens =
        table_peek(&channels_of(call)->quiet, &subscriber->by_name[kind], name).entry != NULL;
    confirm(call, &name, subscriber_subscriptions(subscriber) - (listens ? 1 : 0));
    if (listens) {
        EMIT(call->ctx->events, channel_unsubscribe,
             .client = buffer_bytes(&call->session->address), .channel = name,
             .pattern = kind == TOPIC_PATTERN,
             .subscribers = channels_topic(channels_of(call), kind, name)->count - 1);
        channels_leave(channels_of(call), subscriber, kind, name);
    }
}

static void unsubscribe(Call *call, TopicKind kind) {
    const Subscriber *const subscriber = &call->session->subscriber;
    if (call->argc == 1 && subscriber->latest[kind] == NULL) {
        confirm(call, NULL, subscriber_subscriptions(subscriber));
    }
    while (call->argc == 1 && subscriber->latest[kind] != NULL) {
        unsubscribe_from(call, kind, sds_bytes(subscriber->latest[kind]->topic->name));
    }
    for (size_t i = 1; i < call->argc; i++) {
        unsubscribe_from(call, kind, call->argv[i]);
    }
}

void command_subscribe(Call *call) {
    subscribe(call, TOPIC_CHANNEL);
}

void command_psubscribe(Call *call) {
    subscribe(call, TOPIC_PATTERN);
}

void command_unsubscribe(Call *call) {
    unsubscribe(call, TOPIC_CHANNEL);
}

void command_punsubscribe(Call *call) {
    unsubscribe(call, TOPIC_PATTERN);
}

/* Redis: publishCommand. */
void command_publish(Call *call) {
    const size_t receivers =
        channels_publish(call->ctx, channels_of(call), call->argv[1], call->argv[2]);
    EMIT(call->ctx->events, channel_publish, .channel = call->argv[1], .message = call->argv[2],
         .receivers = receivers,
         .patterns = table_count(&channels_of(call)->topics[TOPIC_PATTERN]));
    reply_count(call->reply, receivers);
}

void command_pubsub_channels(Call *call) {
    if (call->argc > 3) {
        call_fail_subcommand(call);
        return;
    }
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (TableWalk walk = {.table = &channels_of(call)->topics[TOPIC_CHANNEL]};
         table_walk_next(&walk) != NULL;) {
        if (call->argc == 2 ||
            glob_match(call->argv[2], sds_bytes(walk.entry->key), GLOB_EXACT_CASE)) {
            reply_bulk(call->reply, sds_bytes(walk.entry->key));
            listed++;
        }
    }
    reply_array_at(call->reply, start, listed);
}

void command_pubsub_numsub(Call *call) {
    reply_array(call->reply, 2 * (call->argc - 2));
    for (size_t i = 2; i < call->argc; i++) {
        const Topic *const topic = channels_topic(channels_of(call), TOPIC_CHANNEL, call->argv[i]);
        reply_bulk(call->reply, call->argv[i]);
        reply_count(call->reply, topic == NULL ? 0 : topic->count);
    }
}

void command_pubsub_numpat(Call *call) {
    reply_count(call->reply, table_count(&channels_of(call)->topics[TOPIC_PATTERN]));
}
