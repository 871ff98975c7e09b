/* A command runs at once if its client is free and has no delay. Otherwise it joins that client's
 * queue, and the input lasts until the network has nothing more that it can do. */
#include "world/turns.h"

#include "loop/network.h"
#include "script/directives.h"
#include "script/duration.h"
#include "script/template.h"
#include "structures/table.h"
#include "world/background.h"
#include "world/leap.h"
#include "world/request.h"

#include <stdio.h>

/* Waits stop here, after 228 years, well before a count of nanoseconds would overflow. */
#define END_OF_TIME_NS (2000000 * INT64_C(3600000) * NS_PER_MS)

enum {
    BYTES_PER_WORK = 64 /* copying this many takes about as long as an event */
};

static int64_t now_ns(const World *world) {
    return world->engine.ctx.clock.now_ns;
}

/* Work takes time, so cron or a timer may have come due between two commands. */
static bool catch_up(World *world) {
    return background_turn(world, now_ns(world));
}

static bool is_settled(World *world) {
    return network_next_ns(world) == NEVER && world->network.settled_ns <= now_ns(world);
}

/* Returns whether it has settled. */
static bool settle_turn(World *world) {
    const int64_t next_ns = network_next_ns(world);
    if (!background_turn(world, next_ns == NEVER ? world->network.settled_ns : next_ns)) {
        background_pass_time(world, world->network.settled_ns);
    }
    return is_settled(world);
}

static void issue(World *world, Bytes line) {
    Client *const client = clients_connect(&world->clients, &world->engine);
    if (world->network.is_holding || client->first != NULL || client->delay_ns > 0) {
        client->free_ns = client->free_ns > now_ns(world) ? client->free_ns : now_ns(world);
        client_queue(&world->clients, client, world->input, line);
        clients_list(&world->clients, client);
        if ((world->network.is_holding || client_is_blocked(client)) &&
            world->progress.current.repeats <= 1) {
            EMIT(world_events(world), hold, .client = sds_bytes(client->name),
                 .queued = client->queued, .blocked = client_is_blocked(client));
        }
        return;
    }
    request_from_input(world, client, line);
    if (!request_run(world, client, NOT_YET, true)) {
        client_queue(&world->clients, client, world->input, line);
    }
    request_deliver_late(world);
    engine_before_sleep(&world->engine);
    request_deliver_late(world);
}

bool command_turn(World *world, bool is_cut) {
    const Input *const input = world->input;
    if (is_cut || world->progress.current.is_issued) {
        return is_cut || settle_turn(world);
    }
    if (catch_up(world)) {
        return false;
    }
    world->progress.work += (int64_t)(input->operand.length / BYTES_PER_WORK);
    world->progress.current.is_issued = true;
    issue(world, input->is_served ? input->text : input->operand);
    return is_settled(world);
}

bool repeat_turn(World *world, bool is_cut) {
    const Input *const input = world->input;
    Progress *const progress = &world->progress;
    if (progress->current.turns == 0) {
        EMIT(world_events(world), repeat_start, .times = input->times);
    } else if (!is_cut && !is_settled(world)) {
        settle_turn(world);
    } else if (is_cut || progress->current.repeats == input->times) {
        EMIT(world_events(world), repeat_end, .times = progress->current.repeats,
             .errors = progress->current.errors);
        return true;
    } else if (!catch_up(world)) {
        progress->current.repeats++;
        if (!input->is_counted) {
            template_fill(input->operand, progress->current.repeats, &world->script_random,
                          &world->filled, &(Problem){0});
        }
        issue(world, input->is_counted ? input->operand : buffer_bytes(&world->filled));
    }
    return false;
}

