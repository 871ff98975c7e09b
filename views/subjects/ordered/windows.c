/* The picture `windows`. It is not drawn yet. */
#include "pictures/pictures.h"

bool windows_has_subject(const Scene *scene) {
    (void)scene;
    return false;
}

void draw_windows(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
