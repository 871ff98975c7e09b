/* Lookups, argument parsing and the common errors. */
#include "commands/call.h"

#include "keyspace/access.h"

#include <inttypes.h>
#include <string.h>

Call call_new(Engine *engine, Session *session, const Bytes *argv, size_t argc, Buffer *reply) {
    return (Call){.command = command_look_up(&engine->commands, argv, argc),
                  .argv = argv,
                  .argc = argc,
                  .ctx = &engine->ctx,
                  .db = &engine->dbs[session->db],
                  .reply = reply,
                  .now_ms = clock_unix_ms(&engine->ctx.clock),
                  .engine = engine,
                  .session = session};
}

bool call_unless_lacking(Call *call, Lack lack) {
    /* An AOF may come from a later server than the profile's. */
    const bool has = lack.kind == LACKS_NOTHING || call->now_ms == REPLAY_NOW_MS;
    call->engine->lacked = has ? call->engine->lacked : lack;
    return has;
}

bool call_has(Call *call, Feature feature) {
    return call_unless_lacking(call, feature_lack(call->ctx->profile, feature));
}

bool call_is_option(Call *call, Bytes word, const char *option, Feature feature) {
    return bytes_is(word, option) && call_has(call, feature);
}

/* INFO counts a hit or a miss for each key that is looked up to be read. */
static Object *look_up(Call *call, Bytes key, bool is_read, bool is_use) {
    Object *const value =
        expire_lookup(call->ctx, &call->engine->ledger, call->db, key, call->now_ms);
    if (is_read) {
        ++*(value == NULL ? &call->engine->ledger.stats.misses : &call->engine->ledger.stats.hits);
    }
    const bool is_introspection = !is_use && call->command->family == FAMILY_VALUE;
    if (is_read && value == NULL && !is_introspection) {
        call_notify(call, key, (Notice){.kind = NOTICE_MISS, .name = "keymiss"});
    }
    if (is_use && value != NULL) {
        access_touch(call->ctx, value);
    }
    return value;
}

Object *call_inspect(Call *call, Bytes key) {
    return look_up(call, key, !command_writes(call->command), false);
}

Object *call_lookup(Call *call, Bytes key) {
    return look_up(call, key, !command_writes(call->command), true);
}

Object *call_lookup_to_write(Call *call, Bytes key) {
    return look_up(call, key, false, true);
}

Object *call_read(Call *call, Bytes key) {
    return look_up(call, key, true, true);
}

Object *call_read_source(Call *call, Bytes key) {
    return look_up(call, key,
                   !command_writes(call->command) || call->ctx->profile->reads_store_sources, true);
}

bool call_check_type(Call *call, const Object *value, ValueType type) {
    return value == NULL || value->type == type || call_fail_type(call);
}

bool call_read_as(Call *call, Bytes key, ValueType type, Object **value) {
    *value = call_read(call, key);
    return call_check_type(call, *value, type);
}

/* An object that holds its deadline spares a search of the expires table. */
int64_t call_deadline_of(Call *call, Bytes key) {
    return call->ctx->profile->key_home == KEY_IN_ENTRY
               ? db_deadline(call->ctx, call->db, key)
               : db_peek_deadline(call->ctx, call->db, key);
}

bool call_expire_if_dead(Call *call, Bytes key) {
    return expire_if_dead(call->ctx, &call->engine->ledger, call->db, key, call->now_ms);
}

bool call_lookup_as(Call *call, Bytes key, ValueType type, Object **value) {
    *value = call_lookup(call, key);
    return call_check_type(call, *value, type);
}

void call_reply_score(Call *call, double score) {
    Digits digits;
    reply_double(
        call->reply,
        (call->ctx->profile->shortest_scores ? score_text : score_text_in_full)(score, &digits));
}

void call_reply_size(Call *call, ValueType type) {
    Object *collection = NULL;
    if (call_lookup_as(call, call->argv[1], type, &collection)) {
        reply_count(call->reply, collection == NULL ? 0 : object_count(collection));
    }
}

