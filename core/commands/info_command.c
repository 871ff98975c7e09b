/* INFO: those of Redis's fields that mean something here. Memory and times are modelled. */
#include "commands/call.h"

#include <inttypes.h>
#include <string.h>

static void add_number(Buffer *out, const char *name, int64_t value) {
    buffer_format(out, "%s:%" PRId64 "\r\n", name, value);
}

static void add_count(Buffer *out, const char *name, uint64_t value) {
    add_number(out, name, (int64_t)value);
}

static void add_size(Buffer *out, const char *name, uint64_t bytes) {
    double amount = (double)bytes;
    const char *unit = "BKMGTPE";
    for (; amount >= 1024; unit++) {
        amount /= 1024;
    }
    buffer_format(out, "%s:%" PRIu64 "\r\n%s_human:%.*f%c\r\n", name, bytes, name,
                  *unit == 'B' ? 0 : 2, amount, *unit);
}

static void add_server(const Engine *engine, Buffer *out) {
    const Context *const ctx = &engine->ctx;
    buffer_format(out, "%s%s\r\n%sstandalone\r\nsimulated_by:keystep\r\narch_bits:64\r\n",
                  saying(ctx->profile, SAYING_BEFORE_RELEASE), ctx->profile->release,
                  saying(ctx->profile, SAYING_BEFORE_MODE));
    add_number(out, "uptime_in_seconds", clock_ms(&ctx->clock) / 1000);
    add_number(out, "hz", context_hz(ctx));
    add_number(out, "configured_hz", ctx->settings.of[SETTING_HZ]);
}

static void add_clients(const Engine *engine, Buffer *out) {
    add_count(out, "connected_clients", sessions_connected(&engine->sessions));
    add_count(out, "blocked_clients", engine->sessions.waiting);
}

static void add_memory(const Engine *engine, Buffer *out) {
    const Context *const ctx = &engine->ctx;
    add_size(out, "used_memory", context_used_memory(ctx));
    add_count(out, "used_memory_startup", BASELINE_MEMORY);
    add_count(out, "used_memory_dataset", ctx->memory.used);
    add_size(out, "maxmemory", context_limit(ctx, SETTING_MAXMEMORY));
    buffer_format(out, "maxmemory_policy:%s\r\nmem_allocator:modelled\r\n",
                  POLICY_NAMES[context_policy(ctx)]);
    add_count(out, "mem_not_counted_for_evict", 0);
    add_count(out, "lazyfree_pending_objects", engine->ledger.lazy.count);
    add_number(out, "lazyfreed_objects", engine->ledger.stats.lazily_freed);
}

static void add_persistence(const Engine *engine, Buffer *out) {
    const Persistence *const p = &engine->persistence;
    add_count(out, "loading", 0);
    add_number(out, "rdb_changes_since_last_save", engine->persistence.changes - p->saved_changes);
    add_number(out, "rdb_bgsave_in_progress", engine->ledger.child.job == JOB_SNAPSHOT);
    add_number(out, "rdb_last_save_time", p->saved_ms / 1000);
    buffer_format(out, "rdb_last_bgsave_status:ok\r\n");
    add_count(out, "current_cow_size",
              engine->ledger.child.job == JOB_NONE ? 0 : engine->ledger.child.copied * PAGE_BYTES);
    add_number(out, "aof_enabled", engine->ledger.aof.is_on);
    add_number(out, "aof_rewrite_in_progress", engine->ledger.child.job == JOB_REWRITE);
    add_number(out, "aof_rewrite_scheduled", p->rewrite_is_due);
    buffer_format(out, "aof_last_bgrewrite_status:ok\r\n");
    add_count(out, "aof_current_size", disk_aof_bytes(&p->disk));
}

static bool fields_expire(const Engine *engine) {
    return engine->ctx.profile->field_expiry != FIELDS_NEVER_EXPIRE;
}

