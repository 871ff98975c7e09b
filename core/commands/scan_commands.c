/* Listing keys: KEYS, all at once while everyone waits, and the SCAN family, a few buckets a call.
 * A pattern only filters what was found. It never saves the finding. */
#include "base/glob.h"
#include "commands/field_visit.h"
#include "structures/table.h"
#include "types/elements.h"
#include "types/field.h"
#include "types/keyed.h"
#include "types/results.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    STEPS_PER_ITEM = 10 /* bounds a call on a sparse table */
};

/* Redis: stringmatchlen. */
static bool matches(Call *call, Bytes pattern, Bytes name) {
    if (bytes_is(pattern, "*")) {
        return true;
    }
    const bool matched = glob_match(pattern, name, GLOB_EXACT_CASE);
    EMIT(call->ctx->events, glob_match, .pattern = pattern, .name = name, .matched = matched);
    return matched;
}

/* Returns whether to leave the key out. Since Redis 3.0, KEYS does not delete it. Redis:
 * scanGenericCommand. */
static bool hide_if_dead(Call *call, Bytes key) {
    if (call->ctx->profile->keys_frees_dead) {
        return call_expire_if_dead(call, key);
    }
    const int64_t deadline_ms = call_deadline_of(call, key);
    const bool is_dead = deadline_has_passed(deadline_ms, call->now_ms);
    if (is_dead) {
        EMIT(call->ctx->events, expire_hide, .key = key, .late_ms = call->now_ms - deadline_ms);
    }
    return is_dead;
}

void command_keys(Call *call) {
    const size_t start = call->reply->length;
    size_t listed = 0;
    TableWalk walk = {.table = &call->db->keys};
    table_pause(&call->db->keys);
    for (const TableEntry *entry = table_walk_next(&walk); entry != NULL;) {
        const Bytes key = sds_bytes(entry->key);
        entry = table_walk_next(&walk); /* before this key can be deleted */
        clock_spend(&call->ctx->clock, COST_KEY_VISITED, 1);
        if (matches(call, call->argv[1], key) && !hide_if_dead(call, key)) {
            reply_bulk(call->reply, key);
            listed++;
        }
    }
    table_resume(&call->db->keys);
    reply_array_at(call->reply, start, listed);
}

typedef struct {
    Call *call;
    const Object *value; /* NULL when scanning keys */
    uint64_t cursor;
    Bytes pattern;
    const Bytes *type; /* NULL for any */
    bool only_names;
    int64_t count;
    Results found; /* a field or a sorted member is followed by its value or score */
    size_t repeats;
} Scan;

static size_t stride_of(const Scan *scan) {
    return scan->value == NULL || scan->value->type == TYPE_SET ? 1 : 2;
}

static bool read_cursor(Call *call, Bytes text, uint64_t *cursor) {
    Sds *const copy = sds_new(call->reply->pool, text);
    const char *const start = sds_bytes(copy).data;
    char *end = NULL;
    errno = 0;
    *cursor = strtoull(start, &end, 10);
    int64_t number = 0;
    const bool is_refused = call->ctx->profile->unsigned_cursors
                                ? *start == '\0' || (integer_parse(text, &number) && number < 0)
                                : isspace((unsigned char)*start);
    const bool ok = !is_refused && *end == '\0' && errno == 0;
    sds_free(call->reply->pool, copy);
    return ok || reply_error(call->reply, "ERR invalid cursor");
}

static bool read_only_names(Call *call, Scan *scan, ValueType type) {
    scan->only_names = true;
    return (scan->value != NULL && scan->value->type == type) ||
           reply_error(call->reply, "ERR %s option can only be used in %cSCAN",
                       type == TYPE_HASH ? "NOVALUES" : "NOSCORES", type == TYPE_HASH ? 'H' : 'Z');
}

static bool check_type_name(Call *call, Bytes name) {
    static const char *const NAMES[] = {"string", "list", "set", "zset", "hash", "stream"};
    return !call->ctx->profile->checks_scan_type || bytes_is_any(name, NAMES, COUNT_OF(NAMES)) ||
           reply_error(call->reply, "ERR unknown type name '%.*s'", QUOTED(name));
}

static bool read_options(Call *call, size_t first, Scan *scan) {
    bool ok = true;
    for (size_t i = first; i < call->argc && ok; i++) {
        const Bytes word = i + 1 < call->argc ? call->argv[i] : bytes_of("");
        if (bytes_is(word, "COUNT")) {
            ok = call_integer(call, call->argv[++i], &scan->count) &&
                 (scan->count > 0 || call_fail_syntax(call));
        } else if (bytes_is(word, "MATCH")) {
            scan->pattern = call->argv[++i];
        } else if (call_is_option(call, word, "TYPE", FEATURE_SCAN_TYPE) && scan->value == NULL) {
            scan->type = &call->argv[++i];
            ok = check_type_name(call, *scan->type);
        } else if (call_is_option(call, call->argv[i], "NOVALUES", FEATURE_SCAN_NO_VALUES)) {
            ok = read_only_names(call, scan, TYPE_HASH);
        } else if (call_is_option(call, call->argv[i], "NOSCORES", FEATURE_SCAN_NO_SCORES)) {
            ok = read_only_names(call, scan, TYPE_ZSET);
        } else {
            ok = call_fail_syntax(call);
        }
    }
    return ok;
}

/* After a shrink, one bucket holds what several did, and the cursor may have passed some of those.
 */
static bool lies_behind(const Scan *scan, Bytes name) {
    const uint64_t finest = UINT64_C(1) << 32;
    return scan_order(key_hash(scan->call->ctx, name), finest) < scan_order(scan->cursor, finest);
}

