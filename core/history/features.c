/* The table of features. */
#include "history/features.h"

Lack feature_lack(const Profile *profile, Feature feature) {
    static const struct {
        Version came;
        const char *text;
    } FEATURES[FEATURE_COUNT] = {
#define FEATURE(NAME, version, text) {version, text},
#include "history/features.def"
#undef FEATURE
    };
    return profile_lack(profile, FEATURES[feature].came, FEATURES[feature].text);
}
