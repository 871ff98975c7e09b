/* How one kind of event appears as a step: its picture, whether → stops there, and its sentence.
 *
 * Each subject's steps.c has a row for each of its kinds, named STEP_KIND. The player, the
 * narration and the scene ask the row, and so name no subject's events. A kind without a row does
 * not link. Any field may be left out. */
#pragma once

#include "pictures/trace.h"
#include "text/catalogue.h"

/* A step, as somebody is watching. */
typedef struct {
    const Moment *moment;
    Picture own;    /* the picture in which it can be seen */
    Picture pinned; /* the one that the viewer or the script has chosen, or PICTURE_AUTO */
    Picture wanted; /* the viewer's alone */
} Watching;

/* A message, and what it needs beyond the event's own fields. It starts as the kind's usual one. */
typedef struct {
    Language language;
    Message id;
    Text first, second;
} Wording;

/* A line of pseudocode. */
typedef struct {
    Message listing;
    int line; /* from 1; 0 if there is none */
} CodeLine;

typedef struct {
    /* The picture. PICTURE_AUTO is for an input's own events, which leave it where it was. */
    Picture picture;
    Picture (*picture_for)(const Moment *moment); /* instead, where it depends on the event */
    bool lingers;                                 /* the command's reply stays on this picture */

    /* Marks. The key is the event's field of that name, and is marked as visited, unless these say.
     */
    bool (*key)(const Event *event, Bytes *key);
    Mark (*key_mark)(const Moment *moment);
    void (*trace)(Trace *trace, const Event *event); /* notes the element in play */

    /* Stopping. stop_rules.h has the usual rules. */
    bool (*stops)(const Watching *watching);
    bool (*is_landmark)(const Moment *moment); /* it then stops, whatever the picture */
    bool stops_in_repeat;                      /* no other step inside a @repeat is even asked */
    bool hides_inside;                         /* the steps inside it are bulk work */

    /* Words. */
    void (*word)(Wording *wording, const Moment *moment);
    void (*add_outcome)(Text *sentence, const Moment *moment, Language language);
    CodeLine code;
    CodeLine (*code_for)(const Event *event);
    int news;         /* its place, from 1, in the list of what happened on the way to a reply */
    bool is_headline; /* for whoever is brought straight to the reply, it is what happened */
    bool gives_form;  /* it says why its key has the encoding that it has */
} Step;

#define EVENT(KIND, member, name, nesting, fields) extern const Step STEP_##KIND;
#include "events/events.def"
#undef EVENT

const Step *step_of(EventKind kind);

/* The picture in which this event can be seen, or PICTURE_AUTO. */
Picture picture_of_event(const Moment *moment);

/* The picture that shows a value with this encoding. */
Picture picture_of_encoding(Encoding encoding);

/* The key that the event is about, if it has one. */
bool event_key(const Event *event, Bytes *key);
bool event_text(const Event *event, const char *field, Bytes *text);

void trace_follow(Trace *trace, const Event *event);

/* For rows. */
Mark marks_key_changed(const Moment *moment);
Mark marks_key_leaving(const Moment *moment);

static inline void prefer(Wording *wording, bool when, Message id) {
    wording->id = when ? id : wording->id;
}
