/* Each version is the one that the COMMAND DOCS of Redis 8.8 gives. */
#include "history/other_commands.h"

#include "commands/table.h"

// clang-format off
static const struct { const char *area; Version since; const char *names[20]; } OTHERS[] = {
    {"streams", V5_0, {"XACK", "XADD", "XCLAIM", "XDEL", "XGROUP", "XINFO", "XLEN", "XPENDING",
        "XRANGE", "XREAD", "XREADGROUP", "XREVRANGE", "XSETID", "XTRIM"}},
    {"streams", V6_2, {"XAUTOCLAIM"}},
    {"streams", V8_2, {"XACKDEL", "XDELEX"}},
    {"streams", V8_6, {"XCFGSET", "XIDMPRECORD"}},
    {"streams", V8_8, {"XNACK"}},
    {"scripting", V3_0, {"EVAL", "EVALSHA", "SCRIPT"}},
    {"scripting", V7_0, {"EVALSHA_RO", "EVAL_RO", "FCALL", "FCALL_RO", "FUNCTION"}},
    {"cluster", V7_0, {"SPUBLISH", "SSUBSCRIBE", "SUNSUBSCRIBE", "PUBSUB SHARDCHANNELS",
        "PUBSUB SHARDNUMSUB"}},
    {"replication", V3_0, {"PSYNC", "REPLCONF", "ROLE", "SLAVEOF", "SYNC", "WAIT"}},
    {"replication", V5_0, {"REPLICAOF"}},
    {"replication", V6_2, {"FAILOVER"}},
    {"replication", V7_2, {"WAITAOF"}},
    {"cluster", V3_0, {"ASKING", "CLUSTER", "MIGRATE", "RESTORE-ASKING"}},
    {"cluster", V8_4, {"TRIMSLOTS"}},
    {"cluster", ONLY_VALKEY, {"CLUSTERSCAN"}},
    {"ACLs", V3_0, {"AUTH"}},
    {"ACLs", V6_0, {"ACL"}},
    {"modules", V4_0, {"MODULE"}},
    {"vector sets", V8_0, {"VADD", "VCARD", "VDIM", "VEMB", "VGETATTR", "VINFO", "VLINKS",
        "VRANDMEMBER", "VREM", "VSETATTR", "VSIM"}},
    {"vector sets", V8_2, {"VISMEMBER"}},
    {"vector sets", V8_4, {"VRANGE"}},
    {"arrays", V8_8, {"ARCOUNT", "ARDEL", "ARDELRANGE", "ARGET", "ARGETRANGE", "ARGREP", "ARINFO",
        "ARINSERT", "ARLASTITEMS", "ARLEN", "ARMGET", "ARMSET", "ARNEXT", "AROP", "ARRING",
        "ARSCAN", "ARSEEK", "ARSET"}},
    {"it", V3_0, {"CLIENT KILL", "CLIENT PAUSE", "COMMAND GETKEYS", "DEBUG",
        "LATENCY", "PFDEBUG", "PFSELFTEST", "SHUTDOWN"}},
    {"it", V3_2, {"CLIENT REPLY", "GEORADIUS", "GEORADIUSBYMEMBER", "GEORADIUSBYMEMBER_RO",
        "GEORADIUS_RO"}},
    {"it", V4_0, {"MEMORY DOCTOR", "MEMORY MALLOC-STATS", "MEMORY PURGE", "MEMORY STATS"}},
    {"it", V5_0, {"LOLWUT"}},
    {"it", V6_0, {"CLIENT CACHING", "CLIENT GETREDIR", "CLIENT TRACKING"}},
    {"it", V6_2, {"CLIENT TRACKINGINFO", "CLIENT UNPAUSE", "GEOSEARCHSTORE"}},
    {"it", V7_0, {"CLIENT NO-EVICT", "COMMAND GETKEYSANDFLAGS"}},
    {"it", V7_2, {"CLIENT NO-TOUCH"}},
    {"it", V8_6, {"HOTKEYS"}},
    {"it", ONLY_VALKEY, {"CLIENT CAPA", "CLIENT IMPORT-SOURCE", "COMMANDLOG"}},
};
// clang-format on

bool command_is_of_module(Bytes name) {
    size_t dots = 0;
    for (size_t i = 0; i < name.length; i++) {
        const char c = ascii_lower(name.data[i]);
        if (c == '.' ? i == 0 || i + 1 == name.length : (c < 'a' || c > 'z') && c != '_') {
            return false;
        }
        dots += c == '.' ? 1 : 0;
    }
    return dots == 1;
}

NotSimulated command_not_simulated(const Bytes *argv, size_t argc) {
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        for (const char *const *name = OTHERS[i].names; *name != NULL; name++) {
            const size_t words = command_words_matched(*name, argv, argc);
            if (words > 0) {
                return (NotSimulated){.words = argc > 1 && command_is_group(argv[0]) ? 2 : words,
                                      .name = *name,
                                      .area = OTHERS[i].area,
                                      .since = OTHERS[i].since};
            }
        }
    }
    return (NotSimulated){.words = 0, .name = "", .area = ""};
}
