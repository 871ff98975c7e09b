/* One command being run, and the steps that most handlers share. A helper that returns false has
 * already written the error reply. */
#pragma once

#include "base/extended.h"
#include "commands/command_notices.h"
#include "commands/reply.h"
#include "commands/table.h"
#include "engine_state.h"
#include "history/features.h"
#include "history/sayings.h"

typedef struct Call {
    const Command *command;
    const Bytes *argv;
    size_t argc;
    Context *ctx;
    Db *db;
    Buffer *reply;
    int64_t now_ms; /* held still, so that a key cannot die halfway through a command */
    Engine *engine;
    Session *session;
    const Bytes *ready_key; /* the key that woke a blocked command; otherwise NULL */
    int64_t changes;        /* that it has made, as save points count them */
    bool is_logged;         /* by its own handler, in other words than it came in */
    bool must_be_logged;    /* though it made none */
} Call;

/* `command` is NULL if argv names none. */
Call call_new(Engine *engine, Session *session, const Bytes *argv, size_t argc, Buffer *reply);

/* Both return whether the profile has it. If not, that is noted for the sentence, and the caller
 * goes on as a server that has never heard of it would. */
bool call_has(Call *call, Feature feature);
bool call_unless_lacking(Call *call, Lack lack);

static inline const char *call_saying(const Call *call, Saying which) {
    return saying(call->ctx->profile, which);
}

/* Whether the word is this option, in a version that has it. */
bool call_is_option(Call *call, Bytes word, const char *option, Feature feature);

/* A handler calls this for each key that it really changed, in call->db: not for a write that was
 * refused or that changed nothing. WATCH goes by it. */
void call_changed(Call *call, Bytes key);

/* The same, where it was so many elements and not one. */
void call_changed_by(Call *call, Bytes key, size_t count);

/* The same, for a command that has no one name for its changes. */
void call_changed_as(Call *call, Bytes key, size_t count, Notice notice);
void call_notify(Call *call, Bytes key, Notice notice);

/* Adds a key that is not there. */
void call_add(Call *call, Bytes key, Object *value);

/* NULL if the key is missing or dead. */
Object *call_lookup(Call *call, Bytes key);

/* The same for a command that looks at a key without using it, so that eviction is none the wiser.
 */
Object *call_inspect(Call *call, Bytes key);

/* The deadline of a key that has just been found; or NO_DEADLINE. */
int64_t call_deadline_of(Call *call, Bytes key);

/* Returns whether the key was dead, and is now gone. */
bool call_expire_if_dead(Call *call, Bytes key);

/* Passes NULL too. */
bool call_check_type(Call *call, const Object *value, ValueType type);

/* Like call_lookup, failing on a value of another type. */
bool call_lookup_as(Call *call, Bytes key, ValueType type, Object **value);

/* Like call_lookup, for a key that a reading command may write. */
Object *call_lookup_to_write(Call *call, Bytes key);

/* Like call_lookup, for a key that a writing command only reads. */
Object *call_read(Call *call, Bytes key);
bool call_read_as(Call *call, Bytes key, ValueType type, Object **value);

/* The same for what a command stores from. Up to Redis 6.2 that counts as part of the write. */
Object *call_read_source(Call *call, Bytes key);

/* A score, printed as the profile does. */
void call_reply_score(Call *call, double score);

/* Replies with the size of the collection at argv[1]. */
void call_reply_size(Call *call, ValueType type);

/* Removes argv[2] onwards from the collection at argv[1], and replies with how many were there. */
typedef bool ElementRemover(Context *ctx, Object *collection, Bytes name);
void call_remove_each(Call *call, ValueType type, ElementRemover *remove);

/* Deletes a key on the server's own account, as RENAME does its target. Returns whether it was
 * there. */
bool call_delete(Call *call, Bytes key);
/* Deletes a key that has been given a deadline in the past, freeing it as `lazy` says. */
void call_delete_overdue(Call *call, Bytes key, Setting lazy);
/* Redis keeps no empty collection. Returns whether the key was deleted. */
bool call_drop_if_empty(Call *call, Bytes key, const Object *collection);

bool call_parse_integer(const Call *call, Bytes text, int64_t *value); /* replies nothing */
bool call_parse_score(const Call *call, Bytes text, double *value);    /* nor do these */
bool call_parse_bound(const Call *call, Bytes text, double *value);
bool call_integer(Call *call, Bytes text, int64_t *value);
bool call_count(Call *call, Bytes text, int64_t *value); /* not negative */
bool call_score(Call *call, Bytes text, double *value);
bool call_extended(Call *call, Bytes text, Extended *value);
bool call_database(Call *call, Bytes text, Db **db);
bool call_integer_within(Call *call, Bytes text, int64_t lowest, int64_t highest, int64_t *value);

/* A number above 0, which the error calls `name`. */
bool call_positive(Call *call, Bytes text, const char *name, size_t *value);

/* Which of `count` words this is. Any other is a syntax error. */
bool call_choice(Call *call, Bytes word, const char *const *words, size_t count, size_t *index);

typedef struct {
    const Bytes *keys;
    size_t key_count, end, count;
} MultiPop;

/* Reads "numkeys key... END [COUNT count]" from argv[at] on. END is one of the two `ends`. */
bool call_multi_pop(Call *call, size_t at, const char *const *ends, MultiPop *pop);

typedef enum {
    IN_SECONDS,
    IN_MS,
    AT_SECONDS,
    AT_MS
} TimeForm;

/* Turns a time argument into a deadline, failing on overflow. */
bool call_deadline(Call *call, int64_t amount, TimeForm form, int64_t *deadline_ms);

bool call_fail_syntax(Call *call);
bool call_fail_type(Call *call);
bool call_fail_naming(Call *call, const char *problem); /* "ERR problem 'name' command" */
bool call_fail_arity(Call *call);
bool call_fail_subcommand(Call *call);
bool call_fail_expire_time(Call *call);

/* While an AOF is replayed no key may die, since a later command may need it. So its commands are
 * told that it is 1970; but "in 10 seconds" still counts from the real time. */
#define REPLAY_NOW_MS INT64_C(0)
int64_t call_relative_base_ms(const Call *call);
