/* The behaviours of commands that differ in Redis 8.8 and Valkey 9.1: fields of Profile, and their
 * values in the two rows. Each value ends in a comma. */
#pragma once

// clang-format off
#define COMMANDS_FIELDS \
    Maker maker; /* whose line of releases it is in; Valkey's `version` is the one it forked from */

#define COMMANDS_8_8

#define COMMANDS_VALKEY_9_1 \
    .maker = MAKER_VALKEY,
// clang-format on
