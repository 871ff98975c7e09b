/* Only `save` has a value of several words. */
#include "script/config_line.h"

#include "history/other_settings.h"
#include "setting_text.h"

bool config_line_read(const Words *words, Settings *settings, Setting *setting, Problem *problem) {
    *setting = setting_named(words->at[0]);
    if (*setting == SETTING_COUNT || setting_rule(*setting)->form == SETTING_IS_FIXED) {
        const bool is_real =
            *setting != SETTING_COUNT || other_setting(V3_0, words->at[0]).what != NULL;
        return problem_set(problem,
                           is_real ? PROBLEM_SETTING_NOT_SIMULATED : PROBLEM_NO_SUCH_SETTING,
                           words->at[0]);
    }
    const Bytes name = bytes_of(setting_rule(*setting)->name);
    if (words->count != 2 && *setting != SETTING_SAVE) {
        return problem_set(problem, PROBLEM_CONFIG_WORDS, name);
    }
    Buffer value = {.pool = words->pool};
    Buffer why = {.pool = words->pool};
    for (size_t i = 1; i < words->count; i++) {
        buffer_append(&value, bytes_of(i > 1 ? " " : ""));
        buffer_append(&value, words->at[i]);
    }
    const bool ok = setting_read(settings, *setting, buffer_bytes(&value), &why);
    buffer_release(&value);
    buffer_release(&why);
    return ok || problem_set(problem, PROBLEM_CONFIG_VALUE, name);
}
