/* The engine: one Redis server without its sockets. Whoever owns it calls it as Redis's event
 * loop would: a command when one arrives, cron when it is due, and before-sleep after either. */
#pragma once

#include "engine_state.h"

void engine_init(Engine *engine, Arena *arena, const Profile *profile, uint64_t seed);

/* Frees all its data, and closes its sessions. */
void engine_release(Engine *engine);

Session *engine_connect(Engine *engine, Bytes address);
void engine_disconnect(Engine *engine, Session *session);

/* Runs one command, argv[0] being its name, and appends the reply in the session's protocol. A
 * command that blocks appends nothing, and its session must not send another until it has been
 * answered. Any command may leave mail for clients that listen. */
void engine_execute(Engine *engine, Session *session, const Bytes *argv, size_t argc,
                    Buffer *reply);

/* The same, but that the reply is left as a draft. */
void engine_draft(Engine *engine, Session *session, const Bytes *argv, size_t argc, Buffer *reply);

/* The housekeeping that runs `hz` times a second: expiry, shrinking and rehashing. */
void engine_cron(Engine *engine);
int64_t engine_cron_period_ms(const Engine *engine);

/* Whether cron has nothing to do but watch for deadlines, timeouts and the next save point. */
bool engine_only_watches(const Engine *engine);

/* Whether cron would do nothing before the next save point, so that idle time can be skipped. */
bool engine_is_idle(const Engine *engine);

void engine_before_sleep(Engine *engine);
