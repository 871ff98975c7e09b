/* A place in typed work counts back from its end. Saving leaves out a lesson's notes, which are
 * steps too, so counting from the start would give another. */
#include "web/address.h"

#include "base/crc64.h"
#include "player/asking.h"
#include "player/course.h"
#include "player/menu.h"
#include "script/read.h"
#include "script/script_file.h"
#include "strings/lines.h"
#include "text/json_text.h"
#include "web/opening.h"
#include "web/sessions.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LINK_SCRIPT_MAX = 100000,
    QUESTIONS_MAX = 1000
};

/* Each is -1 unless it was given. */
typedef struct {
    int64_t screen, step, back, part, session, seed, question;
} Numbers;

static bool has(const json_t *address, const char *name) {
    return json_object_get(address, name) != NULL;
}

static bool refuse_value(Page *page, const json_t *address, const char *name) {
    return page_refuse(page, SAY(page_language(page), MSG_WEB_BAD_ADDRESS, name,
                                 text_name(json_text_of(address, name), 30)));
}

static bool read_number(Page *page, const json_t *address, const char *name, int64_t *number) {
    *number = -1;
    return !has(address, name) ||
           (integer_parse(json_text_of(address, name), number) && *number >= 0) ||
           refuse_value(page, address, name);
}

static void set_number(json_t *address, const char *name, int64_t number) {
    json_set_text(address, name, text_format("%" PRId64, number).s);
}

static Text sum_of(Bytes script) {
    return text_format("%08" PRIx32, (uint32_t)crc64(script));
}

void page_leave_activity(Page *page) {
    race_close(&page->race);
    app_close_versions(&page->app);
}

Text own_lesson_name(const Page *page, size_t index) {
    const Bytes file = path_last_part(json_string_value(json_array_get(page->own_lessons, index)));
    const char *const dot = strrchr(file.data, '.');
    return text_format("%.*s", (int)(dot == NULL ? file.length : (size_t)(dot - file.data)),
                       file.data);
}

static bool open_lesson(Page *page, Bytes name) {
    for (size_t i = 0; i < json_array_size(page->own_lessons); i++) {
        if (bytes_equal(name, bytes_of(own_lesson_name(page, i).s))) {
            return open_own_lesson(page, i);
        }
    }
    const Lesson *const lesson = lesson_named(name.data);
    if (lesson != NULL) {
        course_open(&page->app, lesson);
    }
    return lesson != NULL ||
           page_refuse(page, SAY(page_language(page), MSG_WEB_NO_LESSON, text_name(name, 40)));
}

static bool open_session(Page *page, const json_t *address, int64_t number) {
    App *const app = &page->app;
    if (app->sandbox != NULL && number > 0 && session_of(app->sandbox)->number == number) {
        course_show(app, app->sandbox);
        return true;
    }
    Script *const script =
        number > SESSIONS_MAX
            ? NULL
            : script_read_file(state_path(session_name((unsigned)number).s).text, FORMAT_SCRIPT);
    if (script == NULL) {
        return page_refuse(page, text_of_string(message(page_language(page), MSG_WEB_NO_SESSION)));
    }
    const bool is_whole = open_as_sandbox(page, script, json_text_of(address, "file").data);
    if (is_whole) { /* a part must not be written over the whole */
        sessions_go_on_with(app->sandbox, (unsigned)number);
    }
    return is_whole;
}

static bool open_link(Page *page, const json_t *address) {
    const Bytes script = json_text_of(address, "script");
    if (has(address, "sum") && !bytes_is(json_text_of(address, "sum"), sum_of(script).s)) {
        return page_refuse(page, text_of_string(message(page_language(page), MSG_WEB_CUT_LINK)));
    }
    return open_as_sandbox(page, script_read(script, FORMAT_SCRIPT),
                           json_text_of(address, "file").data);
}

static bool open_drill(Page *page, const json_t *address, const Numbers *numbers) {
    const int64_t seed = numbers->seed;
    App *const app = &page->app;
    const Bytes name = json_text_of(address, "drill");
    size_t topic = 0;
    while (topic < DRILL_TOPIC_COUNT && !bytes_is(name, DRILL_TOPICS[topic])) {
        topic++;
    }
    if (topic == DRILL_TOPIC_COUNT && !bytes_is(name, "all")) {
        return refuse_value(page, address, "drill");
    }
    app->drill =
        (Drill){.topic = topic, .seed = seed < 0 ? drill_seed(&app->preferences) : (uint64_t)seed};
    do { /* each depends on those before it */
        asking_next_drill(app);
    } while ((int64_t)app->drill.number < numbers->question && app->drill.number < QUESTIONS_MAX);
    return true;
}

