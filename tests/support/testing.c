/* Assertions that print the whole text when they fail. */
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

void assert_bytes_at(Bytes actual, const char *expected, const char *file, int line) {
    if (!bytes_equal(actual, bytes_of(expected))) {
        fprintf(stderr, "expected \"%s\", got \"%.*s\"\n", expected, (int)actual.length,
                actual.data);
        _fail(file, line);
    }
}

void assert_contains_at(const char *text, const char *part, bool wanted, const char *file,
                        int line) {
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "\"%s\" is %s:\n%s\n", part, wanted ? "missing from" : "not wanted in",
                text);
        _fail(file, line);
    }
}
