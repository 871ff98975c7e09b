/* Each client's queue of commands and its watched keys, beside the keys as they are now. */
#include "pictures/pictures.h"
#include "structures/table.h"
#include "types/string_value.h"

enum {
    SHOWN_MAX = 2,
    SEARCHED_MAX = 256,
    KEYS_WIDTH = 24,
    WATCHES_SHOWN = 3
};

static size_t gather(const Scene *scene, const Session **shown) {
    size_t count = 0;
    const Session *session = scene->world->engine.sessions.first;
    for (size_t i = 0; session != NULL && i < SEARCHED_MAX && count < SHOWN_MAX;
         i++, session = session->next) {
        if (session->transaction.is_open || session->transaction.watches != NULL) {
            shown[count++] = session;
        }
    }
    return count;
}

/* Between two transactions, a script that stays on this picture still shows the keys. */
bool transaction_has_subject(const Scene *scene) {
    return gather(scene, (const Session *[SHOWN_MAX]){NULL}) > 0 ||
           (scene->world->stage.picture == PICTURE_TRANSACTION &&
            table_count(&scene->db->keys) > 0);
}

static void draw_queue(const Scene *scene, Area area, const Transaction *transaction) {
    const size_t focus = transaction->started > 0 ? transaction->started : transaction->count;
    const size_t room = (size_t)max_int(area.height, 1);
    const size_t skipped = focus > room ? focus - room : 0;
    const bool was_just_queued = scene->world->request.was_queued && !scene->world->stage.waited;
    size_t position = 1;
    put(area, 1, 0, ROLE_MUTED, transaction->count == 0 ? scene_words(scene, MSG_QUEUE_EMPTY) : "");
    for (const SavedCommand *each = transaction->first; each != NULL && position <= skipped + room;
         each = each->next, position++) {
        const int y = (int)position - (int)skipped - 1;
        const bool in_play = position == focus && (transaction->started > 0 || was_just_queued);
        const bool has_run = position < transaction->started;
        const Text text = words_text(each->argv, each->argc, area.width - 14);
        put(area, 1, y, ROLE_MUTED, text_format("%zu", position).s);
        put(area, in_play ? 4 : 5, y,
            mark_role(in_play ? MARK_CHANGED : MARK_NONE, has_run ? ROLE_MUTED : ROLE_PLAIN),
            in_play ? text_format("[%s]", text.s).s : text.s);
        put_right(area, area.width - 1, y, ROLE_ALIVE,
                  has_run ? scene_words(scene, MSG_QUEUE_RAN) : "");
    }
}

static void draw_session(const Scene *scene, Area area, const Session *session) {
    const Transaction *const transaction = &session->transaction;
    const Text name = text_name(buffer_bytes(&session->address), 16);
    area = draw_box(area, BORDER_SINGLE, ROLE_MUTED,
                    transaction->is_open ? SAY(scene->language, MSG_IN_MULTI, name).s : name.s);
    int y = 0;
    for (const KeyWatch *watch = transaction->watches; watch != NULL && y < WATCHES_SHOWN;
         watch = watch->next) {
        const bool spoiled = watch_is_spoiled(watch, clock_unix_ms(&scene->ctx->clock));
        put(area, 1, y++, spoiled ? ROLE_DEAD : ROLE_ALIVE,
            SAY(scene->language, spoiled ? MSG_WATCH_SPOILED : MSG_WATCH_INTACT,
                text_name(sds_bytes(watch->interest->key), 12))
                .s);
    }
    if (transaction->is_spoiled) {
        put(area, 1, y++, ROLE_DEAD, scene_words(scene, MSG_QUEUE_SPOILED));
    }
    y += y > 0 ? 1 : 0;
    if (transaction->is_open) {
        draw_queue(scene, area_part(area, 0, y, area.width, area.height - y), transaction);
    }
}

static void draw_values(const Scene *scene, Area area) {
    area = draw_box(area, BORDER_SINGLE, ROLE_MUTED,
                    SAY(scene->language, MSG_SO_MANY_KEYS, table_count(&scene->db->keys)).s);
    TableWalk walk = {.table = &scene->db->keys};
    for (int y = 0; y < area.height && table_walk_next(&walk) != NULL; y++) {
        const Object *const value = walk.entry->value.object;
        Digits digits;
        put(area, 1, y, ROLE_STRONG, text_name(sds_bytes(walk.entry->key), 10).s);
        put_bytes(area, 12, y, ROLE_PLAIN,
                  value->type == TYPE_STRING ? string_text(value, &digits)
                                             : bytes_of(TYPE_NAMES[value->type]));
    }
}

void draw_transaction(const Scene *scene, Area area) {
    const Session *shown[SHOWN_MAX];
    const int count = (int)gather(scene, shown);
    area = draw_frame(area, scene_words(scene, MSG_TRANSACTION_TITLE));
    const int width = area.width - KEYS_WIDTH;
    if (count == 0) {
        draw_nothing(area_part(area, 0, 0, width, area.height),
                     scene_words(scene, MSG_TRANSACTION_NOTHING));
    }
    for (int i = 0; i < count; i++) {
        draw_session(scene,
                     area_part(area, 0, i * (area.height / count), width, area.height / count),
                     shown[i]);
    }
    draw_values(scene, area_part(area, width, 0, KEYS_WIDTH, area.height));
}
