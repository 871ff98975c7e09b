/* Rules on what is freed, and when: dead keys, victims of eviction, and lazy freeing. */
#include "diff/rules.h"

static Text past_deadline_clause(const Pair *pair) {
    return CLAUSE(pair, pair->own->stores_dead_key ? MSG_APART_STORES_DEAD : MSG_APART_STORES_NOTHING,
                  "");
}

static Text sweep_clause(const Pair *pair) {
    static const Message ORDERS[] = {[SWEEP_AT_RANDOM] = MSG_APART_SWEEPS_AT_RANDOM,
                                     [SWEEP_BY_INDEX] = MSG_APART_SWEEPS_BY_INDEX,
                                     [SWEEP_IN_SCAN_ORDER] = MSG_APART_SWEEPS_AS_SCAN};
    return CLAUSE(pair, ORDERS[pair->own->profile->sweep], pair->own->expired);
}

static Text lookup_clause(const Pair *pair) {
    return CLAUSE(pair, MSG_APART_FREES_ON_THE_WAY, pair->own->expired);
}

static Text eviction_clause(const Pair *pair) {
    return CLAUSE(pair, MSG_APART_EVICTS, pair->own->evicted);
}

Reason dead_key_rule(const Pair *pair) {
    const Outcome *const own = pair->own;
    const Outcome *const other = pair->other;
    if (own->stores_dead_key != other->stores_dead_key && own->held.exists != other->held.exists &&
        !pair_differs(pair, FACET_REPLY)) {
        return contrast(pair, past_deadline_clause, SIGHT_KEYS);
    }
    if (!pair_differs(pair, FACET_KEYS)) {
        return NO_REASON;
    }
    if (own->evicted != other->evicted) {
        const Reason reason = contrast(pair, eviction_clause, SIGHT_KEYS);
        return (Reason){SAY(pair->language, MSG_APART_EVICTION, reason.sentence), SIGHT_KEYS, false};
    }
    if (own->expired == other->expired) {
        return NO_REASON;
    }
    Reason reason =
        contrast(pair, pair->input->kind == INPUT_WAIT ? sweep_clause : lookup_clause, SIGHT_KEYS);
    reason.is_shallow = own->keys_before != other->keys_before && pair->input->kind != INPUT_WAIT;
    return reason;
}

static Text freeing_clause(const Pair *pair) {
    return CLAUSE(pair,
                  pair->own->freed_lazily > 0 ? MSG_APART_FREES_LAZILY : MSG_APART_FREES_AT_ONCE, "");
}

Reason freeing_rule(const Pair *pair) {
    return pair_differs(pair, FACET_FREEING) && !pair_differs(pair, FACET_REPLY) &&
                   (pair->own->freed_lazily == 0 || pair->other->freed_lazily == 0)
               ? contrast(pair, freeing_clause, SIGHT_KEYS)
               : NO_REASON;
}
