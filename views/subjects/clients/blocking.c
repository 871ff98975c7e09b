/* Who waits for which key, which keys are ready, and whose time runs out first. */
#include "pictures/pictures.h"
#include "structures/table.h"
#include "subjects/keyspace/keyspace.h"

enum {
    KEY_WIDTH = 24,
    QUEUE_ROWS = 3,
    LARGE_QUEUE_ROWS = 5,
    LARGE_WIDTH = 140,
    LARGE_HEIGHT = 24
};

bool blocking_has_subject(const Scene *scene) {
    return scene->world->engine.sessions.waiting > 0;
}

static Mark mark_of(const Scene *scene, const Session *session) {
    const EventKind kind = scene->event->kind;
    if (kind == EVENT_BLOCK_WAKE) {
        return scene->event->block_wake.session == session ? MARK_LEAVING : MARK_NONE;
    }
    return (kind == EVENT_BLOCK_WAIT || kind == EVENT_BLOCKED) &&
                   bytes_equal(buffer_bytes(&session->address),
                               buffer_bytes(&scene->world->request.client))
               ? MARK_CHANGED
               : MARK_NONE;
}

/* Returns the column after it. */
static int draw_key(const Scene *scene, Area area, const Db *db, Bytes key, bool is_ready) {
    const int width = area.height > QUEUE_ROWS ? 2 * KEY_WIDTH : KEY_WIDTH;
    const Object *const value = db_peek(scene->ctx, db, key);
    const Text name = text_name(key, width - 4);
    const Text explained =
        SAY(scene->language, MSG_KEY_WITH_LENGTH, name, key_state(scene->ctx, db, key).size);
    const Text title = value != NULL && text_width(explained.s) <= width - 4 ? explained : name;
    const Area inside = draw_box(area_part(area, 1, 0, width, area.height),
                                 is_ready ? BORDER_DOUBLE : BORDER_SINGLE,
                                 is_ready ? ROLE_ALIVE : ROLE_MUTED, title.s);
    put(inside, 1, inside.height / 2, value == NULL ? ROLE_MUTED : ROLE_PLAIN,
        value == NULL ? scene_words(scene, MSG_KEY_ABSENT)
                      : value_preview(value, inside.width - 1).s);
    return width + 1;
}

/* A name; or in a tall row a box, with what it asked and when. Returns the column after it. */
static int draw_waiter(const Scene *scene, Area area, int x, const Session *session) {
    const Mark mark = mark_of(scene, session);
    const Text name = marked_name(mark, buffer_bytes(&session->address), 16);
    if (area.height <= QUEUE_ROWS) {
        return put(area, x, 1, mark_role(mark, ROLE_STRONG), name.s) + 1;
    }
    const Wait *const wait = &session->wait;
    const Area inside = draw_box(area_part(area, x, 0, KEY_WIDTH, area.height), BORDER_SINGLE,
                                 mark_role(mark, ROLE_MUTED), name.s);
    put(inside, 1, 0, ROLE_STRONG,
        words_text(wait->command->argv, wait->command->argc, inside.width - 2).s);
    put(inside, 1, inside.height - 1, ROLE_PLAIN,
        SAY(scene->language, MSG_WAITED_FOR,
            text_span(clock_unix_ms(&scene->ctx->clock) - wait->since_ms))
            .s);
    return x + KEY_WIDTH;
}

static void draw_queue(const Scene *scene, Area area, const Interest *interest) {
    const int room = area.height > QUEUE_ROWS ? KEY_WIDTH + 8 : 22;
    int x = draw_key(scene, area, &scene->world->engine.dbs[interest->db], sds_bytes(interest->key),
                     interest->is_ready);
    size_t left = interest->waiting;
    for (const Waiter *waiter = interest->first; waiter != NULL && x + room < area.width;
         waiter = waiter->behind, left--) {
        x = draw_waiter(scene, area, put(area, x, area.height / 2, ROLE_MUTED, "─▶ "),
                        waiter->session);
    }
    put(area, x, area.height / 2, ROLE_MUTED, left > 0 ? text_format("+%zu", left).s : "");
}

void draw_blocking(const Scene *scene, Area area) {
    const Sessions *const all = &scene->world->engine.sessions;
    area = draw_frame(area, SAY(scene->language, MSG_BLOCKING_TITLE, all->waiting).s);
    const int bottom = area.height - 5;
    put(area, 1, 0, ROLE_ACCENT, scene_words(scene, MSG_BLOCKING_KEYS));
    const int rows =
        area.width >= LARGE_WIDTH && area.height >= LARGE_HEIGHT ? LARGE_QUEUE_ROWS : QUEUE_ROWS;
    int y = 1;
    for (size_t db = 0; db < DB_COUNT; db++) {
        for (TableWalk walk = {.table = &all->interests.of_db[db]};
             y + rows <= bottom && table_walk_next(&walk) != NULL;) {
            if (walk.entry->value.interest->waiting > 0) {
                draw_queue(scene, area_part(area, 0, y, area.width, rows),
                           walk.entry->value.interest);
                y += rows;
            }
        }
    }
    if (y == 1 && scene->value != NULL) {
        const Area row = area_part(area, 0, y, area.width, rows);
        put(row, draw_key(scene, row, scene->db, scene->key, false) + 1, rows / 2, ROLE_MUTED,
            scene_words(scene, MSG_KEY_UNWANTED));
    } else if (y == 1) {
        put(area, 3, 2, ROLE_MUTED, scene_words(scene, MSG_NONE_JUST_NOW));
    }
    put(area, 1, bottom, ROLE_ACCENT, scene_words(scene, MSG_READY_KEYS));
    int x = put(area, 3, bottom + 1, ROLE_MUTED,
                all->interests.first_ready == NULL ? scene_words(scene, MSG_NONE_JUST_NOW) : "");
    for (const Interest *ready = all->interests.first_ready; ready != NULL && x < area.width;
         ready = ready->next_ready) {
        x = put(area, x, bottom + 1, ROLE_ALIVE, text_name(sds_bytes(ready->key), 16).s) + 2;
    }
    put(area, 1, bottom + 3, ROLE_ACCENT, scene_words(scene, MSG_TIMEOUTS));
    x = put(area, 3, bottom + 4, ROLE_MUTED,
            all->soonest == NULL ? scene_words(scene, MSG_NONE_JUST_NOW) : "");
    for (const Session *session = all->soonest; session != NULL && x < area.width;
         session = session->wait.later) {
        const int64_t left_ms = session->wait.deadline_ms - clock_unix_ms(&scene->ctx->clock);
        x = put(area, x, bottom + 4, ROLE_STRONG,
                text_name(buffer_bytes(&session->address), 16).s) +
            1;
        x = put(area, x, bottom + 4, left_ms < 0 ? ROLE_DEAD : ROLE_PLAIN,
                SAY(scene->language, left_ms < 0 ? MSG_TIME_OVER : MSG_TIME_LEFT,
                    text_span(left_ms < 0 ? -left_ms : left_ms))
                    .s) +
            3;
    }
}
