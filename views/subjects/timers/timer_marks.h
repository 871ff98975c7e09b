/* What the three timer pictures share. */
#pragma once

#include "pictures/scene.h"

/* The timer of this kind that the event is about, or NULL. */
const Timer *timer_in_play(const Scene *scene, TimerKind kind);

/* Where "key.field" is too wide, the field alone tells more than the key would. */
Bytes timer_name(const Timer *timer, TimerKind kind, int width);

Mark timer_mark(const Scene *scene, TimerKind kind, const Timer *timer);

/* The first timers of a slot, `room` at most, with the one in play always among them. */
size_t timers_to_show(const TimerList *list, const Timer *in_play, const Timer **shown,
                      size_t room);

typedef struct {
    size_t first, count;
} Page;

/* Of `whole` slots or levels, the page of at most `room` that holds the one in focus. */
Page page_around(size_t focus, size_t whole, int room);

/* One slot of a small wheel: its count, bracketed if the hand is on it. */
void draw_slot_count(Area area, int centre, int y, size_t count, bool has_hand, bool in_play);

/* The last row of a small wheel: what this step did, or else what the marks above it mean. */
void draw_wheel_footer(const Scene *scene, TimerKind kind, Area area);

/* One line on what this step did to a timer of this kind; empty if it did nothing. */
Text timer_news(const Scene *scene, TimerKind kind);

/* Whether any key or field has had a deadline in this world. */
bool timers_have_run(const Scene *scene);

/* For a quarter of the race picture. */
void draw_heap_small(const Scene *scene, Area area);
void draw_wheel_small(const Scene *scene, Area area);
void draw_tiered_small(const Scene *scene, Area area);
