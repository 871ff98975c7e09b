/* The picture `fields`. It is not drawn yet. */
#include "pictures/pictures.h"

bool fields_has_subject(const Scene *scene) {
    (void)scene;
    return false;
}

void draw_fields(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
