/* The Shadow behind a real engine, its scores against a count kept key by key. */
#include "host/host_memory.h"
#include "support/rig.h"
#include "support/testing.h"
#include "timers/shadow.h"

#include <stdlib.h>

enum {
    KEY_COUNT = 60,
    TICK_MS = 100
};

/* The latest deadline of the key with this number. */
typedef struct {
    int64_t due_ms;
    bool held[RIVAL_COUNT];
} Deadline;

typedef struct {
    Rig *rig;
    Shadow shadow;
    Deadline deadlines[KEY_COUNT];
    Score expected[RIVAL_COUNT];
} Match;

static int64_t now_ms(const Match *match) {
    return clock_ms(&match->rig->ctx->clock);
}

static Deadline *deadline_of(Match *match, Bytes key) {
    int64_t number = 0;
    assert_true(integer_parse(key, &number));
    return &match->deadlines[number];
}

static void release(Match *match, Bytes key, Rival rival, int64_t at_ms) {
    Deadline *const deadline = deadline_of(match, key);
    Score *const score = &match->expected[rival];
    const int64_t late_ms = at_ms - deadline->due_ms;
    assert_true(deadline->held[rival] && late_ms >= 0);
    deadline->held[rival] = false;
    score->released++;
    score->worst_late_ms = late_ms > score->worst_late_ms ? late_ms : score->worst_late_ms;
}

static void hear_timers(void *listener, const Event *event) {
    Match *const match = listener;
    if (event->kind == EVENT_TIMER_FIRE) {
        const struct timer_fire_event *const fire = &event->timer_fire;
        assert_int_equal(fire->live->due_ms, deadline_of(match, fire->key)->due_ms);
        assert_in_range(fire->late_ms, 0, fire->timer == TIMER_HEAP ? 0 : TICK_MS);
        release(match, fire->key, (Rival)fire->timer, fire->due_ms + fire->late_ms);
    }
}

static void hear_engine(void *listener, const Event *event) {
    Match *const match = listener;
    if (event->kind == EVENT_DEADLINE_SET) {
        const int64_t due_ms = event->deadline_set.at_ms - CLOCK_START_UNIX_MS;
        *deadline_of(match, event->deadline_set.key) =
            (Deadline){due_ms > now_ms(match) ? due_ms : now_ms(match), {true, true, true, true}};
    } else if (event->kind == EVENT_DEADLINE_CLEAR) {
        *deadline_of(match, event->deadline_clear.key) = (Deadline){0};
    } else if (event->kind == EVENT_EXPIRE_DELETE) {
        release(match, event->expire_delete.key, RIVAL_SWEEP, now_ms(match));
    }
    for (size_t i = 0; i < KEY_COUNT && event->kind == EVENT_FLUSH; i++) {
        match->deadlines[i] = (Deadline){0};
    }
    shadow_follow(&match->shadow, event, 0, &match->rig->ctx->clock);
}

static Match *match_new(uint64_t seed) {
    Match *const match = must(calloc(1, sizeof *match));
    match->rig = rig_new(seed);
    match->rig->ctx->events = (EventSink){hear_engine, match};
    shadow_init(&match->shadow, match->rig->arena, (EventSink){hear_timers, match});
    return match;
}

static void match_free(Match *match) {
    shadow_release(&match->shadow);
    assert_int_equal(match->shadow.quiet.memory.used, 0);
    rig_free(match->rig);
    free(match);
}

static void wait_ms(Match *match, int64_t ms) {
    match->rig->ctx->clock.now_ns += ms * NS_PER_MS;
    while (shadow_alarm_ms(&match->shadow) <= now_ms(match)) {
        shadow_wake(&match->shadow);
    }
}

static Score score_of(const Match *match, Rival rival) {
    return shadow_score(&match->shadow, rival, now_ms(match));
}

static void check_scores(const Match *match) {
    for (Rival rival = RIVAL_HEAP; rival < RIVAL_COUNT; rival++) {
        size_t dead_held = 0;
        for (const Deadline *d = match->deadlines; d < match->deadlines + KEY_COUNT; d++) {
            dead_held += d->held[rival] && d->due_ms < now_ms(match) ? 1 : 0;
        }
        const Score score = score_of(match, rival);
        assert_int_equal(score.dead_held, dead_held);
        assert_int_equal(score.released, match->expected[rival].released);
        assert_int_equal(score.worst_late_ms, match->expected[rival].worst_late_ms);
    }
}

