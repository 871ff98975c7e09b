/* From CONFIG GET * on real servers, each less the one before. */
#include "history/other_settings.h"

#include "history/valkey.h"

// clang-format off
static const char *const OF_3_0[] = {
    "aof-load-truncated", "aof-rewrite-incremental-fsync", "appendfilename", "bind",
    "client-output-buffer-limit", "cluster-migration-barrier", "cluster-node-timeout",
    "cluster-require-full-coverage", "cluster-slave-validity-factor", "daemonize", "dbfilename",
    "dir", "include", "logfile", "loglevel", "lua-time-limit", "masterauth", "min-slaves-max-lag",
    "min-slaves-to-write", "no-appendfsync-on-rewrite", "pidfile", "port", "rdbchecksum",
    "rename-command", "repl-backlog-size", "repl-backlog-ttl", "repl-disable-tcp-nodelay",
    "repl-diskless-sync", "repl-diskless-sync-delay", "repl-ping-slave-period", "repl-timeout",
    "requirepass", "slave-priority", "slave-read-only", "slave-serve-stale-data", "slaveof",
    "stop-writes-on-bgsave-error", "tcp-backlog", "unixsocket", "unixsocketperm", "watchdog-period",
    NULL};
static const char *const OF_6_2[] = {
    "acl-pubsub-default", "aclfile", "acllog-max-len", "active-defrag-cycle-max",
    "active-defrag-cycle-min", "active-defrag-ignore-bytes", "active-defrag-max-scan-fields",
    "active-defrag-threshold-lower", "active-defrag-threshold-upper", "activedefrag",
    "always-show-logo", "aof_rewrite_cpulist", "bgsave_cpulist", "bio_cpulist",
    "client-query-buffer-limit", "cluster-allow-reads-when-down", "cluster-allow-replica-migration",
    "cluster-announce-bus-port", "cluster-announce-ip", "cluster-announce-port",
    "cluster-announce-tls-port", "cluster-enabled", "cluster-replica-no-failover",
    "cluster-replica-validity-factor", "cluster-slave-no-failover", "crash-log-enabled",
    "crash-memcheck-enabled", "disable-thp", "gopher-enabled", "ignore-warnings",
    "jemalloc-bg-thread", "key-load-delay", "lua-replicate-commands", "masteruser",
    "min-replicas-max-lag", "min-replicas-to-write", "oom-score-adj", "oom-score-adj-values",
    "proc-title-template", "protected-mode", "rdb-del-sync-files", "rdb-save-incremental-fsync",
    "repl-diskless-load", "repl-ping-replica-period", "replica-announce-ip",
    "replica-announce-port", "replica-announced", "replica-ignore-maxmemory", "replica-lazy-flush",
    "replica-priority", "replica-read-only", "replica-serve-stale-data", "sanitize-dump-payload",
    "server_cpulist", "set-proc-title", "slave-announce-ip", "slave-announce-port",
    "slave-ignore-maxmemory", "slave-lazy-flush", "stream-node-max-bytes",
    "stream-node-max-entries", "supervised", "syslog-enabled", "syslog-facility", "syslog-ident",
    "tls-auth-clients", "tls-ca-cert-dir", "tls-ca-cert-file", "tls-cert-file", "tls-ciphers",
    "tls-ciphersuites", "tls-client-cert-file", "tls-client-key-file", "tls-client-key-file-pass",
    "tls-cluster", "tls-dh-params-file", "tls-key-file", "tls-key-file-pass", "tls-port",
    "tls-prefer-server-ciphers", "tls-protocols", "tls-replication", "tls-session-cache-size",
    "tls-session-cache-timeout", "tls-session-caching", "tracking-table-max-keys",
    "use-exit-on-panic", NULL};
static const char *const OF_7_0[] = {
    "aof-disable-auto-gc", "aof-timestamp-enabled", "appenddirname", "bind-source-addr",
    "busy-reply-threshold", "cluster-allow-pubsubshard-when-down", "cluster-announce-hostname",
    "cluster-config-file", "cluster-link-sendbuf-limit", "cluster-port",
    "cluster-preferred-endpoint-type", "enable-debug-command", "enable-module-command",
    "enable-protected-configs", "latency-tracking", "latency-tracking-info-percentiles",
    "maxmemory-clients", "propagation-error-behavior", "repl-diskless-sync-max-replicas",
    "replica-ignore-disk-write-errors", "replicaof", "shutdown-on-sigint", "shutdown-on-sigterm",
    "shutdown-timeout", "socket-mark-id", NULL};
static const char *const OF_7_2[] = {
    "cluster-announce-human-nodename", "locale-collate", NULL};
static const char *const OF_8_8[] = {
    "aof-load-corrupt-tail-max-size", "aof-rewrite-cpulist", "array-slice-size",
    "array-sparse-kmax", "array-sparse-kmin", "bgsave-cpulist", "bio-cpulist",
    "cluster-compatibility-sample-ratio", "cluster-slot-migration-handoff-max-lag-bytes",
    "cluster-slot-migration-write-pause-timeout", "cluster-slot-stats-enabled",
    "hide-user-data-from-log", "key-memory-histograms", "lookahead",
    "max-new-connections-per-cycle", "max-new-tls-connections-per-cycle",
    "replica-full-sync-buffer-limit", "server-cpulist", "slowlog-entry-max-argc",
    "slowlog-entry-max-string-len", "stream-idmp-duration", "stream-idmp-maxsize",
    "tls-auth-clients-user", "vset-force-single-threaded-execution", NULL};
// clang-format on

Lack other_setting(Version current, Bytes name) {
    static const struct {
        const char *const *names;
        Version version;
        LackKind kind; /* LACKS_BY where several versions lie between two servers */
    } SERVERS[] = {{OF_3_0, V3_0, LACKS_UNTIL}, {OF_6_2, V6_2, LACKS_BY},
                   {OF_7_0, V7_0, LACKS_UNTIL}, {OF_7_2, V7_2, LACKS_UNTIL},
                   {OF_8_8, V8_8, LACKS_BY},    {VALKEY_SETTINGS, ONLY_VALKEY, LACKS_BY}};
    for (size_t i = 0; i < COUNT_OF(SERVERS); i++) {
        for (const char *const *each = SERVERS[i].names; *each != NULL; each++) {
            if (bytes_is(name, *each)) {
                return (Lack){current < SERVERS[i].version ? SERVERS[i].kind : LACKS_NOTHING,
                              SERVERS[i].version, *each, MAKER_REDIS};
            }
        }
    }
    return (Lack){.what = NULL};
}

Lack other_setting_in(const Profile *profile, Bytes name) {
    const Lack in_redis = other_setting(profile->version, name);
    if (in_redis.kind == LACKS_NOTHING) {
        return in_redis;
    }
    const Lack lack = profile_lack(profile, in_redis.version, in_redis.what);
    return lack.maker == MAKER_VALKEY ? lack : in_redis;
}
