/* A table from each name to its topic, and for each client one from a name to its place there. So
 * joining and leaving cost the same however many listen. */
#include "clients/channels.h"

#include "base/glob.h"
#include "commands/reply.h"

const Topic *channels_topic(const Channels *all, TopicKind kind, Bytes name) {
    const TableEntry *const entry = table_peek(&all->quiet, &all->topics[kind], name).entry;
    return entry == NULL ? NULL : entry->value.topic;
}

static Topic *find_or_make(Channels *all, TopicKind kind, Bytes name) {
    Context *const quiet = &all->quiet;
    const TablePlace place = table_prepare(quiet, &all->topics[kind], name);
    if (place.entry != NULL) {
        return place.entry->value.topic;
    }
    Topic *const topic = pool_alloc(&quiet->memory, sizeof *topic);
    *topic = (Topic){.name = sds_new(&quiet->memory, name), .kind = kind};
    table_put(quiet, &all->topics[kind], place, topic->name, (TableValue){.topic = topic});
    return topic;
}

bool channels_join(Channels *all, Subscriber *subscriber, TopicKind kind, Bytes name) {
    const TablePlace place = table_prepare(&all->quiet, &subscriber->by_name[kind], name);
    if (place.entry != NULL) {
        return false;
    }
    Topic *const topic = find_or_make(all, kind, name);
    Subscription *const joined = pool_alloc(&all->quiet.memory, sizeof *joined);
    *joined = (Subscription){.topic = topic,
                             .subscriber = subscriber,
                             .ahead = topic->last,
                             .earlier = subscriber->latest[kind]};
    *(topic->last == NULL ? &topic->first : &topic->last->behind) = joined;
    topic->last = joined;
    topic->count++;
    if (joined->earlier != NULL) {
        joined->earlier->later = joined;
    }
    subscriber->latest[kind] = joined;
    table_put(&all->quiet, &subscriber->by_name[kind], place, topic->name,
              (TableValue){.subscription = joined});
    return true;
}

/* No cron looks after these tables, so they shrink here. */
static bool take_out(Context *quiet, Table *table, Bytes name, TableEntry *removed) {
    const bool was_there = table_remove(quiet, table, name, removed);
    if (table_count(table) == 0) {
        table_clear(quiet, table, NULL);
    }
    table_shrink_if_sparse(quiet, table);
    return was_there;
}

bool channels_leave(Channels *all, Subscriber *subscriber, TopicKind kind, Bytes name) {
    Context *const quiet = &all->quiet;
    TableEntry removed;
    if (!take_out(quiet, &subscriber->by_name[kind], name, &removed)) {
        return false;
    }
    Subscription *const left = removed.value.subscription;
    Topic *const topic = left->topic;
    *(left->ahead == NULL ? &topic->first : &left->ahead->behind) = left->behind;
    *(left->behind == NULL ? &topic->last : &left->behind->ahead) = left->ahead;
    *(left->later == NULL ? &subscriber->latest[kind] : &left->later->earlier) = left->earlier;
    if (left->earlier != NULL) {
        left->earlier->later = left->later;
    }
    pool_free(&quiet->memory, left, sizeof *left);
    if (--topic->count == 0) {
        take_out(quiet, &all->topics[kind], name, &removed);
        sds_free(&quiet->memory, topic->name);
        pool_free(&quiet->memory, topic, sizeof *topic);
    }
    return true;
}

void channels_leave_all(Channels *all, Subscriber *subscriber) {
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++) {
        while (subscriber->latest[kind] != NULL) {
            channels_leave(all, subscriber, kind, sds_bytes(subscriber->latest[kind]->topic->name));
        }
    }
}

static void list_as_addressee(Channels *all, Subscriber *subscriber) {
    subscriber->next_with_mail = NULL;
    *(all->last_with_mail == NULL ? &all->first_with_mail : &all->last_with_mail->next_with_mail) =
        subscriber;
    all->last_with_mail = subscriber;
}

Subscriber *channels_take_addressee(Channels *all) {
    Subscriber *const subscriber = all->first_with_mail;
    if (subscriber != NULL) {
        all->first_with_mail = subscriber->next_with_mail;
        all->last_with_mail = all->first_with_mail == NULL ? NULL : all->last_with_mail;
    }
    return subscriber;
}

void channels_forget(Channels *all, Subscriber *subscriber) {
    channels_leave_all(all, subscriber);
    if (subscriber->mail.length > 0) { /* the list goes round, until it has come to the front */
        for (Subscriber *each = NULL; (each = channels_take_addressee(all)) != subscriber;) {
            list_as_addressee(all, each);
        }
    }
    buffer_release(&subscriber->mail);
}

void channels_post(Context *ctx, Channels *all, const Topic *topic, Bytes draft) {
    for (const Subscription *each = topic->first; each != NULL; each = each->behind) {
        if (each->subscriber->mail.length == 0) {
            list_as_addressee(all, each->subscriber);
        }
        buffer_append(&each->subscriber->mail, draft);
    }
    clock_spend(&ctx->clock, COST_KEY_VISITED, topic->count);
}

static size_t post_message(Context *ctx, Channels *all, const Topic *topic, Bytes channel,
                           Bytes message) {
    const bool is_pattern = topic->kind == TOPIC_PATTERN;
    Buffer draft = {.pool = &all->quiet.memory};
    reply_header(&draft, ARRAY_PUSH, is_pattern ? 4 : 3);
    reply_bulk(&draft, bytes_of(is_pattern ? "pmessage" : "message"));
    if (is_pattern) {
        reply_bulk(&draft, sds_bytes(topic->name));
    }
    reply_bulk(&draft, channel);
    reply_bulk(&draft, message);
    channels_post(ctx, all, topic, buffer_bytes(&draft));
    buffer_release(&draft);
    return topic->count;
}

/* The channel is one lookup. Patterns cannot be looked up, so every one is tried. */
size_t channels_publish(Context *ctx, Channels *all, Bytes channel, Bytes message) {
    const Topic *const named = channels_topic(all, TOPIC_CHANNEL, channel);
    size_t copies = named == NULL ? 0 : post_message(ctx, all, named, channel, message);
    for (TableWalk walk = {.table = &all->topics[TOPIC_PATTERN]}; table_walk_next(&walk) != NULL;) {
        if (glob_match(sds_bytes(walk.entry->key), channel, GLOB_EXACT_CASE)) {
            copies += post_message(ctx, all, walk.entry->value.topic, channel, message);
        }
    }
    clock_spend(&ctx->clock, COST_KEY_VISITED, table_count(&all->topics[TOPIC_PATTERN]));
    return copies;
}
