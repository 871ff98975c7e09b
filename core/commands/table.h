/* The command table, built from commands.def. */
#pragma once

#include "base/bytes.h"

/* What a command is about. */
typedef enum {
    FAMILY_STRING,
    FAMILY_BITMAP,
    FAMILY_HASH,
    FAMILY_LIST,
    FAMILY_SET,
    FAMILY_ZSET,
    FAMILY_VALUE, /* how a value of any type is stored */
    FAMILY_KEY,
    FAMILY_SCAN,
    FAMILY_TRANSACTION,
    FAMILY_SERVER
} Family;

typedef enum {
    EFFECT_WRITES,
    EFFECT_READS,
    EFFECT_READS_ANY_ORDER, /* Redis promises no order for the reply's items */
    EFFECT_READS_PAIRS      /* nor for its pairs of items */
} Effect;

struct Call;

typedef struct {
    const char *name; /* a subcommand's is two words */
    void (*handler)(struct Call *call);
    Family family;
    int arity;
    Effect effect;
    size_t key_position;
    const char *syntax;
} Command;

size_t command_count(void);
const Command *command_at(size_t index);
size_t command_index(const Command *command);

/* The command that argv starts with, or NULL. */
const Command *command_find(const Bytes *argv, size_t argc);

/* Whether `name` takes subcommands, as CONFIG does. */
bool command_is_group(Bytes name);

/* How many words of argv name a command that real Redis has and keystep does not; 0 if none. */
size_t command_not_simulated(const Bytes *argv, size_t argc);

#define COMMAND(handler, name, family, arity, effect, key, syntax)                                 \
    void command_##handler(struct Call *call);
#include "commands/commands.def"
#undef COMMAND
