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

static void sort_clients(Agenda *agenda) {
    for (Client *client = NULL; (client = client_booked(agenda_unsorted(agenda))) != NULL;) {
        if (client->first == NULL || client_is_blocked(client)) {
            agenda_drop(agenda, &client->booking);
        } else {
            agenda_sort(agenda, &client->booking,
                        client->first->arrives_ns == NOT_YET ? &agenda->sends : &agenda->arrivals,
                        due_ns(client));
        }
    }
}

int64_t network_next_ns(World *world) {
    Agenda *const agenda = &world->clients.agenda;
    if (world->network.is_holding || agenda->first == NULL) {
        return NEVER;
    }
    sort_clients(agenda);
    const int64_t send_ns = agenda_next_ns(&agenda->sends);
    const int64_t arrival_ns = agenda_next_ns(&agenda->arrivals);
    return send_ns < arrival_ns ? send_ns : arrival_ns;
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

/* Those listed since the last poll are at the end of the list. */
static void open_sockets(Network *network, const Agenda *agenda) {
    Booking *each = NULL;
    for (Booking *earlier = agenda->last; earlier != NULL && earlier->rank > network->polled_rank;
         earlier = earlier->previous) {
        each = earlier;
    }
    for (; each != NULL; each = each->next) {
        if (client_booked(each)->descriptor == 0) {
            client_booked(each)->descriptor = pollers_open(&network->pollers, 1) + 1;
        }
    }
    network->polled_rank = agenda->latest_rank;
}

/* Links the ready clients in order of arrival, and returns the first. Redis: aeApiPoll. */
static Client *poll_sockets(World *world, size_t *count) {
    Clock *const clock = &world->engine.ctx.clock;
    Pollers *const pollers = &world->network.pollers;
    Agenda *const agenda = &world->clients.agenda;
    open_sockets(&world->network, agenda);
    Client *ready = NULL;
    for (Client **link = &ready;
         (*link = client_booked(agenda_take(agenda, &agenda->arrivals, clock->now_ns))) != NULL;
         link = &(*link)->next_ready) {
        pollers_data_arrives(pollers, (*link)->descriptor - 1, (*link)->booking.rank);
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

/* Of those due at one instant, all send before any is read. */
void network_turn(World *world) {
    Agenda *const agenda = &world->clients.agenda;
    const int64_t now_ns = network_next_ns(world);
    if (agenda_next_ns(&agenda->sends) > now_ns) {
        pass(world);
        return;
    }
    for (Booking *each = NULL; (each = agenda_take(agenda, &agenda->sends, now_ns)) != NULL;) {
        send_next(world, client_booked(each));
    }
}
