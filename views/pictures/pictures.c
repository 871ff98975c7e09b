/* From a picture's name to its function. */
#include "pictures/pictures.h"

void draw_picture(const Scene *scene, Area area) {
    static void (*const DRAW[PICTURE_COUNT])(const Scene *, Area) = {
        [PICTURE_KEYSPACE] = draw_keyspace, [PICTURE_BYTES] = draw_bytes,
        [PICTURE_SKIPLIST] = draw_skiplist, [PICTURE_REHASH] = draw_rehash,
        [PICTURE_SWEEP] = draw_sweep,       [PICTURE_HEAP] = draw_heap,
        [PICTURE_WHEEL] = draw_wheel,       [PICTURE_TIERED] = draw_tiered,
        [PICTURE_RACE] = draw_race,         [PICTURE_CLIENT] = draw_client,
    };
    DRAW[scene->picture](scene, area);
}

bool picture_has_subject(const Scene *scene, Picture picture) {
    const Object *const value = scene->value;
    if (picture == PICTURE_BYTES) {
        return value != NULL && object_dict(value) == NULL;
    }
    return picture != PICTURE_SKIPLIST || (value != NULL && value->encoding == ENCODING_SKIPLIST);
}
