/* Each setting's names, default and range, as Redis has them. */
#include "settings.h"

#include <stddef.h>

static const SettingRule RULES[SETTING_COUNT] = {
    [SETTING_HASH_ENTRIES] = {"hash-max-listpack-entries", "hash-max-ziplist-entries",
                              SETTING_IS_NUMBER, 512, 0, INT64_MAX},
    [SETTING_HASH_VALUE] = {"hash-max-listpack-value", "hash-max-ziplist-value", SETTING_IS_MEMORY,
                            64, 0, INT64_MAX},
    [SETTING_INTSET_ENTRIES] = {"set-max-intset-entries", NULL, SETTING_IS_NUMBER, 512, 0,
                                INT64_MAX},
    [SETTING_SET_ENTRIES] = {"set-max-listpack-entries", NULL, SETTING_IS_NUMBER, 128, 0,
                             INT64_MAX},
    [SETTING_SET_VALUE] = {"set-max-listpack-value", NULL, SETTING_IS_NUMBER, 64, 0, INT64_MAX},
    [SETTING_ZSET_ENTRIES] = {"zset-max-listpack-entries", "zset-max-ziplist-entries",
                              SETTING_IS_NUMBER, 128, 0, INT64_MAX},
    [SETTING_ZSET_VALUE] = {"zset-max-listpack-value", "zset-max-ziplist-value", SETTING_IS_MEMORY,
                            64, 0, INT64_MAX},
    [SETTING_HZ] = {"hz", NULL, SETTING_IS_NUMBER, 10, 0, INT32_MAX},
    [SETTING_EXPIRE_EFFORT] = {"active-expire-effort", NULL, SETTING_IS_NUMBER, 1, 1, 10},
    [SETTING_ACTIVE_REHASHING] = {"activerehashing", NULL, SETTING_IS_SWITCH, 1, 0, 1},
};

const SettingRule *setting_rule(Setting setting) {
    return &RULES[setting];
}

Settings settings_initial(void) {
    Settings settings;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        settings.of[i] = RULES[i].initial;
    }
    return settings;
}
