/* A value is read and checked whole before any of it is built. */
#include "persistence/rdb_read.h"

#include "base/crc64.h"
#include "keyspace/access.h"
#include "persistence/rdb_skip.h"
#include "rdb/format.h"

enum {
    SMALLEST_KEY_BYTES = 3, /* a type, and two empty strings */
    NOT_GIVEN = -1
};

static bool starts_with(Bytes file, const char *word) {
    return file.length >= strlen(word) && memcmp(file.data, word, strlen(word)) == 0;
}

bool rdb_has_signature(Bytes file) {
    return starts_with(file, "REDIS0") || starts_with(file, "VALKEY0");
}

/* 0 if the file does not start as a snapshot does. */
static size_t rdb_version(Bytes file) {
    size_t version = 0;
    bool is_sound = rdb_has_signature(file) && file.length >= RDB_HEADER_BYTES;
    for (size_t i = strlen("REDIS0"); i < RDB_HEADER_BYTES && is_sound; i++) {
        is_sound = file.data[i] >= '0' && file.data[i] <= '9';
        version = version * 10 + (size_t)(file.data[i] & 0xf);
    }
    return is_sound ? version : 0;
}

RdbFacts rdb_facts(Bytes file, Pool *scratch) {
    RdbFacts facts = {.version = rdb_version(file)};
    Reader in = {.rest = bytes_slice(file, RDB_HEADER_BYTES, file.length),
                 .failed = !rdb_has_signature(file)};
    Buffer name = {.pool = scratch};
    Buffer value = {.pool = scratch};
    while (reader_le(&in, 1) == RDB_FIELD) {
        int64_t seconds = 0;
        dumped_read_string(&in, &name);
        dumped_read_string(&in, &value);
        if (bytes_is(buffer_bytes(&name), "ctime") &&
            integer_parse(buffer_bytes(&value), &seconds) && seconds > 0 &&
            seconds <= CLOCK_LATEST_MS / 1000) {
            facts.written_ms = seconds * 1000;
        }
    }
    buffer_release(&name);
    buffer_release(&value);
    return facts;
}

void rdb_read_header(Loader *loader) {
    const Bytes header = reader_take(&loader->in, RDB_HEADER_BYTES);
    loader->version = rdb_version(header);
    loader->phase = LOADING_SNAPSHOT;
    if (loader->version == 0) {
        loader_fail(loader, FLAW_NOT_REDIS, bytes_of(""));
    } else if (loader->version > DUMP_VERSION_REDIS && loader->version != DUMP_VERSION_VALKEY) {
        loader->record = strlen("REDIS");
        loader_fail(loader, FLAW_NEWER, header);
    }
}

/* A checksum of zero means that the server was told to make none. */
static void read_end(Loader *loader) {
    loader->record = loader_offset(loader);
    const uint64_t claimed = loader->version < RDB_CHECKSUM_SINCE ? 0 : reader_le(&loader->in, 8);
    loader->phase = loader->is_aof ? LOADING_COMMANDS : LOADING_OVER;
    loader->db = 0;
    if (loader->in.failed ||
        (claimed != 0 && claimed != crc64(bytes_slice(loader->file, 0, loader->record)))) {
        loader_fail(loader, FLAW_CHECKSUM, bytes_of(""));
    }
}

/* Sizing a table beforehand spares it every rehash on the way. */
static void size_table(Context *ctx, Table *table, Reader *in) {
    const uint64_t claimed = dumped_read_length(in);
    const size_t possible = in->rest.length / SMALLEST_KEY_BYTES;
    if (claimed > 0 && claimed <= possible && table_buckets(table) == 0) {
        table_resize(ctx, table, (size_t)claimed);
    }
}

typedef struct {
    int64_t deadline_ms, idle_seconds, lfu_counter;
} KeyFacts;

static void add_key(Context *ctx, Db *db, const Loader *loader, KeyFacts facts) {
    const Bytes key = buffer_bytes(&loader->key);
    Verdict verdict;
    Object *const value = dumped_start(ctx, &loader->value, &verdict);
    db_add(ctx, db, key, value);
    dumped_fill(ctx, &loader->value, value, verdict);
    db_file_loaded(ctx, db, key, value);
    if (facts.deadline_ms != NO_DEADLINE) {
        db_set_deadline(ctx, db, key, facts.deadline_ms);
    }
    if (facts.idle_seconds != NOT_GIVEN) {
        access_set_idle(ctx, value, facts.idle_seconds);
    }
    if (facts.lfu_counter != NOT_GIVEN) {
        access_set_counter(ctx, value, (size_t)facts.lfu_counter);
    }
}

/* Redis loads a dead field, and leaves it to the sweep. Valkey leaves it out; and so does a version
 * that would never free it. */
