/* What other pictures borrow from the list picture. */
#pragma once

#include "pictures/scene.h"

/* The row of nodes of a quicklist or a linked list. */
void draw_list_nodes(const Scene *scene, Area area, const Object *list);
