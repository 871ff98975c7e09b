/* The pictures, one file each. Each draws its own frame around the area it is given. */
#pragma once

#include "pictures/scene.h"

void draw_picture(const Scene *scene, Area area);

void draw_keyspace(const Scene *scene, Area area);
void draw_bytes(const Scene *scene, Area area);
void draw_conversion(const Scene *scene, Area area);
void draw_skiplist(const Scene *scene, Area area);
void draw_rehash(const Scene *scene, Area area);
void draw_sweep(const Scene *scene, Area area);
void draw_heap(const Scene *scene, Area area);
void draw_wheel(const Scene *scene, Area area);
void draw_tiered(const Scene *scene, Area area);
void draw_race(const Scene *scene, Area area);
void draw_client(const Scene *scene, Area area);

/* For a quarter of the race picture. */
void draw_sweep_small(const Scene *scene, Area area);
void draw_heap_small(const Scene *scene, Area area);
void draw_wheel_small(const Scene *scene, Area area);
void draw_tiered_small(const Scene *scene, Area area);

/* For a side pane. */
void draw_key_list(const Scene *scene, Area area);

/* Whether the picture has anything to show in this scene. */
bool picture_has_subject(const Scene *scene, Picture picture);

/* The dict that the rehash picture would draw. */
const Dict *rehash_subject(const Scene *scene);