static bool is_left_empty(const Context *ctx, Loader *loader) {
    const FieldExpiry expiry = ctx->profile->field_expiry;
    if (dump_has_deadlines(loader->value.form) && expiry != FIELDS_IN_EBUCKETS && !loader->is_aof) {
        dumped_drop_dead(&loader->value, clock_unix_ms(&ctx->clock));
    }
    if (dump_has_deadlines(loader->value.form) && expiry == FIELDS_NEVER_EXPIRE) {
        loader_pass_over(loader, PASSED_FIELD_DEADLINES, buffer_bytes(&loader->key));
    }
    return dumped_is_empty(&loader->value);
}

static void read_key(Engine *engine, Loader *loader, uint64_t code, KeyFacts facts) {
    Context *const ctx = &engine->ctx;
    Db *const db = &engine->dbs[loader->db];
    const DumpedForm *const form = dump_form(
        loader->version > DUMP_VERSION_SHARED ? loader->version : DUMP_VERSION_SHARED, code);
    if (form == NULL && !rdb_skips_value(code)) {
        Digits digits;
        loader_fail(loader, FLAW_UNKNOWN_RECORD, integer_text((int64_t)code, &digits));
        return;
    }
    const Bytes key = dumped_read_string(&loader->in, &loader->key);
    table_prefetch(ctx, &db->keys, key);
    if (facts.deadline_ms != NO_DEADLINE) {
        table_prefetch(ctx, &db->expires, key);
    }
    if (form == NULL ? !rdb_skip_value(loader, (RdbCode)code)
                     : !dumped_read(&loader->in, form, &loader->value)) {
        loader_fail(loader, FLAW_BAD_VALUE, key);
    } else if (form == NULL || is_left_empty(ctx, loader)) {
        return; /* old servers could write an empty value, and Redis leaves it out too */
    } else if (!loader->is_aof &&
               deadline_has_passed(facts.deadline_ms, clock_unix_ms(&ctx->clock))) {
        loader->report->dead_keys++;
    } else if (db_peek(ctx, db, key) != NULL) {
        loader_fail(loader, FLAW_TWICE, key);
    } else {
        add_key(ctx, db, loader, facts);
    }
    clock_spend(&ctx->clock, COST_KEY_SAVED, 1);
}

/* Returns the first code that is not one of them. */
static uint64_t read_key_facts(Reader *in, KeyFacts *facts) {
    *facts = (KeyFacts){NO_DEADLINE, NOT_GIVEN, NOT_GIVEN};
    for (;;) {
        const uint64_t code = reader_le(in, 1);
        if (code == RDB_DEADLINE || code == RDB_DEADLINE_IN_SECONDS) {
            const int64_t ms =
                code == RDB_DEADLINE ? reader_signed(in, 8) : reader_signed(in, 4) * 1000;
            facts->deadline_ms = ms < NO_DEADLINE ? 0 : ms;
        } else if (code == RDB_IDLE_TIME) {
            facts->idle_seconds = (int64_t)(dumped_read_length(in) & INT32_MAX);
        } else if (code == RDB_LFU_COUNTER) {
            facts->lfu_counter = (int64_t)reader_le(in, 1);
        } else {
            return code;
        }
    }
}

static void select_database(Loader *loader) {
    const uint64_t number = dumped_read_length(&loader->in);
    Digits digits;
    loader->db = number < DB_COUNT ? (size_t)number : 0;
    if (number >= DB_COUNT) {
        loader_fail(loader, FLAW_DATABASE, integer_text((int64_t)(number & INT64_MAX), &digits));
    }
}

void rdb_read_record(Engine *engine, Loader *loader) {
    Reader *const in = &loader->in;
    KeyFacts facts;
    const uint64_t code = read_key_facts(in, &facts);
    switch (code) {
    case RDB_END:
        read_end(loader);
        break;
    case RDB_SELECT:
        select_database(loader);
        break;
    case RDB_TABLE_SIZES:
        size_table(&engine->ctx, &engine->dbs[loader->db].keys, in);
        size_table(&engine->ctx, &engine->dbs[loader->db].expires, in);
        break;
    case RDB_SLOT_SIZES: /* its number, its keys and its deadlines */
        for (size_t i = 0; i < 3; i++) {
            dumped_read_length(in);
        }
        break;
    case RDB_FIELD:
        dumped_read_string(in, &loader->key);
        dumped_read_string(in, &loader->key);
        break;
    case RDB_FUNCTIONS:
    case RDB_MODULE_DATA:
        rdb_skip_keyless(loader, (RdbCode)code);
        break;
    default:
        read_key(engine, loader, code, facts);
    }
    if (in->failed && loader->flaw.kind == FLAW_NONE) {
        loader_fail(loader, FLAW_BAD_RECORD, bytes_of(""));
    }
}
