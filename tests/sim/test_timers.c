/* The heap, the wheel and the tiered wheels: against a sorted list, and on the classic traps. */
#include "sim/timer_bench.h"
#include "support/testing.h"

static int64_t ticks(int64_t count) {
    return count * BENCH_TICK_MS;
}

static void assert_fired(const TimerBench *bench, size_t place, size_t timer, int64_t at_ms) {
    assert_true(place < bench->fired_count);
    assert_int_equal(bench->fired[place].timer, timer);
    assert_int_equal(bench->fired[place].at_ms, at_ms);
}

/* The firings to come, earliest first, and in order of arrival among equals. */
typedef struct {
    Firing at[BENCH_TIMERS];
    size_t count;
} SortedList;

static void list_remove(SortedList *list, size_t timer) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->at[i].timer != timer) {
            list->at[kept++] = list->at[i];
        }
    }
    list->count = kept;
}

static void list_insert(SortedList *list, Firing firing) {
    size_t place = list->count++;
    for (; place > 0 && list->at[place - 1].at_ms > firing.at_ms; place--) {
        list->at[place] = list->at[place - 1];
    }
    list->at[place] = firing;
}

/* The heap is exact. A wheel fires on the first tick to come that is not early. */
static int64_t firing_time(const TimerBench *bench, int64_t due_ms) {
    int64_t ms = due_ms;
    while (bench->kind != TIMER_HEAP && (ms % BENCH_TICK_MS != 0 || ms <= bench->now_ms)) {
        ms++;
    }
    return ms;
}

static void run_both(TimerBench *bench, SortedList *list, int64_t ms) {
    bench_run_to(bench, ms);
    for (size_t i = 0; i < bench->fired_count; i++) {
        assert_true(list->count > 0 && list->at[0].at_ms <= ms);
        assert_fired(bench, i, list->at[0].timer, list->at[0].at_ms);
        list_remove(list, list->at[0].timer);
    }
    assert_true(list->count == 0 || list->at[0].at_ms > ms);
}

static void compare_with_a_sorted_list(TimerKind kind, uint64_t seed) {
    static const uint64_t REACH_MS[] = {3, 100, 700, 3000};
    TimerBench *const bench = bench_new(kind);
    bench->host.events = (EventSink){0};
    SortedList list = {.count = 0};
    Random random = {seed};
    const size_t in_play = seed % 2 == 0 ? BENCH_TIMERS : 2; /* with two, it often runs empty */
    for (size_t turn = 0; turn < 3000; turn++) {
        const size_t timer = random_below(&random, in_play);
        const uint64_t reach_ms = REACH_MS[random_below(&random, COUNT_OF(REACH_MS))];
        const int64_t delay_ms = (int64_t)random_below(&random, reach_ms);
        const uint64_t action = random_below(&random, 8);
        if (action < 5) {
            list_remove(&list, timer);
            list_insert(&list, (Firing){timer, firing_time(bench, bench->now_ms + delay_ms)});
            bench_arm(bench, timer, bench->now_ms + delay_ms);
        } else if (action == 5 && bench->armed[timer]) {
            list_remove(&list, timer);
            bench_cancel(bench, timer);
        } else {
            run_both(bench, &list, bench->now_ms + delay_ms / 8);
        }
    }
    run_both(bench, &list, bench->now_ms + 4000);
    assert_int_equal(bench_alarm_ms(bench), NEVER);
    bench_free(bench);
}

TEST(each_fires_as_a_sorted_list_would) {
    for (TimerKind kind = TIMER_HEAP; kind <= TIMER_TIERED; kind++) {
        for (uint64_t seed = 1; seed <= 8; seed++) {
            compare_with_a_sorted_list(kind, seed);
        }
    }
}

TEST(heap_ties_fire_in_order_of_arrival) {
    TimerBench *const bench = bench_new(TIMER_HEAP);
    for (size_t i = 0; i < 20; i++) {
        bench_arm(bench, i, 50);
    }
    bench_arm(bench, 0, 50); /* a move is a new arrival */
    bench_run_to(bench, 50);
    for (size_t i = 0; i < 20; i++) {
        assert_fired(bench, i, (i + 1) % 20, 50);
    }
    bench_free(bench);
}

TEST(an_earlier_deadline_wakes_the_heap) {
    TimerBench *const bench = bench_new(TIMER_HEAP);
    bench_arm(bench, 0, 1000);
    bench_arm(bench, 1, 2000);
    assert_heard(&bench->rig->log, "heap.sleep", 1);
    assert_heard(&bench->rig->log, "heap.sleep due_ms=1000 woken=false", 1);
    bench_run_to(bench, 100);
    bench_arm(bench, 2, 300);
    assert_heard(&bench->rig->log, "heap.sleep key=2 due_ms=300 woken=true", 1);
    bench_run_to(bench, 999);
    assert_fired(bench, 0, 2, 300);
    assert_int_equal(bench_alarm_ms(bench), 1000);
    bench_free(bench);
}

