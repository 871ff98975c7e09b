/* The pictures, one file each. Each draws its own frame around the area it is given. */
#pragma once

#include "pictures/scene.h"

void draw_picture(const Scene *scene, Area area);

/* Tab passes over a picture that has no subject. It must still be able to draw, and say so. */
#define PICTURE(NAME, name)                                                                        \
    void draw_##name(const Scene *scene, Area area);                                               \
    bool name##_has_subject(const Scene *scene);
#include "script/pictures.def"
#undef PICTURE

/* Whether it shows what the reply says, which therefore needs no box over it. */
bool picture_tells_reply(Picture picture);

/* Whether the picture has anything to show in this scene. */
bool picture_has_subject(const Scene *scene, Picture picture);