TEST(scores_match_a_count_kept_key_by_key) {
    static const char *const COMMANDS[] = {"SET <below:60> v PX 1<below:10>",
                                           "SET <below:60> v PX 1<below:1000>",
                                           "SET <below:60> v PX 1",
                                           "SET <below:60> v PXAT 1",
                                           "SET <below:60> v",
                                           "PEXPIRE <below:60> <below:300>",
                                           "PEXPIREAT <below:60> 9223372036854775807",
                                           "PERSIST <below:60>",
                                           "DEL <below:60>",
                                           "GET <below:60>"};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Match *const match = match_new(seed);
        Random random = {seed};
        for (size_t turn = 1; turn <= 3000; turn++) {
            rig_run(match->rig, "%s",
                    turn % 1100 == 0 ? "FLUSHALL"
                                     : COMMANDS[random_below(&random, COUNT_OF(COMMANDS))]);
            if (turn % 40 == 0) {
                rig_cron(match->rig);
            }
            wait_ms(match, (int64_t)random_below(&random, turn % 10 == 0 ? 60 : 2));
            check_scores(match);
        }
        assert_true(score_of(match, RIVAL_SWEEP).released > 0);
        match_free(match);
    }
}

TEST(a_timer_frees_nothing_and_the_sweep_cancels_no_timer) {
    Match *const match = match_new(1);
    rig_run(match->rig, "SET 1 v PX 130");
    wait_ms(match, 130);
    assert_int_equal(score_of(match, RIVAL_HEAP).released, 1);
    assert_int_equal(score_of(match, RIVAL_SWEEP).dead_held, 0);
    wait_ms(match, 20);
    assert_int_equal(score_of(match, RIVAL_SWEEP).dead_held, 1);
    assert_bytes(rig_run(match->rig, "DBSIZE"), ":1\r\n");

    rig_cron(match->rig);
    assert_int_equal(score_of(match, RIVAL_SWEEP).worst_late_ms, 20);
    assert_int_equal(score_of(match, RIVAL_WHEEL).dead_held, 1);
    wait_ms(match, 50);
    assert_int_equal(score_of(match, RIVAL_WHEEL).worst_late_ms, 70);
    assert_int_equal(score_of(match, RIVAL_TIERED).worst_late_ms, 70);
    assert_int_equal(table_count(&match->shadow.watches[0]->of_keys), 0);
    assert_int_equal(shadow_alarm_ms(&match->shadow), NEVER);
    match_free(match);
}

/* Each puts the timer in and takes it out, and a wheel also visits a slot on each of 25 ticks. */
TEST(work_counts_what_each_rival_touched) {
    Match *const match = match_new(1);
    rig_run(match->rig, "SET 1 v PX 2500");
    rig_cron(match->rig);
    wait_ms(match, 3000);
    rig_cron(match->rig);
    assert_int_equal(score_of(match, RIVAL_HEAP).work, 2);
    assert_int_equal(score_of(match, RIVAL_WHEEL).work, 2 + 25 + 3);      /* three laps */
    assert_int_equal(score_of(match, RIVAL_TIERED).work, 2 + 25 + 2 + 1); /* two carries, a move */
    assert_int_equal(score_of(match, RIVAL_SWEEP).work, 2);               /* two samples */
    match_free(match);
}

TEST(reshaped_wheels_fire_each_deadline_once_and_within_a_tick) {
    Random random = {7};
    for (uint64_t seed = 0; seed < 40; seed++) {
        Match *const match = match_new(seed);
        for (int key = 0; key < KEY_COUNT; key++) {
            rig_run(match->rig, "SET %d v PX %d", key, 500 + (int)random_below(&random, 3000));
        }
        wait_ms(match, (int64_t)random_below(&random, 400));
        const WheelShape shape = {.slots = (int16_t)(2 + random_below(&random, 20)),
                                  .tick_ms = (int32_t)(1 + random_below(&random, TICK_MS)),
                                  .levels = (int16_t)(1 + random_below(&random, SHAPE_LEVELS_MAX))};
        const int64_t work = score_of(match, RIVAL_TIERED).work;
        shadow_reshape(&match->shadow, shape, now_ms(match));
        assert_int_equal(score_of(match, RIVAL_TIERED).work, work);
        wait_ms(match, 4000);
        check_scores(match);
        for (Rival rival = RIVAL_WHEEL; rival <= RIVAL_TIERED; rival++) {
            assert_int_equal(score_of(match, rival).released, KEY_COUNT);
            assert_true(score_of(match, rival).worst_late_ms < shape.tick_ms);
        }
        match_free(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_match_a_count_kept_key_by_key),
        cmocka_unit_test(a_timer_frees_nothing_and_the_sweep_cancels_no_timer),
        cmocka_unit_test(reshaped_wheels_fire_each_deadline_once_and_within_a_tick),
        cmocka_unit_test(work_counts_what_each_rival_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
