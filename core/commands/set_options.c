/* Reading those options, and carrying them out. */
#include "commands/set_options.h"

#include "commands/deadline_options.h"
#include "types/string_value.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum {
    DIGEST_LENGTH = 16
};

bool time_option_read(Call *call, size_t *at, TimeOption *time) {
    TimeForm form = IN_SECONDS;
    if (!time_form_of(call->argv[*at], &form) ||
        (form >= AT_SECONDS && !call_has(call, FEATURE_SET_AT)) || *at + 1 == call->argc ||
        (time->amount != NULL && form != time->form)) {
        return false;
    }
    *time = (TimeOption){&call->argv[++*at], form};
    return true;
}

bool time_option_deadline(Call *call, TimeOption time, int64_t *deadline_ms) {
    int64_t amount = 0;
    return time.amount == NULL || (call_integer(call, *time.amount, &amount) &&
                                   (amount > 0 || call_fail_expire_time(call)) &&
                                   call_deadline(call, amount, time.form, deadline_ms));
}

bool time_option_is_overdue(Call *call, int64_t deadline_ms, bool exists) {
    const PastDeadline past = call->ctx->profile->past_deadline;
    if (past == PAST_IS_STORED || deadline_ms == NO_DEADLINE || deadline_ms > call->now_ms) {
        return false;
    }
    if (exists) {
        call_delete_overdue(call, call->argv[1], SETTING_LAZY_SERVER_DEL);
    }
    /* Redis counts the value that it did not store; Valkey, the one that it deleted. */
    call->engine->ledger.stats.expired += past == PAST_IS_NOT_STORED ? 1 : 0;
    return true;
}

Test test_named(Bytes word) {
    static const char *const WORDS[] = {[IF_EQUAL] = "IFEQ", "IFNE", "IFDEQ", "IFDNE"};
    Test test = IF_DIGEST_NOT_EQUAL;
    while (test != IF_ANYTHING && !bytes_is(word, WORDS[test])) {
        test--;
    }
    return test;
}

Bytes string_digest(Call *call, const Object *string, Digits *digits) {
    const Bytes text = string_text(string, digits);
    const uint64_t hash = XXH3_64bits(text.data, text.length);
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, text.length);
    (void)snprintf(digits->text, sizeof digits->text, "%016" PRIx64, hash);
    return (Bytes){digits->text, DIGEST_LENGTH};
}

bool test_run(Call *call, Test test, Bytes operand, const Object *string, bool *passes) {
    Digits digits;
    const bool by_digest = test == IF_DIGEST_EQUAL || test == IF_DIGEST_NOT_EQUAL;
    if (by_digest && operand.length != DIGEST_LENGTH) {
        return reply_error(call->reply, "ERR must be exactly %d hexadecimal characters",
                           DIGEST_LENGTH);
    }
    const bool is_same = by_digest ? bytes_is(operand, string_digest(call, string, &digits).data)
                                   : bytes_equal(operand, string_text(string, &digits));
    *passes = is_same != test_passes_nothing(test);
    return true;
}