void call_remove_each(Call *call, ValueType type, ElementRemover *remove) {
    Object *collection = NULL;
    if (!call_lookup_as(call, call->argv[1], type, &collection)) {
        return;
    }
    size_t removed = 0;
    object_start_removing(call->ctx, collection);
    for (size_t i = 2; i < call->argc && collection != NULL; i++) {
        removed += remove(call->ctx, collection, call->argv[i]) ? 1 : 0;
        if (call_drop_if_empty(call, call->argv[1], collection)) {
            collection = NULL;
        }
    }
    object_end_removing(call->ctx, collection);
    if (removed > 0) {
        call_changed_by(call, call->argv[1], removed);
    }
    reply_count(call->reply, removed);
}

bool call_delete(Call *call, Bytes key) {
    return ledger_delete(call->ctx, &call->engine->ledger, call->db, key, SETTING_LAZY_SERVER_DEL);
}

void call_delete_overdue(Call *call, Bytes key, Setting lazy) {
    const bool is_expiry = call->ctx->profile->past_deadline == PAST_IS_AN_EXPIRY;
    Ledger *const ledger = &call->engine->ledger;
    ledger_delete(call->ctx, ledger, call->db, key, is_expiry ? SETTING_LAZY_EXPIRE : lazy);
    ledger->stats.expired += is_expiry ? 1 : 0;
    call_changed_as(call, key, 1,
                    is_expiry ? (Notice){.kind = NOTICE_EXPIRED, .name = "expired"} : NOTICE_DEL);
}

bool call_drop_if_empty(Call *call, Bytes key, const Object *collection) {
    return object_count(collection) == 0 && call_delete(call, key);
}

bool call_parse_integer(const Call *call, Bytes text, int64_t *value) {
    return integer_parse(text, value) ||
           (call->ctx->profile->loose_integers && integer_parse_loosely(text, value));
}

static bool suits_the_parser(const Call *call, Bytes text) {
    return !call->ctx->profile->decimal_scores || score_is_decimal(text);
}

bool call_parse_score(const Call *call, Bytes text, double *value) {
    return suits_the_parser(call, text) && score_parse(text, value);
}

bool call_parse_bound(const Call *call, Bytes text, double *value) {
    return suits_the_parser(call, text) && score_bound_parse(text, value);
}

bool call_integer(Call *call, Bytes text, int64_t *value) {
    return call_parse_integer(call, text, value) ||
           reply_error(call->reply, "ERR value is not an integer or out of range");
}

bool call_count(Call *call, Bytes text, int64_t *value) {
    return (integer_parse(text, value) && *value >= 0) ||
           reply_error(call->reply, "ERR value is out of range, must be positive");
}

bool call_score(Call *call, Bytes text, double *value) {
    return call_parse_score(call, text, value) ||
           reply_error(call->reply, "ERR value is not a valid float");
}

bool call_extended(Call *call, Bytes text, Extended *value) {
    return extended_parse(text, value) ||
           reply_error(call->reply, "ERR value is not a valid float");
}

bool call_integer_within(Call *call, Bytes text, int64_t lowest, int64_t highest, int64_t *value) {
    return call_integer(call, text, value) &&
           ((*value >= lowest && *value <= highest) ||
            reply_error(call->reply,
                        "ERR value is out of range, value must between %" PRId64 " and %" PRId64,
                        lowest, highest));
}

bool call_database(Call *call, Bytes text, Db **db) {
    int64_t number = 0;
    if (!call_integer_within(call, text, INT32_MIN, INT32_MAX, &number) ||
        !((number >= 0 && number < DB_COUNT) ||
          reply_error(call->reply, "ERR DB index is out of range"))) {
        return false;
    }
    *db = &call->engine->dbs[number];
    return true;
}

bool call_positive(Call *call, Bytes text, const char *name, size_t *value) {
    int64_t number = 0;
    const bool valid = integer_parse(text, &number) && number > 0;
    *value = size_saturated((uint64_t)number);
    return valid || reply_error(call->reply, "ERR %s should be greater than 0", name);
}

