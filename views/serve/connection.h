/* One client's socket: reading its requests, running them, and sending the replies. */
#pragma once

#include "serve/present.h"
#include "serve/queue.h"
#include "serve/request_reader.h"

enum {
    /* With this much unsent, its requests wait. With as much again unread, it is cut off. */
    UNREAD_MIB = 64,
    /* A listener that falls this far behind is cut off, as by Redis's client-output-buffer-limit.
     */
    UNREAD_MAIL_MIB = 32
};

typedef struct {
    int socket;
    char name[80]; /* address:port */
    Queue received, replies;
    RequestReader reader;
    bool has_hung_up; /* it sends no more, but what it sent is still answered */
    bool is_closing;  /* it ends once its replies are sent */
    bool is_broken;   /* it ends now */
    bool is_waiting;  /* for the reply to a blocking command; its other requests wait too */
    bool has_more;    /* requests may be waiting that need no more bytes */
} Connection;

void connection_receive(Connection *connection);

/* Runs whole requests, but only so many that other clients get their turn, and none while the world
 * is ahead of `now_ms`. `words` is working space. */
void connection_run(Connection *connection, Present *present, Words *words, int64_t now_ms);
void connection_reply(Connection *connection, Bytes resp);
void connection_push(Connection *connection, Bytes resp);
void connection_send(Connection *connection);

size_t connection_bytes_held(const Connection *connection);
bool connection_can_run(const Connection *connection);
bool connection_is_over(const Connection *connection);
void connection_close(Connection *connection);
