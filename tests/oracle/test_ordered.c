/* ebuckets and the volatile set against the servers' own. No command shows their shape, but every
 * bucket, segment and node has a price, so after each random edit of one hash's deadlines the
 * server's memory must move by just as much as the structure's here. */
#include "oracle/replies.h"
#include "oracle/versions.h"
#include "strings/lines.h"
#include "structures/ebuckets.h"
#include "structures/volatile_set.h"
#include "support/deadlines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIELD_COUNT = 520, /* too many to be packed */
    TURNS = 4 * FIELD_COUNT,
    BUFFER_BYTES = 1000, /* more than any edit of ebuckets moves */
    DEADLINE_BYTES = 8   /* that a field takes in Valkey, while it has one */
};

#define FAR_OFF_MS INT64_C(3000000000000) /* so that nothing falls due */

typedef struct {
    Server *server;
    bool is_valkey;
    Deadlines all;
    Ebuckets ebuckets;
    VolatileSet set;
} Bench;

static Bytes ask(Bench *b, const char *notation) {
    Rig *const rig = b->all.rig;
    phrase_read(&rig->phrase, notation);
    return server_ask(b->server, rig->phrase.argv, rig->phrase.argc, &rig->reply);
}

/* Redis's MEMORY USAGE leaves ebuckets out. */
static int64_t their_bytes(Bench *b) {
    if (b->is_valkey) {
        return reply_number(ask(b, "MEMORY USAGE h SAMPLES 0"));
    }
    const Bytes info = ask(b, "INFO memory");
    return strtoll(info.data + line_find(info, "used_memory:") + strlen("used_memory:"), NULL, 10);
}

static int64_t our_bytes(const Bench *b) {
    return (int64_t)(ebuckets_bytes(&b->ebuckets) + volatile_bytes(&b->set) +
                     DEADLINE_BYTES * volatile_count(&b->set));
}

static void unfile(Bench *b, size_t field) {
    Expiring *const item = deadlines_drop(&b->all, &b->all.items[field]);
    if (b->is_valkey) {
        volatile_remove(b->all.rig->ctx, &b->set, item);
    } else {
        ebuckets_remove(b->all.rig->ctx, &b->ebuckets, item);
    }
}

static void set_deadline(Bench *b, size_t field, int64_t due_ms) {
    const int64_t deadline_ms = CLOCK_START_UNIX_MS + FAR_OFF_MS + due_ms;
    char command[80];
    snprintf(command, sizeof command, "HPEXPIREAT h %" PRId64 " FIELDS 1 f%zu", deadline_ms,
             1000 + field);
    assert_bytes(ask(b, command), "*1\r\n:1\r\n");
    if (b->all.held[field]) {
        if (b->is_valkey) {
            volatile_move(b->all.rig->ctx, &b->set, &b->all.items[field], deadline_ms);
        }
        if (b->all.items[field].deadline_ms == deadline_ms) {
            return; /* Redis leaves a field where it is if its deadline stays the same */
        }
        unfile(b, field);
    }
    Expiring *const item = deadlines_hold(&b->all, field, FAR_OFF_MS + due_ms);
    if (b->is_valkey) {
        volatile_add(b->all.rig->ctx, &b->set, item);
    } else {
        ebuckets_add(b->all.rig->ctx, &b->ebuckets, item);
    }
}

static void clear_deadline(Bench *b, size_t field) {
    char command[80];
    snprintf(command, sizeof command, "HPERSIST h FIELDS 1 f%zu", 1000 + field);
    assert_bytes(ask(b, command), "*1\r\n:1\r\n");
    unfile(b, field);
}

/* Every field has had a deadline once, so the hash has done all of its own growing. */
static void prepare(Bench *b) {
    ask(b, "FLUSHALL SYNC");
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        char command[80];
        snprintf(command, sizeof command, "HSET h f%zu v", 1000 + field);
        ask(b, command);
    }
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        set_deadline(b, field, 0);
        clear_deadline(b, field);
    }
    their_bytes(b); /* the first INFO keeps some memory */
}

/* What a hash table costs depends on the addresses in it, and while it shrinks Valkey holds the old
 * one too, which is up to eight times as large. */
static int64_t bytes_in_tables(const VolatileSet *set) {
    size_t bytes = 0;
    for (const RadixNode *leaf = radix_first(&set->tree); leaf != NULL;
         leaf = radix_next(&set->tree, leaf)) {
        const Bag *const bag = &time_window_of(leaf)->bag;
        bytes += bag->table != NULL ? bag_bytes(bag) : 0;
    }
    return (int64_t)bytes;
}

static void edit_at_random(Bench *b, Random *random, size_t spread) {
    int64_t others = their_bytes(b); /* all that is not the structure */
    size_t resized_buffers = 0;
    for (size_t turn = 0; turn < TURNS; turn++) {
        const size_t field = deadlines_pick(&b->all, random, turn);
        if (b->all.held[field] && random_below(random, 6) > 0) {
            clear_deadline(b, field);
        } else {
            set_deadline(b, field, deadlines_spread(random, spread));
        }
        const int64_t excess = their_bytes(b) - others - our_bytes(b);
        if (!b->is_valkey && llabs(excess) > BUFFER_BYTES) { /* cron has resized the client's */
            others += excess;
            resized_buffers++;
        } else if (llabs(excess) > 8 * bytes_in_tables(&b->set)) {
            fail_msg("edit %zu of spread %zu, with seed %" PRIu64 ": the server has %" PRId64
                     " bytes more",
                     turn, spread, oracle_seed(), excess);
        }
    }
    assert_in_range(resized_buffers, 0, TURNS / 100);
}

static void memory_moves_alike_at_every_edit(void **state) {
    Opponent *const opponent = *state;
    const FieldExpiry kind = opponent->profile->field_expiry;
    if (kind == FIELDS_NEVER_EXPIRE) {
        skip();
    }
    Random random = {oracle_seed()};
    for (size_t spread = 0; spread < SPREAD_COUNT; spread++) {
        Bench b = {.server = &opponent->server,
                   .is_valkey = kind == FIELDS_IN_WINDOWS,
                   .all = deadlines_new(FIELD_COUNT)};
        prepare(&b);
        edit_at_random(&b, &random, spread);
        ebuckets_clear(b.all.rig->ctx, &b.ebuckets);
        volatile_clear(b.all.rig->ctx, &b.set);
        deadlines_free(&b.all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_moves_alike_at_every_edit)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
