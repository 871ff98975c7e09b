/* The order of everything but the notes stays as it was written. */
#include "script/staging.h"

bool input_is_silent(const Input *input) {
    switch (input->kind) {
    case INPUT_SHOW:
    case INPUT_CLIENT:
    case INPUT_LEVELS:
    case INPUT_IDLE:
    case INPUT_CONFIG:
    case INPUT_EXPECT:
        return true;
    default:
        return input->is_staging || input_starts_afresh(input) ||
               (input->kind == INPUT_COMMAND && input->hush == HUSH_ALL);
    }
}

static void reverse(Input *first, Input *end) {
    for (; first + 1 < end; first++, end--) {
        const Input swapped = *first;
        *first = end[-1];
        end[-1] = swapped;
    }
}

static void set_scene_before(Input *notes, const Input *end) {
    Input *scene = notes;
    while (scene < end && scene->kind == INPUT_NOTE) {
        scene++;
    }
    Input *rest = scene;
    while (rest < end && input_is_silent(rest) && !rest->follows_question) {
        rest++;
    }
    reverse(notes, scene); /* three reversals swap two neighbouring stretches */
    reverse(scene, rest);
    reverse(notes, rest);
}

void script_set_scenes(Script *script) {
    Input *const end = script->inputs + script->count;
    for (Input *input = script->inputs; input < end; input++) {
        if (input->kind == INPUT_NOTE &&
            (input == script->inputs || input[-1].kind == INPUT_CHAPTER)) {
            set_scene_before(input, end);
        }
        input->is_staging |= input_starts_afresh(input);
    }
}
