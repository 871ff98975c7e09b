/* The command table, built from commands.def. */
#pragma once

#include "base/bytes.h"
#include "history/lack.h"

#include <stdint.h>

/* What a command is about. */
typedef enum {
    FAMILY_STRING,
    FAMILY_BITMAP,
    FAMILY_HASH,
    FAMILY_LIST,
    FAMILY_SET,
    FAMILY_ZSET,
    FAMILY_BLOCKING,
    FAMILY_HYPERLOGLOG,
    FAMILY_GEO,
    FAMILY_BLOOM,
    FAMILY_VALUE, /* how a value of any type is stored */
    FAMILY_KEY,
    FAMILY_SCAN,
    FAMILY_TRANSACTION,
    FAMILY_PUBSUB,
    FAMILY_PERSISTENCE,
    FAMILY_SERVER,
    FAMILY_COUNT
} Family;

typedef enum {
    EFFECT_ADDS, /* writes, and may need more memory */
    EFFECT_WRITES,
    EFFECT_READS,
    EFFECT_READS_ANY_ORDER, /* Redis promises no order for the reply's items */
    EFFECT_READS_PAIRS      /* nor for its pairs of items */
} Effect;

struct Call;

typedef struct {
    const char *name; /* a subcommand's is two words */
    void (*handler)(struct Call *call);
    Version since;
    Family family;
    int arity;
    Effect effect;
    size_t key_position;
    const char *syntax;
} Command;

/* What a command does, in a sentence. The engine holds no such words of its own. */
typedef const char *Summarizer(const Command *command);

enum {
#define COMMAND(handler, ...) POSITION_OF_##handler,
#include "commands/commands.def"
#undef COMMAND
    COMMAND_COUNT
};

extern const char *const FAMILY_NAMES[FAMILY_COUNT];

static inline bool command_is_in(const Profile *profile, const Command *command) {
    return profile_has(profile, command->since, command->name);
}

static inline bool command_writes(const Command *command) {
    return command->effect <= EFFECT_WRITES;
}

/* `argc` counts the name too. */
static inline bool command_takes(const Command *command, size_t argc) {
    return command->arity > 0 ? argc == (size_t)command->arity : argc >= (size_t)-command->arity;
}

/* A name as replies spell it: in lower case, and a subcommand as "config|get". */
typedef struct {
    char text[48];
} Spelling;

Spelling command_spelling(const char *name);

size_t command_count(void);
const Command *command_at(size_t index);
size_t command_index(const Command *command);

/* The command that argv starts with, or NULL. */
const Command *command_find(const Bytes *argv, size_t argc);

/* A hash table over the names, so that an engine need not search for each command it runs. */
typedef struct {
    const Command *slots[1024];
} CommandIndex;

void command_index_init(CommandIndex *index);
const Command *command_look_up(const CommandIndex *index, const Bytes *argv, size_t argc);

/* Whether `name` takes subcommands, as CONFIG does. */
bool command_is_group(Bytes name);
bool command_is_group_in(const Profile *profile, Bytes name);

/* How many words of argv spell `name`; 0 if they do not. */
size_t command_words_matched(const char *name, const Bytes *argv, size_t argc);

#define COMMAND(handler, ...) void command_##handler(struct Call *call);
#include "commands/commands.def"
#undef COMMAND
