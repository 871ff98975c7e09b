/* The picture `cacheline`. It is not drawn yet. */
#include "pictures/pictures.h"

bool cacheline_has_subject(const Scene *scene) {
    (void)scene;
    return false;
}

void draw_cacheline(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
