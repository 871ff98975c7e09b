/* CONFIG GET and CONFIG SET. Each spelling of a setting counts as a name of its own. */
#include "base/glob.h"
#include "commands/call.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAME_COUNT = 2 * SETTING_COUNT,
    HZ_MAX = 500
};

/* NULL for the alias of a setting that has none. */
static const char *name_at(size_t index) {
    const SettingRule *const rule = setting_rule((Setting)(index / 2));
    return index % 2 == 0 ? rule->name : rule->alias;
}

/* NAME_COUNT if there is no such name. */
static size_t name_index(Bytes name) {
    size_t index = 0;
    while (index < NAME_COUNT && (name_at(index) == NULL || !bytes_is(name, name_at(index)))) {
        index++;
    }
    return index;
}

static void reply_value(Call *call, Setting setting) {
    const int64_t value = call->ctx->settings.of[setting];
    Digits digits;
    if (setting_rule(setting)->form == SETTING_IS_SWITCH) {
        reply_bulk(call->reply, bytes_of(value != 0 ? "yes" : "no"));
    } else {
        reply_bulk(call->reply, integer_text(value, &digits));
    }
}

void command_config_get(Call *call) {
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (size_t index = 0; index < NAME_COUNT; index++) {
        const char *const name = name_at(index);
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

static bool read_value(Call *call, size_t index, Bytes text, int64_t *value) {
    const SettingRule *const rule = setting_rule((Setting)(index / 2));
    const Bytes name = bytes_of(name_at(index));
    uint64_t bytes = 0;
    switch (rule->form) {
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
        const size_t index = name_index(call->argv[i]);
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
        const size_t index = name_index(call->argv[i]);
        if (!read_value(call, index, call->argv[i + 1], &changed.of[index / 2])) {
            return;
        }
    }
    int64_t *const hz = &changed.of[SETTING_HZ]; /* out of range is not an error, just pulled in */
    *hz = *hz > HZ_MAX ? HZ_MAX : *hz + (*hz == 0);
    call->ctx->settings = changed;
    reply_status(call->reply, "OK");
}
