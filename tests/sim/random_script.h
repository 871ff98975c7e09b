/* Seeded random scripts for property tests. They are valid and short, and reach every kind of
 * input, every encoding, rehashing, both kinds of expiry and the comparison timers. */
#pragma once

#include "base/random.h"

#include <stdio.h>

/* A script of about `lines` lines, for the caller to free. The same seed gives the same text. */
char *random_script(uint64_t seed, size_t lines);

/* In a pattern, ^ stands for 0 or 1, % for a number from 1 to 12, and ~ for one from 1 to 400. */
void random_script_line(FILE *out, const char *pattern, Random *random);
