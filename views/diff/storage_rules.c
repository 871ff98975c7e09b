/* Rules on how a value is stored: its encoding and its bytes. */
#include "diff/rules.h"

#include "pictures/labels.h"

static Text key_text(const Pair *pair) {
    return text_name(label_bytes(&pair->own->key), 20);
}

/* The encoding in which the two differ: the one that each is left with, or else began with. */
static Encoding telling_encoding(const Pair *pair) {
    const Outcome *const own = pair->own;
    const bool end_alike = own->held.encoding == pair->other->held.encoding;
    return end_alike && own->form.is_set ? own->form.from : own->held.encoding;
}

static bool are_between(const Pair *pair, Encoding one, Encoding another) {
    const Pair turned = pair_turned(pair);
    const Encoding own = telling_encoding(pair);
    const Encoding other = telling_encoding(&turned);
    return (own == one && other == another) || (own == another && other == one);
}

static Text embedding_clause(const Pair *pair) {
    static const Message HOMES[] = {[KEY_IN_ENTRY] = MSG_APART_EMBEDS,
                                    [KEY_IN_OBJECT] = MSG_APART_EMBEDS_WITH_KEY,
                                    [KEY_IN_LEANER_OBJECT] = MSG_APART_EMBEDS_LEANER};
    const Held *const held = &pair->own->held;
    const KeyHome home = pair->own->profile->key_home;
    if (held->encoding == ENCODING_RAW && (int64_t)held->length <= held->embstr_limit) {
        return CLAUSE(pair, MSG_APART_STAYS_RAW, "");
    }
    return CLAUSE(pair,
                  home == KEY_IN_LEANER_OBJECT && held->has_deadline_room
                      ? MSG_APART_EMBEDS_DEADLINE
                      : HOMES[home],
                  held->embstr_limit < 0 ? 0 : held->embstr_limit);
}

static Text list_clause(const Pair *pair) {
    static const Message LAYOUTS[] = {[LISTS_PACKED_THEN_LINKED] = MSG_APART_LISTS_LINKED,
                                      [LISTS_ALWAYS_QUICK] = MSG_APART_LISTS_QUICK,
                                      [LISTS_PACKED_OR_QUICK] = MSG_APART_LISTS_EITHER};
    return CLAUSE(pair, LAYOUTS[pair->own->profile->lists], "");
}

static Text pack_clause(const Pair *pair) {
    return CLAUSE(
        pair, pair->own->profile->pack == ENCODING_ZIPLIST ? MSG_APART_ZIPLIST : MSG_APART_LISTPACK,
        "");
}

static Text set_clause(const Pair *pair) {
    return CLAUSE(
        pair, pair->own->profile->listpack_sets ? MSG_APART_SETS_PACKED : MSG_APART_SETS_UNPACKED,
        pair->own->held.length);
}

static Text form_clause(const Pair *pair) {
    const Form *const form = &pair->own->form;
    const char *const encoding = ENCODING_NAMES[form->is_set ? form->to : pair->own->held.encoding];
    if (form->is_conversion || (form->is_set && form->amount > form->limit)) {
        return CLAUSE(pair, MSG_APART_MAKES_IT, key_text(pair), ENCODING_NAMES[form->to],
                      reason_text(pair->language, form->reason, form->amount, form->limit));
    }
    return CLAUSE(
        pair, form->is_set || pair->own->held.exists ? MSG_APART_HAS_IT_AS : MSG_APART_LEAVES_IT,
        key_text(pair), encoding);
}

static Reason contrast_encodings(const Pair *pair) {
    const Profile *const own = pair->own->profile;
    const Profile *const other = pair->other->profile;
    const Held *const held = &pair->own->held;
    /* Both may be raw by now, if one has only just stopped fitting. */
    const bool is_edited =
        pair->own->form.reason == REASON_EDITED || pair->other->form.reason == REASON_EDITED;
    if (are_between(pair, ENCODING_EMBSTR, ENCODING_RAW) && !is_edited && held->exists) {
        return contrast_after(SAY(pair->language, MSG_APART_LENGTH, held->length), pair,
                              embedding_clause, SIGHT_OBJECT);
    }
    if (are_between(pair, ENCODING_ZIPLIST, ENCODING_LISTPACK)) {
        return contrast(pair, pack_clause, SIGHT_VALUE);
    }
    if (held->type == TYPE_LIST && own->lists != other->lists) {
        return contrast(pair, list_clause, SIGHT_VALUE);
    }
    if (own->listpack_sets != other->listpack_sets && held->type == TYPE_SET &&
        are_between(pair, ENCODING_LISTPACK, ENCODING_HASHTABLE) &&
        held->encoding != pair->other->held.encoding) {
        return contrast(pair, set_clause, SIGHT_VALUE);
    }
    Reason reason = contrast(pair, form_clause, SIGHT_VALUE);
    reason.is_shallow = true;
    return reason;
}

