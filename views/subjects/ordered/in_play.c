/* These structures' own events point into them. After those, the trace names the field. */
#include "subjects/ordered/in_play.h"

/* What an event says. At most one of the two structures is set. */
typedef struct {
    const Ebuckets *ebuckets;
    const VolatileSet *set;
    InPlay in_play;
} Told;

static Told told_of_bucket(const Ebuckets *ebuckets, const Ebucket *bucket) {
    return (Told){ebuckets, NULL, {.leaf = &bucket->leaf, .leaf_mark = MARK_CHANGED}};
}

static Told told_of_window(const VolatileSet *set, const TimeWindow *window) {
    return (Told){NULL, set, {.leaf = &window->leaf, .leaf_mark = MARK_CHANGED}};
}

static Told told_by(const Event *e) {
    switch (e->kind) {
    case EVENT_EBUCKETS_ADD:
        return (Told){
            e->ebuckets_add.ebuckets, NULL, {.item = e->ebuckets_add.item, .mark = MARK_CHANGED}};
    case EVENT_EBUCKETS_REMOVE:
        return (Told){e->ebuckets_remove.ebuckets,
                      NULL,
                      {.item = e->ebuckets_remove.item, .mark = MARK_LEAVING}};
    case EVENT_EBUCKETS_TREE:
        return told_of_bucket(e->ebuckets_tree.ebuckets, e->ebuckets_tree.bucket);
    case EVENT_EBUCKETS_SPLIT:
        return told_of_bucket(e->ebuckets_split.ebuckets, e->ebuckets_split.bucket);
    case EVENT_EBUCKETS_CHAIN:
        return told_of_bucket(e->ebuckets_chain.ebuckets, e->ebuckets_chain.bucket);
    case EVENT_EBUCKETS_REKEY:
        return told_of_bucket(e->ebuckets_rekey.ebuckets, e->ebuckets_rekey.bucket);
    case EVENT_VOLATILE_ADD:
        return (Told){
            NULL, e->volatile_add.set, {.item = e->volatile_add.item, .mark = MARK_CHANGED}};
    case EVENT_VOLATILE_REMOVE:
        return (Told){
            NULL, e->volatile_remove.set, {.item = e->volatile_remove.item, .mark = MARK_LEAVING}};
    case EVENT_VOLATILE_SPLIT:
        return told_of_window(e->volatile_split.set, e->volatile_split.window);
    case EVENT_VOLATILE_REKEY:
        return told_of_window(e->volatile_rekey.set, e->volatile_rekey.window);
    case EVENT_VOLATILE_TABLE:
        return told_of_window(e->volatile_table.set, e->volatile_table.window);
    case EVENT_VOLATILE_TREE:
        return (Told){.set = e->volatile_tree.set};
    case EVENT_VOLATILE_ARRAY:
        return (Told){.set = e->volatile_array.set};
    default:
        return (Told){0};
    }
}

const Ebuckets *ebuckets_in_scene(const Scene *scene) {
    return told_by(scene->event).ebuckets;
}

const VolatileSet *volatile_set_in_scene(const Scene *scene) {
    return told_by(scene->event).set;
}

/* Adds the leaf that `find` gives for the item, unless one is named already. */
static InPlay with_leaf(InPlay in_play, const Radix *tree,
                        RadixNode *(*find)(const Radix *, uint64_t, uint64_t *)) {
    if (in_play.leaf == NULL && in_play.item != NULL) {
        in_play.leaf = find(tree, (uint64_t)in_play.item->deadline_ms, &(uint64_t){0});
    }
    in_play.leaf = in_play.leaf != NULL ? in_play.leaf : radix_first(tree);
    return in_play;
}

InPlay ebuckets_in_play(const Scene *scene, const Ebuckets *ebuckets) {
    const Told told = told_by(scene->event);
    const InPlay in_play = told.ebuckets == ebuckets ? told.in_play : (InPlay){0};
    return with_leaf(in_play, &ebuckets->tree, radix_at_most);
}

InPlay volatile_in_play(const Scene *scene, const VolatileSet *set) {
    const Told told = told_by(scene->event);
    const InPlay in_play = told.set == set ? told.in_play : (InPlay){0};
    return with_leaf(in_play, &set->tree, radix_above);
}
