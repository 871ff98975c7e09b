/* The engine as a whole, under random commands with time passing and cron running. */
#include "commands/table.h"
#include "core/invariants.h"
#include "events/fields.h"
#include "structures/table.h"
#include "support/grammar.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/memory_usage.h"

#include <string.h>

enum {
    SEEDS = 20,
    COMMANDS_PER_SEED = 600
};

/* Returns the reply to a random command, after perhaps letting its shortest deadlines pass. */
static Bytes take_turn(Rig *rig) {
    if (random_below(&rig->phrase.random, 20) == 0) {
        rig->ctx->clock.now_ns += 1000000 * NS_PER_MS;
    }
    if (random_below(&rig->phrase.random, 100) == 0) {
        rig_cron(rig);
    }
    phrase_invent(&rig->phrase);
    const Bytes reply = rig_execute(rig, &rig->phrase);
    engine_before_sleep(&rig->engine);
    return reply;
}

TEST(every_command_has_a_rule_in_the_grammar) {
    for (size_t i = 0; i < command_count(); i++) {
        if (grammar_rule(bytes_of(command_at(i)->name)) == NULL) {
            fail_msg("add %s to tests/support/grammar/", command_at(i)->name);
        }
    }
}

/* rig_free checks that the pool is back to 0. */
TEST(invariants_hold_and_nothing_leaks) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Rig *const rig = rig_of(profile_at(seed % profile_count())->name, seed);
        for (size_t turn = 0; turn < COMMANDS_PER_SEED; turn++) {
            take_turn(rig);
            check_db(rig->ctx, &rig->engine.dbs[0]);
        }
        assert_true(rig->ctx->memory.used > 0);
        rig_free(rig);
    }
}

typedef struct {
    size_t depth;
    size_t seen[EVENT_KIND_COUNT];
    uint64_t digest;
} Listener;

/* Reads every byte of every text, so that the sanitizers notice one that is already freed. */
static void listen_closely(void *listener, const Event *event) {
    Listener *const heard = listener;
    const Fields fields = event_fields(event);
    for (size_t i = 0; i < fields.count; i++) {
        Digits digits;
        heard->digest = siphash((HashKey){heard->digest, 0}, field_text(&fields.at[i], &digits));
    }
    heard->seen[event->kind]++;
    if (event_nesting(event->kind) == NESTING_OPENS) {
        heard->depth++;
    } else if (event_nesting(event->kind) == NESTING_CLOSES) {
        assert_true(heard->depth > 0);
        heard->depth--;
    }
}

TEST(listening_changes_nothing) {
    Listener heard = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Rig *const quiet = rig_new(seed);
        Rig *const loud = rig_new(seed);
        loud->ctx->events = (EventSink){listen_closely, &heard};
        for (size_t turn = 0; turn < COMMANDS_PER_SEED; turn++) {
            assert_true(bytes_equal(take_turn(quiet), take_turn(loud)));
            assert_int_equal(heard.depth, 0);
            assert_int_equal(quiet->ctx->clock.now_ns, loud->ctx->clock.now_ns);
            assert_int_equal(quiet->ctx->random.state, loud->ctx->random.state);
            assert_int_equal(quiet->ctx->memory.used, loud->ctx->memory.used);
        }
        rig_free(quiet);
        rig_free(loud);
    }
    size_t kinds_heard = 0;
    for (size_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        kinds_heard += heard.seen[kind] > 0 ? 1 : 0;
    }
    assert_true(kinds_heard >= 30); /* or the commands were too tame to prove much */
}

/* Looks as a picture would. Mid-change a value may break its rules, but every pointer in it must
 * be good, which the sanitizers check. */
static void look_around(void *listener, const Event *event) {
    const Rig *const rig = listener;
    const Db *const db = &rig->engine.dbs[0];
    for (TableWalk walk = {.table = &db->expires}; table_walk_next(&walk) != NULL;) {
        assert_non_null(db_peek(rig->ctx, db, sds_bytes(walk.entry->key)));
    }
    const Object *const value = db_peek(rig->ctx, db, rig->ctx->key);
    if (value != NULL && object_count(value) < 40) {
        assert_true(memory_usage(rig->ctx->profile, value, ALL_SAMPLES) >= sizeof *value);
    }
    if (event->kind == EVENT_REHASH_STEP && table_buckets(event->rehash_step.live) < 100) {
        Table resting = *event->rehash_step.live;
        resting.dict.pauses = 0;
        check_table(rig->ctx, &resting);
    } else if (event->kind == EVENT_SKIPLIST_DONE && event->skiplist_done.length < 40) {
        check_skiplist(event->skiplist_done.search->list);
    }
}

TEST(the_structures_can_be_walked_at_every_event) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Rig *const rig = rig_new(seed);
        rig->ctx->events = (EventSink){look_around, rig};
        rig_run(rig, "CONFIG SET zset-max-listpack-entries 3 hash-max-listpack-entries 3");
        for (size_t turn = 0; turn < COMMANDS_PER_SEED; turn++) {
            take_turn(rig);
        }
        rig_free(rig);
    }
}

static uint64_t digest_of_run(uint64_t seed) {
    Listener heard = {0};
    Rig *const rig = rig_new(seed);
    rig->ctx->events = (EventSink){listen_closely, &heard};
    rig_run(rig, "ZADD z <times:200> <i> m<i>");
    rig_free(rig);
    return heard.digest;
}

TEST(the_seed_decides_the_run) {
    assert_int_equal(digest_of_run(1), digest_of_run(1));
    assert_int_not_equal(digest_of_run(1), digest_of_run(2));
}

TEST(a_real_command_that_is_not_simulated_is_not_called_unknown) {
    Rig *const rig = rig_new(1);
    assert_bytes(rig_run(rig, "XADD s * a b"),
                 "-ERR 'XADD' is a Redis command, but keystep does not simulate streams\r\n");
    assert_bytes(rig_run(rig, "NOPE a"),
                 "-ERR unknown command 'NOPE', with args beginning with: 'a' \r\n");
    rig_free(rig);
}

TEST(an_error_quotes_a_long_option_whole) {
    Rig *const rig = rig_new(1);
    assert_int_equal(rig_run(rig, "EXPIRE k 1 <fill:1000>").length,
                     strlen("-ERR Unsupported option \r\n") + 1000);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_a_rule_in_the_grammar),
        cmocka_unit_test(invariants_hold_and_nothing_leaks),
        cmocka_unit_test(listening_changes_nothing),
        cmocka_unit_test(the_structures_can_be_walked_at_every_event),
        cmocka_unit_test(the_seed_decides_the_run),
        cmocka_unit_test(a_real_command_that_is_not_simulated_is_not_called_unknown),
        cmocka_unit_test(an_error_quotes_a_long_option_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
