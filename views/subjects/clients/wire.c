/* A request and its reply as the bytes that cross the network. */
#include "commands/reply.h"
#include "pictures/pictures.h"

#include <string.h>

bool wire_has_subject(const Scene *scene) {
    return scene->event->kind == EVENT_NET_SEND || scene->world->request.words.count > 0;
}

/* Takes `length` bytes and the line end after them off the front, and draws both. */
static int draw_piece(Area area, int x, int y, Role role, Bytes *rest, size_t length) {
    x = put(area, x, y, role, text_cut(bytes_slice(*rest, 0, length), 30).s);
    *rest = bytes_slice(*rest, length + 2, rest->length);
    return put(area, x, y, ROLE_MUTED, "\\r\\n");
}

/* An array starts a row, and its strings follow it until the row is full. */
static void draw_resp(Area area, Bytes rest) {
    int x = 0;
    for (int y = 0; rest.length > 0;) {
        const char type = rest.data[0];
        const size_t line =
            (size_t)((const char *)memchr(rest.data, '\r', rest.length) - rest.data);
        int64_t length = -1;
        if (type == '$') {
            integer_parse(bytes_slice(rest, 1, line), &length);
        }
        if (x > 0 && (type != '$' || x + 12 + (int)min_size((size_t)length, 30) > area.width)) {
            x = type == '$' ? 2 : 0;
            y++;
        }
        if (y >= area.height) {
            put(area, area.width - 1, area.height - 1, ROLE_MUTED, "…");
            return;
        }
        x = draw_piece(area, x, y, type == '*' ? ROLE_ACCENT : ROLE_VISITED, &rest, line);
        x = (length < 0 ? x : draw_piece(area, x, y, ROLE_STRONG, &rest, (size_t)length)) + 1;
    }
}

static void draw_message(const Scene *scene, Area area, Message title, Bytes resp) {
    area = draw_box(area, BORDER_SINGLE, ROLE_MUTED, SAY(scene->language, title, resp.length).s);
    draw_resp(area_part(area, 1, 0, area.width - 2, area.height), resp);
}

void draw_wire(const Scene *scene, Area area) {
    const Request *const request = &scene->world->request;
    area = draw_frame(area, scene_words(scene, MSG_WIRE_TITLE));
    const Area upper = area_part(area, 0, 0, area.width, area.height / 2 + 1);
    put(area, 1, area.height - 1, ROLE_MUTED, scene_words(scene, MSG_WIRE_LEGEND));
    if (scene->event->kind == EVENT_NET_SEND) {
        draw_message(scene, upper, MSG_WIRE_REQUEST, scene->event->net_send.resp);
        return;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer sent = {.pool = &(Pool){.arena = &arena}};
    if (request->words.count > 0) {
        reply_words(&sent, request->words.at, request->words.count);
        draw_message(scene, upper, MSG_WIRE_REQUEST, buffer_bytes(&sent));
    }
    arena_reset(&arena);
    /* In the middle of a command, the reply is not yet whole. */
    if (request->reply.length > 0 && !moment_is_inside(scene->moment, EVENT_COMMAND)) {
        draw_message(scene,
                     area_part(area, 0, upper.height, area.width, area.height - upper.height - 1),
                     MSG_WIRE_REPLY, buffer_bytes(&request->reply));
    }
}