bool wait_turn(World *world, bool is_cut) {
    const int64_t wait_ms = world->input->wait_ms;
    int64_t *const from_ns = &world->progress.current.from_ns;
    if (world->network.is_holding) { /* it is the client that waits, before its next command */
        Client *const client = clients_connect(&world->clients, &world->engine);
        client->pause_ns = client->pause_ns < END_OF_TIME_NS / 1000
                               ? client->pause_ns + wait_ms * NS_PER_MS
                               : client->pause_ns;
        return true;
    }
    if (world->progress.current.turns == 0) {
        *from_ns = now_ns(world);
        world->stage.waited |= !world->input->is_served;
        EMIT(world_events(world), wait_start, .ms = wait_ms);
        return false;
    }
    const int64_t until_ns = *from_ns + wait_ms * NS_PER_MS < END_OF_TIME_NS
                                 ? *from_ns + wait_ms * NS_PER_MS
                                 : END_OF_TIME_NS;
    if (!is_cut && (leap_turn(world, until_ns) || background_turn(world, until_ns))) {
        return false;
    }
    background_pass_time(world, is_cut ? 0 : until_ns);
    /* Work that began just in time may have run over. */
    const int64_t passed_ms = world_ms(world) - *from_ns / NS_PER_MS;
    EMIT(world_events(world), wait_end, .ms = passed_ms < wait_ms ? passed_ms : wait_ms);
    return true;
}

static void turn_to_another_terminal(World *world) {
    char name[32];
    size_t number = table_count(&world->clients.all);
    do {
        (void)snprintf(name, sizeof name, "terminal%zu", ++number);
        clients_switch(&world->clients, bytes_of(name));
    } while (world->clients.current != NULL);
    EMIT(world_events(world), client, .client = buffer_bytes(&world->clients.name));
}

/* Returns whether there is waiting to do. */
static bool begin_waiting(World *world) {
    const Patience patience = world->input->patience;
    const Client *const client = world->clients.current;
    world->progress.current.from_ns = now_ns(world);
    if (world->network.is_holding || patience == PATIENCE_ASKED_FOR) {
        return !world->network.is_holding;
    }
    if (client != NULL && client_listens(client) && patience != PATIENCE_IF_ALONE) {
        turn_to_another_terminal(world);
        return false;
    }
    if (client == NULL || !client_is_blocked(client)) {
        return false;
    }
    if (patience == PATIENCE_IF_ALONE) {
        return table_count(&world->clients.all) == 1;
    }
    if (patience == PATIENCE_NONE || client->session->wait.deadline_ms == NO_DEADLINE) {
        turn_to_another_terminal(world);
        return false;
    }
    return true;
}

bool timeouts_turn(World *world, bool is_cut) {
    if (is_cut || (world->progress.current.turns == 0 && !begin_waiting(world))) {
        return true;
    }
    if (!is_settled(world)) {
        settle_turn(world);
        return false;
    }
    const Session *const soonest = world->engine.sessions.soonest;
    const int64_t longest_ms = WAIT_MAX_HOURS * INT64_C(3600000);
    if (soonest == NULL || now_ns(world) >= END_OF_TIME_NS) {
        return true;
    }
    const int64_t left_ms = soonest->wait.deadline_ms - clock_unix_ms(&world->engine.ctx.clock);
    return left_ms > longest_ms || !(leap_turn(world, now_ns(world) + left_ms * NS_PER_MS) ||
                                     background_turn(world, END_OF_TIME_NS));
}

/* A client may wait for long before its next command. */
static bool leap_to_network(World *world) {
    const int64_t next_ns = network_next_ns(world);
    return next_ns != NEVER && leap_turn(world, next_ns);
}

bool together_turn(World *world, bool is_cut) {
    Network *const network = &world->network;
    int64_t *const from_ns = &world->progress.current.from_ns;
    if (world->progress.current.turns == 0) {
        size_t clients = 0;
        size_t commands = 0;
        lanes_clear(&network->lanes);
        for (Booking *each = world->clients.agenda.first; each != NULL;
             each = each->next, clients++) {
            Client *const client = client_booked(each);
            lanes_lane_of(&network->lanes, sds_bytes(client->name));
            commands += client->queued;
            client->free_ns = now_ns(world);
            clients_list(&world->clients, client);
        }
        world->clients.block++;
        network->is_holding = false;
        network->passes = network->commands = 0;
        *from_ns = now_ns(world);
        EMIT(world_events(world), together_start, .clients = clients, .commands = commands);
        return false;
    }
    if (!is_cut && (leap_to_network(world) || !settle_turn(world))) {
        return false;
    }
    EMIT(world_events(world), together_end, .commands = network->commands,
         .passes = network->passes, .spent_us = (now_ns(world) - *from_ns) / NS_PER_US);
    return true;
}
