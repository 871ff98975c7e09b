/* Commands that store and fetch whole strings. */
#include "commands/set_options.h"
#include "commands/string_edit.h"
#include "types/keyed.h"
#include "types/string_value.h"

typedef struct {
    bool only_new, only_existing, reply_old, keep_deadline;
    TimeOption time;
    Test test;
    Bytes operand; /* of the test */
} SetOptions;

static void reply_string(Call *call, const Object *string) {
    Digits digits;
    if (string == NULL) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, string_text(string, &digits));
    }
}

/* Such a command's own arguments go on pointing at the values that it stores, until it is done. */
static bool sets_many(const Call *call) {
    return call->command->handler == command_mset || call->command->handler == command_msetnx ||
           call->command->handler == command_msetex;
}

static void let_go(Call *call, size_t first, size_t end) {
    for (size_t i = first; i < end && objects_hold_keys(call->ctx->profile); i += 2) {
        table_peek(call->ctx, &call->db->keys, call->argv[i]).entry->value.object->is_held = false;
    }
}

/* A SET replaces the whole key, so the old deadline goes too unless the client keeps it. */
static void put(Call *call, Bytes key, Bytes text, bool exists, bool keep_deadline) {
    Object *const string = string_new(call->ctx, text);
    if (exists) {
        ledger_discard(
            call->ctx, &call->engine->ledger,
            (keep_deadline ? db_replace : db_overwrite)(call->ctx, call->db, key, string),
            SETTING_LAZY_SERVER_DEL);
    } else {
        call_add(call, key, string);
    }
    string->is_held = sets_many(call) && objects_hold_keys(call->ctx->profile);
    string_report_choice(call->ctx, string);
    if (!keep_deadline) {
        db_clear_deadline(call->ctx, call->db, key);
    }
}

static void store(Call *call, Bytes key, Bytes text, bool exists, bool keep_deadline) {
    put(call, key, text, exists, keep_deadline);
    call_changed(call, key);
}

/* Whether the old value, NULL if there is none, lets SET go ahead. */
static bool check_conditions(Call *call, SetOptions options, const Object *old, bool *allowed) {
    *allowed = old == NULL ? !options.only_existing && test_passes_nothing(options.test)
                           : !options.only_new;
    if (!*allowed || old == NULL || options.test == IF_ANYTHING) {
        return true;
    }
    if (call->ctx->profile->rereads_to_compare) {
        call_read(call, call->argv[1]);
    }
    return call_check_type(call, old, TYPE_STRING) &&
           test_run(call, options.test, options.operand, old, allowed);
}

static void set_with(Call *call, Bytes text, SetOptions options) {
    const Bytes key = call->argv[1];
    int64_t deadline_ms = NO_DEADLINE;
    if (!time_option_deadline(call, options.time, &deadline_ms)) {
        return;
    }
    /* While GET could not go with NX, the condition was tested first. */
    const bool tests_first =
        options.only_existing && !feature_exists(call->ctx->profile, FEATURE_SET_NX_GET);
    if (options.reply_old && tests_first && call_lookup(call, key) == NULL) {
        reply_nil(call->reply);
        return;
    }
    Object *old = NULL;
    if (options.reply_old && !call_read_as(call, key, TYPE_STRING, &old)) {
        return;
    }
    old = call_lookup(call, key);
    bool allowed = false;
    if (!check_conditions(call, options, old, &allowed)) {
        return;
    }
    if (options.reply_old || !allowed) {
        reply_string(call, options.reply_old ? old : NULL);
    } else {
        reply_status(call->reply, "OK");
    }
    if (!allowed || time_option_is_overdue(call, deadline_ms, old != NULL)) {
        return;
    }
    store(call, key, text, old != NULL,
          options.keep_deadline ||
              (deadline_ms != NO_DEADLINE && !call->ctx->profile->clears_any_deadline));
    if (deadline_ms != NO_DEADLINE) {
        db_set_deadline(call->ctx, call->db, key, deadline_ms);
        call_notify(call, key, NOTICE_EXPIRE);
    }
}

