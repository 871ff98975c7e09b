/* One reader for each form of value. */
#include "setting_text.h"

#include "base/numbers.h"
#include "notice_classes.h"

#include <inttypes.h>

bool memory_parse(Bytes text, uint64_t *value) {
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

static bool refuse(Buffer *why, const char *words) {
    buffer_append(why, bytes_of(words));
    return false;
}

static bool read_choice(const SettingRule *rule, Bytes text, int64_t *value, Buffer *why) {
    for (*value = 0; *value <= rule->highest; ++*value) {
        if (bytes_is(text, rule->words[*value])) {
            return true;
        }
    }
    for (int64_t i = 0; i <= rule->highest; i++) {
        buffer_format(why, "%s%s", i == 0 ? "argument(s) must be one of the following: " : ", ",
                      rule->words[i]);
    }
    return false;
}

bool setting_read(Settings *settings, Setting setting, Bytes text, Buffer *why) {
    int64_t *const value = &settings->of[setting];
    const SettingRule *const rule = setting_rule(setting);
    uint64_t bytes = 0;
    switch (rule->form) {
    case SETTING_IS_FIXED:
        return refuse(why, "can't set immutable config");
    case SETTING_IS_CHOICE:
        return read_choice(rule, text, value, why);
    case SETTING_IS_SAVE_POINTS:
        return read_save_points(text, settings) || refuse(why, "Invalid save parameters");
    case SETTING_IS_NOTICE_CLASSES:
        return notice_classes_read(text, value) ||
               refuse(why, "Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
    case SETTING_IS_SWITCH:
        *value = bytes_is(text, "yes");
        return *value != 0 || bytes_is(text, "no") || refuse(why, "argument must be 'yes' or 'no'");
    case SETTING_IS_MEMORY:
        if (!memory_parse(text, &bytes)) {
            return refuse(why, "argument must be a memory value");
        }
        *value = (int64_t)bytes;
        break;
    case SETTING_IS_NUMBER:
        if (!integer_parse(text, value)) {
            return refuse(why, "argument couldn't be parsed into an integer");
        }
        break;
    }
    if (*value < rule->lowest || *value > rule->highest) {
        buffer_format(why, "argument must be between %" PRId64 " and %" PRId64 " inclusive",
                      rule->lowest, rule->highest);
        return false;
    }
    if (setting == SETTING_HZ) { /* out of range is not an error here, just pulled in */
        *value = *value > HZ_MAX ? HZ_MAX : *value + (*value == 0);
    }
    return true;
}
