/* The picture `ebuckets`. It is not drawn yet. */
#include "pictures/pictures.h"

bool ebuckets_has_subject(const Scene *scene) {
    (void)scene;
    return false;
}

void draw_ebuckets(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