/* Reads an option that SET and MSETEX both have, and leaves *at on its last word. */
static bool read_shared_option(Call *call, size_t *at, SetOptions *options) {
    const Bytes word = call->argv[*at];
    const bool is_closed = options->test != IF_ANYTHING && call->ctx->profile->takes_one_condition;
    if (bytes_is(word, "NX")) {
        options->only_new = true;
        return !options->only_existing && !is_closed &&
               (!options->reply_old || call_has(call, FEATURE_SET_NX_GET));
    }
    if (bytes_is(word, "XX")) {
        options->only_existing = true;
        return !options->only_new && !is_closed;
    }
    if (call_is_option(call, word, "KEEPTTL", FEATURE_SET_KEEPTTL)) {
        options->keep_deadline = true;
        return options->time.amount == NULL;
    }
    return !options->keep_deadline && time_option_read(call, at, &options->time);
}

static bool read_set_option(Call *call, size_t *at, SetOptions *options) {
    if (call_is_option(call, call->argv[*at], "GET", FEATURE_SET_GET)) {
        options->reply_old = true;
        return !options->only_new || call_has(call, FEATURE_SET_NX_GET);
    }
    const Test test = test_named(call->argv[*at]);
    if (test == IF_ANYTHING) {
        return read_shared_option(call, at, options);
    }
    const bool is_free = options->test == IF_ANYTHING ||
                         (options->test == test && !call->ctx->profile->takes_one_condition);
    if (!call_has(call, test == IF_EQUAL ? FEATURE_SET_IF_EQUAL : FEATURE_SET_IF_OTHERWISE) ||
        !is_free || options->only_new || options->only_existing || *at + 1 == call->argc) {
        return false;
    }
    options->test = test;
    options->operand = call->argv[++*at];
    return true;
}

void command_set(Call *call) {
    SetOptions options = {0};
    for (size_t i = 3; i < call->argc; i++) {
        if (!read_set_option(call, &i, &options)) {
            call_fail_syntax(call);
            return;
        }
    }
    set_with(call, call->argv[2], options);
}

void command_setex(Call *call) {
    set_with(call, call->argv[3], (SetOptions){.time = {&call->argv[2], IN_SECONDS}});
}

void command_psetex(Call *call) {
    set_with(call, call->argv[3], (SetOptions){.time = {&call->argv[2], IN_MS}});
}

void command_getset(Call *call) {
    set_with(call, call->argv[2], (SetOptions){.reply_old = true});
}

void command_setnx(Call *call) {
    const bool is_new = call_lookup(call, call->argv[1]) == NULL;
    if (is_new) {
        store(call, call->argv[1], call->argv[2], false, false);
    }
    reply_integer(call->reply, is_new);
}

static void store_pairs(Call *call) {
    for (size_t i = 1; i < call->argc; i += 2) {
        store(call, call->argv[i], call->argv[i + 1], call_lookup(call, call->argv[i]) != NULL,
              false);
    }
    let_go(call, 1, call->argc);
}

void command_mset(Call *call) {
    if (call->argc % 2 == 1 || call_fail_arity(call)) {
        store_pairs(call);
        reply_status(call->reply, "OK");
    }
}

void command_msetnx(Call *call) {
    if (call->argc % 2 == 0) {
        call_fail_arity(call);
        return;
    }
    bool all_new = true;
    for (size_t i = 1; i < call->argc && all_new; i += 2) {
        all_new = call_lookup(call, call->argv[i]) == NULL;
    }
    if (all_new) {
        store_pairs(call);
    }
    reply_integer(call->reply, all_new);
}

/* Returns where the pairs end, or 0 after an error. */
static size_t read_msetex(Call *call, SetOptions *options) {
    int64_t pairs = 0;
    if (!integer_parse(call->argv[1], &pairs) || pairs < 1 || pairs > INT32_MAX) {
        reply_error(call->reply, "ERR %s", call_saying(call, SAYING_BAD_PAIR_COUNT));
        return 0;
    }
    if ((size_t)pairs > (call->argc - 2) / 2) {
        reply_error(call->reply, "ERR %s", call_saying(call, SAYING_TOO_FEW_PAIRS));
        return 0;
    }
    const size_t end = 2 + 2 * (size_t)pairs;
    for (size_t i = end; i < call->argc; i++) {
        if (!read_shared_option(call, &i, options)) {
            call_fail_syntax(call);
            return 0;
        }
    }
    return end;
}

