/* CONFIG GET and CONFIG SET. Each spelling of a setting counts as a name of its own. */
#include "base/glob.h"
#include "commands/call.h"
#include "history/other_settings.h"
#include "memory_limit.h"
#include "persistence/persistence.h"
#include "setting_text.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAME_COUNT = 2 * SETTING_COUNT
};

/* NULL for the alias of a setting that has none, and for a name that this profile lacks. */
static const char *name_at(const Call *call, size_t index) {
    const Setting setting = (Setting)(index / 2);
    const char *const name =
        index % 2 == 0 ? setting_rule(setting)->name : setting_rule(setting)->alias;
    return name != NULL &&
                   setting_lack(call->ctx->profile, setting, bytes_of(name)).kind == LACKS_NOTHING
               ? name
               : NULL;
}

/* Notes a name that is another version's. Fails on one that this version has and keystep does not.
 */
static bool check_simulated(Call *call, Bytes name) {
    const Setting setting = setting_named(name);
    const Lack lack = setting != SETTING_COUNT ? setting_lack(call->ctx->profile, setting, name)
                                               : other_setting_in(call->ctx->profile, name);
    return !call_unless_lacking(call, lack) || setting != SETTING_COUNT || lack.what == NULL ||
           reply_error(call->reply, "ERR '%s' is a %s setting, but keystep does not simulate it",
                       lack.what, maker_name(call->ctx->profile->maker));
}

/* NAME_COUNT if there is no such name. */
static size_t name_index(const Call *call, Bytes name) {
    size_t index = 0;
    while (index < NAME_COUNT &&
           (name_at(call, index) == NULL || !bytes_is(name, name_at(call, index)))) {
        index++;
    }
    return index;
}

static void reply_value(Call *call, Setting setting) {
    const int64_t value = call->ctx->settings.of[setting];
    Digits digits;
    if (setting_rule(setting)->form == SETTING_IS_SAVE_POINTS) {
        Buffer text = {.pool = call->reply->pool};
        for (int64_t i = 0; i < value; i++) {
            buffer_format(&text, "%s%" PRId64 " %" PRId64, i == 0 ? "" : " ",
                          call->ctx->settings.save_points[i].seconds,
                          call->ctx->settings.save_points[i].changes);
        }
        reply_text(call->reply, &text);
    } else if (setting_rule(setting)->form == SETTING_IS_NOTICE_CLASSES) {
        Buffer text = {.pool = call->reply->pool};
        notice_classes_write(
            value, feature_exists(call->ctx->profile, FEATURE_NOTIFY_ARRAYS_AND_FIELDS), &text);
        reply_text(call->reply, &text);
    } else if (setting_rule(setting)->form == SETTING_IS_CHOICE) {
        reply_bulk(call->reply, bytes_of(setting_rule(setting)->words[value]));
    } else if (setting_rule(setting)->form == SETTING_IS_SWITCH) {
        reply_bulk(call->reply, bytes_of(value != 0 ? "yes" : "no"));
    } else {
        reply_bulk(call->reply, integer_text(value, &digits));
    }
}

void command_config_get(Call *call) {
    if (call->argc == 3 && !check_simulated(call, call->argv[2])) {
        return;
    }
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (size_t index = 0; index < NAME_COUNT; index++) {
        const char *const name = name_at(call, index);
        for (size_t i = 2; i < call->argc && name != NULL; i++) {
            if (glob_match(call->argv[i], bytes_of(name), GLOB_ANY_CASE)) {
                /* A name asked for outright comes back in the client's letter case. */
                reply_bulk(call->reply,
                           call->ctx->profile->echoes_setting_case && bytes_is(call->argv[i], name)
                               ? call->argv[i]
                               : bytes_of(name));
                reply_value(call, (Setting)(index / 2));
                listed++;
                break;
            }
        }
    }
    reply_header_at(call->reply, start, ARRAY_MAP, 2 * listed);
}

#define SET_FAILED "ERR CONFIG SET failed (possibly related to argument '%.*s') - "

static bool has_any(Bytes text, const char *letters) {
    while (*letters != '\0' && memchr(text.data, *letters, text.length) == NULL) {
        letters++;
    }
    return *letters != '\0';
}

/* Fails on a class of notification that this version has and keystep does not. */
static bool check_classes_simulated(Call *call, Bytes letters) {
    return !((has_any(letters, "oc") && call_has(call, FEATURE_NOTIFY_OVERWRITE)) ||
             (has_any(letters, "STIV") && call_has(call, FEATURE_NOTIFY_ARRAYS_AND_FIELDS))) ||
           reply_error(call->reply, "ERR Redis has the event classes o, c, S, T, I and V, but "
                                    "keystep does not simulate them");
}

