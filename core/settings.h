/* The settings that CONFIG GET and CONFIG SET reach. */
#pragma once

#include <stdint.h>

typedef enum {
    SETTING_HASH_ENTRIES,
    SETTING_HASH_VALUE,
    SETTING_INTSET_ENTRIES,
    SETTING_SET_ENTRIES,
    SETTING_SET_VALUE,
    SETTING_ZSET_ENTRIES,
    SETTING_ZSET_VALUE,
    SETTING_HZ,
    SETTING_EXPIRE_EFFORT,
    SETTING_ACTIVE_REHASHING,
    SETTING_COUNT
} Setting;

typedef enum {
    SETTING_IS_NUMBER,
    SETTING_IS_MEMORY, /* a number that may end in a unit, such as 1kb */
    SETTING_IS_SWITCH  /* yes or no */
} SettingForm;

typedef struct {
    const char *name;
    const char *alias; /* the spelling from before listpacks, or NULL */
    SettingForm form;
    int64_t initial, lowest, highest;
} SettingRule;

typedef struct {
    int64_t of[SETTING_COUNT];
} Settings;

const SettingRule *setting_rule(Setting setting);
Settings settings_initial(void);
