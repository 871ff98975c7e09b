/* The rule on hash tables: when each version resizes one, and to what. */
#include "diff/rules.h"

/* The rehash that the pair is about; not set if they were only asked their sizes. */
static Resize resize_of(const Pair *pair) {
    const Resize *const own = &pair->own->resize;
    return own->is_set ? *own : pair->other->resize;
}

static TableSize size_in_question(const Pair *pair) {
    const Resize resize = resize_of(pair);
    if (pair_runs(pair, command_debug_htstats_key) ||
        (resize.is_set && resize.role != DICT_KEYS && resize.role != DICT_EXPIRES)) {
        return pair->own->own_table;
    }
    return resize.is_set && resize.role == DICT_EXPIRES ? pair->own->expires_table
                                                        : pair->own->key_table;
}

static Message shrinking_of(const Profile *profile, bool is_databases, size_t entries) {
    if (profile->keeps_empty_dict && entries == 0) {
        return MSG_APART_KEEPS_EMPTY;
    }
    if (profile->has_cache_lines) {
        return MSG_APART_SHRINKS_LINES;
    }
    if (profile->resizes_by_halves) {
        return MSG_APART_SHRINKS_EIGHTH;
    }
    return is_databases ? MSG_APART_SHRINKS_IN_CRON : MSG_APART_SHRINKS_TENTH;
}

static Message growing_of(const Profile *profile) {
    if (profile->has_cache_lines) {
        return MSG_APART_GROWS_LINES;
    }
    return profile->doubles_the_used ? MSG_APART_GROWS_TWICE : MSG_APART_GROWS_CHAINS;
}

static Text habit_of(const Pair *pair) {
    const Profile *const profile = pair->own->profile;
    const Pair turned = pair_turned(pair);
    const Resize resize = resize_of(pair);
    const TableSize sizes[2] = {size_in_question(pair), size_in_question(&turned)};
    const bool has_lines = profile->has_cache_lines || pair->other->profile->has_cache_lines;
    const bool has_shrunk = !has_lines && (sizes[0].buckets > 4 * sizes[0].entries ||
                                           sizes[1].buckets > 4 * sizes[1].entries);
    const bool is_databases = resize.is_set
                                  ? resize.role == DICT_KEYS || resize.role == DICT_EXPIRES
                                  : pair_runs(pair, command_debug_htstats);
    if (resize.is_set && !is_databases && !pair->own->resize.is_set && pair->own->form.is_set &&
        sizes[0].buckets > 1) {
        return SAY(pair->language, MSG_APART_PRESIZES, "");
    }
    const bool shrinks = resize.is_set ? resize.to < resize.from : has_shrunk;
    return SAY(
        pair->language,
        shrinks ? shrinking_of(profile, is_databases, sizes[0].entries) : growing_of(profile), "");
}

static Text table_clause(const Pair *pair) {
    const Resize *const resize = &pair->own->resize;
    const TableSize size = size_in_question(pair);
    const Text deed =
        resize->is_set
            ? SAY(pair->language, MSG_APART_RESIZES, resize->from, resize->to, resize->used)
            : SAY(pair->language, MSG_APART_HAS_BUCKETS, size.buckets, size.entries);
    return CLAUSE(pair, MSG_APART_HABIT, habit_of(pair), deed);
}

static Text migration_clause(const Pair *pair) {
    const Migration *const migration = &pair->own->migration;
    if (!migration->is_set) {
        return CLAUSE(pair, MSG_APART_MOVES_NOTHING, "");
    }
    return CLAUSE(pair, migration->is_sought ? MSG_APART_MOVES_SOUGHT : MSG_APART_MOVES_NEXT,
                  migration->bucket, migration->entries);
}

Reason table_rule(const Pair *pair) {
    if (likeness_of(pair->own, pair->other) == LIKENESS_OTHER_INSIDE &&
        migrations_differ(pair->own, pair->other)) {
        return contrast(pair, migration_clause, SIGHT_TABLE);
    }
    const Pair turned = pair_turned(pair);
    const TableSize own = size_in_question(pair);
    const TableSize other = size_in_question(&turned);
    const bool is_asked =
        (pair_runs(pair, command_debug_htstats) || pair_runs(pair, command_debug_htstats_key)) &&
        own.buckets != other.buckets;
    if (!is_asked && (!pair_differs(pair, FACET_TABLE) || pair_differs(pair, FACET_REPLY))) {
        return NO_REASON;
    }
    const Resize resize = resize_of(pair);
    const bool is_of_keys =
        resize.is_set && (resize.role == DICT_KEYS || resize.role == DICT_EXPIRES);
    Reason reason =
        is_of_keys
            ? contrast_after(
                  SAY(pair->language,
                      resize.role == DICT_KEYS ? MSG_APART_KEY_TABLE : MSG_APART_EXPIRES_TABLE, ""),
                  pair, table_clause, SIGHT_TABLE)
            : contrast(pair, table_clause, SIGHT_TABLE);
    reason.is_shallow = own.entries != other.entries;
    return reason;
}
