/* A message on the left, the topics that it does or does not fit in the middle, and their
 * subscribers on the right. Below, what has been sent so far. */
#include "base/glob.h"
#include "canvas/shapes.h"
#include "pictures/labels.h"
#include "pictures/pictures.h"
#include "subjects/channels/letter.h"

enum {
    BOX_WIDTH_MIN = 27,
    TOPICS_SHOWN_MAX = 40,
    ROWS_PER_TOPIC = 2,
    ROWS_PER_BOXED_TOPIC = 4,
    BOXED_FROM_HEIGHT = 18
};

/* The columns widen with the window. */
static int box_width(Area area) {
    return max_int(area.width / 4, BOX_WIDTH_MIN);
}

static int topics_x(Area area) {
    return box_width(area) + 5;
}

static int topic_width(Area area) {
    return box_width(area) - 2;
}

static int listeners_x(Area area) {
    return topics_x(area) + topic_width(area) + 4;
}

static const Channels *channels_of(const Scene *scene) {
    return &scene->world->engine.ledger.channels;
}

static size_t topic_count(const Channels *all) {
    size_t count = 0;
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++) {
        count += table_count(&all->topics[kind]);
    }
    return count;
}

bool channels_has_subject(const Scene *scene) {
    return topic_count(channels_of(scene)) > 0 || scene->world->broadcasts.count > 0;
}

static Letter letter_in_play(const Scene *scene) {
    const Event *const e = scene->event;
    const Request *const request = &scene->world->request;
    if (e->kind == EVENT_RECEIVE) {
        return letter_in(e->receive.resp);
    }
    if (e->kind == EVENT_CHANNEL_NOTIFY) {
        return (Letter){.exists = true,
                        .channel = e->channel_notify.channel,
                        .text = e->channel_notify.message};
    }
    if (e->kind == EVENT_CHANNEL_PUBLISH) {
        return (Letter){.exists = true,
                        .channel = e->channel_publish.channel,
                        .text = e->channel_publish.message};
    }
    const bool has_published = e->kind == EVENT_REPLY && e->reply.resp.data[0] == ':' &&
                               request->command->handler == command_publish;
    return has_published ? (Letter){.exists = true,
                                    .channel = request->words.at[1],
                                    .text = request->words.at[2]}
                         : (Letter){.exists = false};
}

static bool reaches(const Letter *letter, const Topic *topic) {
    if (!letter->exists || letter->is_command || topic->kind == TOPIC_COMMANDS) {
        return letter->is_command && topic->kind == TOPIC_COMMANDS;
    }
    return topic->kind == TOPIC_CHANNEL
               ? bytes_equal(sds_bytes(topic->name), letter->channel)
               : glob_match(sds_bytes(topic->name), letter->channel, GLOB_EXACT_CASE);
}

static Mark mark_of(const Scene *scene, const Subscription *subscription, bool is_reached) {
    const Event *const e = scene->event;
    const Bytes client = buffer_bytes(&subscription->subscriber->session->address);
    const Bytes topic = sds_bytes(subscription->topic->name);
    if (e->kind == EVENT_CHANNEL_UNSUBSCRIBE) {
        return bytes_equal(client, e->channel_unsubscribe.client) &&
                       bytes_equal(topic, e->channel_unsubscribe.channel)
                   ? MARK_LEAVING
                   : MARK_NONE;
    }
    if (e->kind == EVENT_CHANNEL_SUBSCRIBE) {
        return bytes_equal(client, e->channel_subscribe.client) &&
                       bytes_equal(topic, e->channel_subscribe.channel)
                   ? MARK_CHANGED
                   : MARK_NONE;
    }
    return is_reached && (e->kind != EVENT_RECEIVE || bytes_equal(client, e->receive.client))
               ? MARK_CHANGED
               : MARK_NONE;
}

