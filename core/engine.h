/* The engine: one Redis server without its sockets. Whoever owns it calls it as Redis's event
 * loop would: a command when one arrives, cron when it is due, and before-sleep after either. */
#pragma once

#include "base/buffer.h"
#include "clients/session.h"
#include "clients/slowlog.h"
#include "commands/table.h"
#include "keyspace/eviction.h"
#include "keyspace/lazy_free.h"
#include "keyspace/sweep.h"
#include "persistence/persistence.h"

typedef struct {
    int64_t calls, busy_ns;
} Usage;

typedef struct Engine {
    Context ctx;
    Db dbs[DB_COUNT];
    Sweep sweep;
    Eviction eviction;
    LazyFree lazy;
    Sessions sessions;
    Slowlog slowlog;
    Persistence persistence;
    CommandIndex commands;
    Usage usage[COMMAND_COUNT];
    int64_t changes; /* to keys, by commands, ever */
} Engine;

void engine_init(Engine *engine, Arena *arena, const Profile *profile, uint64_t seed);

/* Frees all its data, and closes its sessions. */
void engine_release(Engine *engine);

/* Runs one command, argv[0] being its name, and appends the reply in RESP2. A command that
 * blocks appends nothing, and its session must not send another until it has been answered. */
void engine_execute(Engine *engine, Session *session, const Bytes *argv, size_t argc,
                    Buffer *reply);

/* The housekeeping that runs `hz` times a second: expiry, shrinking and rehashing. */
void engine_cron(Engine *engine);
int64_t engine_cron_period_ms(const Engine *engine);

/* Whether cron would do nothing, so that idle time can be skipped. */
bool engine_is_idle(const Engine *engine);

void engine_before_sleep(Engine *engine);
