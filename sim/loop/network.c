/* Sending, and one pass of the loop. */
#include "loop/network.h"

#include "commands/reply.h"
#include "script/template.h"
#include "world/request.h"

enum {
    CLIENTS_PER_THREAD = 2 /* with fewer ready, the I/O threads are not worth waking */
};

static int64_t due_ns(const Client *client) {
    const Pending *const next = client->first;
    return next->arrives_ns == NOT_YET ? client->free_ns + next->pause_ns : next->arrives_ns;
}

/* Of those due at one instant, all send before any is read. */
static Client *earliest(Clients *clients) {
    Client *found = NULL;
    for (Client **link = &clients->listed; *link != NULL;) {
        Client *const client = *link;
        if (client->first == NULL || client_is_blocked(client)) {
            client->is_listed = false;
            *link = client->next_listed;
            continue;
        }
        const bool sends_first = found != NULL && due_ns(client) == due_ns(found) &&
                                 client->first->arrives_ns == NOT_YET &&
                                 found->first->arrives_ns != NOT_YET;
        found = found == NULL || due_ns(client) < due_ns(found) || sends_first ? client : found;
        link = &client->next_listed;
    }
    return found;
}

int64_t network_next_ns(World *world) {
    const Client *const client = world->network.is_holding ? NULL : earliest(&world->clients);
    return client == NULL ? NEVER : due_ns(client);
}

static void send_next(World *world, Client *client) {
    ClientLanes *const lanes = &world->network.lanes;
    Words words = {.pool = &world->scratch};
    Buffer wire = {.pool = &world->scratch};
    size_t commands = 0;
    client->sent_ns = due_ns(client);
    for (Pending *each = client->first;
         each != NULL && (commands == 0 || (each->is_pipelined && each->pause_ns == 0));
         each = each->next, commands++) {
        template_fill_reply(&each->line, buffer_bytes(&client->reply));
        words_split(&words, buffer_bytes(&each->line), &(Problem){0});
        reply_words(&wire, words.at, words.count);
        each->arrives_ns = client->sent_ns + client->delay_ns;
        each->trip = lanes_begin(lanes, sds_bytes(client->name), buffer_bytes(&each->line),
                                 client->sent_ns, each->arrives_ns);
    }
    lanes->of[lanes_lane_of(lanes, sds_bytes(client->name))].round_trips++;
    EMIT(world_events(world), net_send, .client = sds_bytes(client->name), .commands = commands,
         .bytes = wire.length, .delay_ms = client->delay_ns / NS_PER_MS,
         .resp = buffer_bytes(&wire));
    words_release(&words);
    buffer_release(&wire);
}

static bool has_arrived(const Client *client, int64_t by_ns) {
    return client->first != NULL && client->first->arrives_ns != NOT_YET &&
           client->first->arrives_ns <= by_ns;
}

/* Links the ready clients in order of arrival, and returns the first. Redis: aeApiPoll. */
static Client *poll_sockets(World *world, size_t *count) {
    Clock *const clock = &world->engine.ctx.clock;
    Pollers *const pollers = &world->network.pollers;
    Client *ready = NULL;
    for (Client *client = world->clients.listed; client != NULL; client = client->next_listed) {
        client->descriptor =
            client->descriptor > 0 ? client->descriptor : pollers_open(pollers, 1) + 1;
        if (has_arrived(client, clock->now_ns)) {
            Client **link = &ready;
            while (*link != NULL && due_ns(*link) <= due_ns(client)) {
                link = &(*link)->next_ready;
            }
            client->next_ready = *link;
            *link = client;
            pollers_data_arrives(pollers, client->descriptor - 1);
        }
    }
    const int64_t waited_ns = ready == NULL ? 0 : clock->now_ns - due_ns(ready);
    const WakeUp *const wake = pollers_wait(pollers);
    *count = wake->ready;
    clock_spend(clock, COST_POLL, 1);
    EMIT(world_events(world), loop_poll, .ready = wake->ready, .connections = wake->connections,
         .select = wake->examined[POLLER_SELECT], .poll = wake->examined[POLLER_POLL],
         .epoll = wake->examined[POLLER_EPOLL], .waited_us = waited_ns / NS_PER_US);
    return ready;
}

static size_t threads_for(const World *world, size_t clients) {
    const Context *const ctx = &world->engine.ctx;
    const size_t threads =
        ctx->profile->has_io_threads ? context_limit(ctx, SETTING_IO_THREADS) : 1;
    return clients >= CLIENTS_PER_THREAD * threads ? threads : 1;
}

