/* The world: an engine, and all that surrounds it. It lives wholly in one arena and points at
 * nothing outside but the inputs and its origin, so a copy of the arena is a checkpoint. Those
 * never change, but for a fold's lines: each takes the place of an earlier one, which was as plain.
 */
#pragma once

#include "commands/table.h"
#include "engine.h"
#include "loop/lanes.h"
#include "loop/pollers.h"
#include "loop/traffic_load.h"
#include "origin/origin.h"
#include "origin/survey.h"
#include "script/expect.h"
#include "script/words.h"
#include "timers/field_costs.h"
#include "timers/shadow.h"
#include "world/broadcasts.h"
#include "world/clients.h"
#include "world/growth.h"
#include "world/journal.h"
#include "world/recap.h"
#include "world/truth.h"

typedef enum {
    EVENTS_ALL,
    /* Only the events of inputs and replies, and no comparison timers. The engine does just the
     * same; it is only faster. */
    EVENTS_OF_INPUTS
} EventDetail;

typedef struct {
    const Profile *profile;
    bool keeps_profile; /* whatever a @profile asks for */
    int64_t seed;
    EventDetail detail;
    int64_t wall_start_ms; /* as in Clock */
    const Origin *origin;  /* of every fresh world; or NULL */
    Summarizer *summarize; /* as in Engine */
} WorldOptions;

enum {
    NESTING_MAX = 8,
    WORLD_CROWDED =
        ARENA_FULL + 1, /* a client past CLIENTS_MAX jumps to the arena's escape with this */
    WORLD_FLAWED,       /* and a flaw in the data with this */
    PULSE_STEPS = 1 << 16,
    DRAFT_KEPT_MAX = 1 << 16,
    REPLY_QUOTED_MAX = 64 /* the longest reply that {reply} can read */
};

/* How far the run has come. */
typedef struct {
    int64_t steps;
    int64_t work; /* a rough measure of what replaying to here takes */
    size_t input; /* how many inputs are finished */
    EventKind open[NESTING_MAX];
    size_t open_count;
    struct {
        int64_t turns, repeats, errors;
        int64_t from_ns;      /* when a wait began */
        int64_t next_look_ms; /* for a stretch of it to leap over */
        bool is_leaping;      /* over one that takes many long turns */
        bool is_issued; /* its commands have run or are queued, and it waits for the network */
    } current;          /* within the current input */
    /* Clearing all these for every input would be slow, so each says which input it is of. */
    struct {
        size_t input;
        int64_t count;
    } seen[EVENT_KIND_COUNT];
} Progress;

/* The latest command, kept until the next so that a picture can stay on its subject. */
typedef struct {
    Buffer line;
    Words words;
    const Command *command; /* NULL if it is unknown */
    Buffer reply;
    Protocol protocol; /* that it is in */
    Buffer draft;      /* of it, if that is short or is text to read */
    Buffer client;
    size_t db;
    const Input *input; /* that it came from; NULL if that was a socket */
    bool changed_a_key, was_queued;
} Request;

/* Where the latest SCAN left off, and how large the table then was. */
typedef struct {
    uint64_t cursor;
    size_t buckets;
    bool is_over;
} ScanMemo;

/* What the script has asked the screen to show. */
typedef struct {
    Bytes chapter;
    size_t chapter_number;
    Picture picture;
    Rivals rivals;    /* named by @show race */
    Buffer shown_key; /* named by @show */
    Buffer last_key;  /* named by the latest command that had one */
    bool waited;      /* time has been let pass since that command */
    ScanMemo scan;
    const Input *prediction; /* a @predict whose event has yet to come, or NULL */
} Stage;

/* Kept by loop/network.c. */
typedef struct {
    ClientLanes lanes;
    Pollers pollers;
    bool is_holding; /* between @together and @end */
    size_t passes, commands;
    uint64_t polled_rank; /* the agenda's latest, at the last poll */
    int64_t settled_ns;   /* when the latest reply will have arrived */
} Network;

/* Kept by loading.c. */
typedef struct {
    bool is_due;
    bool is_time_recorded; /* by a note in an AOF */
    size_t file;           /* of the origin's */
    size_t bytes_done;     /* of those before it */
    Loader loader;
    LoadReport report;
    Survey survey; /* only in a world that has all its events */
} Loading;

typedef struct World World;

/* The world, stopped at an event. Good only for the duration of the call that it is passed to. */
typedef struct {
    const World *world;
    const Input *input;
    const Event *event;
    int64_t step;
    size_t depth;            /* 0 for an input's own events */
    int64_t ordinal;         /* 1 for the first event of its kind in this input */
    const Input *prediction; /* the @predict that this event answers, or NULL */
} Moment;

typedef struct {
    void (*hear)(void *listener, const Moment *moment);
    void *listener;
    int64_t from; /* of the steps before this, it hears only one in each PULSE_STEPS */
} MomentSink;

struct World {
    WorldOptions options;
    Engine engine;
    Settings
        first_settings; /* of its first start: the origin's, and any @config above all commands */
    bool has_acted;
    Shadow shadow;
    FieldCosts field_costs;
    int64_t next_cron_ms;
    Random script_random; /* for {rand}, apart from the engine's so that neither shifts the other */
    Clients clients;
    Request request;
    Recap recap;   /* only in a world that has all its events */
    Buffer filled; /* the latest command of a @repeat */
    Stage stage;
    Network network;
    Traffic traffic;
    GrowthLog growth;
    Journal journal;
    Broadcasts broadcasts;
    Truths truths;
    Loading loading;
    Progress progress;
    Pool scratch;
    /* Set afresh for each turn. */
    const Input *input;
    MomentSink sink;
};

int64_t world_ms(const World *world);

/* How many events of this kind the current input has had. */
static inline int64_t world_seen(const World *world, EventKind kind) {
    const Progress *const progress = &world->progress;
    return progress->seen[kind].input == progress->input ? progress->seen[kind].count : 0;
}

/* Numbers an event, places it in the nesting, and lets the listener look. */
void world_publish(World *world, const Event *event);

/* Whether nothing in the world keeps notes of this kind, beyond counting it. */
bool world_only_counts(EventKind kind);

/* For the world's own events, as against the engine's. */
EventSink world_events(World *world);

/* The database that the latest command's client has selected. */
const Db *world_db(const World *world);

/* The key that the latest command named, or NULL. */
const Bytes *world_named_key(const World *world);

/* That one if it has the key, or else the first that does; or NULL. */
const Db *world_db_holding(const World *world, Bytes key);

/* Whether the moment lies inside an event of this kind. */
bool moment_is_inside(const Moment *moment, EventKind opener);

/* Whether this is a reply that a client would print. A @repeat prints only its first error. */
bool moment_prints_reply(const Moment *moment);

/* The same, or a message that a client did not ask for; and that client. */
bool moment_prints(const Moment *moment);
Bytes moment_addressee(const Moment *moment);

/* What it would print from. That is the reply, except that redis-cli knows which commands answer
 * with text to read, though RESP2 does not say. */
Bytes moment_printed(const Moment *moment);
