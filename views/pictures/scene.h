/* What a picture is given: the world stopped at an event, and what to look at in it. Pictures read
 * the live structures through const pointers. None keeps a model of its own, and each costs what
 * is on screen, not what is in the keyspace. */
#pragma once

#include "canvas/shapes.h"
#include "pictures/trace.h"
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

/* The picture in which this event can be seen, or PICTURE_AUTO for the event of an input. */
Picture picture_of_event(const Moment *moment);

/* The picture that the script has chosen; or that a scene of many clients calls for. */
Picture picture_staged(const Moment *moment);

/* How a client's command reads, from its words. */
Text words_text(const Bytes *words, size_t count, int width);

/* "40 µs", "2.5 ms" */
Text fine_span(int64_t ns);

/* The dict that the event is about, or NULL. */
const Table *event_table(const Event *event);

/* The key that the event is about, if it has one. */
bool event_key(const Event *event, Bytes *key);

Role mark_role(Mark mark, Role unmarked);

/* The name inside its brackets, `width` columns at most. */
Text marked_name(Mark mark, Bytes name, int width);

/* How to mark the key in play, and anything named like the element in play. */
Mark scene_key_mark(const Scene *scene);
Mark scene_element_mark(const Scene *scene, Bytes name);

const char *scene_words(const Scene *scene, Message id);

/* For a picture with nothing to draw: says so in the middle of the area. */
void draw_nothing(Area area, const char *why);

/* For a picture that does not suit the key in play: says what the key is instead. */
void draw_other_shape(const Scene *scene, Area area);

/* "the key dict", "the dict of user:1" */
Text dict_title(Language language, DictRole role, Bytes key);

/* A roll of the dice, rounded down, so that one just under 0.25 does not read as 0.25. */
Text roll_text(double roll);

/* "513 entries, over the limit of 512" */
Text reason_text(Language language, EncodingReason reason, uint64_t amount, uint64_t limit);

/* "ann> "; for a client on a socket, its port; and for the only client of most scripts, "> ". */
Text client_prompt(Bytes client);

/* The last bits of a number: as many as number the buckets of a table this size. */
Text bits_text(uint64_t number, size_t size);
