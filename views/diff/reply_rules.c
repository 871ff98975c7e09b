/* Rules on replies: what a version lacks, what it words or reckons in its own way, and what is
 * left to say when no rule knows better. */
#include "diff/rules.h"

#include "pictures/labels.h"
#include "strings/lines.h"

#include <string.h>

enum {
    QUOTED_WIDTH = 64
};

static bool refuses(const Outcome *outcome) {
    return outcome->reply != NULL && line_starts_with(bytes_of(outcome->reply), "(error)");
}

static Text lack_clause(const Pair *pair) {
    static const Message WORDS[] = {[LACKS_NOTHING] = MSG_APART_HAS_IT,
                                    [LACKS_UNTIL] = MSG_APART_CAME,
                                    [LACKS_BY] = MSG_APART_CAME_BY,
                                    [LACKS_SINCE] = MSG_APART_WENT};
    const Lack lack = pair->own->lack;
    return CLAUSE(pair, WORDS[lack.kind], lack.kind == LACKS_NOTHING ? "" : lack.what,
                  maker_name(lack.maker), version_text(lack.version));
}

/* Redis and Valkey each made a command to delete a key only if it has a given value. */
static const char *counterpart_of(const Pair *lacking) {
    const Profile *const profile = lacking->own->profile;
    if (pair_runs(lacking, command_delex) && profile->maker == MAKER_VALKEY) {
        return "DELIFEQ key value";
    }
    return pair_runs(lacking, command_delifeq) && profile->dialect == DIALECT_REDIS_8
               ? "DELEX key IFEQ value"
               : NULL;
}

Reason lack_rule(const Pair *pair) {
    if (pair_differs(pair, FACET_LACK)) {
        const Pair lacking = pair->own->lack.kind != LACKS_NOTHING ? *pair : pair_turned(pair);
        Reason reason = contrast(&lacking, lack_clause, SIGHT_AT_REST);
        const char *const instead = counterpart_of(&lacking);
        if (instead != NULL) {
            append_sentence(&reason.sentence, pair->language,
                            CLAUSE(&lacking, MSG_APART_INSTEAD, instead).s);
        }
        return reason;
    }
    if (pair->own->lack.kind == LACKS_NOTHING) {
        return NO_REASON;
    }
    return (Reason){SAY(pair->language, MSG_APART_NEITHER_HAS, pair->own->lack.what), SIGHT_AT_REST,
                    false};
}

static Text dump_clause(const Pair *pair) {
    return CLAUSE(pair, MSG_APART_DUMPS, pair->own->profile->rdb_version,
                  ENCODING_NAMES[pair->own->held.encoding]);
}

static Text estimate_clause(const Pair *pair) {
    return CLAUSE(pair, pair->own->profile->ertl_estimate ? MSG_APART_ERTL : MSG_APART_FLAJOLET,
                  "");
}

static Text score_clause(const Pair *pair) {
    return CLAUSE(
        pair, pair->own->profile->shortest_scores ? MSG_APART_SHORTEST : MSG_APART_SEVENTEEN_DIGITS,
        "");
}

static bool has_long_fraction(const char *reply) {
    size_t digits = 0;
    for (; reply != NULL && *reply != '\0' && digits < 15; reply++) {
        digits = (*reply >= '0' && *reply <= '9') || *reply == '.' ? digits + 1 : 0;
    }
    return digits >= 15;
}

static bool is_by_luck(const Pair *pair) {
    return pair_runs(pair, command_spop) || pair_runs(pair, command_srandmember) ||
           pair_runs(pair, command_hrandfield) || pair_runs(pair, command_zrandmember) ||
           pair_runs(pair, command_randomkey);
}

/* A sentence that is the same for any two versions, or MESSAGE_COUNT. */
static Message nature_of(const Pair *pair) {
    if (is_by_luck(pair)) {
        return MSG_APART_BY_LUCK;
    }
    if (pair->own->command->family == FAMILY_SCAN &&
        pair->own->key_table.entries == pair->other->key_table.entries &&
        pair->own->held.length == pair->other->held.length) {
        return MSG_APART_SCAN_ORDER;
    }
    if (pair_runs(pair, command_info) || pair_runs(pair, command_hello)) {
        return MSG_APART_ABOUT_ITSELF;
    }
    return MESSAGE_COUNT;
}