/* The `nth` of a batch of reads or writes that starts now. The threads take sockets in rotation. */
static SocketWork transfer(const World *world, size_t nth, size_t threads) {
    const int64_t from_ns =
        world->engine.ctx.clock.now_ns + (int64_t)(nth / threads) * COST_SOCKET_IO;
    return (SocketWork){from_ns, from_ns + COST_SOCKET_IO, nth % threads};
}

static void finish_transfers(World *world, size_t count, size_t threads) {
    clock_spend(&world->engine.ctx.clock, COST_SOCKET_IO, (count + threads - 1) / threads);
}

static void run_commands(World *world, Client *client, int64_t polled_ns) {
    client->first_trip = client->first->trip;
    client->unwritten = 0;
    while (has_arrived(client, polled_ns)) {
        const int64_t trip = client->first->trip;
        request_from_queue(world, client);
        world->network.commands++;
        if (!request_run(world, client, trip, false)) {
            break;
        }
        client->last_trip = trip;
        client->unwritten += world->request.reply.length;
        client_unqueue(&world->clients, client);
    }
    request_deliver_late(world);
}

static void note_written(World *world, Client *client, SocketWork write) {
    ClientLanes *const lanes = &world->network.lanes;
    ClientLane *const lane = &lanes->of[lanes_lane_of(lanes, sds_bytes(client->name))];
    client->free_ns = write.to_ns + client->delay_ns;
    lanes_trip(lanes, client->last_trip)->write = write;
    for (int64_t trip = client->first_trip; trip <= client->last_trip; trip++) {
        lanes_trip(lanes, trip)->received_ns = client->free_ns;
    }
    lane->longest_ns = client->free_ns - client->sent_ns > lane->longest_ns
                           ? client->free_ns - client->sent_ns
                           : lane->longest_ns;
    world->network.settled_ns =
        client->free_ns > world->network.settled_ns ? client->free_ns : world->network.settled_ns;
}

/* Redis: handleClientsWithPendingWrites. */
static void write_replies(World *world, Client *ready) {
    size_t count = 0;
    size_t bytes = 0;
    for (const Client *client = ready; client != NULL; client = client->next_ready) {
        count += client->unwritten > 0 ? 1 : 0;
        bytes += client->unwritten;
    }
    const size_t threads = threads_for(world, count);
    if (count > 0 && world->options.profile->writes_after_poll) {
        clock_spend(&world->engine.ctx.clock, COST_POLL, 1);
    }
    size_t nth = 0;
    for (Client *client = ready; client != NULL; client = client->next_ready) {
        if (client->unwritten > 0) {
            note_written(world, client, transfer(world, nth++, threads));
        }
    }
    finish_transfers(world, count, threads);
    if (count > 0) {
        EMIT(world_events(world), loop_write, .clients = count, .bytes = bytes, .threads = threads,
             .threaded = threads > 1);
    }
}

/* Redis: aeProcessEvents and readQueryFromClient. */
static void pass(World *world) {
    ClientLanes *const lanes = &world->network.lanes;
    const int64_t polled_ns = world->engine.ctx.clock.now_ns;
    size_t count = 0;
    Client *const ready = poll_sockets(world, &count);
    const size_t readers =
        world->engine.ctx.settings.of[SETTING_IO_THREADS_READ] != 0 ? threads_for(world, count) : 1;
    world->network.passes++;
    if (readers > 1) {
        size_t nth = 0;
        for (const Client *client = ready; client != NULL; client = client->next_ready) {
            lanes_trip(lanes, client->first->trip)->read = transfer(world, nth++, readers);
        }
        finish_transfers(world, count, readers);
        EMIT(world_events(world), loop_read, .clients = count, .threads = readers);
    }
    for (Client *client = ready; client != NULL; client = client->next_ready) {
        if (readers == 1) {
            lanes_trip(lanes, client->first->trip)->read = transfer(world, 0, 1);
            finish_transfers(world, 1, 1);
        }
        run_commands(world, client, polled_ns);
    }
    engine_before_sleep(&world->engine);
    write_replies(world, ready);
    request_deliver_late(world);
}

void network_turn(World *world) {
    Client *const first = earliest(&world->clients);
    if (first->first->arrives_ns != NOT_YET) {
        pass(world);
        return;
    }
    const int64_t now_ns = due_ns(first);
    for (Client *client = first; client != NULL; client = client->next_listed) {
        if (client->first->arrives_ns == NOT_YET && due_ns(client) == now_ns) {
            send_next(world, client);
        }
    }
}
