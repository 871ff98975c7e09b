/* Choosing who races, and that every choice fits the screen. */
#include "race/race_screen.h"
#include "views/viewer.h"

static Viewer *open_race(Race *race) {
    RacePlan plan = race_plan_new();
    plan.knobs[KNOB_KEYS] = 600;
    race_open(race, &plan, race_usual_lineup());
    Viewer *const viewer = viewer_open(NULL);
    viewer->app.activity = race_activity(race);
    for (size_t frame = 0; frame < 20; frame++) {
        app_tick(&viewer->app);
    }
    return viewer;
}

TEST(a_digit_shows_or_hides_a_strategy_at_the_same_instant) {
    Race race;
    Viewer *const v = open_race(&race);
    assert_contains(look(v), "Hidden: 2 sweep-random, 4 full-scan\n");
    assert_contains(v->screen, " 8 ebuckets ");
    const int64_t ms = contestant_ms(race.field[0]);
    type_text(v, "28");
    app_tick(&v->app);
    assert_contains(look(v), "Hidden: 4 full-scan, 8 ebuckets\n");
    assert_int_equal(contestant_ms(race.field[0]), ms);
    type_text(v, "1235679");
    assert_int_equal(race.count, 1);
    assert_contains(look(v), "\n 9 windows ");
    viewer_close(v);
    race_close(&race);
}

TEST(scores_take_a_second_page_only_where_they_must) {
    Race race;
    Viewer *const v = open_race(&race);
    type_text(v, "\t\t");
    assert_contains(look(v), "late p99");
    assert_contains(v->screen, "wake-ups");
    type_text(v, "24");
    assert_lacks(look(v), "wake-ups");
    type_text(v, "\t");
    assert_contains(look(v), "wake-ups");
    assert_contains(v->screen, "\n windows ");
    type_text(v, "\t");
    for (v->width = 40, v->height = 12; v->width < 200; v->width += 13, v->height += 3) {
        assert_contains(look(v), "1 lazy");
    }
    viewer_close(v);
    race_close(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_digit_shows_or_hides_a_strategy_at_the_same_instant),
        cmocka_unit_test(scores_take_a_second_page_only_where_they_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
