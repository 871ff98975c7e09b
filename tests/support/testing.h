/* What every test file starts with: cmocka, and the headers that must come before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/bytes.h"

/* Declares a test that takes no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* What a suite returns when it could not run at all; ctest then lists it as skipped. */
enum {
    SUITE_SKIPPED = 77
};

#define assert_bytes(actual, expected) assert_bytes_at(actual, expected, __FILE__, __LINE__)
#define assert_contains(text, part) assert_contains_at(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_contains_at(text, part, false, __FILE__, __LINE__)

void assert_bytes_at(Bytes actual, const char *expected, const char *file, int line);
void assert_contains_at(const char *text, const char *part, bool wanted, const char *file,
                        int line);