static bool is_of_this_version(Call *call, Setting setting, Bytes text, int64_t value) {
    if (setting == SETTING_NOTIFY) {
        return (!has_any(text, "m") || call_has(call, FEATURE_NOTIFY_MISS)) &&
               (!has_any(text, "n") || call_has(call, FEATURE_NOTIFY_NEW)) &&
               (!has_any(text, "a") || call_has(call, FEATURE_NOTIFY_ARRAYS_AND_FIELDS));
    }
    if (setting == SETTING_SAMPLES) {
        return value <= SAMPLES_CAP || !call->ctx->profile->caps_samples;
    }
    return setting != SETTING_POLICY ||
           call_unless_lacking(call, policy_lack(call->ctx->profile, (Policy)value));
}

/* The complaint about a value lists what this version would take, and not what any would. */
static void say_what_fits(const Call *call, Setting setting, Bytes text, Buffer *why) {
    const Profile *const profile = call->ctx->profile;
    if (setting == SETTING_NOTIFY) {
        why->length = 0;
        buffer_format(why, "Invalid event class character. Use '%s'.",
                      call_saying(call, SAYING_NOTICE_LETTERS));
    } else if (setting == SETTING_SAMPLES && profile->caps_samples &&
               integer_parse(text, &(int64_t){0})) {
        why->length = 0;
        buffer_format(why, "argument must be between 1 and %d inclusive", SAMPLES_CAP);
    } else if (setting == SETTING_POLICY) {
        buffer_set(why, bytes_of("argument(s) must be one of the following:"));
        for (Policy each = 0; each <= POLICY_NO_EVICTION; each++) {
            if (policy_lack(profile, each).kind == LACKS_NOTHING) {
                buffer_format(why, "%s %s", each == 0 ? "" : ",", POLICY_NAMES[each]);
            }
        }
    }
}

static bool read_value(Call *call, size_t index, Bytes text, Settings *settings) {
    const Setting setting = (Setting)(index / 2);
    if (setting == SETTING_NOTIFY && !check_classes_simulated(call, text)) {
        return false;
    }
    Buffer why = {.pool = call->reply->pool};
    if (setting_needs_restart(setting)) {
        buffer_append(&why, bytes_of("can't set immutable config"));
    }
    const bool ok = why.length == 0 && setting_read(settings, setting, text, &why) &&
                    is_of_this_version(call, setting, text, settings->of[setting]);
    if (!ok && call->ctx->profile->terse_errors) {
        reply_error(call->reply, "ERR Invalid argument '%.*s' for CONFIG SET '%s'", QUOTED(text),
                    name_at(call, index));
    } else if (!ok) {
        say_what_fits(call, setting, text, &why);
        reply_error(call->reply, SET_FAILED "%.*s", QUOTED(bytes_of(name_at(call, index))),
                    QUOTED(buffer_bytes(&why)));
    }
    buffer_release(&why);
    return ok;
}

static bool check_names(Call *call) {
    bool seen[NAME_COUNT] = {false};
    for (size_t i = 2; i < call->argc; i += 2) {
        const size_t index = name_index(call, call->argv[i]);
        if (!check_simulated(call, call->argv[i])) {
            return false;
        }
        if (index == NAME_COUNT && call->ctx->profile->terse_errors) {
            return reply_error(call->reply, "ERR Unsupported CONFIG parameter: %.*s",
                               QUOTED(call->argv[i]));
        }
        if (index == NAME_COUNT) {
            return reply_error(call->reply,
                               "ERR Unknown option or number of arguments for CONFIG SET - '%.*s'",
                               QUOTED(call->argv[i]));
        }
        if (seen[index]) {
            return reply_error(call->reply, SET_FAILED "duplicate parameter",
                               QUOTED(call->argv[i]));
        }
        seen[index] = true;
    }
    return true;
}

/* All of the settings change, or none does. */
void command_config_set(Call *call) {
    if (!(call->argc % 2 == 0 || call_fail_syntax(call)) || !check_names(call)) {
        return;
    }
    Settings changed = call->ctx->settings;
    for (size_t i = 2; i < call->argc; i += 2) {
        const size_t index = name_index(call, call->argv[i]);
        if (!read_value(call, index, call->argv[i + 1], &changed)) {
            return;
        }
    }
    const bool moves_limit =
        changed.of[SETTING_MAXMEMORY] != call->ctx->settings.of[SETTING_MAXMEMORY];
    call->ctx->settings = changed;
    persistence_follow_settings(call->engine);
    if (moves_limit) {
        memory_limit_follow_setting(call->engine);
    }
    reply_status(call->reply, "OK");
}
