/* How the picture follows the action. */
#include "pictures/scene.h"

#include "pictures/pictures.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"

static Picture picture_of_timer(TimerKind kind) {
    static const Picture PICTURES[] = {PICTURE_HEAP, PICTURE_WHEEL, PICTURE_TIERED};
    return PICTURES[kind];
}

static Picture picture_of_encoding(Encoding encoding) {
    if (encoding == ENCODING_QUICKLIST || encoding == ENCODING_LINKEDLIST) {
        return PICTURE_LIST;
    }
    if (encoding == ENCODING_SKIPLIST) {
        return PICTURE_SKIPLIST;
    }
    return encoding == ENCODING_HASHTABLE ? PICTURE_REHASH : PICTURE_BYTES;
}

/* A routine lookup is part of the keyspace. It is the tables' story only while they are moving. */
static Picture picture_of_dict(const Table *table) {
    const bool of_database = table_role(table) == DICT_KEYS || table_role(table) == DICT_EXPIRES;
    return of_database && !table_is_rehashing(table) ? PICTURE_KEYSPACE : PICTURE_REHASH;
}

static Picture picture_of_block(const Engine *engine) {
    const Object *const value =
        db_peek(&engine->ctx, &engine->dbs[engine->ctx.db], engine->ctx.key);
    return value != NULL && value->encoding == ENCODING_QUICKLIST ? PICTURE_LIST : PICTURE_BYTES;
}

Picture picture_staged(const Moment *moment) {
    const World *const world = moment->world;
    if (world->stage.picture != PICTURE_AUTO) {
        return world->stage.picture;
    }
    if (moment->input->kind == INPUT_END || moment->input->kind == INPUT_CRASH) {
        return moment->input->kind == INPUT_END ? PICTURE_LOOP : PICTURE_DISK;
    }
    return world->traffic.session != NULL && moment->input->kind == INPUT_WAIT ? PICTURE_CACHE
                                                                               : PICTURE_AUTO;
}

Picture picture_of_event(const Moment *moment) {
    static const Picture USUAL[EVENT_KIND_COUNT] = {
#define MESSAGE(id, english, chinese)
#define STEP(KIND, picture, ...) [EVENT_##KIND] = PICTURE_##picture,
#include "text/messages/steps.def"
#undef STEP
#undef MESSAGE
    };
    const Event *const event = moment->event;
    switch (event->kind) {
    case EVENT_ENCODING_CHOOSE:
        return picture_of_encoding(event->encoding_choose.encoding);
    case EVENT_PACK_INSERT:
    case EVENT_PACK_REPLACE:
    case EVENT_PACK_DELETE:
        return picture_of_block(&moment->world->engine);
    case EVENT_FORK:
        return event->fork.job == JOB_REWRITE ? PICTURE_DISK : PICTURE_FORK;
    case EVENT_DICT_FIND:
    case EVENT_DICT_ADD:
    case EVENT_DICT_DELETE:
        return table_role(event_table(event)) == DICT_ZSET ? PICTURE_SORTED
                                                           : picture_of_dict(event_table(event));
    case EVENT_EXPIRE_DELETE:
        return event->expire_delete.by == EXPIRED_LAZY ? PICTURE_KEYSPACE : PICTURE_SWEEP;
    case EVENT_TIMER_ADD:
        return picture_of_timer(event->timer_add.timer);
    case EVENT_TIMER_MOVE:
        return picture_of_timer(event->timer_move.timer);
    case EVENT_TIMER_CANCEL:
        return picture_of_timer(event->timer_cancel.timer);
    case EVENT_TIMER_FIRE:
        return picture_of_timer(event->timer_fire.timer);
    default:
        return USUAL[event->kind];
    }
}

const Table *event_table(const Event *event) {
    switch (event->kind) {
    case EVENT_DICT_FIND:
        return event->dict_find.live;
    case EVENT_DICT_ADD:
        return event->dict_add.live;
    case EVENT_DICT_DELETE:
        return event->dict_delete.live;
    case EVENT_REHASH_START:
        return event->rehash_start.live;
    case EVENT_REHASH_STEP:
        return event->rehash_step.live;
    case EVENT_REHASH_DONE:
        return event->rehash_done.live;
    default:
        return NULL;
    }
}

