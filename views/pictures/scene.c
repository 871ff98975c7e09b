/* How the picture follows the action. */
#include "pictures/scene.h"

#include "pictures/pictures.h"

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

/* The picture that the latest command's subject calls for, whatever its key holds; or AUTO. */
static Picture picture_of_topic(const Scene *scene, const Command *command) {
    static const Picture OF_FAMILY[FAMILY_COUNT] = {
        [FAMILY_BLOCKING] = PICTURE_BLOCKING, [FAMILY_HYPERLOGLOG] = PICTURE_HYPERLOGLOG,
        [FAMILY_GEO] = PICTURE_GEO,           [FAMILY_BLOOM] = PICTURE_BLOOM,
        [FAMILY_SCAN] = PICTURE_SCAN,         [FAMILY_TRANSACTION] = PICTURE_TRANSACTION,
        [FAMILY_PUBSUB] = PICTURE_CHANNELS,   [FAMILY_PERSISTENCE] = PICTURE_DISK};
    Picture picture =
        scene->world->request.was_queued ? PICTURE_TRANSACTION : OF_FAMILY[command->family];
    picture = command->handler == command_bgsave ? PICTURE_FORK : picture;
    picture = command->handler == command_memory_usage ? PICTURE_OBJECT : picture;
    return picture_has_subject(scene, picture) ? picture : PICTURE_AUTO;
}

/* The picture of a step that this reply's command took, and that lingers; or AUTO. */
static Picture picture_lingering(const Scene *scene) {
    for (size_t kind = 0; kind < EVENT_KIND_COUNT && scene->event->kind == EVENT_REPLY; kind++) {
        const Step *const step = step_of((EventKind)kind);
        if (step->lingers && world_seen(scene->world, (EventKind)kind) > 0 &&
            picture_has_subject(scene, step->picture)) {
            return step->picture;
        }
    }
    return PICTURE_AUTO;
}

/* Between mechanisms the picture stays on what the latest command was about. */
static Picture picture_at_rest(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    const Family family = command == NULL ? FAMILY_SERVER : command->family;
    const Picture lingering = picture_lingering(scene);
    if (lingering != PICTURE_AUTO) {
        return lingering;
    }
    const Picture topic = command == NULL || scene->world->stage.waited
                              ? PICTURE_AUTO
                              : picture_of_topic(scene, command);
    if (topic != PICTURE_AUTO) {
        return topic;
    }
    if (family == FAMILY_HASH && scene->value != NULL && object_timers(scene->value) != NULL) {
        return PICTURE_FIELDS; /* after a wait too, since that is when fields die */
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
    Scene scene = {.moment = moment,
                   .event = moment->event,
                   .world = world,
                   .ctx = &world->engine.ctx,
                   .db = db_in_play(moment),
                   .timeline = timeline,
                   .language = language,
                   .picture = wanted == PICTURE_AUTO ? picture_staged(moment) : wanted,
                   .key = buffer_bytes(&stage->last_key),
                   .element = {trace->element, trace->length},
                   .element_mark = trace->mark,
                   .trace = trace};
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
        Bytes key;
        const bool has_headline = step_of(moment->event->kind)->is_headline &&
                                  scene.value != NULL && event_key(moment->event, &key) &&
                                  bytes_equal(key, scene.key);
        scene.picture =
            scene.value == NULL ? PICTURE_KEYSPACE : picture_of_encoding(scene.value->encoding);
        scene.picture = has_headline ? picture_of_event(moment) : scene.picture;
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

Mark scene_key_mark(const Scene *scene) {
    const Step *const step = step_of(scene->event->kind);
    if (step->key_mark != NULL) {
        return step->key_mark(scene->moment);
    }
    Bytes key;
    return event_key(scene->event, &key) && bytes_equal(key, scene->key) ? MARK_VISITED : MARK_NONE;
}

static bool names_only_keys(const Command *command) {
    return command->handler == command_mget || command->handler == command_rename ||
           command->handler == command_sinter || command->handler == command_sunion ||
           command->handler == command_sdiff;
}

Mark scene_mark_on(const Scene *scene, Bytes key) {
    enum {
        WORDS_SEARCHED = 200 /* more than a picture has room to mark */
    };
    const Request *const request = &scene->world->request;
    bool is_in_play = bytes_equal(key, scene->key);
    if (scene->event->kind == EVENT_REPLY && request->command != NULL) {
        const bool sets_many = request->command->handler == command_mset;
        for (size_t i = 1; (sets_many || names_only_keys(request->command)) &&
                           i < min_size(request->words.count, WORDS_SEARCHED);
             i += sets_many ? 2 : 1) {
            is_in_play = is_in_play || bytes_equal(key, request->words.at[i]);
        }
    }
    return is_in_play ? scene_key_mark(scene) : MARK_NONE;
}

Mark scene_element_mark(const Scene *scene, Bytes name) {
    return bytes_equal(name, scene->element) ? scene->element_mark : MARK_NONE;
}

const char *scene_words(const Scene *scene, Message id) {
    return message(scene->language, id);
}

void draw_nothing(Area area, const char *why) {
    area.canvas->says_nothing = true;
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
