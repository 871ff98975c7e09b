/* When each recent command was where: on the wire, waiting its turn, running, or on its way back.
 * The loop picture draws a lane for each client from this. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum {
    LANES_MAX = 8,
    TRIPS_KEPT = 96
};

#define NOT_YET INT64_C(-1)

typedef struct {
    int64_t from_ns, to_ns;
    size_t thread; /* 0 is the main one */
} SocketWork;

typedef struct {
    size_t lane;
    int64_t serial;
    char name[16];  /* the start of the command */
    char reply[12]; /* and of its reply, if that is one number or one short string */
    int64_t sent_ns, arrived_ns, started_ns, ran_ns, received_ns; /* NOT_YET until it happens */
    SocketWork read, write; /* its socket's, if this was the first command in them */
    bool blocked;
} Trip;

typedef struct {
    char name[16];
    size_t commands, round_trips;
    int64_t longest_ns;
} ClientLane;

/* Start as zero. */
typedef struct {
    ClientLane of[LANES_MAX];
    size_t count;
    Trip trips[TRIPS_KEPT]; /* a ring, by serial number */
    int64_t first_serial, next_serial;
    Trip spare; /* stands in for any that is no longer kept */
} ClientLanes;

/* Forgets everything, for a new scene. */
void lanes_clear(ClientLanes *lanes);

/* Returns the new trip's serial number. Clients past the last lane share it. */
int64_t lanes_begin(ClientLanes *lanes, Bytes client, Bytes command, int64_t sent_ns,
                    int64_t arrived_ns);
void lanes_note_reply(Trip *trip, Bytes resp);
Trip *lanes_trip(ClientLanes *lanes, int64_t serial);
size_t lanes_lane_of(ClientLanes *lanes, Bytes client);