bool event_key(const Event *event, Bytes *key) {
    const Table *const table = event_table(event);
    const bool of_database =
        table != NULL && (table_role(table) == DICT_KEYS || table_role(table) == DICT_EXPIRES);
    const Fields fields = event_fields(event);
    const Field *const field = fields_find(&fields, bytes_of(of_database ? "entry" : "key"));
    if (field == NULL || event->kind == EVENT_SHOW) {
        return false;
    }
    *key = field->text;
    return true;
}

/* The picture that the latest command's subject calls for, whatever its key holds; or AUTO. */
static Picture picture_of_topic(const Scene *scene, const Command *command) {
    static const Picture OF_FAMILY[FAMILY_COUNT] = {
        [FAMILY_BLOCKING] = PICTURE_BLOCKING, [FAMILY_HYPERLOGLOG] = PICTURE_HYPERLOGLOG,
        [FAMILY_GEO] = PICTURE_GEO,           [FAMILY_BLOOM] = PICTURE_BLOOM,
        [FAMILY_SCAN] = PICTURE_SCAN,         [FAMILY_TRANSACTION] = PICTURE_TRANSACTION,
        [FAMILY_PERSISTENCE] = PICTURE_DISK};
    Picture picture =
        scene->world->request.was_queued ? PICTURE_TRANSACTION : OF_FAMILY[command->family];
    picture = command->handler == command_bgsave ? PICTURE_FORK : picture;
    picture = scene->event->kind == EVENT_REPLY && world_seen(scene->world, EVENT_EVICT_KEY) > 0
                  ? PICTURE_EVICTION
                  : picture;
    return picture_has_subject(scene, picture) ? picture : PICTURE_AUTO;
}

/* Between mechanisms the picture stays on what the latest command was about. */
static Picture picture_at_rest(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    const Family family = command == NULL ? FAMILY_SERVER : command->family;
    if (scene->event->kind == EVENT_REPLY && world_seen(scene->world, EVENT_STRING_WRITE) > 0) {
        return PICTURE_SDS;
    }
    const Picture topic = command == NULL || scene->world->stage.waited
                              ? PICTURE_AUTO
                              : picture_of_topic(scene, command);
    if (topic != PICTURE_AUTO) {
        return topic;
    }
    if (scene->value == NULL || scene->world->stage.waited || family == FAMILY_STRING ||
        family == FAMILY_KEY || family >= FAMILY_TRANSACTION) {
        return PICTURE_KEYSPACE;
    }
    if (family == FAMILY_BITMAP && scene->value->type == TYPE_STRING) {
        return PICTURE_BITMAP;
    }
    return picture_of_encoding(scene->value->encoding);
}

/* The engine's own events are about whichever database it is working in. */
static const Db *db_in_play(const Moment *moment) {
    const Engine *const engine = &moment->world->engine;
    return picture_of_event(moment) == PICTURE_AUTO ? world_db(moment->world)
                                                    : &engine->dbs[engine->ctx.db];
}

/* Some chosen pictures stay on the value whatever form it takes. Others do until it suits them. */
static bool follows_the_value(const Scene *scene) {
    const Picture picture = scene->picture;
    const bool is_close_up =
        picture == PICTURE_SDS || picture == PICTURE_INTSET || picture == PICTURE_SORTED;
    return picture == PICTURE_BYTES || picture == PICTURE_SKIPLIST || picture == PICTURE_LIST ||
           (is_close_up && !picture_has_subject(scene, picture)) ||
           (picture == PICTURE_CASCADE && scene->value == NULL);
}