static bool open_shown(Page *page, const json_t *address) {
    const Bytes name = json_text_of(address, "show");
    if (bytes_is(name, "sandbox")) {
        app_open_choice(&page->app, LESSON_COUNT + MENU_SANDBOX);
    } else if (bytes_is(name, "race")) {
        RacePlan plan = race_plan_new();
        for (WorkloadKind each = WORKLOAD_UNIFORM; each < WORKLOAD_SCRIPT; each++) {
            plan.workload = bytes_is(json_text_of(address, "workload"), WORKLOAD_NAMES[each])
                                ? each
                                : plan.workload;
        }
        race_open(&page->race, &plan, race_usual_lineup());
        page->app.activity = race_activity(&page->race);
    } else if (bytes_is(name, "eviction")) {
        page->lab = (Lab){.plan = lab_plan_new()};
        page->app.activity = lab_activity(&page->lab);
    } else {
        return refuse_value(page, address, "show");
    }
    return true;
}

static bool open_named(Page *page, const json_t *address, const Numbers *numbers) {
    if (has(address, "session")) {
        return open_session(page, address, numbers->session);
    }
    if (has(address, "lesson")) {
        return open_lesson(page, json_text_of(address, "lesson"));
    }
    if (has(address, "script") || has(address, "sum")) {
        return open_link(page, address);
    }
    if (has(address, "file")) {
        return open_files(page, json_text_of(address, "file").data,
                          numbers->part > 0 ? size_saturated((uint64_t)numbers->part - 1) : 0);
    }
    if (has(address, "drill")) {
        return open_drill(page, address, numbers);
    }
    if (has(address, "show")) {
        return open_shown(page, address);
    }
    page->app.mode = MODE_MENU;
    return true;
}

static void go_to_place(App *app, Playback *playback, const Numbers *numbers) {
    while (!playback->is_sandbox && playback->timeline.branch != NULL) {
        playback_return(playback);
    }
    if (numbers->back >= 0) {
        playback_go_to(playback, timeline_steps(&playback->timeline) - numbers->back);
    } else if (numbers->step >= 0) {
        playback_go_to(playback, numbers->step);
    } else if (numbers->screen >= 0) {
        playback_go_to_screen(playback, size_saturated((uint64_t)numbers->screen));
    }
    asking_follow(app);
}

static bool choose_language(Page *page, const json_t *address) {
    const Bytes name = json_text_of(address, "lang");
    const Language language = line_starts_with(name, "zh") ? CHINESE : ENGLISH;
    if (has(address, "lang") && language == ENGLISH && !line_starts_with(name, "en")) {
        return refuse_value(page, address, "lang");
    }
    if (has(address, "lang") && language != page_language(page)) {
        app_switch_language(&page->app);
    }
    return true;
}

void address_follow(Page *page, const json_t *address) {
    App *const app = &page->app;
    const Playback *const sandbox = app->sandbox;
    Numbers numbers;
    page_leave_activity(page);
    app->is_playing = false;
    const bool is_open = choose_language(page, address) &&
                         read_number(page, address, "screen", &numbers.screen) &&
                         read_number(page, address, "step", &numbers.step) &&
                         read_number(page, address, "back", &numbers.back) &&
                         read_number(page, address, "part", &numbers.part) &&
                         read_number(page, address, "session", &numbers.session) &&
                         read_number(page, address, "seed", &numbers.seed) &&
                         read_number(page, address, "question", &numbers.question) &&
                         open_named(page, address, &numbers);
    if (app->sandbox != sandbox) {
        json_decref(page->sandbox_address);
        page->sandbox_address = json_deep_copy(address);
    }
    if (is_open && page_playback(page) != NULL && !app->current->is_drill) {
        go_to_place(app, app->current, &numbers);
    }
}

static void copy_part(json_t *to, const json_t *from, const char *name) {
    if (json_text_of(from, name).length > 0) {
        json_object_set(to, name, json_object_get(from, name));
    }
}

static void name_place_in_typed(json_t *address, const Playback *playback) {
    set_number(address, "back", timeline_steps(&playback->timeline) - playback->step);
}