bool pair_is_about_encoding(const Pair *pair) {
    const Outcome *const own = pair->own;
    const Outcome *const other = pair->other;
    if (!are_of_one_key(own, other) || own->held.exists != other->held.exists ||
        own->held.type != other->held.type) {
        return false;
    }
    const bool one_has_a_table = (own->own_table.buckets == 0) != (other->own_table.buckets == 0);
    const bool is_in_view =
        pair_runs(pair, command_object_encoding) || pair_runs(pair, command_debug_htstats_key) ||
        pair_runs(pair, command_debug_object) || likeness_of(own, other) == LIKENESS_OTHER_INSIDE ||
        (one_has_a_table && pair_differs(pair, FACET_TABLE) && !pair_differs(pair, FACET_REPLY));
    return pair_differs(pair, FACET_ENCODING) ||
           (is_in_view && own->held.encoding != other->held.encoding);
}

Reason encoding_rule(const Pair *pair) {
    return pair_is_about_encoding(pair) ? contrast_encodings(pair) : NO_REASON;
}

static Text cascade_clause(const Pair *pair) {
    const Outcome *const own = pair->own;
    if (own->cascaded > 0) {
        return CLAUSE(pair, MSG_APART_CASCADES, own->cascaded);
    }
    return CLAUSE(pair,
                  own->profile->pack == ENCODING_LISTPACK ? MSG_APART_NEVER_CASCADES
                                                          : MSG_APART_NO_CASCADE,
                  "");
}

Reason cascade_rule(const Pair *pair) {
    return pair_differs(pair, FACET_CASCADE) ? contrast(pair, cascade_clause, SIGHT_VALUE)
                                             : NO_REASON;
}

static Text sharing_clause(const Pair *pair) {
    const Profile *const profile = pair->own->profile;
    if (pair->own->held.is_shared) {
        return CLAUSE(pair,
                      profile->counts_shared_integers ? MSG_APART_SHARES_COUNTED : MSG_APART_SHARES,
                      "");
    }
    return CLAUSE(
        pair, profile->key_home == KEY_IN_ENTRY ? MSG_APART_UNSHARED : MSG_APART_CANNOT_SHARE, "");
}

Reason sharing_rule(const Pair *pair) {
    const bool either_shares = pair->own->held.is_shared || pair->other->held.is_shared;
    return pair_runs(pair, command_object_refcount) && pair_differs(pair, FACET_REPLY) &&
                   either_shares && pair->own->held.exists && pair->other->held.exists
               ? contrast(pair, sharing_clause, SIGHT_OBJECT)
               : NO_REASON;
}

static Text memory_clause(const Pair *pair) {
    static const Message HOMES[] = {[KEY_IN_ENTRY] = MSG_APART_BYTES_APART,
                                    [KEY_IN_OBJECT] = MSG_APART_BYTES_TOGETHER,
                                    [KEY_IN_LEANER_OBJECT] = MSG_APART_BYTES_TOGETHER};
    const Held *const held = &pair->own->held;
    const Profile *const own = pair->own->profile;
    const Profile *const other = pair->other->profile;
    if (held->encoding != pair->other->held.encoding) {
        return CLAUSE(pair, MSG_APART_BYTES_AS, held->bytes, ENCODING_NAMES[held->encoding]);
    }
    if ((own->key_home == KEY_IN_ENTRY) != (other->key_home == KEY_IN_ENTRY)) {
        return CLAUSE(pair, HOMES[own->key_home], held->bytes);
    }
    if (own->key_home != other->key_home && held->encoding == ENCODING_EMBSTR) {
        return CLAUSE(pair,
                      own->key_home == KEY_IN_OBJECT ? MSG_APART_BYTES_POINTER
                                                     : MSG_APART_BYTES_NO_POINTER,
                      held->bytes);
    }
    if (own->has_cache_lines != other->has_cache_lines && pair->own->own_table.buckets > 0) {
        return CLAUSE(pair, own->has_cache_lines ? MSG_APART_BYTES_LINES : MSG_APART_BYTES_CHAINS,
                      held->bytes, pair->own->own_table.buckets);
    }
    if (own->counts_exact_bytes != other->counts_exact_bytes && held->type != TYPE_STRING) {
        return CLAUSE(pair,
                      own->counts_exact_bytes ? MSG_APART_BYTES_EXACT : MSG_APART_BYTES_BLOCKS,
                      held->bytes);
    }
    if (own->fixed_sds_header != other->fixed_sds_header && held->type == TYPE_STRING &&
        held->encoding != ENCODING_INT) {
        return CLAUSE(pair,
                      own->fixed_sds_header ? MSG_APART_BYTES_FIXED_SDS : MSG_APART_BYTES_SMALL_SDS,
                      held->bytes);
    }
    if (own->sizes.quantum != other->sizes.quantum) {
        return CLAUSE(pair, MSG_APART_BYTES_ROUNDED, held->bytes, own->sizes.quantum);
    }
    return CLAUSE(pair, MSG_APART_BYTES_AS, held->bytes, ENCODING_NAMES[held->encoding]);
}

Reason memory_rule(const Pair *pair) {
    const Held *const own = &pair->own->held;
    const Held *const other = &pair->other->held;
    const bool is_asked = pair_runs(pair, command_memory_usage) && own->exists && other->exists &&
                          own->bytes != other->bytes && own->length == other->length;
    return is_asked || likeness_of(pair->own, pair->other) == LIKENESS_OTHER_INSIDE
               ? contrast(pair, memory_clause,
                          own->type == TYPE_STRING ? SIGHT_OBJECT : SIGHT_VALUE)
               : NO_REASON;
}
