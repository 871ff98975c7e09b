/* A request and its reply as the bytes that cross the network. */
#include "base/resp.h"
#include "canvas/legend.h"
#include "commands/reply.h"
#include "pictures/pictures.h"
#include "strings/lines.h"

#include <string.h>

enum {
    STRING_WIDTH = 24
};

bool wire_has_subject(const Scene *scene) {
    return scene->event->kind == EVENT_NET_SEND || scene->world->request.words.count > 0;
}

static bool has_resp3(const Scene *scene) {
    return command_is_in(scene->ctx->profile, command_at(POSITION_OF_hello));
}

static int draw_line(Area area, int x, int y, Role role, Bytes text) {
    return put(area, put(area, x, y, role, text_cut(text, STRING_WIDTH).s), y, ROLE_MUTED,
               "\\r\\n");
}

/* The types that only RESP3 has stand out. */
static Role role_of(char type) {
    if (strchr("*$+-:", type) == NULL) {
        return ROLE_CHANGED;
    }
    return type == '*' ? ROLE_ACCENT : ROLE_VISITED;
}

/* An array starts a row, and its items follow it until the row is full. */
static void draw_resp(Area area, Bytes rest) {
    int x = 0;
    for (int y = 0; rest.length > 0;) {
        const RespPiece piece = resp_take_piece(&rest);
        const Bytes line = bytes_slice(piece.whole, 0, line_find(piece.whole, "\r"));
        const int width =
            (int)min_size(piece.whole.length + (piece.has_string ? 4 : 2), STRING_WIDTH + 12);
        if (x > 0 && (resp_is_aggregate(piece.type) || x + width > area.width)) {
            x = 2;
            y++;
        }
        if (y >= area.height) {
            put(area, area.width - 1, area.height - 1, ROLE_MUTED, "…");
            return;
        }
        /* Only the type's mark has its role, or the legend would take -1 for an error. */
        x = put_bytes(area, x, y, role_of(piece.type), bytes_slice(line, 0, 1));
        x = draw_line(area, x, y, ROLE_PLAIN, bytes_slice(line, 1, line.length));
        x = (piece.has_string ? draw_line(area, x, y, ROLE_STRONG, piece.text) : x) + 1;
    }
}

static void draw_message(Area area, Border border, Text title, Bytes resp) {
    area = draw_box(area, border, border == BORDER_DOUBLE ? ROLE_PLAIN : ROLE_MUTED, title.s);
    draw_resp(area_part(area, 1, 0, area.width - 2, area.height), resp);
}

/* The reply that was sent, beside what the other protocol makes of the same draft. */
static void draw_replies(const Scene *scene, Area area, Pool *pool) {
    const Request *const request = &scene->world->request;
    const Bytes sent = buffer_bytes(&request->reply);
    const Protocol other = request->protocol == RESP2 ? RESP3 : RESP2;
    Buffer otherwise = {.pool = pool};
    buffer_append(&otherwise, buffer_bytes(&request->draft));
    protocol_render(other, &otherwise, 0);
    const bool has_both = otherwise.length > 0 && has_resp3(scene);
    if (!has_both || bytes_equal(sent, buffer_bytes(&otherwise))) {
        draw_message(
            area, BORDER_SINGLE,
            SAY(scene->language, has_both ? MSG_WIRE_REPLY_ALIKE : MSG_WIRE_REPLY, sent.length),
            sent);
        return;
    }
    const int half = area.width / 2;
    const Area halves[] = {[RESP2] = area_part(area, 0, 0, half, area.height),
                           [RESP3] = area_part(area, half, 0, area.width - half, area.height)};
    draw_message(halves[request->protocol], BORDER_DOUBLE,
                 SAY(scene->language, MSG_WIRE_REPLY_IN, (int)request->protocol, sent.length),
                 sent);
    draw_message(halves[other], BORDER_SINGLE,
                 SAY(scene->language, MSG_WIRE_OTHERWISE, (int)other, otherwise.length),
                 buffer_bytes(&otherwise));
}

static void draw_exchange(const Scene *scene, Area area) {
    const Request *const request = &scene->world->request;
    const Language language = scene->language;
    if (scene->event->kind == EVENT_NET_SEND || scene->event->kind == EVENT_RECEIVE) {
        const bool is_sent = scene->event->kind == EVENT_NET_SEND;
        const Bytes resp = is_sent ? scene->event->net_send.resp : scene->event->receive.resp;
        draw_message(area, BORDER_SINGLE,
                     SAY(language, is_sent ? MSG_WIRE_REQUEST : MSG_WIRE_PUSH, resp.length), resp);
        return;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Pool pool = {.arena = &arena};
    Buffer sent = {.pool = &pool};
    const int upper = max_int(area.height / 3, 3);
    if (request->words.count > 0) {
        reply_words(&sent, request->words.at, request->words.count);
        draw_message(area_part(area, 0, 0, area.width, upper), BORDER_SINGLE,
                     SAY(language, MSG_WIRE_REQUEST, sent.length), buffer_bytes(&sent));
    }
    /* In the middle of a command, the reply is not yet whole. */
    if (request->reply.length > 0 && !moment_is_inside(scene->moment, EVENT_COMMAND)) {
        draw_replies(scene, area_part(area, 0, upper, area.width, area.height - upper), &pool);
    }
    arena_reset(&arena);
}

void draw_wire(const Scene *scene, Area area) {
    static const Message TYPES[] = {MSG_RESP_ARRAY,   MSG_RESP_STRING, MSG_RESP_STATUS,
                                    MSG_RESP_INTEGER, MSG_RESP_ERROR,  MSG_RESP_MAP,
                                    MSG_RESP_SET,     MSG_RESP_DOUBLE, MSG_RESP_NIL,
                                    MSG_RESP_TEXT,    MSG_RESP_PUSH};
    area = draw_frame(area, scene_words(scene, MSG_WIRE_TITLE));
    const Area exchange =
        area_part(area, 0, 0, area.width, area.height - (has_resp3(scene) ? 2 : 1));
    draw_exchange(scene, exchange);
    LegendEntry legend[COUNT_OF(TYPES)];
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        const char *const text = scene_words(scene, TYPES[i]);
        legend[i] = (LegendEntry){role_of(text[0]), text};
    }
    draw_legend(area_part(area, 1, exchange.height, area.width - 1, area.height - exchange.height),
                exchange, legend, COUNT_OF(legend));
}
