/* The table of settings. */
#include "settings.h"

#include "keyspace/policy.h"
#include "persistence/fsync_policy.h"

#include <stddef.h>

static const SettingRule RULES[SETTING_COUNT] = {
#define SETTING(ID, name, alias, form, ...) {name, alias, SETTING_IS_##form, __VA_ARGS__},
#include "settings.def"
#undef SETTING
};

const SettingRule *setting_rule(Setting setting) {
    return &RULES[setting];
}

Settings settings_initial(void) {
    Settings settings = {.of = {0}};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        settings.of[i] = RULES[i].initial;
    }
    return settings;
}

const char *setting_name(const Profile *profile, Setting setting) {
    const SettingRule *const rule = &RULES[setting];
    return profile->pack == ENCODING_ZIPLIST && rule->alias != NULL ? rule->alias : rule->name;
}

bool setting_exists(const Profile *profile, Setting setting) {
    return (setting != SETTING_LIST_ENTRIES && setting != SETTING_LIST_VALUE) ||
           profile->lists == LISTS_PACKED_THEN_LINKED;
}

Setting setting_named(Bytes name) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingRule *const rule = setting_rule(setting);
        if (bytes_is(name, rule->name) || (rule->alias != NULL && bytes_is(name, rule->alias))) {
            return setting;
        }
    }
    return SETTING_COUNT;
}
