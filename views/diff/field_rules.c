/* Rules on the deadlines of a hash's fields, which Redis and Valkey each solved in their own way.
 */
#include "diff/rules.h"

/* If one has no such thing, it refused the command that set a deadline, and that is the reason. */
static bool both_expire_fields(const Pair *pair) {
    const FieldExpiry own = pair->own->profile->field_expiry;
    const FieldExpiry other = pair->other->profile->field_expiry;
    return own != other && own != FIELDS_NEVER_EXPIRE && other != FIELDS_NEVER_EXPIRE;
}

static Text sweep_clause(const Pair *pair) {
    const bool is_in_order = pair->own->profile->field_expiry == FIELDS_IN_EBUCKETS;
    return CLAUSE(pair, is_in_order ? MSG_APART_FIELDS_IN_ORDER : MSG_APART_FIELDS_SAMPLED,
                  pair->own->fields.expired);
}

static Message meeting_of(const Outcome *outcome) {
    const FieldDeeds *const fields = &outcome->fields;
    if (!outcome->profile->reads_free_fields) {
        return fields->expired > 0 ? MSG_APART_FIELD_WRITTEN_OVER : MSG_APART_FIELD_LOOKED_PAST;
    }
    if (fields->expired > 0) {
        return outcome->held.exists ? MSG_APART_FIELD_FREED : MSG_APART_FIELD_FREED_LAST;
    }
    return fields->timed > 0 ? MSG_APART_FIELD_REVIVED : MSG_APART_FIELD_TAKEN_ALIVE;
}

static Text meeting_clause(const Pair *pair) {
    return CLAUSE(pair, meeting_of(pair->own), "");
}

Reason dead_field_rule(const Pair *pair) {
    const bool frees_otherwise = pair_differs(pair, FACET_FIELDS);
    if (!both_expire_fields(pair) || !(frees_otherwise || pair_differs(pair, FACET_REPLY))) {
        return NO_REASON;
    }
    if (pair->input->kind == INPUT_WAIT) {
        return frees_otherwise ? contrast(pair, sweep_clause, SIGHT_FIELDS) : NO_REASON;
    }
    const bool own_frees = pair->own->profile->reads_free_fields;
    const FieldDeeds *const eager = own_frees ? &pair->own->fields : &pair->other->fields;
    const FieldDeeds *const wary = own_frees ? &pair->other->fields : &pair->own->fields;
    /* Where only the wary one meets a dead field and the replies agree, the other's is gone. */
    const bool both_meet_it =
        wary->hidden + wary->expired > 0 &&
        (eager->expired > 0 || (eager->hidden == 0 && pair_differs(pair, FACET_REPLY)));
    return both_meet_it ? contrast(pair, meeting_clause, SIGHT_FIELDS) : NO_REASON;
}

static Text form_clause(const Pair *pair) {
    const Held *const held = &pair->own->held;
    if (held->encoding == ENCODING_LISTPACKEX) {
        return CLAUSE(pair,
                      held->has_field_deadlines ? MSG_APART_LISTPACKEX : MSG_APART_STAYS_LISTPACKEX,
                      "");
    }
    return CLAUSE(pair,
                  held->encoding == ENCODING_HASHTABLE ? MSG_APART_NO_LISTPACKEX
                                                       : MSG_APART_PLAIN_LISTPACK,
                  held->length);
}

static bool has_one_listpackex(const Pair *pair) {
    return (pair->own->held.encoding == ENCODING_LISTPACKEX) !=
           (pair->other->held.encoding == ENCODING_LISTPACKEX);
}

Reason field_encoding_rule(const Pair *pair) {
    return both_expire_fields(pair) && pair_is_about_encoding(pair) && has_one_listpackex(pair)
               ? contrast(pair, form_clause, SIGHT_VALUE)
               : NO_REASON;
}

static Text order_clause(const Pair *pair) {
    const Encoding encoding = pair->own->held.encoding;
    if (encoding == ENCODING_LISTPACKEX) {
        return CLAUSE(pair, MSG_APART_ORDER_OF_DEADLINES, "");
    }
    return CLAUSE(
        pair,
        encoding == ENCODING_HASHTABLE ? MSG_APART_ORDER_OF_SLOTS : MSG_APART_ORDER_OF_ARRIVAL, "");
}

static Text rounding_clause(const Pair *pair) {
    return CLAUSE(pair,
                  pair->own->profile->rounds_field_ttls_up ? MSG_APART_ROUNDS_UP
                                                           : MSG_APART_ROUNDS_TO_NEAREST,
                  "");
}

Reason field_reply_rule(const Pair *pair) {
    if (!pair_differs(pair, FACET_REPLY)) {
        return NO_REASON;
    }
    if (has_one_listpackex(pair) && replies_are_reordered(pair->own, pair->other)) {
        return contrast(pair, order_clause, SIGHT_VALUE);
    }
    const int64_t spare_ms = pair->own->fields.spare_ms;
    return spare_ms > 0 && pair->other->fields.spare_ms > 0 &&
                   pair->own->profile->rounds_field_ttls_up !=
                       pair->other->profile->rounds_field_ttls_up
               ? contrast_after(SAY(pair->language, MSG_APART_SPARE_MS, spare_ms), pair,
                                rounding_clause, SIGHT_FIELDS)
               : NO_REASON;
}
