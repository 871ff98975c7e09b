/* Which table is in play. */
#pragma once

#include "pictures/scene.h"

/* The table that the event is about, or NULL. */
const Table *event_table(const Event *event);

/* Whether it draws one table's buckets. */
bool is_picture_of_table(Picture picture);

/* The table that the rehash picture would draw. */
const Table *rehash_subject(const Scene *scene);

/* "the key dict"; or, for one of cache lines, "the key table". */
Text table_name(Language language, const Table *table, Bytes key);
