/* Asks the rules in turn. Where none finds a cause in the input itself, it looks for the earlier
 * input at which the two worlds stopped being alike. */
#include "diff/reason.h"

enum {
    DIFFERENCES_SEARCHED_MAX = 256
};

/* A cause comes before what follows from it. */
static Rule *const RULES[] = {lack_rule,           dead_field_rule, dead_key_rule,    cascade_rule,
                              field_encoding_rule, encoding_rule,   field_reply_rule, sharing_rule,
                              freeing_rule,        table_rule,      memory_rule,      reply_rule,
                              plain_rule};

static Reason own_reason(const Comparison *comparison, size_t index, Language language) {
    const Pair pair = {comparison_outcome(comparison, 0, index),
                       comparison_outcome(comparison, 1, index),
                       comparison_input(comparison, index), language};
    Reason reason = NO_REASON;
    for (size_t i = 0; i < COUNT_OF(RULES) && reason.sentence.s[0] == '\0'; i++) {
        reason = RULES[i](&pair);
    }
    return reason;
}

/* A side that does not know a command does not know its key either. */
static const Outcome *knowing_outcome(const Comparison *comparison, size_t index) {
    const Outcome *const left = comparison_outcome(comparison, 0, index);
    return left->command != NULL ? left : comparison_outcome(comparison, 1, index);
}

static bool may_bear_on(const Outcome *earlier, const Outcome *later) {
    return earlier->key.length == 0 || later->key.length == 0 ||
           bytes_equal(label_bytes(&earlier->key), label_bytes(&later->key));
}

/* Whether the two worlds were left unlike. A refused read leaves them as they were. */
static bool leaves_a_mark(const Comparison *comparison, size_t index) {
    const Command *const command = knowing_outcome(comparison, index)->command;
    const bool writes =
        command != NULL && (command_writes(command) || command->handler == command_config_set);
    return comparison_differs(comparison, index, FACET_KEYS) ||
           comparison_differs(comparison, index, FACET_FIELDS) ||
           (writes && comparison_differs(comparison, index, FACET_REPLY));
}

static bool starts_afresh_between(const Comparison *comparison, size_t from, size_t to) {
    while (from < to && !input_starts_afresh(comparison_input(comparison, from))) {
        from++;
    }
    return from < to;
}

Reason reason_at(const Comparison *comparison, size_t index, Language language) {
    Reason reason = own_reason(comparison, index, language);
    const size_t rank = reason.is_shallow ? comparison_rank(comparison, index) : 0;
    for (size_t back = 1; back <= rank && back <= DIFFERENCES_SEARCHED_MAX; back++) {
        const size_t earlier = comparison->differences[rank - back];
        const bool fills_table =
            reason.sight == SIGHT_TABLE && comparison_differs(comparison, earlier, FACET_KEYS);
        if (!leaves_a_mark(comparison, earlier) ||
            !(fills_table || may_bear_on(knowing_outcome(comparison, earlier),
                                         knowing_outcome(comparison, index)))) {
            continue;
        }
        const Reason cause = own_reason(comparison, earlier, language);
        if (!cause.is_shallow && !starts_afresh_between(comparison, earlier, index)) {
            reason.sentence = SAY(language, MSG_APART_EARLIER,
                                  text_cut(comparison_input(comparison, earlier)->text, 40));
            append_sentence(&reason.sentence, language, cause.sentence.s);
            reason.sight = cause.sight;
            break;
        }
    }
    return reason;
}
