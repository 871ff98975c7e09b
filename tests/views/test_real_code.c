/* The line that is shown for a step is the one that emitted its event. */
#include "player/real_code.h"
#include "player/sources.h"
#include "strings/lines.h"
#include "views/viewer.h"

static const char *const MEMBERS[] = {
#define EVENT(KIND, member, name, nesting, fields) #member,
#include "events/events.def"
#undef EVENT
};

static int marks_drawn(const Moment *moment, int width, int height) {
    Canvas canvas = canvas_new(width, height, false);
    draw_real_code(&(Scene){.moment = moment, .event = moment->event}, canvas_area(&canvas));
    int marks = 0;
    for (int y = 1; y < height; y++) {
        marks += canvas_cell(&canvas, 1, y)->character == U'▶' ? 1 : 0;
    }
    canvas_free(&canvas);
    return marks;
}

static bool check_line(void *user, const Moment *moment) {
    int *const last_line = user;
    const Event *const event = moment->event;
    if (last_line[event->kind] == event->source_line) {
        assert_int_not_equal(event->source_line, 0);
        return true;
    }
    last_line[event->kind] = event->source_line;
    Emitter emitter;
    assert_true(emitter_of(event, &emitter));
    assert_true(event->source_file[0] != '/');
    Bytes rest = emitter.text;
    Bytes line;
    for (int number = emitter.first_line; number < emitter.emit_line; number++) {
        lines_next(&rest, &line);
    }
    assert_true(line_starts_with(line_trim(rest), "EMIT("));
    const Bytes call = bytes_slice(rest, 0, line_find(rest, ";"));
    assert_true(line_has(call, text_format(", %s,", MEMBERS[event->kind]).s));
    assert_int_equal(marks_drawn(moment, 80, 16), 1);
    assert_int_equal(marks_drawn(moment, 40, 7), 1);
    assert_int_equal(marks_drawn(moment, 160, 40), 1);
    return true;
}

TEST(the_marked_line_is_an_emit_of_the_steps_kind) {
    int last_line[EVENT_KIND_COUNT] = {0};
    Viewer *v = NULL;
    for (size_t tour = 0; (v = viewer_open_tour(tour)) != NULL; tour++) {
        timeline_scan(&v->app.current->timeline, 1, INT64_MAX, check_line, last_line);
        viewer_close(v);
    }
    assert_int_not_equal(last_line[EVENT_REHASH_STEP], 0);
}

TEST(a_counterpart_may_be_named_across_lines_but_not_in_the_body) {
    Emitter emitter = {.text =
                           bytes_of("/* Why. Redis:\n * one and\n * two. */\nvoid f(void) {\n}")};
    assert_string_equal(emitter_counterpart(&emitter, "Redis").s, "one and two");
    emitter.text = bytes_of("void f(void) {\n\t/* Redis: other. */\n}");
    assert_string_equal(emitter_counterpart(&emitter, "Redis").s, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_marked_line_is_an_emit_of_the_steps_kind),
        cmocka_unit_test(a_counterpart_may_be_named_across_lines_but_not_in_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