Reason reply_rule(const Pair *pair) {
    const Outcome *const own = pair->own;
    const Outcome *const other = pair->other;
    if (!pair_differs(pair, FACET_REPLY)) {
        return NO_REASON;
    }
    if (refuses(own) && refuses(other)) {
        return (Reason){SAY(pair->language, MSG_APART_BOTH_REFUSE, ""), SIGHT_AT_REST, false};
    }
    if (refuses(own) || refuses(other) || own->command == NULL ||
        own->held.exists != other->held.exists) {
        return NO_REASON;
    }
    if (pair_runs(pair, command_dump)) {
        return contrast(pair, dump_clause, SIGHT_VALUE);
    }
    if (pair_runs(pair, command_pfcount) &&
        own->profile->ertl_estimate != other->profile->ertl_estimate) {
        return contrast(pair, estimate_clause, SIGHT_AT_REST);
    }
    if (own->profile->shortest_scores != other->profile->shortest_scores &&
        own->command->family == FAMILY_ZSET &&
        has_long_fraction(own->profile->shortest_scores ? other->reply : own->reply)) {
        return contrast(pair, score_clause, SIGHT_AT_REST);
    }
    const Message nature = nature_of(pair);
    return nature == MESSAGE_COUNT
               ? NO_REASON
               : (Reason){SAY(pair->language, nature, ""), SIGHT_AT_REST, false};
}

/* The first line of the reply that the other side does not have in that place. */
static Text first_own_line(const Pair *pair) {
    Bytes own = bytes_of(pair->own->reply);
    Bytes other = bytes_of(pair->other->reply == NULL ? "" : pair->other->reply);
    Bytes theirs;
    for (Bytes line; lines_next(&own, &line);) {
        if (!lines_next(&other, &theirs) || !bytes_equal(line, theirs)) {
            line = line_trim(line);
            const size_t skipped = line_starts_with(line, "(error) ") ? strlen("(error) ") : 0;
            return text_cut(bytes_slice(line, skipped, line.length), QUOTED_WIDTH);
        }
    }
    return text_of_string(message(pair->language, MSG_APART_NO_MORE));
}

static Facet first_differing(const Pair *pair) {
    Facet facet = FACET_REPLY;
    while (!pair_differs(pair, facet)) {
        facet++;
    }
    return facet;
}

static Text deed_clause(const Pair *pair) {
    const Facet facet = first_differing(pair);
    Text room;
    if (facet != FACET_REPLY) {
        return CLAUSE(pair, MSG_APART_IN_FACET, facet_name(facet, pair->language),
                      facet_text(pair->own, facet, pair->language, &room));
    }
    if (pair->own->reply == NULL) {
        return CLAUSE(pair, MSG_APART_IS_SILENT, "");
    }
    return CLAUSE(pair, refuses(pair->own) ? MSG_APART_REFUSES : MSG_APART_ANSWERS,
                  first_own_line(pair));
}

Reason plain_rule(const Pair *pair) {
    const Held *const held = &pair->own->held;
    if (input_acts(pair->input) && likeness_of(pair->own, pair->other) == LIKENESS_DIFFERENT) {
        Reason reason = contrast(pair, deed_clause, SIGHT_AT_REST);
        reason.is_shallow = true;
        return reason;
    }
    if (replies_are_reordered(pair->own, pair->other)) {
        return (Reason){SAY(pair->language, MSG_APART_ANY_ORDER, ""), SIGHT_AT_REST, false};
    }
    const bool both_hold = held->bytes > 0 && held->bytes == pair->other->held.bytes &&
                           are_of_one_key(pair->own, pair->other);
    return (Reason){SAY(pair->language, both_hold ? MSG_APART_SAME_KEY : MSG_APART_SAME,
                        text_name(label_bytes(&pair->own->key), 20), ENCODING_NAMES[held->encoding],
                        held->bytes),
                    SIGHT_AT_REST, false};
}
