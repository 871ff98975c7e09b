/* The loop: wait, let time pass, read, run, reply. */
#include "serve/server.h"

#include "host/host_memory.h"
#include "serve/sockets.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    OWN_DESCRIPTORS = 32,
    ACCEPTS_PER_TURN = 1000,
    FIRST_CLIENT = 2 /* in `polled`, after the listener and the caller's own */
};

static int64_t monotonic_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
}

int64_t server_ms(const Server *server) {
    return monotonic_ms() - server->started_ms;
}

static size_t most_connections(void) {
    struct rlimit files = {CLIENTS_MAX + OWN_DESCRIPTORS, CLIENTS_MAX + OWN_DESCRIPTORS};
    getrlimit(RLIMIT_NOFILE, &files);
    const rlim_t before = files.rlim_cur;
    files.rlim_cur = files.rlim_max < CLIENTS_MAX + OWN_DESCRIPTORS ? files.rlim_max
                                                                    : CLIENTS_MAX + OWN_DESCRIPTORS;
    const rlim_t allowed = setrlimit(RLIMIT_NOFILE, &files) == 0 ? files.rlim_cur : before;
    return allowed > OWN_DESCRIPTORS ? (size_t)allowed - OWN_DESCRIPTORS : 1;
}

/* A reply is nearly always for the client that is running, and a message for the one after that
 * which had the last. */
static Connection *find(Server *server, Bytes client, size_t *likeliest) {
    for (size_t i = 0; i < server->count; i++) {
        const size_t at = (*likeliest + i) % server->count;
        if (bytes_equal(client, bytes_of(server->connections[at].name))) {
            *likeliest = at;
            return &server->connections[at];
        }
    }
    return NULL;
}

static void deliver(void *user, Bytes client, Bytes resp, Sent how) {
    Server *const server = user;
    size_t running = server->running;
    Connection *const connection =
        find(server, client, how == SENT_AS_REPLY ? &running : &server->addressed);
    if (connection != NULL && how == SENT_AS_REPLY) {
        connection_reply(connection, resp);
    } else if (connection != NULL) { /* many listeners could pass the limit within one turn */
        const size_t before = connection_bytes_held(connection);
        connection->is_broken |= server->held > (size_t)BUFFERS_MIB << 20;
        connection_push(connection, resp);
        server->held += connection_bytes_held(connection) - before;
    }
}

void server_open(Server *server, int listener, Text address, const Preferences *preferences,
                 Playback *playback) {
    *server = (Server){.listener = listener,
                       .address = address,
                       .most = most_connections(),
                       .memory = {.arena = &server->arena},
                       .words = {.pool = &server->memory, .is_literal = true}};
    server->polled = must(calloc(server->most + FIRST_CLIENT, sizeof *server->polled));
    arena_init(&server->arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    present_open(&server->present, preferences, playback, deliver, server);
    server->started_ms = monotonic_ms();
}

void server_close(Server *server) {
    for (size_t i = 0; i < server->count; i++) {
        connection_close(&server->connections[i]);
    }
    close(server->listener);
    present_close(&server->present);
    arena_reset(&server->arena);
    free(server->connections);
    free(server->polled);
}

static void accept_newcomers(Server *server) {
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        Text name;
        Connection newcomer = {.socket = socket_accept(server->listener, &name)};
        if (newcomer.socket < 0) {
            return;
        }
        (void)snprintf(newcomer.name, sizeof newcomer.name, "%.79s", name.s);
        if (server->count == server->most) {
            connection_reply(&newcomer, bytes_of("-ERR max number of clients reached\r\n"));
            connection_send(&newcomer);
            connection_close(&newcomer);
            continue;
        }
        server->connections =
            array_with_room(server->connections, server->count, &server->capacity, sizeof newcomer);
        server->connections[server->count++] = newcomer;
        present_switch_to(&server->present, bytes_of(newcomer.name));
    }
}

