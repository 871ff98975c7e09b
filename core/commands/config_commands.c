/* CONFIG GET and CONFIG SET. Each spelling of a setting counts as a name of its own. */
#include "base/glob.h"
#include "commands/call.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAME_COUNT = 2 * SETTING_COUNT,
    HZ_MAX = 500
};

/* NULL for the alias of a setting that has none, and for a setting that this profile lacks. */
static const char *name_at(const Call *call, size_t index) {
    const Setting setting = (Setting)(index / 2);
    const char *const name =
        index % 2 == 0 ? setting_rule(setting)->name : setting_rule(setting)->alias;
    return setting_exists(call->ctx->profile, setting) ? name : NULL;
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
    } else if (setting_rule(setting)->form == SETTING_IS_CHOICE) {
        reply_bulk(call->reply, bytes_of(setting_rule(setting)->words[value]));
    } else if (setting_rule(setting)->form == SETTING_IS_SWITCH) {
        reply_bulk(call->reply, bytes_of(value != 0 ? "yes" : "no"));
    } else {
        reply_bulk(call->reply, integer_text(value, &digits));
    }
}

void command_config_get(Call *call) {
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (size_t index = 0; index < NAME_COUNT; index++) {
        const char *const name = name_at(call, index);
        for (size_t i = 2; i < call->argc && name != NULL; i++) {
            if (glob_match(call->argv[i], bytes_of(name), GLOB_ANY_CASE)) {
                /* A name asked for outright comes back in the client's letter case. */
                reply_bulk(call->reply,
                           bytes_is(call->argv[i], name) ? call->argv[i] : bytes_of(name));
                reply_value(call, (Setting)(index / 2));
                listed++;
                break;
            }
        }
    }
    reply_array_at(call->reply, start, 2 * listed);
}

static bool memory_parse(Bytes text, uint64_t *value) {
    static const struct {
        const char *name;
        uint64_t bytes;
    } UNITS[] = {{"", 1},        {"b", 1},        {"k", 1000},       {"kb", 1 << 10},
                 {"m", 1000000}, {"mb", 1 << 20}, {"g", 1000000000}, {"gb", 1 << 30}};
    size_t digits = 0;
    for (*value = 0; digits < text.length && text.data[digits] >= '0' && text.data[digits] <= '9';
         digits++) {
        const uint64_t digit = (uint64_t)(text.data[digits] - '0');
        *value = *value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *value * 10 + digit;
    }
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (bytes_is(bytes_slice(text, digits, text.length), UNITS[i].name)) {
            *value *= UNITS[i].bytes;
            return true;
        }
    }
    return false;
}

#define SET_FAILED "ERR CONFIG SET failed (possibly related to argument '%.*s') - "

static bool read_choice(Call *call, const SettingRule *rule, Bytes text, int64_t *value) {
    Buffer words = {.pool = call->reply->pool};
    for (*value = 0; *value <= rule->highest && !bytes_is(text, rule->words[*value]); ++*value) {
        buffer_format(&words, "%s%s", *value == 0 ? "" : ", ", rule->words[*value]);
    }
    const bool known =
        *value <= rule->highest ||
        reply_error(call->reply, SET_FAILED "argument(s) must be one of the following: %.*s",
                    QUOTED(bytes_of(rule->name)), QUOTED(buffer_bytes(&words)));
    buffer_release(&words);
    return known;
}

/* "seconds changes seconds changes ..." */
static bool read_save_points(Bytes text, Settings *settings) {
    size_t count = 0;
    for (; text.length > 0; count++) {
        const char *const space = memchr(text.data, ' ', text.length);
        const size_t end = space == NULL ? text.length : (size_t)(space - text.data);
        int64_t number = 0;
        if (count / 2 == SAVE_POINTS_MAX || !integer_parse(bytes_slice(text, 0, end), &number) ||
            number < (count % 2 == 0 ? 1 : 0)) {
            return false;
        }
        *(count % 2 == 0 ? &settings->save_points[count / 2].seconds
                         : &settings->save_points[count / 2].changes) = number;
        text = bytes_slice(text, space == NULL ? end : end + 1, text.length);
    }
    settings->of[SETTING_SAVE] = (int64_t)count / 2;
    return count % 2 == 0;
}

static bool read_value(Call *call, size_t index, Bytes text, Settings *settings) {
    int64_t *const value = &settings->of[index / 2];
    const SettingRule *const rule = setting_rule((Setting)(index / 2));
    const Bytes name = bytes_of(name_at(call, index));
    uint64_t bytes = 0;
    switch (rule->form) {
    case SETTING_IS_FIXED:
        return reply_error(call->reply, SET_FAILED "can't set immutable config", QUOTED(name));
    case SETTING_IS_CHOICE:
        return read_choice(call, rule, text, value);
    case SETTING_IS_SAVE_POINTS:
        return read_save_points(text, settings) ||
               reply_error(call->reply, SET_FAILED "Invalid save parameters", QUOTED(name));
    case SETTING_IS_SWITCH:
        *value = bytes_is(text, "yes");
        return *value != 0 || bytes_is(text, "no") ||
               reply_error(call->reply, SET_FAILED "argument must be 'yes' or 'no'", QUOTED(name));
    case SETTING_IS_MEMORY:
        if (!memory_parse(text, &bytes)) {
            return reply_error(call->reply, SET_FAILED "argument must be a memory value",
                               QUOTED(name));
        }
        *value = (int64_t)bytes;
        break;
    case SETTING_IS_NUMBER:
        if (!integer_parse(text, value)) {
            return reply_error(call->reply,
                               SET_FAILED "argument couldn't be parsed into an integer",
                               QUOTED(name));
        }
        break;
    }
    return (*value >= rule->lowest && *value <= rule->highest) ||
           reply_error(call->reply,
                       SET_FAILED "argument must be between %" PRId64 " and %" PRId64 " inclusive",
                       QUOTED(name), rule->lowest, rule->highest);
}

static bool check_names(Call *call) {
    bool seen[NAME_COUNT] = {false};
    for (size_t i = 2; i < call->argc; i += 2) {
        const size_t index = name_index(call, call->argv[i]);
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
    int64_t *const hz = &changed.of[SETTING_HZ]; /* out of range is not an error, just pulled in */
    *hz = *hz > HZ_MAX ? HZ_MAX : *hz + (*hz == 0);
    call->ctx->settings = changed;
    persistence_follow_settings(call->engine);
    reply_status(call->reply, "OK");
}
