/* The picture `object`. It is not drawn yet. */
#include "pictures/pictures.h"

bool object_has_subject(const Scene *scene) {
    (void)scene;
    return false;
}

void draw_object(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
