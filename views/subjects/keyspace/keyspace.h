/* What other pictures borrow from the keyspace picture. */
#pragma once

#include "pictures/scene.h"

/* For a side pane. */
void draw_key_list(const Scene *scene, Area area);

/* A string's start, or a collection's size and first few elements. */
Text value_preview(const Object *value, int width);
