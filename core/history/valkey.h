/* What Valkey has added since it forked from Redis 7.2. Redis has added some of the same. */
#pragma once

#include "history/version.h"

/* What a server without `what` lacks: LACKS_NOTHING if it is not one of Valkey's additions. The
 * name is spelled as in the tables of commands, features and settings. */
Lack valkey_addition(const char *what);

/* Its new settings, of which keystep simulates none. The last is NULL. */
extern const char *const VALKEY_SETTINGS[];
