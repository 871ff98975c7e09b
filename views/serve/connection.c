/* The socket never blocks, so a slow client holds up nobody else. */
#include "serve/connection.h"

#include "commands/reply.h"
#include "serve/sockets.h"
#include "world/lookahead.h"

#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024,
    REQUESTS_FORESEEN = 32,
    REQUESTS_PER_TURN = 4096
};

static bool is_backed_up(const Queue *queue) {
    return queue_bytes(queue).length > (size_t)UNREAD_MIB << 20;
}

void connection_receive(Connection *connection) {
    char block[READ_BYTES];
    size_t count = 0;
    const Transfer transfer = socket_receive(connection->socket, block, sizeof block, &count);
    connection->has_hung_up |= transfer == TRANSFER_ENDED;
    connection->is_broken |=
        transfer == TRANSFER_FAILED || !queue_add(&connection->received, (Bytes){block, count});
    connection->is_broken |= (connection->is_waiting || is_backed_up(&connection->replies)) &&
                             is_backed_up(&connection->received);
    connection->has_more = true;
}

void connection_reply(Connection *connection, Bytes resp) {
    connection->is_waiting = false;
    connection->is_broken |= !queue_add(&connection->replies, resp);
}

void connection_push(Connection *connection, Bytes resp) {
    connection->is_broken =
        connection->is_broken ||
        queue_bytes(&connection->replies).length + resp.length > (size_t)UNREAD_MAIL_MIB << 20 ||
        !queue_add(&connection->replies, resp);
}

static void refuse(Connection *connection, const char *why) {
    connection_reply(connection, bytes_of(text_format("-ERR Protocol error: %s\r\n", why).s));
    connection->is_closing = true;
}

static void run(Connection *connection, Present *present, Bytes request, const Words *words) {
    /* A web page can make a browser post to this port. Redis hangs up on the sight of one too. */
    if (bytes_is(words->at[0], "POST") || bytes_is(words->at[0], "Host:")) {
        connection->is_broken = true;
        return;
    }
    present_switch_to(present, bytes_of(connection->name));
    connection->is_waiting = true;
    if (!present_run(present, request)) {
        connection_reply(
            connection,
            bytes_of(
                "-OOM command would take keystep's simulated world past its memory limit\r\n"));
    }
    const Client *const client = present_world(present)->clients.current;
    connection->is_closing |= client != NULL && client->session == NULL;
}

static void run_inline(Connection *connection, Present *present, Bytes line, Words *words) {
    line.length -= line.length > 1 && line.data[line.length - 2] == '\r' ? 2 : 1;
    if (!words_split(words, line, &(Problem){0})) {
        refuse(connection, "unbalanced quotes in request");
    } else if (words->count > 0) {
        Buffer request = {.pool = words->pool};
        reply_array(&request, words->count);
        for (size_t i = 0; i < words->count; i++) {
            reply_bulk(&request, words->at[i]);
        }
        run(connection, present, buffer_bytes(&request), words);
        buffer_release(&request);
    }
}

/* Returns whether there was a whole request to take. */
static bool take_request(Connection *connection, Present *present, Words *words) {
    const Bytes received = queue_bytes(&connection->received);
    const RequestKind kind = request_read(&connection->reader, received);
    const Bytes request = bytes_slice(received, 0, connection->reader.length);
    switch (kind) {
    case REQUEST_INCOMPLETE:
        return false;
    case REQUEST_MALFORMED:
        refuse(connection, connection->reader.error);
        return false;
    case REQUEST_RESP:
        words_peek_resp(words, request);
        run(connection, present, request, words);
        break;
    case REQUEST_INLINE:
        run_inline(connection, present, request, words);
        break;
    case REQUEST_EMPTY:
        break;
    }
    queue_drop(&connection->received, request.length);
    connection->reader = (RequestReader){0};
    return true;
}

/* Has the keys of the next requests fetched. A large request is passed over, not read twice. */
static void foresee(const Connection *connection, const World *world, Words *words) {
    uint64_t hashes[REQUESTS_FORESEEN];
    size_t count = 0;
    Bytes rest = queue_bytes(&connection->received);
    rest.length = connection->reader.length == 0 ? min_size(rest.length, READ_BYTES) : 0;
    for (RequestReader reader = {0};
         count < REQUESTS_FORESEEN && request_read(&reader, rest) == REQUEST_RESP;
         reader.length = 0) {
        words_peek_resp(words, rest);
        hashes[count++] = key_hash(&world->engine.ctx, words->at[words->count > 1 ? 1 : 0]);
        rest = bytes_slice(rest, reader.length, rest.length);
    }
    look_ahead_at_all(world, hashes, count);
}

void connection_run(Connection *connection, Present *present, Words *words, int64_t now_ms) {
    for (size_t turn = 0; turn < REQUESTS_PER_TURN && connection->has_more; turn++) {
        if (!connection_can_run(connection) || world_ms(present_world(present)) > now_ms) {
            return;
        }
        if (turn % REQUESTS_FORESEEN == 0 && lookahead_pays(present_world(present))) {
            foresee(connection, present_world(present), words);
        }
        connection->has_more = !connection->is_closing && !connection->is_broken &&
                               take_request(connection, present, words);
    }
}

void connection_send(Connection *connection) {
    const Bytes replies = queue_bytes(&connection->replies);
    if (replies.length > 0) {
        size_t count = 0;
        connection->is_broken |=
            socket_send(connection->socket, replies, &count) == TRANSFER_FAILED;
        queue_drop(&connection->replies, count);
    }
}

size_t connection_bytes_held(const Connection *connection) {
    return connection->received.capacity + connection->replies.capacity;
}

bool connection_is_over(const Connection *connection) {
    const bool is_done =
        connection->is_closing ||
        (connection->has_hung_up && (!connection->has_more || connection->is_waiting));
    return connection->is_broken || (is_done && queue_bytes(&connection->replies).length == 0);
}

bool connection_can_run(const Connection *connection) {
    return connection->has_more && !connection->is_waiting && !is_backed_up(&connection->replies);
}

void connection_close(Connection *connection) {
    close(connection->socket);
    queue_release(&connection->received);
    queue_release(&connection->replies);
}
