/* Deadlines on one time axis, a line for each. Now stays in the same column, so whatever is left of
 * it is dead. */
#pragma once

#include "pictures/scene.h"

enum {
    LIFELINES_MAX = 48,
    LIFELINES_AXIS_ROWS = 2
};

typedef enum {
    LINE_OF_FIELD,
    LINE_OF_FILING, /* the time that a whole hash is filed under */
    LINE_OF_WORDS   /* only its name, right across */
} LineKind;

typedef struct {
    LineKind kind;
    Text name;
    int64_t deadline_ms; /* Unix time, or NO_DEADLINE */
    Mark mark;
} Lifeline;

/* Start as zero. */
typedef struct {
    Lifeline at[LIFELINES_MAX];
    size_t count;
} Lifelines;

void lifelines_add(Lifelines *lines, LineKind kind, Bytes name, int64_t deadline_ms, Mark mark);
void lifelines_add_words(Lifelines *lines, Text words);

/* How many lines an area has room for, under the axis. */
size_t lifelines_room(Area area);

void draw_lifelines(const Scene *scene, Area area, const Lifelines *lines);

/* "in 10 s", "dead for 40 ms", "no deadline"; and the role that goes with it. */
Text life_text(const Scene *scene, int64_t deadline_ms);
Role life_role(const Scene *scene, int64_t deadline_ms);