bool call_choice(Call *call, Bytes word, const char *const *words, size_t count, size_t *index) {
    for (size_t i = 0; i < count; i++) {
        if (bytes_is(word, words[i])) {
            *index = i;
            return true;
        }
    }
    return call_fail_syntax(call);
}

bool call_multi_pop(Call *call, size_t at, const char *const *ends, MultiPop *pop) {
    *pop = (MultiPop){.keys = call->argv + at + 1, .count = 1};
    if (!call_positive(call, call->argv[at], "numkeys", &pop->key_count) ||
        !(pop->key_count < call->argc - at - 1 || call_fail_syntax(call)) ||
        !call_choice(call, pop->keys[pop->key_count], ends, 2, &pop->end)) {
        return false;
    }
    size_t next = at + pop->key_count + 2;
    if (next + 1 < call->argc && bytes_is(call->argv[next], "COUNT")) {
        if (!call_positive(call, call->argv[next + 1], "count", &pop->count)) {
            return false;
        }
        next += 2;
    }
    return next == call->argc || call_fail_syntax(call);
}

int64_t call_relative_base_ms(const Call *call) {
    return call->now_ms == REPLAY_NOW_MS ? clock_unix_ms(&call->ctx->clock) : call->now_ms;
}

bool call_deadline(Call *call, int64_t amount, TimeForm form, int64_t *deadline_ms) {
    const int64_t unit = form == IN_SECONDS || form == AT_SECONDS ? 1000 : 1;
    const int64_t base = form == IN_SECONDS || form == IN_MS ? call_relative_base_ms(call) : 0;
    return (amount <= INT64_MAX / unit && amount >= INT64_MIN / unit &&
            integer_add(amount * unit, base, deadline_ms)) ||
           call_fail_expire_time(call);
}

bool call_fail_syntax(Call *call) {
    return reply_error(call->reply, "ERR syntax error");
}

bool call_fail_type(Call *call) {
    return reply_error(call->reply,
                       "WRONGTYPE Operation against a key holding the wrong kind of value");
}

bool call_fail_naming(Call *call, const char *problem) {
    return reply_error(call->reply, "ERR %s '%s' command", problem,
                       command_spelling(call->command->name).text);
}

bool call_fail_arity(Call *call) {
    return call_fail_naming(call, "wrong number of arguments for");
}

bool call_fail_subcommand(Call *call) {
    const char *const name = call->command->name;
    return reply_error(
        call->reply,
        "ERR unknown subcommand or wrong number of arguments for '%.*s'. Try %.*s HELP.",
        QUOTED(call->argv[1]), (int)strcspn(name, " "), name);
}

bool call_fail_expire_time(Call *call) {
    return call_fail_naming(call, "invalid expire time in");
}

void call_changed(Call *call, Bytes key) {
    call_changed_by(call, key, 1);
}

void call_changed_by(Call *call, Bytes key, size_t count) {
    call_changed_as(call, key, count, notice_of_command(call->command));
}

void call_changed_as(Call *call, Bytes key, size_t count, Notice notice) {
    call->changes += (int64_t)count;
    db_select(call->ctx, call->db);
    if (call->command->handler != command_restore) { /* which may bring a stamp of its own */
        access_note_change(call->ctx, &call->db->keys, key);
    }
    child_note_write(call->ctx, &call->engine->ledger.child, key);
    interest_touch(call->ctx, &call->engine->sessions.interests, call->db, key);
    call->engine->changes++;
    call_notify(call, key, notice);
    if (notices_are_on(call->ctx) && notice.kind != NOTICE_GENERIC &&
        notice.kind != NOTICE_EXPIRED && db_peek(call->ctx, call->db, key) == NULL) {
        call_notify(call, key, NOTICE_DEL); /* its last element has gone */
    }
}

void call_notify(Call *call, Bytes key, Notice notice) {
    if (notices_are_on(call->ctx)) {
        notice_send(call->ctx, &call->engine->ledger.channels, call->db->number, key, notice);
    }
}

void call_add(Call *call, Bytes key, Object *value) {
    db_add(call->ctx, call->db, key, value);
    call_notify(call, key, (Notice){.kind = NOTICE_NEW, .name = "new"});
}
