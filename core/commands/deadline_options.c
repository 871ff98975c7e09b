/* Reading and testing them. */
#include "commands/deadline_options.h"

bool time_form_of(Bytes word, TimeForm *form) {
    static const char *const WORDS[] = {
        [IN_SECONDS] = "EX", [IN_MS] = "PX", [AT_SECONDS] = "EXAT", [AT_MS] = "PXAT"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (bytes_is(word, WORDS[i])) {
            *form = (TimeForm)i;
            return true;
        }
    }
    return false;
}

bool conditions_add(Conditions *c, Bytes word) {
    static const char *const WORDS[] = {"NX", "XX", "GT", "LT"};
    bool *const flags[] = {&c->nx, &c->xx, &c->gt, &c->lt};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *flags[i] |= bytes_is(word, WORDS[i]);
    }
    return bytes_is_any(word, WORDS, COUNT_OF(WORDS));
}

bool conditions_read(Call *call, size_t first, size_t end, Conditions *c) {
    for (size_t i = first; i < end; i++) {
        if (!conditions_add(c, call->argv[i])) {
            return reply_error(call->reply, "ERR Unsupported option %.*s", QUOTED(call->argv[i]));
        }
    }
    if (c->nx && (c->xx || c->gt || c->lt)) {
        return reply_error(call->reply,
                           "ERR NX and XX, GT or LT options at the same time are not compatible");
    }
    return !(c->gt && c->lt) ||
           reply_error(call->reply, "ERR GT and LT options at the same time are not compatible");
}

/* Having no deadline counts as having the latest one possible. */
bool conditions_permit(Conditions c, int64_t current_ms, int64_t wanted_ms) {
    if (current_ms == NO_DEADLINE) {
        return !c.xx && !c.gt;
    }
    return !c.nx && (!c.gt || wanted_ms > current_ms) && (!c.lt || wanted_ms < current_ms);
}