static void draw_topic(const Scene *scene, Area area, int y, const Topic *topic, bool is_reached,
                       bool is_boxed) {
    const Role role = is_reached ? ROLE_ALIVE : ROLE_MUTED;
    const char *const tag =
        topic->kind == TOPIC_PATTERN ? scene_words(scene, MSG_CHANNELS_PATTERN) : "";
    int x =
        put(area, topics_x(area), y, is_reached ? ROLE_ALIVE : ROLE_STRONG,
            topic->kind == TOPIC_COMMANDS
                ? scene_words(scene, MSG_CHANNELS_COMMANDS)
                : text_name(sds_bytes(topic->name), topic_width(area) - text_width(tag) - 1).s) +
        1;
    x = put(area, x, y, ROLE_MUTED, tag) + (tag[0] == '\0' ? 0 : 1);
    put_run(area, x, y, listeners_x(area) - 2 - x, role, is_reached ? "─" : "┄");
    x = put(area, listeners_x(area) - 2, y, role, "▶ ");
    size_t left = topic->count;
    for (const Subscription *each = topic->first; each != NULL; each = each->behind, left--) {
        const Mark mark = mark_of(scene, each, is_reached);
        const Text name = marked_name(mark, buffer_bytes(&each->subscriber->session->address), 12);
        const int margin = is_boxed ? 2 : 0;
        const int width = text_width(name.s) + 2 * margin;
        if (x + width + (left > 1 ? 3 : 0) > area.width) {
            break;
        }
        if (is_boxed) {
            draw_box(area_part(area, x, y - 1, width, 3), BORDER_SINGLE,
                     mark_role(mark, ROLE_MUTED), "");
        }
        put(area, x + margin, y, mark_role(mark, ROLE_PLAIN), name.s);
        x += width + 1;
    }
    put(area, x, y, ROLE_MUTED, left > 0 ? text_format("+%zu", left).s : "");
}

/* The message's own channel comes first if there is no room for all. Returns how many. */
static size_t choose_topics(const Channels *all, const Letter *letter, const Topic **chosen,
                            size_t most) {
    const Topic *const own = letter->exists && topic_count(all) > most
                                 ? channels_topic(all, TOPIC_CHANNEL, letter->channel)
                                 : NULL;
    size_t count = 0;
    if (own != NULL) {
        chosen[count++] = own;
    }
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++) {
        for (TableWalk walk = {.table = &all->topics[kind]};
             count < most && table_walk_next(&walk) != NULL;) {
            chosen[count] = walk.entry->value.topic;
            count += chosen[count] == own ? 0 : 1;
        }
    }
    return count;
}

/* A trunk goes down from the message's row, 1, as far as the last topic that it reaches. */
static void draw_branch(Area area, int y, int last, bool is_reached) {
    if (y == 1 && last >= 1) {
        put(area, box_width(area), y, ROLE_ALIVE, last == 1 ? "──" : is_reached ? "─┬" : "─┐");
    } else if (y <= last) {
        put(area, box_width(area) + 1, y, ROLE_ALIVE, y == last ? "└" : is_reached ? "├" : "│");
    }
    put(area, box_width(area) + 2, y, ROLE_ALIVE, is_reached ? "─▶" : "");
}

static int rows_per_topic(Area area, int topics) {
    if (area.height >= BOXED_FROM_HEIGHT && topics * ROWS_PER_BOXED_TOPIC <= area.height) {
        return ROWS_PER_BOXED_TOPIC;
    }
    return topics * ROWS_PER_TOPIC <= area.height ? ROWS_PER_TOPIC : 1;
}

