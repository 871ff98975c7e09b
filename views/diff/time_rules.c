/* Rules on what is freed, and when: dead keys, victims of eviction, and lazy freeing. */
#include "diff/rules.h"

#include "strings/lines.h"

static Text past_deadline_clause(const Pair *pair) {
    return CLAUSE(
        pair, pair->own->stores_dead_key ? MSG_APART_STORES_DEAD : MSG_APART_STORES_NOTHING, "");
}

static Text sweep_clause(const Pair *pair) {
    static const Message ORDERS[] = {[SWEEP_AT_RANDOM] = MSG_APART_SWEEPS_AT_RANDOM,
                                     [SWEEP_BY_INDEX] = MSG_APART_SWEEPS_BY_INDEX,
                                     [SWEEP_IN_SCAN_ORDER] = MSG_APART_SWEEPS_AS_SCAN};
    const Profile *const profile = pair->own->profile;
    return CLAUSE(pair, profile->has_cache_lines ? MSG_APART_SWEEPS_LINES : ORDERS[profile->sweep],
                  pair->own->expired);
}

static Text lookup_clause(const Pair *pair) {
    const bool keys_frees_dead = pair->own->profile->keys_frees_dead;
    if (pair_runs(pair, command_keys) && keys_frees_dead != pair->other->profile->keys_frees_dead) {
        return CLAUSE(pair, keys_frees_dead ? MSG_APART_KEYS_FREES : MSG_APART_KEYS_HIDES,
                      pair->own->expired);
    }
    return CLAUSE(pair, MSG_APART_FREES_ON_THE_WAY, pair->own->expired);
}

static bool is_out_of_memory(const Outcome *outcome) {
    return outcome->reply != NULL && line_starts_with(bytes_of(outcome->reply), "(error) OOM");
}

static Text eviction_clause(const Pair *pair) {
    if (pair->own->evicted == 0 && !is_out_of_memory(pair->own)) {
        return CLAUSE(pair, MSG_APART_EVICTS_NONE, pair->own->used_before);
    }
    return CLAUSE(pair, is_out_of_memory(pair->own) ? MSG_APART_IS_FULL : MSG_APART_EVICTS,
                  pair->own->used_before, pair->own->evicted);
}

Reason dead_key_rule(const Pair *pair) {
    const Outcome *const own = pair->own;
    const Outcome *const other = pair->other;
    if (own->stores_dead_key != other->stores_dead_key && own->held.exists != other->held.exists &&
        !pair_differs(pair, FACET_REPLY)) {
        return contrast(pair, past_deadline_clause, SIGHT_KEYS);
    }
    const bool frees_otherwise = pair_differs(pair, FACET_KEYS);
    if (is_out_of_memory(own) != is_out_of_memory(other) ||
        (frees_otherwise && own->evicted != other->evicted)) {
        return contrast_after(SAY(pair->language, MSG_APART_EVICTION, ""), pair, eviction_clause,
                              SIGHT_KEYS);
    }
    if (!frees_otherwise || own->expired == other->expired) {
        return NO_REASON;
    }
    if (pair->input->kind == INPUT_WAIT && own->profile->sweep == other->profile->sweep &&
        own->profile->has_cache_lines == other->profile->has_cache_lines) {
        return contrast_after(SAY(pair->language, MSG_APART_SAME_SWEEP, ""), pair, lookup_clause,
                              SIGHT_KEYS);
    }
    Reason reason =
        contrast(pair, pair->input->kind == INPUT_WAIT ? sweep_clause : lookup_clause, SIGHT_KEYS);
    reason.is_shallow = own->keys_before != other->keys_before && pair->input->kind != INPUT_WAIT;
    return reason;
}

static Text freeing_clause(const Pair *pair) {
    return CLAUSE(
        pair, pair->own->freed_lazily > 0 ? MSG_APART_FREES_LAZILY : MSG_APART_FREES_AT_ONCE, "");
}

Reason freeing_rule(const Pair *pair) {
    return pair_differs(pair, FACET_FREEING) && !pair_differs(pair, FACET_REPLY) &&
                   (pair->own->freed_lazily == 0 || pair->other->freed_lazily == 0)
               ? contrast(pair, freeing_clause, SIGHT_KEYS)
               : NO_REASON;
}
