/* Commands that store and fetch whole strings. */
#include "commands/string_edit.h"
#include "types/string_value.h"

typedef struct {
    bool only_new, only_existing, reply_old, keep_deadline;
    const Bytes *time; /* NULL if no deadline is given */
    TimeForm form;
} SetOptions;

static void reply_string(Call *call, const Object *string) {
    Digits digits;
    if (string == NULL) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, string_text(string, &digits));
    }
}

/* A SET replaces the whole key, so the old deadline goes too unless the client keeps it. */
static void store(Call *call, Bytes key, Bytes text, bool exists, bool keep_deadline) {
    Object *const string = string_new(call->ctx, text);
    if (exists) {
        ledger_discard(call->ctx, &call->engine->ledger,
                       db_replace(call->ctx, call->db, key, string), SETTING_LAZY_SERVER_DEL);
    } else {
        call_add(call, key, string);
    }
    string_report_choice(call->ctx, string);
    if (!keep_deadline) {
        db_clear_deadline(call->ctx, call->db, key);
    }
    call_changed(call, key);
}

static bool read_deadline(Call *call, SetOptions options, int64_t *deadline_ms) {
    int64_t amount = 0;
    return options.time == NULL || (call_integer(call, *options.time, &amount) &&
                                    (amount > 0 || call_fail_expire_time(call)) &&
                                    call_deadline(call, amount, options.form, deadline_ms));
}

static void set_with(Call *call, Bytes text, SetOptions options) {
    const Bytes key = call->argv[1];
    int64_t deadline_ms = NO_DEADLINE;
    if (!read_deadline(call, options, &deadline_ms)) {
        return;
    }
    /* While GET could not go with NX, the condition was tested first. */
    const bool tests_first =
        options.only_existing && !feature_exists(call->ctx->profile, FEATURE_SET_NX_GET);
    if (options.reply_old && tests_first && call_lookup(call, key) == NULL) {
        reply_nil(call->reply);
        return;
    }
    if (options.reply_old) {
        Object *old = NULL;
        if (!call_read_as(call, key, TYPE_STRING, &old)) {
            return;
        }
        reply_string(call, old);
    }
    const bool exists = call_lookup(call, key) != NULL;
    const bool refused = exists ? options.only_new : options.only_existing;
    if (!refused) {
        store(call, key, text, exists,
              options.keep_deadline ||
                  (options.time != NULL && !call->ctx->profile->clears_any_deadline));
        if (options.time != NULL) {
            db_set_deadline(call->ctx, call->db, key, deadline_ms);
            call_notify(call, key, NOTICE_EXPIRE);
        }
    }
    if (!options.reply_old && refused) {
        reply_nil(call->reply);
    } else if (!options.reply_old) {
        reply_status(call->reply, "OK");
    }
}

static bool time_form_named(Bytes word, TimeForm *form) {
    static const char *const WORDS[] = {
        [IN_SECONDS] = "EX", [IN_MS] = "PX", [AT_SECONDS] = "EXAT", [AT_MS] = "PXAT"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (bytes_is(word, WORDS[i])) {
            *form = (TimeForm)i;
            return true;
        }
    }
    return false;
}

/* Reads a time option at argv[*at], and leaves *at on its number. One form may be repeated. */
static bool read_time(Call *call, size_t *at, SetOptions *options) {
    TimeForm form = IN_SECONDS;
    if (!time_form_named(call->argv[*at], &form) ||
        (form >= AT_SECONDS && !call_has(call, FEATURE_SET_AT)) || *at + 1 == call->argc ||
        (options->time != NULL && form != options->form)) {
        return false;
    }
    options->form = form;
    options->time = &call->argv[++*at];
    return true;
}

void command_set(Call *call) {
    SetOptions options = {0};
    for (size_t i = 3; i < call->argc; i++) {
        const Bytes word = call->argv[i];
        if (bytes_is(word, "NX") && !options.only_existing &&
            (!options.reply_old || call_has(call, FEATURE_SET_NX_GET))) {
            options.only_new = true;
        } else if (bytes_is(word, "XX") && !options.only_new) {
            options.only_existing = true;
        } else if (call_is_option(call, word, "GET", FEATURE_SET_GET) &&
                   (!options.only_new || call_has(call, FEATURE_SET_NX_GET))) {
            options.reply_old = true;
        } else if (call_is_option(call, word, "KEEPTTL", FEATURE_SET_KEEPTTL) &&
                   options.time == NULL) {
            options.keep_deadline = true;
        } else if (options.keep_deadline || !read_time(call, &i, &options)) {
            call_fail_syntax(call);
            return;
        }
    }
    set_with(call, call->argv[2], options);
}

void command_setex(Call *call) {
    set_with(call, call->argv[3], (SetOptions){.time = &call->argv[2], .form = IN_SECONDS});
}

void command_psetex(Call *call) {
    set_with(call, call->argv[3], (SetOptions){.time = &call->argv[2], .form = IN_MS});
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
    SetOptions options = {0};
    bool persist = false;
    for (size_t i = 2; i < call->argc; i++) {
        if (bytes_is(call->argv[i], "PERSIST") && options.time == NULL) {
            persist = true;
        } else if (persist || !read_time(call, &i, &options)) {
            call_fail_syntax(call);
            return;
        }
    }
    Object *string = NULL;
    int64_t deadline_ms = NO_DEADLINE;
    if (!call_read_as(call, key, TYPE_STRING, &string) ||
        (string != NULL && !read_deadline(call, options, &deadline_ms))) {
        return;
    }
    reply_string(call, string);
    if (deadline_ms > call->now_ms) {
        db_set_deadline(call->ctx, call->db, key, deadline_ms);
        call_changed_as(call, key, 1, NOTICE_EXPIRE);
    } else if (deadline_ms != NO_DEADLINE) {
        call_delete(call, key);
        call_changed_as(call, key, 1, NOTICE_DEL);
    } else if (string != NULL && persist && db_clear_deadline(call->ctx, call->db, key)) {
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
