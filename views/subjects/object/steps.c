/* The steps of the object that holds its key. */
#include "subjects/stop_rules.h"

/* A SET that brings its own deadline is one step to the viewer; a deadline given later is two. */
static bool stops_at_rebuild(const Watching *watching) {
    const World *const world = watching->moment->world;
    return stops_a_few_times(watching) && world_seen(world, EVENT_ENCODING_CHOOSE) == 0;
}

static void word_object_rebuild(Wording *w, const Moment *moment) {
    const struct object_rebuild_event *const e = &moment->event->object_rebuild;
    prefer(w, e->from == e->to, MSG_REBUILT_ALIKE);
    prefer(w, e->turned_raw, MSG_REBUILT_WITHOUT_TEXT);
}

const Step STEP_OBJECT_REBUILD = {.picture = PICTURE_OBJECT,
                                  .stops = stops_at_rebuild,
                                  .word = word_object_rebuild,
                                  .code = {MSG_CODE_KEYED, 5}};
