/* Which table is in play, and what the pictures of either kind of table share. */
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

/* "the key dict: growing from 4 to 8 buckets" */
Text resize_title(Language language, Text name, const Table *table);

/* Bars in row `y`: how full a table is, in words that are given both numbers; and how far moved. */
void draw_load_gauge(const Scene *scene, const Table *table, Area area, int y, size_t room,
                     Message words);
void draw_rehash_gauge(const Scene *scene, const Table *table, Area area, int y);
