/* The settings that a real Redis has and keystep does not, so that none is called a typing mistake.
 */
#pragma once

#include "base/bytes.h"
#include "history/lack.h"

/* Its `what` is NULL if no version has that name. */
Lack other_setting(Version current, Bytes name);
Lack other_setting_in(const Profile *profile, Bytes name);
