/* What clients printed, as a timeline keeps it for the screen. A million commands mostly print the
 * same few things, so a text is shared by all the entries that lately had it. */
#pragma once

#include "base/bytes.h"

enum {
    PRINTED_SLOTS = 512
};

/* Start as zero. */
typedef struct {
    struct Shared *recent[PRINTED_SLOTS];
} Printed;

/* A C string that lasts until it is dropped. */
char *printed_keep(Printed *printed, Bytes text);

/* It may be NULL. */
void printed_drop(char *text);

/* Those that have not been dropped stay good. */
void printed_release(Printed *printed);
