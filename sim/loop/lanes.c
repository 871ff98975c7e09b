/* A ring of trips, and the lanes that they are on. */
#include "loop/lanes.h"

#include "base/resp.h"

#include <stdio.h>
#include <string.h>

void lanes_clear(ClientLanes *lanes) {
    lanes->count = 0;
    lanes->first_serial = lanes->next_serial;
}

size_t lanes_lane_of(ClientLanes *lanes, Bytes client) {
    ClientLane fresh = {.commands = 0};
    memcpy(fresh.name, client.data,
           client.length < sizeof fresh.name ? client.length : sizeof fresh.name - 1);
    for (size_t i = 0; i < lanes->count; i++) {
        if (strcmp(lanes->of[i].name, fresh.name) == 0) {
            return i;
        }
    }
    if (lanes->count < LANES_MAX) {
        lanes->of[lanes->count++] = fresh;
    } else {
        (void)snprintf(lanes->of[LANES_MAX - 1].name, sizeof fresh.name, "...");
    }
    return lanes->count - 1;
}

int64_t lanes_begin(ClientLanes *lanes, Bytes client, Bytes command, int64_t sent_ns,
                    int64_t arrived_ns) {
    const int64_t serial = lanes->next_serial++;
    Trip *const trip = &lanes->trips[serial % TRIPS_KEPT];
    *trip = (Trip){.lane = lanes_lane_of(lanes, client),
                   .serial = serial,
                   .sent_ns = sent_ns,
                   .arrived_ns = arrived_ns,
                   .started_ns = NOT_YET,
                   .ran_ns = NOT_YET,
                   .received_ns = NOT_YET};
    memcpy(trip->name, command.data,
           command.length < sizeof trip->name ? command.length : sizeof trip->name - 1);
    lanes->of[trip->lane].commands++;
    lanes->first_serial += lanes->next_serial - lanes->first_serial > TRIPS_KEPT ? 1 : 0;
    return serial;
}

Trip *lanes_trip(ClientLanes *lanes, int64_t serial) {
    return serial >= lanes->first_serial ? &lanes->trips[serial % TRIPS_KEPT] : &lanes->spare;
}

void lanes_note_reply(Trip *trip, Bytes resp) {
    const Bytes text = resp_is_nil(resp) ? bytes_of("nil")
                                         : resp_take_piece(&(Bytes){resp.data, resp.length}).text;
    if (!resp_is_aggregate(resp.data[0]) && text.length < sizeof trip->reply) {
        memcpy(trip->reply, text.data, text.length);
    }
}
