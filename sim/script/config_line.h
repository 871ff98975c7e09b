/* The words of an @config: a setting's name, and its value as redis.conf would have it. */
#pragma once

#include "script/words.h"
#include "settings.h"

/* Changes that one setting, and says which it was. */
bool config_line_read(const Words *words, Settings *settings, Setting *setting, Problem *problem);
