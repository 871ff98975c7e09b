/* The options that SET shares with its relatives: a deadline, and a test of the old value. */
#pragma once

#include "commands/call.h"

typedef struct {
    const Bytes *amount; /* NULL if no deadline is given */
    TimeForm form;
} TimeOption;

/* Reads EX, PX, EXAT or PXAT at argv[*at], and leaves *at on its number. One form may be repeated.
 * Replies nothing. */
bool time_option_read(Call *call, size_t *at, TimeOption *time);

/* Leaves *deadline_ms alone if none was given. */
bool time_option_deadline(Call *call, TimeOption time, int64_t *deadline_ms);

/* For a value that is about to be stored. Returns whether it need not be, as it would be dead on
 * arrival; the key's old value, if it `exists`, has then gone. */
bool time_option_is_overdue(Call *call, int64_t deadline_ms, bool exists);

typedef enum {
    IF_ANYTHING,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_DIGEST_EQUAL,
    IF_DIGEST_NOT_EQUAL
} Test;

/* IF_ANYTHING if the word names none. */
Test test_named(Bytes word);

/* Whether it passes a key that is missing. */
static inline bool test_passes_nothing(Test test) {
    return test != IF_EQUAL && test != IF_DIGEST_EQUAL;
}

/* Fails on a digest of the wrong length. */
bool test_run(Call *call, Test test, Bytes operand, const Object *string, bool *passes);

/* The XXH3 hash of a string, in hexadecimal. A client that holds it need not send a long value back
 * to have it compared. */
Bytes string_digest(Call *call, const Object *string, Digits *digits);
