/* It is not drawn yet. */
#include "player/real_code.h"

void draw_real_code(const Scene *scene, Area area) {
    draw_other_shape(scene, area);
}
