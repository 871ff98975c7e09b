/* A session is what Redis remembers about one connection. */
#pragma once

#include "base/buffer.h"
#include "clients/channels.h"
#include "clients/interest.h"
#include "clients/saved_command.h"
#include "commands/protocol.h"
#include "structures/radix.h"

enum {
    CLIENTS_MAX = 10000 /* connected at once: the default of Redis's maxclients */
};

/* From MULTI to EXEC. Watching may begin earlier. */
typedef struct {
    bool is_open;
    bool is_spoiled; /* a command could not be queued, so EXEC will run none */
    bool may_add;    /* a queued command may need memory, so a full server refuses EXEC */
    SavedCommand *first, *last;
    size_t count;
    size_t started; /* how many EXEC has begun */
    KeyWatch *watches;
} Transaction;

/* A blocking command that found nothing to pop. */
typedef struct {
    SavedCommand *command; /* NULL if the client is not waiting */
    ValueType type;
    Waiter *waiters; /* one for each key */
    int64_t since_ms;
    int64_t deadline_ms;            /* or NO_DEADLINE */
    struct Session *sooner, *later; /* among those that have a deadline */
} Wait;

typedef struct Session {
    RadixNode leaf;                  /* first, so that the tree of ids can find its session */
    struct Session *next, *previous; /* in order of arrival */
    int64_t id;
    Buffer address; /* where it connects from */
    Buffer name, library, library_version;
    int64_t opened_ms, active_ms;
    const char *latest_command;
    int64_t commands; /* that it has run */
    Protocol protocol;
    size_t db;       /* the one it has selected */
    bool is_closing; /* it said QUIT: whoever owns the connection ends it after this reply */
    Transaction transaction;
    Wait wait;
    Subscriber subscriber;
    Buffer late_reply; /* to the command that it waited on, as a draft */
    struct Session *next_answered;
    void *owner; /* for whoever owns the connection, whose types the engine cannot name */
} Session;

typedef struct {
    Session *first, *last;
    Radix by_id;
    size_t count;
    size_t silent;  /* further connections, which never send and so need no session */
    int64_t opened; /* ever */
    Pool memory;    /* for all that sessions hold, apart from the data */
    Interests interests;
    size_t waiting;
    Session *soonest; /* of the waits that have a deadline */
    Radix timeouts;   /* those deadlines */
    Session *first_answered, *last_answered;
} Sessions;

Session *session_open(Sessions *all, Bytes address, int64_t now_ms);

/* NULL if there is none. */
Session *session_find(const Sessions *all, int64_t id);

/* It must not be waiting or listening, nor have an answer that nobody took. */
void session_close(Sessions *all, Session *session);

/* Forgets its queued commands and its watches. */
void session_end_transaction(Sessions *all, Session *session);

static inline bool session_is_waiting(const Session *session) {
    return session->wait.command != NULL;
}

/* In RESP2 a message looks like a reply, so a subscriber may ask for little else. */
static inline bool session_only_listens(const Session *session) {
    return session->protocol == RESP2 && (session->subscriber.latest[TOPIC_CHANNEL] != NULL ||
                                          session->subscriber.latest[TOPIC_PATTERN] != NULL);
}

static inline size_t sessions_connected(const Sessions *all) {
    return all->count + all->silent;
}