static void draw_routes(const Scene *scene, Area area) {
    const Channels *const all = channels_of(scene);
    const Letter letter = letter_in_play(scene);
    const size_t total = topic_count(all);
    const int stride = rows_per_topic(area, (int)min_size(total, TOPICS_SHOWN_MAX));
    const Topic *topics[TOPICS_SHOWN_MAX];
    const size_t count = choose_topics(
        all, &letter, topics,
        (size_t)min_int(max_int(stride == 1 ? area.height - 2 : area.height, 1), TOPICS_SHOWN_MAX));
    int last = 0;
    for (size_t i = 0; i < count; i++) {
        draw_topic(scene, area, 1 + (int)i * stride, topics[i], reaches(&letter, topics[i]),
                   stride == ROWS_PER_BOXED_TOPIC);
        last = reaches(&letter, topics[i]) ? 1 + (int)i * stride : last;
    }
    for (int y = 1; y <= last; y++) {
        draw_branch(area, y, last,
                    (y - 1) % stride == 0 && reaches(&letter, topics[(y - 1) / stride]));
    }
    if (count < total || total == 0) {
        put(area, topics_x(area), 1 + (int)count, ROLE_MUTED,
            SAY(scene->language, total == 0 ? MSG_CHANNELS_NOBODY : MSG_CHANNELS_MORE,
                total - count)
                .s);
    }
    if (letter.exists) {
        const bool is_lost = last == 0 && count == total;
        const Area inside = draw_box(area_part(area, 0, 0, box_width(area), 3), BORDER_DOUBLE,
                                     is_lost ? ROLE_DEAD : ROLE_ALIVE,
                                     text_name(letter.channel, box_width(area) - 4).s);
        put(inside, 1, 0, ROLE_STRONG, text_name(letter.text, inside.width - 2).s);
        put(area, box_width(area), 1, ROLE_DEAD, is_lost ? "─×" : "");
    }
}

static void draw_history(const Scene *scene, Area area) {
    const Broadcasts *const all = &scene->world->broadcasts;
    const int count = min_int((int)min_size(all->count, BROADCASTS_KEPT), area.height - 1);
    const int more = box_width(area) - BOX_WIDTH_MIN; /* for the channel, and for the message */
    put(area, 0, 0, ROLE_ACCENT, scene_words(scene, MSG_CHANNELS_HISTORY));
    for (int y = 1; y <= count; y++) {
        const Broadcast *const sent = broadcast_ago(all, (size_t)(count - y));
        put_right(area, 9, y, ROLE_MUTED, text_instant(sent->ms).s);
        put(area, 11, y, ROLE_PLAIN, text_name(snippet_bytes(&sent->channel), 23 + more).s);
        put(area, 36 + more, y, ROLE_STRONG, text_name(snippet_bytes(&sent->message), 14 + more).s);
        put(area, 52 + 2 * more, y, sent->receivers == 0 ? ROLE_DEAD : ROLE_ALIVE,
            SAY(scene->language, sent->receivers == 0 ? MSG_CHANNELS_LOST : MSG_CHANNELS_COPIES,
                sent->receivers)
                .s);
        put(area, 63 + 2 * more, y, ROLE_DEAD,
            sent->late_ms > 0 ? SAY(scene->language, MSG_CHANNELS_LATE, text_span(sent->late_ms)).s
                              : "");
    }
}

void draw_channels(const Scene *scene, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_CHANNELS_TITLE));
    area = area_part(area, 1, 0, area.width - 1, area.height);
    const size_t sent = scene->world->broadcasts.count;
    const int below = sent == 0 ? 0 : min_int(area.height * 2 / 5, BROADCASTS_KEPT + 1);
    put(area, 0, 0, ROLE_ACCENT, scene_words(scene, MSG_CHANNELS_MESSAGE));
    put(area, topics_x(area), 0, ROLE_ACCENT, scene_words(scene, MSG_CHANNELS_TOPICS));
    put(area, listeners_x(area), 0, ROLE_ACCENT, scene_words(scene, MSG_CHANNELS_LISTENERS));
    draw_routes(scene, area_part(area, 0, 1, area.width, area.height - 1 - below));
    draw_history(scene, area_part(area, 0, area.height - below, area.width, below));
}
