/* Spellings, in the order of the enum. */
#include "persistence/fsync_policy.h"

const char *const FSYNC_NAMES[] = {"everysec", "always", "no"};