static void add_stats(const Engine *engine, Buffer *out) {
    const Stats *const stats = &engine->ledger.stats;
    add_number(out, "total_connections_received", engine->sessions.opened);
    add_number(out, "total_commands_processed", stats->commands);
    add_number(out, "expired_keys", stats->expired);
    if (fields_expire(engine)) {
        add_number(out, saying(engine->ctx.profile, SAYING_EXPIRED_FIELDS), stats->expired_fields);
    }
    buffer_format(out, "expired_stale_perc:%.2f\r\n", stats->stale_share * 100);
    add_number(out, "expired_time_cap_reached_count", stats->cycles_cut_short);
    add_number(out, "evicted_keys", stats->evicted);
    add_number(out, "keyspace_hits", stats->hits);
    add_number(out, "keyspace_misses", stats->misses);
    add_count(out, "pubsub_channels", table_count(&engine->ledger.channels.topics[TOPIC_CHANNEL]));
    add_count(out, "pubsub_patterns", table_count(&engine->ledger.channels.topics[TOPIC_PATTERN]));
    add_number(out, "total_error_replies", stats->errors);
}

static void add_replication(const Engine *engine, Buffer *out) {
    (void)engine;
    buffer_format(out, "role:master\r\nconnected_slaves:0\r\n");
}

static void add_commandstats(const Engine *engine, Buffer *out) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const Usage usage = engine->usage[i];
        const bool counts_errors = engine->ctx.profile->version >= V6_2;
        if (usage.calls == 0 && (usage.rejected == 0 || !counts_errors)) {
            continue;
        }
        buffer_format(
            out, "cmdstat_%s:calls=%" PRId64 ",usec=%" PRId64 ",usec_per_call=%.2f",
            command_spelling(command_at(i)->name).text, usage.calls, usage.busy_ns / NS_PER_US,
            usage.calls == 0 ? 0 : (double)usage.busy_ns / NS_PER_US / (double)usage.calls);
        if (counts_errors) {
            buffer_format(out, ",rejected_calls=%" PRId64 ",failed_calls=%" PRId64, usage.rejected,
                          usage.failed);
        }
        buffer_append(out, bytes_of("\r\n"));
    }
}

static void add_errorstats(const Engine *engine, Buffer *out) {
    const ErrorCount *const counts = engine->ledger.stats.by_code;
    for (size_t i = 0; i < ERROR_CODES_MAX && counts[i].count > 0; i++) {
        buffer_format(out, "errorstat_%s:count=%" PRId64 "\r\n", counts[i].code, counts[i].count);
    }
}

static void add_cluster(const Engine *engine, Buffer *out) {
    (void)engine;
    add_count(out, "cluster_enabled", 0);
}

static void add_keyspace(const Engine *engine, Buffer *out) {
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (table_count(&db->keys) > 0) {
            buffer_format(out, "db%zu:keys=%zu,expires=%zu,avg_ttl=0", db->number,
                          table_count(&db->keys), table_count(&db->expires));
            if (fields_expire(engine)) {
                buffer_format(out, ",%s=%zu", saying(engine->ctx.profile, SAYING_TIMED_HASHES),
                              timed_hashes_count(&db->timed_hashes));
            }
            buffer_append(out, bytes_of("\r\n"));
        }
    }
}

static const struct {
    const char *name;
    void (*add)(const Engine *engine, Buffer *out);
} SECTIONS[] = {{"Server", add_server},
                {"Clients", add_clients},
                {"Memory", add_memory},
                {"Persistence", add_persistence},
                {"Stats", add_stats},
                {"Replication", add_replication},
                {"Commandstats", add_commandstats},
                {"Errorstats", add_errorstats},
                {"Cluster", add_cluster},
                {"Keyspace", add_keyspace}};

static bool is_wanted(const Call *call, size_t section) {
    const bool is_usual = SECTIONS[section].add != add_commandstats;
    bool wanted = call->argc == 1 && is_usual;
    for (const Bytes *word = call->argv + 1; word < call->argv + call->argc; word++) {
        wanted |= bytes_is(*word, SECTIONS[section].name) || bytes_is(*word, "all") ||
                  bytes_is(*word, "everything") || (is_usual && bytes_is(*word, "default"));
    }
    return wanted &&
           (SECTIONS[section].add != add_errorstats || call->ctx->profile->version >= V6_2);
}

void command_info(Call *call) {
    Buffer text = {.pool = call->reply->pool};
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (is_wanted(call, i)) {
            buffer_format(&text, "%s# %s\r\n", text.length > 0 ? "\r\n" : "", SECTIONS[i].name);
            SECTIONS[i].add(call->engine, &text);
        }
    }
    reply_report(call->reply, &text);
}

void command_config_resetstat(Call *call) {
    call->engine->ledger.stats = (Stats){0};
    memset(call->engine->usage, 0, sizeof call->engine->usage);
    reply_status(call->reply, "OK");
}