static void name_typed(Page *page, Playback *playback, json_t *address) {
    const unsigned session = session_of(playback)->number;
    if (session > 0) {
        set_number(address, "session", session);
    }
    if (playback_origin(playback) != NULL) {
        copy_part(address, playback->is_sandbox ? page->sandbox_address : page->class_address,
                  "file");
    }
    /* A what-if is opened again as a sandbox, which must know the way back. */
    if (session > 0 && playback->is_sandbox) {
        copy_part(address, page->sandbox_address, "lesson");
        copy_part(address, page->sandbox_address, "screen");
    } else if (session > 0 && playback->lesson != NULL) {
        json_set_text(address, "lesson", playback->lesson->name);
        set_number(address, "screen", (int64_t)playback_screen_number(playback));
    }
    if (session == 0) {
        copy_part(address, page->sandbox_address, "sum");
        copy_part(address, page->sandbox_address, "script");
    }
    if (json_object_size(address) == 0) {
        json_set_text(address, "show", "sandbox");
    } else {
        name_place_in_typed(address, playback);
    }
}

json_t *address_left_behind(const Page *page) {
    if (!page->app.current->is_sandbox || !has(page->sandbox_address, "lesson")) {
        return NULL;
    }
    json_t *const address = json_object();
    copy_part(address, page->sandbox_address, "lesson");
    copy_part(address, page->sandbox_address, "screen");
    return address;
}

static bool is_own_lesson(const Page *page) {
    return page->class_paths == page->own_lessons;
}

static void name_playback(Page *page, Playback *playback, json_t *address) {
    const App *const app = &page->app;
    if (playback->is_sandbox || playback->timeline.branch != NULL) {
        name_typed(page, playback, address);
        return;
    }
    if (playback->is_drill) {
        json_set_text(address, "drill",
                      app->drill.topic < DRILL_TOPIC_COUNT ? DRILL_TOPICS[app->drill.topic]
                                                           : "all");
        set_number(address, "seed", (int64_t)app->drill.seed);
        set_number(address, "question", (int64_t)app->drill.number);
        return;
    }
    if (playback->lesson != NULL || is_own_lesson(page)) {
        json_set_text(address, "lesson",
                      playback->lesson != NULL ? playback->lesson->name
                                               : own_lesson_name(page, app->class.index).s);
    } else {
        copy_part(address, page->class_address, "file");
        if (app->class.count > 1) {
            set_number(address, "part", (int64_t)app->class.index + 1);
        }
    }
    if (playback_jumps_by_steps(playback)) {
        set_number(address, "step", playback->step);
    } else {
        set_number(address, "screen", (int64_t)playback_screen_number(playback));
    }
}

static json_t *with_language(const Page *page, json_t *address) {
    json_set_text(address, "lang", page_language(page) == CHINESE ? "zh" : "en");
    return address;
}

json_t *address_now(Page *page) {
    const App *const app = &page->app;
    json_t *const address = json_object();
    if (app->activity.self != NULL && app->versions == NULL) {
        json_set_text(address, "show", app->activity.self == &page->race ? "race" : "eviction");
        if (app->activity.self == &page->race) {
            json_set_text(address, "workload", WORKLOAD_NAMES[page->race.asked.workload]);
        }
    } else if (app->mode != MODE_MENU) {
        name_playback(page, app->current, address);
    }
    return with_language(page, address);
}

static void name_origin(json_t *address, const Origin *origin) {
    if (origin != NULL) {
        const char *const data = origin->data_name == NULL ? "" : origin->data_name;
        const char *const config = origin->config_name == NULL ? "" : origin->config_name;
        json_set_text(
            address, "file",
            text_format("%s%s%s", data, *data != '\0' && *config != '\0' ? "/" : "", config).s);
    }
}

/* The script goes last, so that a link that is cut short fails its sum and loses nothing else. */
json_t *address_to_send(Page *page) {
    json_t *address = address_now(page);
    if (!has(address, "session") && !has(address, "file")) {
        return address;
    }
    json_decref(address);
    Playback *const playback = page->app.current;
    size_t length = 0;
    char *const text = session_text(&playback->timeline, &length);
    address = length > LINK_SCRIPT_MAX ? NULL : with_language(page, json_object());
    if (address == NULL) {
        page_refuse(page,
                    SAY(page_language(page), MSG_WEB_LINK_TOO_LONG, (int64_t)LINK_SCRIPT_MAX));
    } else {
        name_origin(address, playback_origin(playback));
        name_place_in_typed(address, playback);
        json_set_text(address, "sum", sum_of((Bytes){text, length}).s);
        json_object_set_new(address, "script", json_of_bytes((Bytes){text, length}));
    }
    free(text);
    return address;
}
