/* The world that clients are answered from, and the record of it that the screen plays.
 *
 * Both are given the same inputs. The second is free to wander in the past, and catches up between
 * frames. That may be on another thread, which then has
 * `playback` and `app` to itself. */
#pragma once

#include "player/app.h"
#include "serve/backlog.h"
#include "serve/live.h"

#include <stdio.h>

enum {
    HISTORY_MIB = 256
};

typedef enum {
    SENT_AS_REPLY,
    SENT_UNASKED
} Sent;

typedef void ReplyHandler(void *user, Bytes client, Bytes resp, Sent how);

typedef struct {
    Live live;
    Playback *playback;  /* NULL with no screen */
    App *app;            /* that shows it, and saves what is typed into it; may be NULL */
    Backlog unseen;      /* by the playback */
    bool is_screen_full; /* its world has met the memory limit, and follows no more */
    size_t history_bytes;
    FILE *log; /* gets each input as a line of a script; may be NULL */
    ReplyHandler *on_reply;
    void *user;
} Present;

void present_open(Present *present, const Preferences *preferences, Playback *playback,
                  ReplyHandler *on_reply, void *user);
void present_close(Present *present);

const World *present_world(const Present *present);

/* Lets time pass up to `ms` since the start, if the world is behind that. */
void present_wait_until(Present *present, int64_t ms);

/* A client connects the first time it is named. */
void present_switch_to(Present *present, Bytes client);
void present_disconnect(Present *present, Bytes client);

/* Runs a RESP request from the current client. False if it met the memory limit, and was undone. */
bool present_run(Present *present, Bytes request);

/* Gives the screen what it has not seen, or a frame's worth of that. Returns whether that moved it.
 */
bool present_catch_up(Present *present);
