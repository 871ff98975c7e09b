/* The instant of a conversion, in the bytes picture. */
#pragma once

#include "pictures/scene.h"

void draw_conversion(const Scene *scene, Area area);

/* What the two forms take. A string whose block holds its name is counted with that. */
typedef struct {
    size_t before, after;
} Costs;

Costs conversion_costs(const Profile *profile, const struct encoding_convert_event *convert);
