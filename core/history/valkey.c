/* From the COMMAND DOCS and CONFIG GET * of Valkey 9.1, which does not say when a setting came. */
#include "history/valkey.h"

#include "base/bytes.h"

#include <string.h>

// clang-format off
static const struct { Version version; const char *names[16]; } ADDED[] = {
    {V8_0, {"BITCOUNT key start", "CLIENT CAPA", "CLIENT INFO's watch and tot-cmds",
        "HSCAN … NOVALUES", "ZSCAN … NOSCORES"}},
    {V8_1, {"CLIENT IMPORT-SOURCE", "COMMANDLOG", "SET … IFEQ"}},
    {V9_0, {"DELIFEQ", "GEOSEARCH … BYPOLYGON", "HEXPIRE", "HEXPIREAT", "HEXPIRETIME",
        "HGETEX", "HPERSIST", "HPEXPIRE", "HPEXPIREAT", "HPEXPIRETIME", "HPTTL", "HSETEX", "HTTL"}},
    {V9_1, {"CLUSTERSCAN", "HGETDEL", "MSETEX"}},
};

const char *const VALKEY_SETTINGS[] = {
    "active-defrag-cycle-us", "aof-rewrite-cpulist", "availability-zone", "bgsave-cpulist",
    "bio-cpulist", "cluster-announce-client-ipv4", "cluster-announce-client-ipv6",
    "cluster-announce-client-port", "cluster-announce-client-tls-port", "cluster-blacklist-ttl",
    "cluster-config-save-behavior", "cluster-databases", "cluster-manual-failover-timeout",
    "cluster-slot-migration-log-max-len", "cluster-slot-stats-enabled",
    "commandlog-execution-slower-than", "commandlog-large-reply-max-len",
    "commandlog-large-request-max-len", "commandlog-reply-larger-than",
    "commandlog-request-larger-than", "commandlog-slow-execution-max-len",
    "dual-channel-replication-enabled", "extended-redis-compatibility", "hash-seed",
    "hide-user-data-from-log", "import-mode", "log-format", "log-timestamp-format",
    "max-new-connections-per-cycle", "max-new-tls-connections-per-cycle", "mptcp",
    "prefetch-batch-max-size", "primaryauth", "primaryuser", "rdb-version-check", "rdma-bind",
    "rdma-completion-vector", "rdma-port", "rdma-rx-size", "repl-mptcp", "server-cpulist",
    "slot-migration-max-failover-repl-bytes", "tls-auth-clients-user",
    "tls-auto-reload-interval", "unixsocketgroup", NULL};
// clang-format on

static bool is_among(const char *what, const char *const *names) {
    while (*names != NULL && strcmp(*names, what) != 0) {
        names++;
    }
    return *names != NULL;
}

Lack valkey_addition(const char *what) {
    for (size_t i = 0; i < COUNT_OF(ADDED); i++) {
        if (is_among(what, ADDED[i].names)) {
            return (Lack){LACKS_UNTIL, ADDED[i].version, what, MAKER_VALKEY};
        }
    }
    return (Lack){is_among(what, VALKEY_SETTINGS) ? LACKS_BY : LACKS_NOTHING, V9_1, what,
                  MAKER_VALKEY};
}
