/* Noting screens, and finding one again. */
#include "player/screens.h"

#include "host/host_memory.h"
#include "pictures/pictures.h"
#include "player/stops.h"

#include <stdlib.h>

bool is_comparison_picture(Picture picture) {
    return picture == PICTURE_HEAP || picture == PICTURE_WHEEL || picture == PICTURE_TIERED ||
           picture == PICTURE_RACE;
}

static void add(Screens *screens, Screen screen) {
    screens->are_too_many = screens->count == SCREENS_MAX;
    if (!screens->are_too_many) {
        screens->at =
            array_with_room(screens->at, screens->count, &screens->capacity, sizeof screen);
        screens->at[screens->count++] = screen;
    }
}

static Scene scene_of(const Moment *moment) {
    static const Trace NONE = {.length = 0};
    return scene_at(moment, &NONE, NULL, ENGLISH, PICTURE_AUTO);
}

/* Many a picture has something to draw even where it would not offer itself, so it is tried. The
 * map alone needs the steps before this one, which are not at hand. */
static bool is_empty(const Scene *scene) {
    if (scene->picture == PICTURE_KEYSPACE || scene->picture == PICTURE_GEO) {
        return db_total_keys(scene->world->engine.dbs) == 0;
    }
    if (scene->picture == PICTURE_CLIENT || picture_has_subject(scene, scene->picture)) {
        return false;
    }
    Canvas canvas = canvas_new(80, 17, false);
    draw_picture(scene, canvas_area(&canvas));
    const bool says_nothing = canvas.says_nothing;
    canvas_free(&canvas);
    return says_nothing;
}

/* Of the key whose value is drawn; 0 for a picture of more than one. */
static uint64_t key_hash_of(const Scene *scene) {
    return scene->value != NULL && scene->picture == picture_of_encoding(scene->value->encoding)
               ? key_hash(scene->ctx, scene->key)
               : 0;
}

/* A chapter's opening words keep the last chapter's picture only if this one goes on with it. */
static void decide(Screens *screens, const Moment *next) {
    const Scene scene = scene_of(next);
    const bool goes_on =
        scene.picture == screens->picture && key_hash_of(&scene) == screens->key_hash;
    for (; screens->undecided > 0; screens->undecided--) {
        screens->at[screens->count - screens->undecided].shows_chapters = !goes_on;
    }
}

static void add_note(Screens *screens, const Moment *moment, Screen note) {
    const Scene scene = scene_of(moment);
    const bool is_words = moment->input->form <= NOTE_QUESTION;
    const Screen *const before = screens->count == 0 ? NULL : &screens->at[screens->count - 1];
    const bool follows_action =
        before != NULL && !before->is_note && before->chapter == note.chapter;
    note.is_note = true;
    note.shows_chapters = is_words && is_empty(&scene) && !follows_action;
    note.is_over_nothing = note.shows_chapters && before != NULL;
    const bool waits =
        !screens->has_scene && !note.shows_chapters && moment->input->form == NOTE_PROSE;
    screens->undecided = waits ? screens->undecided + 1 : 0;
    screens->picture = scene.picture;
    screens->key_hash = key_hash_of(&scene);
    add(screens, note);
}

static bool sets_a_scene(const Input *input) {
    return input_acts(input) || input->kind == INPUT_SHOW || input_starts_afresh(input);
}

bool screens_note(void *screens, const Moment *moment) {
    Screens *const all = screens;
    Screen here = {.step = moment->step, .chapter = moment->world->stage.chapter_number};
    if (all->are_too_many) {
        return true;
    }
    if (all->timers_from == 0 && is_comparison_picture(moment->world->stage.picture)) {
        all->timers_from = moment->step;
    }
    all->has_scene =
        (all->has_scene && here.chapter == all->scene.chapter) || sets_a_scene(moment->input);
    all->scene = here.chapter == all->scene.chapter ? all->scene : here;
    const bool is_question = moment->event->kind == EVENT_QUESTION;
    const bool stops = is_stop(moment, PICTURE_AUTO);
    here.is_landmark = stops && is_landmark(moment);
    if ((is_question || stops) && all->undecided > 0 && moment->event->kind != EVENT_NOTE) {
        decide(all, moment);
    }
    if (moment->prediction != NULL) {
        add(all, (Screen){.step = all->scene.step,
                          .answer_step = moment->step,
                          .chapter = all->scene.chapter});
    }
    if (moment->event->kind == EVENT_NOTE) {
        add_note(all, moment, here);
    } else if (stops) {
        add(all, here);
    }
    all->scene = is_question || stops ? here : all->scene;
    return true;
}

void screens_release(Screens *screens) {
    free(screens->at);
}

/* A question comes after the stop that it is drawn over. */
size_t screens_number(const Screens *screens, int64_t step, int64_t answer_step) {
    size_t low = 0;
    size_t high = screens->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const Screen *const screen = &screens->at[middle];
        if (screen->step < step || (screen->step == step && screen->answer_step <= answer_step)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t screens_next(const Screens *screens, int64_t step, int64_t answer_step,
                    Direction direction) {
    const size_t number = screens_number(screens, step, answer_step);
    if (number == 0) {
        return 1;
    }
    const Screen *const latest = &screens->at[number - 1];
    if (latest->step == step && latest->answer_step == answer_step) {
        return direction == FORWARD ? number + 1 : number - 1;
    }
    /* Between a question's scene and its answer, the question is still to come. */
    const bool is_ahead = latest->answer_step > 0;
    return direction == FORWARD ? number + (is_ahead ? 0 : 1) : number - (is_ahead ? 1 : 0);
}

size_t screens_next_landmark(const Screens *screens, int64_t step, Direction direction) {
    size_t number = direction == FORWARD ? screens_number(screens, step, INT64_MAX) + 1
                                         : screens_number(screens, step - 1, INT64_MAX);
    while (number > 0 && number <= screens->count && !screens->at[number - 1].is_landmark) {
        number = direction == FORWARD ? number + 1 : number - 1;
    }
    return number;
}

size_t screens_first_of(const Screens *screens, size_t chapter) {
    size_t index = 0;
    while (index + 1 < screens->count && screens->at[index].chapter < chapter) {
        index++;
    }
    return index + 1;
}
