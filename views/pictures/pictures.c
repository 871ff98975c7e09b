/* From a picture's name to its functions. */
#include "pictures/pictures.h"

static const struct {
    void (*draw)(const Scene *scene, Area area);
    bool (*has_subject)(const Scene *scene);
} PICTURES[PICTURE_COUNT] = {
#define PICTURE(NAME, name) [PICTURE_##NAME] = {draw_##name, name##_has_subject},
#include "script/pictures.def"
#undef PICTURE
};

void draw_picture(const Scene *scene, Area area) {
    PICTURES[scene->picture].draw(scene, area);
}

bool picture_has_subject(const Scene *scene, Picture picture) {
    return picture == PICTURE_AUTO || PICTURES[picture].has_subject(scene);
}

bool picture_tells_reply(Picture picture) {
    return picture == PICTURE_CLIENT || picture == PICTURE_WIRE || picture == PICTURE_CHANNELS;
}