/* The last timer, 3, fills the hole under 4, and so must go up rather than down. */
TEST(a_cancel_in_the_heap_can_need_a_sift_up) {
    static const size_t DEADLINES[] = {1, 4, 2, 5, 6, 7, 3};
    static const size_t ORDER[] = {1, 2, 3, 4, 6, 7};
    TimerBench *const bench = bench_new(TIMER_HEAP);
    for (size_t i = 0; i < COUNT_OF(DEADLINES); i++) {
        bench_arm(bench, DEADLINES[i], (int64_t)DEADLINES[i]);
    }
    bench_cancel(bench, 5);
    assert_heard(&bench->rig->log, "heap.swap key=3 other=4 from=3 to=1", 1);
    bench_run_to(bench, 10);
    assert_int_equal(bench->fired_count, COUNT_OF(ORDER));
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        assert_fired(bench, i, ORDER[i], (int64_t)ORDER[i]);
    }
    bench_free(bench);
}

/* A wheel that is already ticking and one that starts from rest find their hand differently. */
static void check_delay(TimerKind kind, int64_t hand, int64_t delay, bool ticking) {
    TimerBench *const bench = bench_new(kind);
    if (ticking) {
        bench_arm(bench, 1, ticks(1000));
    }
    bench_run_to(bench, ticks(hand));
    bench_arm(bench, 0, ticks(hand + delay));
    bench_run_to(bench, ticks(hand + 40));
    assert_int_equal(bench->fired_count, 1);
    assert_fired(bench, 0, 0, ticks(hand + delay));
    assert_heard(&bench->rig->log, "wheel.lap key=0",
                 kind == TIMER_WHEEL ? (size_t)(delay - 1) / BENCH_SLOTS : 0);
    bench_free(bench);
}

TEST(delays_around_a_whole_turn_are_exact_from_every_position) {
    static const int64_t DELAYS[] = {1, 7, 8, 9, 16, 17};
    for (TimerKind kind = TIMER_WHEEL; kind <= TIMER_TIERED; kind++) {
        for (int64_t hand = 0; hand < BENCH_SLOTS; hand++) {
            for (size_t i = 0; i < COUNT_OF(DELAYS); i++) {
                check_delay(kind, hand, DELAYS[i], false);
                check_delay(kind, hand, DELAYS[i], true);
            }
        }
    }
}

TEST(a_timer_moved_and_then_cancelled_never_fires) {
    for (TimerKind kind = TIMER_HEAP; kind <= TIMER_TIERED; kind++) {
        TimerBench *const bench = bench_new(kind);
        bench_arm(bench, 0, ticks(6));
        bench_run_to(bench, ticks(4));
        bench_arm(bench, 0, ticks(10));
        bench_run_to(bench, ticks(7));
        bench_cancel(bench, 0);
        bench_run_to(bench, ticks(100));
        assert_heard(&bench->rig->log, "timer.fire", 0);
        assert_int_equal(bench_alarm_ms(bench), NEVER);
        bench_free(bench);
    }
}

TEST(a_wheel_is_late_by_the_rest_of_the_tick) {
    TimerBench *const bench = bench_new(TIMER_WHEEL);
    bench_arm(bench, 0, ticks(2) + 1);
    bench_run_to(bench, ticks(5));
    assert_heard(&bench->rig->log, "timer.fire timer=wheel key=0 late_ms=9", 1);
    bench_free(bench);
}

TEST(a_tiered_timer_descends_when_the_hand_reaches_it) {
    TimerBench *const bench = bench_new(TIMER_TIERED);
    EventLog *const log = &bench->rig->log;
    bench_arm(bench, 0, ticks(3 * 8 + 5));
    assert_heard(log, "timer.add level=2 slot=3", 1);
    bench_run_to(bench, ticks(23));
    assert_heard(log, "tiered.descend", 0);
    bench_run_to(bench, ticks(24));
    assert_heard(log, "tiered.descend from=2 level=1 slot=5", 1);
    bench_run_to(bench, ticks(100));
    assert_fired(bench, 0, 0, ticks(29));
    bench_free(bench);
}

TEST(a_deadline_beyond_the_top_wheel_waits_its_turns_out) {
    TimerBench *const bench = bench_new(TIMER_TIERED);
    EventLog *const log = &bench->rig->log;
    bench_arm(bench, 0, ticks(3 * 64 + 2 * 8 + 1));
    bench_arm(bench, 1, ticks(128)); /* due on the very tick that brings it in */
    bench_arm(bench, 2, INT64_MAX - 1);
    assert_heard(log, "timer.add level=3 slot=0", 3);
    bench_run_to(bench, ticks(1000));
    assert_int_equal(bench->fired_count, 2);
    assert_fired(bench, 0, 1, ticks(128));
    assert_fired(bench, 1, 0, ticks(209));
    assert_heard(log, "tiered.descend key=1 from=3 level=1 slot=0", 1);
    assert_heard(log, "tiered.descend key=0 from=3 level=2 slot=2", 1);
    assert_heard(log, "tiered.descend key=0 from=2 level=1 slot=1", 1);
    assert_heard(log, "tiered.descend", 3);
    bench_free(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fires_as_a_sorted_list_would),
        cmocka_unit_test(heap_ties_fire_in_order_of_arrival),
        cmocka_unit_test(an_earlier_deadline_wakes_the_heap),
        cmocka_unit_test(a_cancel_in_the_heap_can_need_a_sift_up),
        cmocka_unit_test(delays_around_a_whole_turn_are_exact_from_every_position),
        cmocka_unit_test(a_timer_moved_and_then_cancelled_never_fires),
        cmocka_unit_test(a_wheel_is_late_by_the_rest_of_the_tick),
        cmocka_unit_test(a_tiered_timer_descends_when_the_hand_reaches_it),
        cmocka_unit_test(a_deadline_beyond_the_top_wheel_waits_its_turns_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
