/* One row for each command, and the parts they share. Values crowd around the limits at which an
 * encoding or a byte format changes. An alternative written twice is twice as likely. */
#include "support/grammar.h"

// clang-format off
static const struct {
    const char *name, *alternatives;
} RULES[] = {
#include "support/grammar/parts.def"
#include "support/grammar/strings.def"
#include "support/grammar/bitmaps.def"
#include "support/grammar/hashes.def"
#include "support/grammar/fields.def"
#include "support/grammar/lists.def"
#include "support/grammar/sets.def"
#include "support/grammar/zsets.def"
#include "support/grammar/keys.def"
#include "support/grammar/deadlines.def"
#include "support/grammar/scan.def"
#include "support/grammar/values.def"
#include "support/grammar/transactions.def"
#include "support/grammar/server.def"
#include "support/grammar/blocking.def"
#include "support/grammar/sketches.def"
};
// clang-format on

const char *grammar_rule(Bytes name) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (bytes_equal(name, bytes_of(RULES[i].name))) {
            return RULES[i].alternatives;
        }
    }
    return NULL;
}
