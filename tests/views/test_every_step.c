/* What must hold of every screen, whatever the step, picture, size or route. */
#include "base/random.h"
#include "host/host_memory.h"
#include "narration/sentence.h"
#include "views/viewer.h"

#include <stdlib.h>
#include <string.h>

static bool check_sentence(void *user, const Moment *moment) {
    bool *const seen = user;
    seen[moment->event->kind] = true;
    for (Language language = ENGLISH; language < LANGUAGE_COUNT; language++) {
        const Text sentence = narrate(moment, language);
        assert_true(sentence.s[0] != '\0');
        assert_lacks(sentence.s, moment->input->kind == INPUT_REPEAT ? "{1" : "{");
        assert_in_range(text_wrapped_height(bytes_of(sentence.s), 78), 1, 3);
    }
    return true;
}

TEST(every_kind_of_event_has_a_whole_sentence_that_fits) {
    bool seen[EVENT_KIND_COUNT] = {[EVENT_NOTE] = true};
    Viewer *v = NULL;
    for (size_t tour = 0; (v = viewer_open_tour(tour)) != NULL; tour++) {
        timeline_scan(&v->app.current->timeline, 1, INT64_MAX, check_sentence, seen);
        viewer_close(v);
    }
    for (size_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (!seen[kind]) {
            fail_msg("no tour has a %s", event_name((EventKind)kind));
        }
    }
}

static void assert_borders_stand(const Viewer *v) {
    static const uint32_t EDGES[] = {U'│', U'┌', U'┐', U'└', U'┘'};
    for (int y = 2; y < v->height - 10; y++) {
        for (int x = 0; x < v->width; x += v->width - 1) {
            size_t i = 0;
            while (i < COUNT_OF(EDGES) && EDGES[i] != canvas_cell(&v->canvas, x, y)->character) {
                i++;
            }
            if (i == COUNT_OF(EDGES)) {
                fail_msg("the border breaks at %d,%d:\n%s", x, y, v->screen);
            }
        }
    }
}

static void draw_every_step(Viewer *v) {
    static const int SIZES[][2] = {{80, 24},  {40, 12}, {62, 17}, {160, 48},
                                   {120, 34}, {80, 24}, {1, 1}};
    Playback *const playback = v->app.current;
    size_t turn = 0;
    for (int64_t step = 1; step <= timeline_steps(&playback->timeline); step++) {
        playback_go_to(playback, step);
        for (Picture picture = PICTURE_AUTO; picture < PICTURE_COUNT; picture++, turn++) {
            /* Every step in its own picture, and a changing third of the steps in each of the
             * others. */
            if (picture != PICTURE_AUTO && (step + picture) % 3 != 0) {
                continue;
            }
            playback->wanted = picture;
            v->app.preferences.language = (Language)(turn % LANGUAGE_COUNT);
            v->width = SIZES[turn % COUNT_OF(SIZES)][0];
            v->height = SIZES[turn % COUNT_OF(SIZES)][1];
            assert_lacks(look(v), "\x1b");
            assert_borders_stand(v);
        }
    }
}

TEST(every_picture_can_be_drawn_at_any_step) {
    Viewer *v = NULL;
    for (size_t tour = 0; (v = viewer_open_tour(tour)) != NULL; tour++) {
        draw_every_step(v);
        viewer_close(v);
    }
}

TEST(a_screen_is_the_same_by_any_route) {
    static const Key KEYS[] = {PRESS_RIGHT, PRESS_RIGHT, PRESS_LEFT, PRESS_DOWN, PRESS_DOWN,
                               PRESS_UP,    ']',         '[',        'o',        'u'};
    Viewer *const wanderer = viewer_open_tour(0);
    Random random = {7};
    for (int move = 0; move < 300; move++) {
        press(wanderer, KEYS[random_next(&random) % COUNT_OF(KEYS)]);
        if (move % 10 == 0) { /* a detour, which must leave no trace */
            type_text(wanderer, ":SET detour 1 PX 1\n@wait 1s\n");
            look(wanderer);
            type_text(wanderer, "\033r");
        }
        if (move % 50 == 0) {
            playback_go_to(wanderer->app.current, (int64_t)(random_next(&random) % 400));
        }
        Viewer *const direct = viewer_open_tour(0);
        playback_go_to(direct->app.current, wanderer->app.current->step);
        assert_string_equal(look(wanderer), look(direct));
        viewer_close(direct);
    }
    viewer_close(wanderer);
}

TEST(going_back_meets_the_same_stops_as_going_forward) {
    Viewer *const v = viewer_open_tour(0);
    const Playback *const playback = v->app.current;
    int64_t *const stops = must(calloc((size_t)timeline_steps(&playback->timeline), sizeof *stops));
    size_t count = 0;
    for (; !playback_is_at_end(playback); press(v, PRESS_RIGHT)) {
        stops[count++] = playback->step;
    }
    assert_in_range(count, 40, (size_t)playback->step / 2);
    while (count > 0) {
        press(v, PRESS_LEFT);
        assert_int_equal(playback->step, stops[--count]);
    }
    free(stops);
    viewer_close(v);
}

TEST(random_keys_and_sizes_always_leave_a_screen) {
    static const char TYPED[] = "::::\n\n\n\033\033\t\t ][oupgrmsnl?a+-123SETab @\x7f";
    Viewer *const v = viewer_open_tour(0);
    Random random = {11};
    for (int turn = 0; turn < 1500; turn++) {
        const uint64_t luck = random_next(&random);
        const Key key = luck % 3 == 0 ? PRESS_LEFT + (Key)(luck / 3 % 11)
                                      : (Key)TYPED[luck / 3 % (sizeof TYPED - 1)];
        if (v->app.mode == MODE_MENU && key != 's' && key != 'm' && key != 'l') {
            continue; /* the lessons have a test of their own */
        }
        press(v, key);
        v->width = 30 + (int)(random_next(&random) % 110);
        v->height = 8 + (int)(random_next(&random) % 32);
        assert_true(strspn(look(v), "\n") < (size_t)v->height);
        assert_true(v->caret.x < v->width && v->caret.y < v->height);
    }
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_event_has_a_whole_sentence_that_fits),
        cmocka_unit_test(every_picture_can_be_drawn_at_any_step),
        cmocka_unit_test(a_screen_is_the_same_by_any_route),
        cmocka_unit_test(going_back_meets_the_same_stops_as_going_forward),
        cmocka_unit_test(random_keys_and_sizes_always_leave_a_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
