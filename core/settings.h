/* The settings that CONFIG GET and CONFIG SET reach. settings.def lists them. */
#pragma once

#include "keyspace/policy.h"
#include "profile.h"

#include <stdint.h>

typedef enum {
#define SETTING(ID, ...) SETTING_##ID,
#include "settings.def"
#undef SETTING
    SETTING_COUNT
} Setting;

typedef enum {
    SETTING_IS_NUMBER,
    SETTING_IS_MEMORY,      /* a number that may end in a unit, such as 1kb */
    SETTING_IS_SWITCH,      /* yes or no */
    SETTING_IS_CHOICE,      /* one of `words` */
    SETTING_IS_SAVE_POINTS, /* its value is how many there are */
    SETTING_IS_NOTICE_CLASSES,
    SETTING_IS_FIXED
} SettingForm;

typedef struct {
    const char *name;
    const char *alias; /* the spelling from before listpacks, or NULL */
    Version since;
    SettingForm form;
    int64_t initial, lowest, highest;
    const char *const *words;
} SettingRule;

enum {
    SAVE_POINTS_MAX = 8,
    HZ_MAX = 500,
    SAMPLES_CAP = 64
};

typedef struct {
    int64_t seconds, changes;
} SavePoint;

typedef struct {
    int64_t of[SETTING_COUNT];
    SavePoint save_points[SAVE_POINTS_MAX];
} Settings;

const SettingRule *setting_rule(Setting setting);
Settings settings_initial(const Profile *profile);

/* By either of its names; SETTING_COUNT if there is none. */
Setting setting_named(Bytes name);

/* The name that this profile's Redis knows it by. */
const char *setting_name(const Profile *profile, Setting setting);

/* Whether it does anything to what keystep simulates, rather than only be kept and read back. */
static inline bool setting_has_effect(Setting setting) {
    return setting < SETTING_TIMEOUT;
}

/* Whether the profile has it: by this one of its names, or by any. */
Lack setting_lack(const Profile *profile, Setting setting, Bytes name);
bool setting_exists(const Profile *profile, Setting setting);

Lack policy_lack(const Profile *profile, Policy policy);

/* Takes one setting over from `from`, if the profile has it. */
void setting_copy(const Profile *profile, Settings *to, const Settings *from, Setting setting);

/* Redis reads these only as it starts. */
static inline bool setting_needs_restart(Setting setting) {
    return setting == SETTING_IO_THREADS || setting == SETTING_IO_THREADS_READ;
}
