/* Finding a command by name. */
#include "commands/table.h"

#include <string.h>

static const Command COMMANDS[] = {
#define COMMAND(handler, name, family, arity, effect, key, syntax)                                 \
    {name, command_##handler, FAMILY_##family, arity, EFFECT_##effect, key, syntax},
#include "commands/commands.def"
#undef COMMAND
};

/* The rest of Redis 7.2's commands. Calling one of these "unknown" would teach something false. */
// clang-format off
static const char *const NOT_SIMULATED[] = {
    "ACL", "ASKING", "AUTH", "BGREWRITEAOF", "BGSAVE", "BLMOVE", "BLMPOP", "BLPOP", "BRPOP",
    "BRPOPLPUSH", "BZMPOP", "BZPOPMAX", "BZPOPMIN", "CLIENT", "CLUSTER", "COMMAND", "CONFIG HELP",
    "CONFIG RESETSTAT", "CONFIG REWRITE", "DEBUG", "DISCARD", "ECHO", "EVAL", "EVALSHA",
    "EVALSHA_RO", "EVAL_RO", "EXEC", "FAILOVER", "FCALL", "FCALL_RO", "FLUSHDB", "FUNCTION",
    "GEOADD", "GEODIST", "GEOHASH", "GEOPOS", "GEORADIUS", "GEORADIUSBYMEMBER",
    "GEORADIUSBYMEMBER_RO", "GEORADIUS_RO", "GEOSEARCH", "GEOSEARCHSTORE", "HELLO", "HSCAN", "INFO",
    "LASTSAVE", "LATENCY", "LINDEX", "LINSERT", "LLEN", "LMOVE", "LMPOP", "LOLWUT", "LPOP", "LPOS",
    "LPUSH", "LPUSHX", "LRANGE", "LREM", "LSET", "LTRIM", "MEMORY DOCTOR", "MEMORY MALLOC-STATS",
    "MEMORY PURGE", "MEMORY STATS", "MIGRATE", "MODULE", "MONITOR", "MOVE", "MULTI", "OBJECT FREQ",
    "OBJECT IDLETIME", "PFADD", "PFCOUNT", "PFDEBUG", "PFMERGE", "PFSELFTEST", "PSUBSCRIBE",
    "PSYNC", "PUBLISH", "PUBSUB", "PUNSUBSCRIBE", "QUIT", "RANDOMKEY", "READONLY", "READWRITE",
    "RENAME", "RENAMENX", "REPLCONF", "REPLICAOF", "RESET", "RESTORE-ASKING", "ROLE", "RPOP",
    "RPOPLPUSH", "RPUSH", "RPUSHX", "SAVE", "SCAN", "SCRIPT", "SELECT", "SHUTDOWN", "SLAVEOF",
    "SLOWLOG", "SORT", "SORT_RO", "SPUBLISH", "SSCAN", "SSUBSCRIBE", "SUBSCRIBE", "SUNSUBSCRIBE",
    "SWAPDB", "SYNC", "TIME", "TOUCH", "UNLINK", "UNSUBSCRIBE", "UNWATCH", "WAIT", "WAITAOF",
    "WATCH", "XACK", "XADD", "XAUTOCLAIM", "XCLAIM", "XDEL", "XGROUP", "XINFO", "XLEN", "XPENDING",
    "XRANGE", "XREAD", "XREADGROUP", "XREVRANGE", "XSETID", "XTRIM", "ZSCAN",
};
// clang-format on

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

/* How many words of argv spell `name`; 0 if they do not. */
static size_t words_matched(const char *name, const Bytes *argv, size_t argc) {
    const char *const rest = after_word(name, argv[0]);
    if (rest == NULL || *rest == '\0') {
        return rest == NULL ? 0 : 1;
    }
    return argc > 1 && bytes_is(argv[1], rest + 1) ? 2 : 0;
}

const Command *command_find(const Bytes *argv, size_t argc) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (words_matched(COMMANDS[i].name, argv, argc) > 0) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

bool command_is_group(Bytes name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *const rest = after_word(COMMANDS[i].name, name);
        if (rest != NULL && *rest == ' ') {
            return true;
        }
    }
    return false;
}

size_t command_not_simulated(const Bytes *argv, size_t argc) {
    size_t words = 0;
    for (size_t i = 0; i < COUNT_OF(NOT_SIMULATED) && words == 0; i++) {
        words = words_matched(NOT_SIMULATED[i], argv, argc);
    }
    return words;
}
