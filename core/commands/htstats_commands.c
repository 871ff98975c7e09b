/* DEBUG HTSTATS and HTSTATS-KEY: the size of a hash table, and the lengths of its chains. */
#include "commands/call.h"

enum {
    CHAINS_COUNTED = 50
};

typedef struct {
    size_t of_length[CHAINS_COUNTED];
    size_t longest;
} Chains;

/* A dict's chain is measured in entries, and a chain of cache lines in children. */
static Chains measure_chains(const Table *table, size_t side) {
    const LineTable *const lines = table_lines(table);
    Chains chains = {0};
    for (size_t bucket = 0; bucket < table_size(table, side); bucket++) {
        const size_t length = lines != NULL ? chain_children(&lines->arrays[side].buckets[bucket])
                                            : bucket_length(table_bucket(table, side, bucket));
        chains.of_length[length < CHAINS_COUNTED ? length : CHAINS_COUNTED - 1]++;
        chains.longest = length > chains.longest ? length : chains.longest;
    }
    return chains;
}

static void describe_lengths(const Chains *chains, size_t size, Buffer *out) {
    for (size_t length = 0; length < CHAINS_COUNTED; length++) {
        if (chains->of_length[length] > 0) {
            buffer_format(out, "   %zu: %zu (%.2f%%)\n", length, chains->of_length[length],
                          100 * (double)chains->of_length[length] / (double)size);
        }
    }
}

static void describe_dict(const Table *table, size_t side, bool in_full, Buffer *out) {
    const size_t size = table_size(table, side);
    const size_t used = table_used(table, side);
    if (used == 0) {
        buffer_format(out, "No stats available for empty dictionaries\n");
        return;
    }
    buffer_format(out, " table size: %zu\n number of elements: %zu\n", size, used);
    if (in_full) {
        const Chains chains = measure_chains(table, side);
        const size_t filled = size - chains.of_length[0];
        const double average = (double)used / (double)filled;
        buffer_format(out,
                      " different slots: %zu\n max chain length: %zu\n avg chain length (counted): "
                      "%.2f\n avg chain length (computed): %.2f\n Chain length distribution:\n",
                      filled, chains.longest, average, average);
        describe_lengths(&chains, size, out);
    }
}

static void describe_lines(const Table *table, size_t side, bool in_full, Buffer *out) {
    const LineArray *const array = &table_lines(table)->arrays[side];
    buffer_format(out, " table size: %zu\n number of entries: %zu\n", array->size * LINE_SLOTS,
                  array->used);
    if (side == 0) {
        buffer_format(out, " rehashing index: %lld\n",
                      table_is_rehashing(table) ? (long long)table_rehash_index(table) : -1);
    }
    if (in_full) {
        const Chains chains = measure_chains(table, side);
        buffer_format(out,
                      " top-level buckets: %zu\n child buckets: %zu\n max chain length: %zu\n"
                      " avg chain length: %f\n chain length distribution:\n",
                      array->size, array->children, chains.longest,
                      (double)array->children / (double)array->size);
        describe_lengths(&chains, array->size, out);
    }
}

static void describe_table(const Call *call, const Table *table, Buffer *out) {
    const Profile *const profile = call->ctx->profile;
    if ((profile->hides_empty_tables && table_count(table) == 0) ||
        (profile->has_cache_lines && table_buckets(table) == 0)) {
        return;
    }
    const bool in_full =
        profile->describes_chains || (call->argc > 3 && bytes_is(call->argv[3], "FULL"));
    for (size_t t = 0; t < (table_is_rehashing(table) ? 2 : 1); t++) {
        buffer_format(out, "Hash table %zu stats (%s):\n", t,
                      t == 0 ? "main hash table" : "rehashing target");
        (table_lines(table) != NULL ? describe_lines : describe_dict)(table, t, in_full, out);
    }
}

void command_debug_htstats(Call *call) {
    int64_t number = 0;
    if (!call_integer(call, call->argv[2], &number) ||
        !((number >= 0 && number < DB_COUNT) ||
          reply_error(call->reply, "ERR Out of range database"))) {
        return;
    }
    Buffer text = {.pool = call->reply->pool};
    buffer_format(&text, "[Dictionary HT]\n");
    describe_table(call, &call->engine->dbs[number].keys, &text);
    buffer_format(&text, "[Expires HT]\n");
    describe_table(call, &call->engine->dbs[number].expires, &text);
    reply_report(call->reply, &text);
}

void command_debug_htstats_key(Call *call) {
    const Object *const value = call_inspect(call, call->argv[2]);
    if (value == NULL) {
        reply_error(call->reply, "ERR no such key");
    } else if (object_table(value) == NULL) {
        reply_error(
            call->reply,
            "ERR The value stored at the specified key is not represented using an hash table");
    } else {
        Buffer text = {.pool = call->reply->pool};
        describe_table(call, object_table(value), &text);
        reply_report(call->reply, &text);
    }
}
