/* Seeded random scripts for property tests. They are valid and short, and reach every kind of
 * input, every encoding, rehashing, both kinds of expiry and the comparison timers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A script of about `lines` lines, for the caller to free. The same seed gives the same text. */
char *random_script(uint64_t seed, size_t lines);