static void drop_finished(Server *server) {
    size_t held = 0;
    size_t largest = 0;
    for (size_t i = 0; i < server->count; i++) {
        const size_t bytes = connection_bytes_held(&server->connections[i]);
        held += bytes;
        largest = bytes > connection_bytes_held(&server->connections[largest]) ? i : largest;
    }
    server->held = held;
    if (held > (size_t)BUFFERS_MIB << 20) {
        server->connections[largest].is_broken = true;
    }
    for (size_t i = server->count; i-- > 0;) {
        Connection *const connection = &server->connections[i];
        if (connection_is_over(connection)) {
            present_disconnect(&server->present, bytes_of(connection->name));
            server->held -= min_size(server->held, connection_bytes_held(connection));
            connection_close(connection);
            *connection = server->connections[--server->count];
        }
    }
}

static int sooner(int timeout_ms, int64_t other_ms) {
    const int other = other_ms < 0 ? 0 : (int)(other_ms < INT32_MAX ? other_ms : INT32_MAX);
    return timeout_ms < 0 || other < timeout_ms ? other : timeout_ms;
}

/* Fills `polled`, and returns how long the poll may take. */
static int prepare(Server *server, int timeout_ms) {
    const World *const world = present_world(&server->present);
    server->polled[1] = (struct pollfd){server->listener, POLLIN, 0};
    for (size_t i = 0; i < server->count; i++) {
        const Connection *const connection = &server->connections[i];
        const int reading = connection->has_hung_up || connection->is_closing ? 0 : POLLIN;
        const int writing = queue_bytes(&connection->replies).length > 0 ? POLLOUT : 0;
        server->polled[FIRST_CLIENT + i] =
            (struct pollfd){connection->socket, (short)(reading | writing), 0};
        timeout_ms = connection_can_run(connection) ? 0 : timeout_ms;
    }
    return engine_is_idle(&world->engine)
               ? timeout_ms
               : sooner(timeout_ms, world->next_cron_ms - server_ms(server));
}

/* After DEBUG SLEEP the world is ahead of the wall, and nobody is served until the wall is level.
 */
static int64_t ms_ahead(const Server *server) {
    return world_ms(present_world(&server->present)) - server_ms(server);
}

bool server_turn(Server *server, int other, int timeout_ms) {
    server->polled[0] = (struct pollfd){other, POLLIN, 0};
    if (ms_ahead(server) > 0) {
        return poll(server->polled, 1, sooner(timeout_ms, ms_ahead(server))) != 0;
    }
    const size_t polled = server->count;
    if (poll(server->polled, FIRST_CLIENT + polled, prepare(server, timeout_ms)) < 0) {
        return true;
    }
    if (!engine_is_idle(&present_world(&server->present)->engine)) {
        present_wait_until(&server->present, server_ms(server));
    }
    for (size_t i = 0; i < polled; i++) {
        Connection *const connection = &server->connections[i];
        if ((server->polled[FIRST_CLIENT + i].revents & ~POLLOUT) != 0) {
            connection_receive(connection);
        }
        if (connection_can_run(connection)) {
            const int64_t now_ms = server_ms(server);
            server->running = i;
            present_wait_until(&server->present, now_ms);
            connection_run(connection, &server->present, &server->words, now_ms);
            if (ms_ahead(server) <=
                0) { /* at once, so that its client works while the next is served */
                connection_send(connection);
            }
        }
    }
    for (size_t i = 0; i < polled && ms_ahead(server) <= 0; i++) {
        connection_send(&server->connections[i]);
    }
    if (server->polled[1].revents != 0) {
        present_wait_until(&server->present, server_ms(server));
        accept_newcomers(server);
    }
    drop_finished(server);
    backlog_count_clients(&server->present.unseen, server->count);
    if (server->present.log != NULL) {
        (void)fflush(server->present.log);
    }
    return server->polled[0].revents != 0;
}