Scene scene_at(const Moment *moment, const Trace *trace, const Timeline *timeline,
               Language language, Picture wanted) {
    const World *const world = moment->world;
    const Stage *const stage = &world->stage;
    Scene scene = {moment,
                   moment->event,
                   world,
                   &world->engine.ctx,
                   db_in_play(moment),
                   timeline,
                   language,
                   wanted == PICTURE_AUTO ? picture_staged(moment) : wanted,
                   false,
                   buffer_bytes(&stage->last_key),
                   NULL,
                   {trace->element, trace->length},
                   trace->mark,
                   trace};
    event_key(moment->event, &scene.key);
    if (wanted == PICTURE_AUTO && stage->shown_key.length > 0) {
        scene.element_mark = bytes_equal(scene.key, buffer_bytes(&stage->shown_key))
                                 ? scene.element_mark
                                 : MARK_NONE;
        scene.key = buffer_bytes(&stage->shown_key);
    }
    scene.value = db_peek(scene.ctx, scene.db, scene.key);
    scene.is_pinned = scene.picture != PICTURE_AUTO;
    if (!scene.is_pinned) {
        const Picture own = picture_of_event(moment);
        scene.picture = own != PICTURE_AUTO ? own : picture_at_rest(&scene);
    } else if (follows_the_value(&scene)) {

        const bool just_converted = moment->event->kind == EVENT_ENCODING_CONVERT &&
                                    moment->event->encoding_convert.after == scene.value;
        scene.picture =
            scene.value == NULL ? PICTURE_KEYSPACE : picture_of_encoding(scene.value->encoding);
        scene.picture = just_converted ? PICTURE_BYTES : scene.picture;
    }
    return scene;
}

void scene_turn_to_key(Scene *scene, Bytes key) {
    const Db *const db = world_db_holding(scene->world, key);
    if (db != NULL) {
        static const Event AT_REST = {.kind = EVENT_WORLD_START};
        scene->event = &AT_REST;
        scene->db = db;
        scene->key = key;
        scene->value = db_peek(scene->ctx, db, key);
        scene->picture = picture_of_encoding(scene->value->encoding);
        scene->element_mark = MARK_NONE;
        scene->is_pinned = true;
    }
}

Role mark_role(Mark mark, Role unmarked) {
    const Role roles[] = {unmarked, ROLE_VISITED, ROLE_CHANGED, ROLE_CHANGED};
    return roles[mark];
}

Text marked_name(Mark mark, Bytes name, int width) {
    static const char *const BRACKETS[][2] = {{"", ""}, {"(", ")"}, {"[", "]"}, {"[×", "]"}};
    const int room = width - text_width(BRACKETS[mark][0]) - text_width(BRACKETS[mark][1]);
    return text_format("%s%s%s", BRACKETS[mark][0], text_name(name, room).s, BRACKETS[mark][1]);
}

static Mark mark_at_reply(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    const Bytes reply = scene->event->reply.resp;
    if (command == NULL || command->key_position == 0) {
        return MARK_NONE;
    }
    /* These are how Redis says that a write did not apply; a counter may also just reach 0. */
    const bool refused =
        resp_is_error(reply) || line_starts_with(reply, "$-1") || line_starts_with(reply, ":0");
    return command_writes(command) && !refused ? MARK_CHANGED : MARK_VISITED;
}

Mark scene_key_mark(const Scene *scene) {
    const Table *const table = event_table(scene->event);
    Bytes key;
    switch (scene->event->kind) {
    case EVENT_REPLY:
        return mark_at_reply(scene);
    case EVENT_EVICT_KEY:
    case EVENT_EXPIRE_DELETE:
        return MARK_LEAVING;
    case EVENT_DICT_DELETE:
        return table_role(table) == DICT_KEYS ? MARK_LEAVING : MARK_VISITED;
    case EVENT_DICT_ADD:
    case EVENT_ENCODING_CHOOSE:
    case EVENT_ENCODING_CONVERT:
        return MARK_CHANGED;
    default:
        return event_key(scene->event, &key) && bytes_equal(key, scene->key) ? MARK_VISITED
                                                                             : MARK_NONE;
    }
}

