/* The table of settings. */
#include "settings.h"

#include "history/features.h"
#include "persistence/fsync_policy.h"

#include <stddef.h>

static const SettingRule RULES[SETTING_COUNT] = {
#define SETTING(ID, name, alias, since, form, ...)                                                 \
    {name, alias, since, SETTING_IS_##form, __VA_ARGS__},
#include "settings.def"
#undef SETTING
};

const SettingRule *setting_rule(Setting setting) {
    return &RULES[setting];
}

Settings settings_initial(const Profile *profile) {
    Settings settings = {.of = {0}};
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        settings.of[i] = RULES[i].initial;
    }
    if (profile->has_save_points) {
        static const SavePoint USUAL[] = {{3600, 1}, {300, 100}, {60, 10000}};
        settings.of[SETTING_SAVE] = COUNT_OF(USUAL);
        memcpy(settings.save_points, USUAL, sizeof USUAL);
    }
    settings.of[SETTING_RDB_PREAMBLE] = setting_exists(profile, SETTING_RDB_PREAMBLE);
    settings.of[SETTING_DYNAMIC_HZ] = setting_exists(profile, SETTING_DYNAMIC_HZ);
    settings.of[SETTING_KEEPALIVE] = profile->keepalive_seconds;
    for (Setting lazy = SETTING_LAZY_DEL; lazy <= SETTING_LAZY_FLUSH; lazy++) {
        settings.of[lazy] = profile->frees_lazily;
    }
    settings.of[SETTING_IO_THREADS_READ] = profile->threads_always_read;
    return settings;
}

const char *setting_name(const Profile *profile, Setting setting) {
    const SettingRule *const rule = &RULES[setting];
    return profile->pack == ENCODING_ZIPLIST && rule->alias != NULL ? rule->alias : rule->name;
}

Lack setting_lack(const Profile *profile, Setting setting, Bytes name) {
    const SettingRule *const rule = &RULES[setting];
    if (setting == SETTING_LIST_ENTRIES || setting == SETTING_LIST_VALUE) {
        return (Lack){profile->lists == LISTS_PACKED_THEN_LINKED ? LACKS_NOTHING : LACKS_SINCE,
                      V3_2, rule->name, MAKER_REDIS};
    }
    if ((setting == SETTING_DYNAMIC_HZ && profile->fixes_hz) ||
        (setting == SETTING_IO_THREADS_READ && profile->threads_always_read)) {
        return (Lack){LACKS_SINCE, profile->maker == MAKER_VALKEY ? V9_1 : profile->version,
                      rule->name, profile->maker};
    }
    if (rule->alias == NULL) {
        return profile_lack(profile, rule->since, rule->name);
    }
    return bytes_is(name, rule->alias) ? profile_lack(profile, rule->since, rule->alias)
                                       : profile_lack(profile, V7_0, rule->name);
}

bool setting_exists(const Profile *profile, Setting setting) {
    return setting_lack(profile, setting, bytes_of(setting_name(profile, setting))).kind ==
           LACKS_NOTHING;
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

Lack policy_lack(const Profile *profile, Policy policy) {
    if (policy_is_lfu(policy) || policy_is_lrm(policy)) {
        return feature_lack(profile, policy_is_lfu(policy) ? FEATURE_LFU : FEATURE_LRM);
    }
    return (Lack){.kind = LACKS_NOTHING};
}

void setting_copy(const Profile *profile, Settings *to, const Settings *from, Setting setting) {
    if (setting == SETTING_POLICY
            ? policy_lack(profile, (Policy)from->of[setting]).kind == LACKS_NOTHING
            : setting_exists(profile, setting)) {
        to->of[setting] = from->of[setting];
    }
    if (setting == SETTING_SAVE) {
        memcpy(to->save_points, from->save_points, sizeof to->save_points);
    }
}
