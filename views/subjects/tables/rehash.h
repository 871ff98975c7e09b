/* Which table is in play. */
#pragma once

#include "pictures/scene.h"

/* The dict that the event is about, or NULL. */
const Table *event_table(const Event *event);

/* The dict that the rehash picture would draw. */
const Table *rehash_subject(const Scene *scene);