Mark scene_element_mark(const Scene *scene, Bytes name) {
    return bytes_equal(name, scene->element) ? scene->element_mark : MARK_NONE;
}

const char *scene_words(const Scene *scene, Message id) {
    return message(scene->language, id);
}

void draw_nothing(Area area, const char *why) {
    const int width = min_int(text_width(why), area.width - 4);
    draw_paragraph(
        area_part(area, (area.width - width) / 2, (area.height - 1) / 2, width, area.height),
        ROLE_MUTED, bytes_of(why));
}

void draw_other_shape(const Scene *scene, Area area) {
    const Text key = text_name(scene->key, 24);
    area = draw_frame(area, PICTURE_NAMES[scene->picture]);
    if (scene->value == NULL) {
        draw_nothing(area, scene->key.length == 0 ? scene_words(scene, MSG_NO_KEYS)
                                                  : SAY(scene->language, MSG_NO_SUCH_KEY, key).s);
    } else {
        const Encoding encoding = scene->value->encoding;
        draw_nothing(area, SAY(scene->language, MSG_OTHER_SHAPE, key, ENCODING_NAMES[encoding],
                               PICTURE_NAMES[picture_of_encoding(encoding)])
                               .s);
    }
}

Text dict_title(Language language, DictRole role, Bytes key) {
    if (role == DICT_KEYS || role == DICT_EXPIRES) {
        return text_of_string(
            message(language, role == DICT_KEYS ? MSG_KEY_DICT : MSG_EXPIRES_DICT));
    }
    return SAY(language, MSG_VALUE_DICT, text_name(key, 20));
}

Text roll_text(double roll) {
    return text_format("0.%02d", (int)(roll * 100));
}

Text reason_text(Language language, EncodingReason reason, uint64_t amount, uint64_t limit) {
    static const Message REASONS[] = {[REASON_FITS] = MSG_BECAUSE_FITS,
                                      [REASON_INTEGER] = MSG_BECAUSE_INTEGER,
                                      [REASON_NOT_INTEGER] = MSG_BECAUSE_NOT_INTEGER,
                                      [REASON_ENTRIES] = MSG_BECAUSE_ENTRIES,
                                      [REASON_LENGTH] = MSG_BECAUSE_LENGTH,
                                      [REASON_BATCH] = MSG_BECAUSE_BATCH,
                                      [REASON_EDITED] = MSG_BECAUSE_EDITED,
                                      [REASON_SORTED] = MSG_BECAUSE_SORTED,
                                      [REASON_BYTES] = MSG_BECAUSE_BYTES,
                                      [REASON_SHRUNK] = MSG_BECAUSE_SHRUNK};
    return SAY(language, REASONS[reason], amount, limit);
}

Text client_prompt(Bytes client) {
    size_t start = client.length;
    while (start > 0 && client.data[start - 1] != ':') {
        start--;
    }
    const Bytes name = bytes_slice(client, start > 0 ? start - 1 : 0, client.length);
    return text_format("%s> ", bytes_is(client, "main") ? "" : text_name(name, 12).s);
}

Text words_text(const Bytes *words, size_t count, int width) {
    Text text = {""};
    for (size_t i = 0; i < count && text_width(text.s) <= width; i++) {
        text_append(&text, text_format(i == 0 ? "%s" : " %s", text_name(words[i], width).s).s);
    }
    return text_cut(bytes_of(text.s), width);
}

Text fine_span(int64_t ns) {
    if (ns >= 1000 * NS_PER_MS) {
        return text_span(ns / NS_PER_MS);
    }
    return ns >= NS_PER_MS ? text_format("%.3g ms", (double)ns / 1e6)
                           : text_format("%.0f µs", (double)ns / 1e3);
}

Text bits_text(uint64_t number, size_t size) {
    Text bits = {""};
    for (size_t bit = size / 2, length = 0; bit > 0; bit /= 2) {
        bits.s[length++] = (number & bit) != 0 ? '1' : '0';
    }
    return bits;
}
