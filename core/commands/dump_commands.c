/* Commands that duplicate a value of any type: to another key, or to bytes and back. */
#include "commands/store.h"
#include "keyspace/access.h"
#include "rdb/dump_read.h"
#include "types/copy.h"

static bool read_copy_options(Call *call, Db **db, bool *replace) {
    for (size_t i = 3; i < call->argc; i++) {

        if (bytes_is(call->argv[i], "REPLACE")) {
            *replace = true;
        } else if (!bytes_is(call->argv[i], "DB") || i + 1 == call->argc) {
            return call_fail_syntax(call);
        } else if (!call_database(call, call->argv[++i], db)) {
            return false;
        }
    }
    return *db != call->db || !bytes_equal(call->argv[1], call->argv[2]) ||
           reply_error(call->reply, "ERR source and destination objects are the same");
}

void command_copy(Call *call) {
    const Bytes to = call->argv[2];
    Call there = *call;
    bool replace = false;
    if (!read_copy_options(call, &there.db, &replace)) {
        return;
    }
    const Object *const original = call_read_source(call, call->argv[1]);
    const int64_t deadline_ms =
        original == NULL ? NO_DEADLINE : db_deadline(call->ctx, call->db, call->argv[1]);
    const bool copies = original != NULL && (call_lookup(&there, to) == NULL || replace);
    if (copies) {
        call_delete(&there, to);
        call_add(&there, to, object_copy(call->ctx, original));
        if (deadline_ms != NO_DEADLINE) {
            db_set_deadline(call->ctx, there.db, to, deadline_ms);
        }
        call_changed(&there, to);
        call->changes = there.changes;
    }
    reply_integer(call->reply, copies);
}

void command_dump(Call *call) {
    const Object *const value = call_lookup(call, call->argv[1]);
    if (value == NULL) {
        reply_nil(call->reply);
        return;
    }
    Buffer payload = {.pool = call->reply->pool};
    dump_payload(call->ctx, &payload, value);
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, payload.length);
    reply_bulk(call->reply, buffer_bytes(&payload));
    buffer_release(&payload);
}

typedef struct {
    bool replace, absolute;
    int64_t idle_seconds, frequency; /* -1 if not given. They exclude each other */
} RestoreOptions;

static bool read_restore_options(Call *call, RestoreOptions *o) {
    bool ok = true;
    for (size_t i = 4; i < call->argc && ok; i++) {
        const Bytes word = call->argv[i];
        const bool has_number = i + 1 < call->argc;
        if (bytes_is(word, "REPLACE")) {
            o->replace = true;
        } else if (!call_has(call, FEATURE_RESTORE_OPTIONS)) {
            return call_fail_syntax(call);
        } else if (bytes_is(word, "ABSTTL")) {
            o->absolute = true;
        } else if (bytes_is(word, "IDLETIME") && has_number && o->frequency == -1) {
            ok = call_integer(call, call->argv[++i], &o->idle_seconds) &&
                 (o->idle_seconds >= 0 ||
                  reply_error(call->reply, "ERR Invalid IDLETIME value, must be >= 0"));
        } else if (bytes_is(word, "FREQ") && has_number && o->idle_seconds == -1) {
            ok = call_integer(call, call->argv[++i], &o->frequency) &&
                 ((o->frequency >= 0 && o->frequency <= UINT8_MAX) ||
                  reply_error(call->reply, "ERR Invalid FREQ value, must be >= 0 and <= 255"));
        } else {
            ok = call_fail_syntax(call);
        }
    }
    return ok;
}

/* A time of 0 means no deadline. One too far off to add overflows in Redis, where the key lives
 * on; here it gets the latest deadline there is. */
static void restore(Call *call, const Dumped *dumped, int64_t time_ms, RestoreOptions options) {
    const Bytes key = call->argv[1];
    int64_t deadline_ms = INT64_MAX;
    integer_add(time_ms, options.absolute ? 0 : call_relative_base_ms(call), &deadline_ms);
    if (time_ms > 0 && deadline_ms <= call->now_ms) {
        store_nothing(call, key);
        call->engine->ledger.stats.expired +=
            call->ctx->profile->past_deadline == PAST_IS_NOT_STORED ? 1 : 0;
        return;
    }
    call_delete(call, key);
    Verdict verdict;
    Object *const value = dumped_start(call->ctx, dumped, &verdict);
    call_add(call, key, value);
    dumped_fill(call->ctx, dumped, value, verdict);
    db_file_loaded(call->ctx, call->db, key, value);
    if (options.idle_seconds >= 0) {
        access_set_idle(call->ctx, value, options.idle_seconds);
    }
    if (options.frequency >= 0) {
        access_set_counter(call->ctx, value, (size_t)options.frequency);
    }
    if (time_ms > 0) {
        db_set_deadline(call->ctx, call->db, key, deadline_ms);
    }
    call_changed(call, key);
}

/* Redis 8 looks the key up even to replace it, and so finds out if it is dead. */
static bool is_free(Call *call, RestoreOptions options) {
    const bool looks = !options.replace || call->ctx->profile->keeps_its_place;
    return !looks || call_lookup(call, call->argv[1]) == NULL || options.replace;
}

void command_restore(Call *call) {
    const Profile *const profile = call->ctx->profile;
    RestoreOptions options = {.idle_seconds = -1, .frequency = -1};
    int64_t time_ms = 0;
    Reader in = {.failed = false};
    if (!read_restore_options(call, &options) ||
        !(is_free(call, options) ||
          reply_error(call->reply, "BUSYKEY Target key name already exists.")) ||
        !call_integer(call, call->argv[2], &time_ms) ||
        !(time_ms >= 0 || reply_error(call->reply, "ERR Invalid TTL value, must be >= 0")) ||
        !(dump_unwrap(profile, call->argv[3], &in.rest) ||
          reply_error(call->reply, "ERR DUMP payload version or checksum are wrong"))) {
        return;
    }
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, in.rest.length);
    Dumped dumped = dumped_new(call->reply->pool);
    const DumpedForm *const form = dump_form(profile->rdb_version, reader_le(&in, 1));
    if (form != NULL && dumped_read(&in, form, &dumped) && !dumped_is_empty(&dumped)) {
        restore(call, &dumped, time_ms, options);
        reply_status(call->reply, "OK");
    } else {
        reply_error(call->reply, "ERR Bad data format");
    }
    dumped_release(&dumped);
}
