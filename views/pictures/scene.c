/* How the picture follows the action. */
#include "pictures/scene.h"

#include "support/cli_reply.h"
#include "support/lines.h"

static Picture picture_of_timer(TimerKind kind) {
    static const Picture PICTURES[] = {PICTURE_HEAP, PICTURE_WHEEL, PICTURE_TIERED};
    return PICTURES[kind];
}

static Picture picture_of_encoding(Encoding encoding) {
    if (encoding == ENCODING_SKIPLIST) {
        return PICTURE_SKIPLIST;
    }
    return encoding == ENCODING_HASHTABLE ? PICTURE_REHASH : PICTURE_BYTES;
}

/* A routine lookup is part of the keyspace. It is the tables' story only while they are moving. */
static Picture picture_of_dict(const Dict *dict) {
    const bool of_database = dict->role == DICT_KEYS || dict->role == DICT_EXPIRES;
    return of_database && !dict_is_rehashing(dict) ? PICTURE_KEYSPACE : PICTURE_REHASH;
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
    case EVENT_DICT_FIND:
    case EVENT_DICT_ADD:
    case EVENT_DICT_DELETE:
        return event_dict(event)->role == DICT_ZSET ? PICTURE_SORTED
                                                    : picture_of_dict(event_dict(event));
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

const Dict *event_dict(const Event *event) {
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
    const Dict *const dict = event_dict(event);
    const bool of_database =
        dict != NULL && (dict->role == DICT_KEYS || dict->role == DICT_EXPIRES);
    const Fields fields = event_fields(event);
    const Field *const field = fields_find(&fields, bytes_of(of_database ? "entry" : "key"));
    if (field == NULL || event->kind == EVENT_SHOW) {
        return false;
    }
    *key = field->text;
    return true;
}

/* Between mechanisms the picture stays on what the latest command was about. */
static Picture picture_at_rest(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    const Family family = command == NULL ? FAMILY_SERVER : command->family;
    if (scene->event->kind == EVENT_REPLY &&
        scene->world->progress.current.seen[EVENT_STRING_WRITE] > 0) {
        return PICTURE_SDS;
    }
    if (scene->value == NULL || scene->world->stage.waited || family == FAMILY_STRING ||
        family == FAMILY_KEY || family == FAMILY_SERVER) {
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
                   wanted == PICTURE_AUTO ? stage->picture : wanted,
                   false,
                   buffer_bytes(&stage->last_key),
                   NULL,
                   {trace->element, trace->length},
                   trace->mark};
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
    } else if (scene.picture == PICTURE_BYTES || scene.picture == PICTURE_SKIPLIST) {
        /* These stay on the value, whatever form it takes. */
        const bool just_converted = moment->event->kind == EVENT_ENCODING_CONVERT &&
                                    moment->event->encoding_convert.after == scene.value;
        scene.picture =
            scene.value == NULL ? PICTURE_KEYSPACE : picture_of_encoding(scene.value->encoding);
        scene.picture = just_converted ? PICTURE_BYTES : scene.picture;
    }
    return scene;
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
    return command->effect == EFFECT_WRITES && !refused ? MARK_CHANGED : MARK_VISITED;
}

Mark scene_key_mark(const Scene *scene) {
    const Dict *const dict = event_dict(scene->event);
    Bytes key;
    switch (scene->event->kind) {
    case EVENT_REPLY:
        return mark_at_reply(scene);
    case EVENT_EXPIRE_DELETE:
        return MARK_LEAVING;
    case EVENT_DICT_DELETE:
        return dict->role == DICT_KEYS ? MARK_LEAVING : MARK_VISITED;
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

Text reason_text(Language language, EncodingReason reason, size_t amount, size_t limit) {
    static const Message REASONS[] = {[REASON_FITS] = MSG_BECAUSE_FITS,
                                      [REASON_INTEGER] = MSG_BECAUSE_INTEGER,
                                      [REASON_NOT_INTEGER] = MSG_BECAUSE_NOT_INTEGER,
                                      [REASON_ENTRIES] = MSG_BECAUSE_ENTRIES,
                                      [REASON_LENGTH] = MSG_BECAUSE_LENGTH,
                                      [REASON_BATCH] = MSG_BECAUSE_BATCH,
                                      [REASON_EDITED] = MSG_BECAUSE_EDITED};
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
