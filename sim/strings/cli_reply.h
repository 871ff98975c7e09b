/* Prints a RESP reply the way redis-cli does for a person. */
#pragma once

#include "base/resp.h"

#include <stdio.h>

typedef enum {
    CLI_EXACT,   /* as `redis-cli --no-raw`: every byte above 127 is \xNN */
    CLI_READABLE /* for the screen: Chinese stays Chinese */
} CliStyle;

/* Every line ends in a newline. */
void cli_reply_print(FILE *out, Bytes resp, CliStyle style);

/* The same as a string for the caller to free, going no further than `limit` bytes into `resp`. */
char *cli_reply_text(Bytes resp, CliStyle style, size_t limit);
