/* The table of features. */
#include "history/features.h"

Lack feature_lack(Version current, Feature feature) {
    static const struct {
        Version came;
        const char *text;
    } FEATURES[FEATURE_COUNT] = {
#define FEATURE(NAME, version, text) {version, text},
#include "history/features.def"
#undef FEATURE
    };
    return lack_until(current, FEATURES[feature].came, FEATURES[feature].text);
}
