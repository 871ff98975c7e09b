/* What a picture is given: the world stopped at an event, and what to look at in it. Pictures read
 * the live structures through const pointers. None keeps a model of its own, and each costs what
 * is on screen, not what is in the keyspace. */
#pragma once

#include "canvas/shapes.h"
#include "pictures/labels.h"
#include "subjects/step.h"
#include "text/catalogue.h"
#include "timeline/timeline.h"

typedef struct {
    const Moment *moment;
    const Event *event;
    const World *world;
    const Context *ctx;
    const Db *db;
    const Timeline *timeline;
    Language language;
    Picture picture;     /* never PICTURE_AUTO */
    bool is_pinned;      /* chosen by @show or Tab, rather than by the action */
    Bytes key;           /* the key in play */
    const Object *value; /* its value, or NULL */
    Bytes element;       /* the member or field in play... */
    Mark element_mark;   /* ...unless this is MARK_NONE */
    const Trace *trace;
} Scene;

/* `wanted` is the viewer's own choice, which beats the script's. */
Scene scene_at(const Moment *moment, const Trace *trace, const Timeline *timeline,
               Language language, Picture wanted);

/* Turns from the action to this key's value, if any database has it. */
void scene_turn_to_key(Scene *scene, Bytes key);

/* The picture that the script has chosen; or that a scene of many clients calls for. */
Picture picture_staged(const Moment *moment);

/* How to mark the key in play, and anything named like the element in play. */
Mark scene_key_mark(const Scene *scene);
Mark scene_mark_on(const Scene *scene, Bytes key); /* any key: MSET has many in play */
Mark scene_element_mark(const Scene *scene, Bytes name);

const char *scene_words(const Scene *scene, Message id);

/* For a picture with nothing to draw: says so in the middle of the area. */
void draw_nothing(Area area, const char *why);

/* For a picture that does not suit the key in play: says what the key is instead. */
void draw_other_shape(const Scene *scene, Area area);
