/* Finding a command by name. */
#include "commands/table.h"

#include <string.h>

static const Command COMMANDS[] = {
#define COMMAND(handler, name, since, family, arity, effect, key, syntax)                          \
    {name, command_##handler, since, FAMILY_##family, arity, EFFECT_##effect, key, syntax},
#include "commands/commands.def"
#undef COMMAND
};

#define COMMAND(handler, name, ...) _Static_assert(sizeof(name) <= sizeof(Spelling), name);
#include "commands/commands.def"
#undef COMMAND

const char *const FAMILY_NAMES[FAMILY_COUNT] = {
    "string",   "bitmap",       "hash",   "list",        "set",   "sorted-set",
    "blocking", "hyperloglog",  "geo",    "bloom",       "value", "generic",
    "scan",     "transactions", "pubsub", "persistence", "server"};

Spelling command_spelling(const char *name) {
    Spelling spelling = {""};
    for (size_t i = 0; name[i] != '\0'; i++) {
        spelling.text[i] = (char)(name[i] == ' ' ? '|' : ascii_lower(name[i]));
    }
    return spelling;
}

size_t command_count(void) {
    return COUNT_OF(COMMANDS);
}

const Command *command_at(size_t index) {
    return &COMMANDS[index];
}

size_t command_index(const Command *command) {
    return (size_t)(command - COMMANDS);
}

/* If `word` is the first word of `name`, returns what follows it. */
static const char *after_word(const char *name, Bytes word) {
    for (size_t i = 0; i < word.length; i++) {
        if (name[i] == '\0' || name[i] == ' ' ||
            ascii_lower(name[i]) != ascii_lower(word.data[i])) {
            return NULL;
        }
    }
    const char *const rest = name + word.length;
    return *rest == '\0' || *rest == ' ' ? rest : NULL;
}

size_t command_words_matched(const char *name, const Bytes *argv, size_t argc) {
    const char *const rest = after_word(name, argv[0]);
    if (rest == NULL || *rest == '\0') {
        return rest == NULL ? 0 : 1;
    }
    return argc > 1 && bytes_is(argv[1], rest + 1) ? 2 : 0;
}

const Command *command_find(const Bytes *argv, size_t argc) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (command_words_matched(COMMANDS[i].name, argv, argc) > 0 &&
            (COMMANDS[i].handler != command_command || argc == 1)) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

static size_t slot_of(const CommandIndex *index, Bytes name) {
    size_t slot = 0;
    for (size_t i = 0; i < name.length && i < sizeof(Spelling); i++) {
        slot = slot * 31 + (uint8_t)(name.data[i] | 0x20);
    }
    slot %= COUNT_OF(index->slots);
    while (index->slots[slot] != NULL && !bytes_is(name, index->slots[slot]->name)) {
        slot = (slot + 1) % COUNT_OF(index->slots);
    }
    return slot;
}

/* Subcommands are rare enough to be searched for, and COMMAND is both a command and a group. */
void command_index_init(CommandIndex *index) {
    *index = (CommandIndex){{NULL}};
    for (const Command *each = COMMANDS; each < COMMANDS + COUNT_OF(COMMANDS); each++) {
        if (strchr(each->name, ' ') == NULL && each->handler != command_command) {
            index->slots[slot_of(index, bytes_of(each->name))] = each;
        }
    }
}

const Command *command_look_up(const CommandIndex *index, const Bytes *argv, size_t argc) {
    const Command *const command = index->slots[slot_of(index, argv[0])];
    return command != NULL ? command : command_find(argv, argc);
}

bool command_is_group(Bytes name) {
    return command_is_group_in(profile_default(), name);
}

bool command_is_group_in(const Profile *profile, Bytes name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *const rest = after_word(COMMANDS[i].name, name);
        if (rest != NULL && *rest == ' ' && command_is_in(profile, &COMMANDS[i])) {
            return true;
        }
    }
    return false;
}
