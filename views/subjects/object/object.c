/* The picture `object`: every byte that a key takes, from the tables down. */
#include "pictures/pictures.h"
#include "subjects/object/blocks.h"
#include "subjects/object/outgrown.h"
#include "types/keyed.h"

/* A key that is being renamed is in no table, and only the event has its value. */
static const Object *value_in_play(const Scene *scene) {
    Bytes key;
    const Object *const moving = outgrown_string(scene->event);
    return moving != NULL && event_key(scene->event, &key) && bytes_equal(key, scene->key)
               ? moving
               : scene->value;
}

/* After a RENAME the key in play is gone, and its block is the one to see under the new name. */
static Scene following_rename(const Scene *scene) {
    const Request *const request = &scene->world->request;
    const Command *const command = request->command;
    Scene turned = *scene;
    if (scene->value == NULL && command != NULL && request->words.count == 3 &&
        (command->handler == command_rename || command->handler == command_renamenx) &&
        bytes_equal(request->words.at[1], scene->key)) {
        turned.key = request->words.at[2];
        turned.value = db_peek(scene->ctx, scene->db, turned.key);
    }
    return turned.value == NULL ? *scene : turned;
}

/* A new name or a deadline has pushed the string out, and no command has come since. */
static bool was_pushed_out(const Scene *scene) {
    const World *const world = scene->world;
    return scene->value->type == TYPE_STRING && world->request.command != NULL &&
           world->request.command->family == FAMILY_KEY &&
           world->recap.command.seen[EVENT_ENCODING_CONVERT] > 0;
}

/* While a string is moving out of its key's block, that block is the thing to see. */
static bool has_blocks_to_follow(const Scene *scene) {
    return scene->value != NULL && scene->value->encoding != ENCODING_INT &&
           scene->value->encoding != ENCODING_EMBSTR &&
           !(objects_hold_keys(scene->ctx->profile) &&
             (outgrown_string(scene->event) != NULL || was_pushed_out(scene)));
}

bool object_has_subject(const Scene *scene) {
    const Scene turned = following_rename(scene);
    return value_in_play(&turned) != NULL;
}

void draw_object(const Scene *scene, Area area) {
    const Scene turned = following_rename(scene);
    if (value_in_play(&turned) == NULL) {
        draw_other_shape(scene, area);
    } else if (has_blocks_to_follow(&turned)) {
        draw_block_tree(&turned, area);
    } else if (objects_hold_keys(scene->ctx->profile)) {
        draw_one_block(&turned, area, value_in_play(&turned));
    } else {
        draw_separate_blocks(&turned, area);
    }
}