static void collect(void *visitor, const TableEntry *entry) {
    Scan *const scan = visitor;
    Digits digits;
    clock_spend(&scan->call->ctx->clock, COST_KEY_VISITED, 1);
    if (scan->value != NULL && scan->value->type == TYPE_HASH &&
        field_hide_if_dead(scan->call, sds_bytes(entry->key), field_deadline(entry))) {
        return;
    }
    results_add(&scan->found, sds_bytes(entry->key), 0);
    if (stride_of(scan) == 2) {
        results_add(&scan->found,
                    scan->value->type == TYPE_HASH
                        ? sds_bytes(entry->value.text)
                        : score_text_in_full(entry->value.score, &digits),
                    0);
    }
    scan->repeats += lies_behind(scan, sds_bytes(entry->key)) ? 1 : 0;
}

/* Redis: scanGenericCommand. */
static void scan_table(Scan *scan, Table *table) {
    Context *const ctx = scan->call->ctx;
    const size_t smaller = table_smaller_size(table);
    size_t steps = 0;
    do {
        const size_t before = scan->found.count;
        scan->repeats = 0;
        const uint64_t next = table_scan(ctx, table, scan->cursor, collect, scan);
        if (smaller > 0) {
            EMIT(ctx->events, scan_bucket, .dict = table_role(table),
                 .key = scan->value == NULL ? bytes_of("") : ctx->key, .cursor = scan->cursor,
                 .bucket = scan->cursor & (smaller - 1), .next = next,
                 .found = (scan->found.count - before) / stride_of(scan), .repeats = scan->repeats,
                 .rehashing = table_is_rehashing(table), .live = table);
        }
        scan->cursor = next;
    } while (scan->cursor != 0 && steps++ / STEPS_PER_ITEM < (uint64_t)scan->count &&
             scan->found.count / stride_of(scan) < (uint64_t)scan->count);
}

/* A small value has no buckets to keep a place among, so it comes back whole. */
static void scan_block(Scan *scan) {
    scan->cursor = 0;
    if (scan->value->type != TYPE_ZSET) {
        for (Elements each = {.object = scan->value}; elements_next(&each);) {
            if (field_hide_if_dead(scan->call, each.name, each.deadline_ms)) {
                continue;
            }
            results_add(&scan->found, each.name, 0);
            if (stride_of(scan) == 2) {
                results_add(&scan->found, each.value, 0);
            }
        }
        return;
    }
    const Pack pack = object_pack(scan->value);
    for (size_t at = pack_first(pack); at < pack_end(pack); at = pack_next(pack, at)) {
        Digits digits;
        results_add(&scan->found, pack_text(pack, at, &digits), 0);
    }
}

/* Where the object holds its deadline, a live key costs no search of the expires table. */
static bool expire_if_dead_in_scan(Call *call, Bytes key) {
    return (!objects_hold_keys(call->ctx->profile) ||
            deadline_has_passed(db_peek_deadline(call->ctx, call->db, key), call->now_ms)) &&
           call_expire_if_dead(call, key);
}

static bool passes(const Scan *scan, Bytes name) {
    Call *const call = scan->call;
    if (!matches(call, scan->pattern, name)) {
        return false;
    }
    if (scan->type == NULL) {
        return scan->value != NULL || !expire_if_dead_in_scan(call, name);
    }
    const Object *const value =
        expire_lookup(call->ctx, &call->engine->ledger, call->db, name, call->now_ms);
    db_turn_away(call->ctx);
    return value != NULL && bytes_is(*scan->type, TYPE_NAMES[value->type]);
}

static void reply_found(Call *call, Scan *scan) {
    Buffer cursor = {.pool = call->reply->pool};
    buffer_format(&cursor, "%" PRIu64, scan->cursor);
    reply_array(call->reply, 2);
    reply_bulk(call->reply, buffer_bytes(&cursor));
    buffer_release(&cursor);
    const size_t start = call->reply->length;
    const size_t stride = stride_of(scan);
    size_t listed = 0;
    for (size_t i = 0; i < scan->found.count; i += stride) {
        const bool wanted = passes(scan, sds_bytes(scan->found.at[i].name));
        for (size_t part = 0; wanted && part < (scan->only_names ? 1 : stride); part++, listed++) {
            reply_bulk(call->reply, sds_bytes(scan->found.at[i + part].name));
        }
    }
    reply_array_at(call->reply, start, listed);
    results_release(&scan->found);
}

static Scan scan_new(Call *call) {
    return (Scan){
        .call = call, .pattern = bytes_of("*"), .count = 10, .found = {.pool = call->reply->pool}};
}

void command_scan(Call *call) {
    Scan scan = scan_new(call);
    if (read_cursor(call, call->argv[1], &scan.cursor) && read_options(call, 2, &scan)) {
        scan_table(&scan, &call->db->keys);
        reply_found(call, &scan);
    }
}

static void scan_value(Call *call, ValueType type) {
    Scan scan = scan_new(call);
    Object *value = NULL;
    if (!read_cursor(call, call->argv[2], &scan.cursor) ||
        !call_lookup_as(call, call->argv[1], type, &value)) {
        return;
    }
    scan.value = value;
    if (value == NULL) {
        scan.cursor = 0;
    } else if (!read_options(call, 3, &scan)) {
        return;
    } else if (object_table(value) == NULL) {
        scan_block(&scan);
    } else {
        scan_table(&scan, type == TYPE_ZSET ? &value->sorted->table : value->table);
    }
    reply_found(call, &scan);
}

void command_hscan(Call *call) {
    scan_value(call, TYPE_HASH);
}

void command_sscan(Call *call) {
    scan_value(call, TYPE_SET);
}

void command_zscan(Call *call) {
    scan_value(call, TYPE_ZSET);
}
