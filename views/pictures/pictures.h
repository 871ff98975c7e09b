/* The pictures, one file each. Each draws its own frame around the area it is given. */
#pragma once

#include "pictures/scene.h"

void draw_picture(const Scene *scene, Area area);

/* Tab passes over a picture that has no subject. It must still be able to draw, and say so. */
#define PICTURE(NAME, name)                                                                        \
    void draw_##name(const Scene *scene, Area area);                                               \
    bool name##_has_subject(const Scene *scene);
#include "script/pictures.def"
#undef PICTURE

/* The instant of a conversion, in the bytes picture. */
void draw_conversion(const Scene *scene, Area area);

/* The row of nodes of a quicklist or a linked list. */
void draw_list_nodes(const Scene *scene, Area area, const Object *list);

/* The instant of a BITOP, in the bitmap picture. */
void draw_bit_combination(const Scene *scene, Area area);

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
const Table *rehash_subject(const Scene *scene);

/* A string's start, or a collection's size and first few elements. */
Text value_preview(const Object *value, int width);

/* What eviction would measure of a key: "idle 3 s", "count 7" or "in 20 s". */
Text use_text(const Scene *scene, const Db *db, Bytes key);