/* Unlike SET, it stores even a value whose deadline has passed. */
static void store_timed(Call *call, const Bytes *pair, int64_t deadline_ms) {
    const bool tells_last = call->ctx->profile->times_before_telling;
    put(call, pair[0], pair[1], call_lookup(call, pair[0]) != NULL, true);
    db_set_deadline(call->ctx, call->db, pair[0], deadline_ms);
    const Notice set = notice_of_command(call->command);
    call_notify(call, pair[0], tells_last ? NOTICE_EXPIRE : set);
    call_changed_as(call, pair[0], 1, tells_last ? set : NOTICE_EXPIRE);
}

void command_msetex(Call *call) {
    SetOptions options = {0};
    int64_t deadline_ms = NO_DEADLINE;
    const size_t end = read_msetex(call, &options);
    if (end == 0 || !time_option_deadline(call, options.time, &deadline_ms)) {
        return;
    }
    bool allowed = true;
    for (size_t i = 2; i < end && allowed && (options.only_new || options.only_existing); i += 2) {
        allowed = (call_lookup(call, call->argv[i]) == NULL) == options.only_new;
    }
    for (const Bytes *pair = call->argv + 2; pair < call->argv + end && allowed; pair += 2) {
        if (deadline_ms != NO_DEADLINE) {
            store_timed(call, pair, deadline_ms);
        } else {
            store(call, pair[0], pair[1], call_lookup(call, pair[0]) != NULL,
                  options.keep_deadline);
        }
    }
    let_go(call, 2, allowed ? end : 2);
    reply_integer(call->reply, allowed);
}

/* Returns whether there was a string to reply with. */
static bool get(Call *call) {
    Object *string = NULL;
    if (!call_read_as(call, call->argv[1], TYPE_STRING, &string)) {
        return false;
    }
    reply_string(call, string);
    return string != NULL;
}

void command_get(Call *call) {
    get(call);
}

void command_getdel(Call *call) {
    if (get(call)) {
        call_delete(call, call->argv[1]);
        call_changed(call, call->argv[1]);
    }
}

void command_getex(Call *call) {
    const Bytes key = call->argv[1];
    TimeOption time = {0};
    bool persist = false;
    for (size_t i = 2; i < call->argc; i++) {
        if (bytes_is(call->argv[i], "PERSIST") && time.amount == NULL) {
            persist = true;
        } else if (persist || !time_option_read(call, &i, &time)) {
            call_fail_syntax(call);
            return;
        }
    }
    Object *string = NULL;
    int64_t deadline_ms = NO_DEADLINE;
    const bool time_first = call->ctx->profile->reads_time_first;
    if ((time_first && !time_option_deadline(call, time, &deadline_ms)) ||
        !call_read_as(call, key, TYPE_STRING, &string) ||
        (!time_first && string != NULL && !time_option_deadline(call, time, &deadline_ms))) {
        return;
    }
    reply_string(call, string);
    if (string == NULL) {
        return;
    }
    if (deadline_ms > call->now_ms) {
        db_change_deadline(call->ctx, call->db, key, deadline_ms);
        call_changed_as(call, key, 1, NOTICE_EXPIRE);
    } else if (deadline_ms != NO_DEADLINE) {
        call_delete_overdue(call, key, SETTING_LAZY_EXPIRE);
    } else if (persist && db_clear_deadline(call->ctx, call->db, key)) {
        call_changed_as(call, key, 1, NOTICE_PERSIST);
    }
}

void command_mget(Call *call) {
    reply_array(call->reply, call->argc - 1);
    for (size_t i = 1; i < call->argc; i++) {
        const Object *const value = call_lookup(call, call->argv[i]);
        reply_string(call, value != NULL && value->type == TYPE_STRING ? value : NULL);
    }
}

void command_strlen(Call *call) {
    Object *string = NULL;
    Bytes text;
    Digits digits;
    if (string_open(call, &string, &text, &digits)) {
        reply_count(call->reply, text.length);
    }
}

void command_getrange(Call *call) {
    int64_t first = 0;
    int64_t last = 0;
    Object *string = NULL;
    Bytes text;
    Digits digits;
    if (!call_integer(call, call->argv[2], &first) || !call_integer(call, call->argv[3], &last) ||
        !string_open(call, &string, &text, &digits)) {
        return;
    }
    const bool any = (first >= 0 || first <= last || call->ctx->profile->clamps_ranges_first) &&
                     string_settle_range(&first, &last, text.length);
    reply_bulk(call->reply,
               any ? bytes_slice(text, (size_t)first, (size_t)last + 1) : bytes_of(""));
}

void command_substr(Call *call) {
    command_getrange(call);
}
