/* A script may rightly take minutes, so one that asks for much work is only read. */
#include "fuzz/exercise.h"

#include "core/invariants.h"
#include "narration/sentence.h"
#include "player/screen.h"
#include "player/stops.h"
#include "script/read.h"
#include "strings/lines.h"
#include "text/problem_text.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    WORK_MAX = 700,
    NARRATED_MAX = 300,
    DRAWN = 3
};

void show_if_asked(const char *text) {
    if (getenv("KEYSTEP_FUZZ_PRINT") != NULL) {
        (void)fprintf(stderr, "%s\n", text);
    }
}

/* A timeout that is sat out costs a cron tick for each 100 ms of it. */
static bool has_long_number(const Input *input) {
    size_t run = 0;
    for (size_t i = 0; i < input->text.length && run < 3; i++) {
        run = isxdigit((unsigned char)input->text.data[i]) ? run + 1 : 0;
    }
    return run >= 3;
}

static bool populates(const Input *input) {
    for (Bytes rest = input->text; rest.length > 0;) {
        if (bytes_is(without_quotes(line_take_word(&rest)), "POPULATE")) {
            return true;
        }
    }
    return false;
}

bool is_quick(const Script *script) {
    int64_t work = 0;
    int64_t ms_per_work = 100;
    for (size_t i = 0; i < script->count; i++) {
        const Input *const input = &script->inputs[i];
        ms_per_work = input->kind == INPUT_TRAFFIC ? 1 : ms_per_work;
        work += input->kind == INPUT_REPEAT ? input->times : 1;
        work += (input->may_block || populates(input)) && has_long_number(input) ? WORK_MAX : 0;
        work += input->kind == INPUT_WAIT ? input->wait_ms / ms_per_work : 0;
    }
    return work <= WORK_MAX;
}

static bool tell(void *user, const Moment *moment) {
    (void)user;
    if (is_stop(moment, PICTURE_AUTO)) {
        narrate(moment, (Language)(moment->step % LANGUAGE_COUNT));
    }
    return true;
}

static void look_around(Playback *playback) {
    const int64_t steps = timeline_steps(&playback->timeline);
    timeline_scan(&playback->timeline, steps - NARRATED_MAX, steps, tell, NULL);
    for (int i = 1; i <= DRAWN; i++) {
        Canvas canvas = canvas_new(i * 41, i * 12, false);
        playback_go_to(playback, steps * i / DRAWN);
        draw_step(playback, (Language)(i % LANGUAGE_COUNT),
                  &(const Overlay){.code_view = (CodeView)(i % 3)}, canvas_area(&canvas));
        canvas_free(&canvas);
    }
}

static void play(Script *script, const Preferences *preferences) {
    Problem problem;
    Playback *const playback = playback_open(script, bytes_of(""), preferences, &problem);
    if (problem.kind != PROBLEM_NONE) {
        problem_text(CHINESE, &problem);
    }
    if (playback->timeline.count > 0) {
        timeline_append(&playback->timeline, NULL,
                        0); /* which leaves the world whole, at its end */
        const Engine *const engine = &playback->timeline.runner.world->engine;
        for (size_t db = 0; db < DB_COUNT; db++) {
            check_db(&engine->ctx, &engine->dbs[db]);
        }
        look_around(playback);
    }
    playback_close(playback);
}

void exercise(Script *script) {
    if (script->problem.kind != PROBLEM_NONE) {
        problem_text(CHINESE, &script->problem);
    }
    if (script->problem.kind != PROBLEM_NONE || !is_quick(script)) {
        script_free(script);
        return;
    }
    const Profile *const profile =
        script->names_profile ? NULL : profile_at(script->count % profile_count());
    play(script, &(const Preferences){
                     .profile = profile, .seed = SEED_FROM_FILE, .memory_mib = MEMORY_MIB_MIN});
}

void exercise_data(const Origin *origin, const Profile *profile) {
    play(script_read(bytes_of(""), FORMAT_SCRIPT),
         &(const Preferences){.profile = profile,
                              .seed = SEED_FROM_FILE,
                              .memory_mib = MEMORY_MIB_MIN,
                              .origin = origin});
}
