/* These structures' own events point into them. After those, the trace names the field. */
#include "subjects/ordered/in_play.h"

#include "types/field.h"
#include "types/field_deadlines.h"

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

static const Ebuckets *ebuckets_of_key(const Scene *scene) {
    return scene->value == NULL ? NULL : hash_ebuckets(scene->value);
}

static const VolatileSet *volatile_set_of_key(const Scene *scene) {
    return scene->value == NULL ? NULL : hash_volatile_set(scene->value);
}

/* A script may keep the picture on one key while the steps are another's. */
static Told told_of_key(const Scene *scene) {
    Bytes key;
    return event_key(scene->event, &key) && bytes_equal(key, scene->key) ? told_by(scene->event)
                                                                         : (Told){0};
}

const Ebuckets *ebuckets_in_scene(const Scene *scene) {
    const Ebuckets *const told = told_of_key(scene).ebuckets;
    const Ebuckets *const own = told != NULL ? told : ebuckets_of_key(scene);
    const Ebuckets *const all = &scene->db->timed_hashes.by_deadline;
    return own != NULL || all->count == 0 ? own : all;
}

const VolatileSet *volatile_set_in_scene(const Scene *scene) {
    const VolatileSet *const told = told_of_key(scene).set;
    return told != NULL ? told : volatile_set_of_key(scene);
}

/* A timer can be pointed at only while it is filed. */
static InPlay if_filed(const Expiring *item, Mark mark) {
    return item == NULL || item->deadline_ms == NO_DEADLINE || mark == MARK_NONE
               ? (InPlay){0}
               : (InPlay){.item = item, .mark = mark};
}

static InPlay field_in_play(const Scene *scene) {
    const TableEntry *const field =
        table_peek(scene->ctx, scene->value->table, scene->element).entry;
    return if_filed(field == NULL ? NULL : field_timer(field), scene->element_mark);
}

static InPlay hash_in_play(const Scene *scene) {
    const HashTimers *const timers = scene->value == NULL ? NULL : object_timers(scene->value);
    return if_filed(timers == NULL || scene->event->kind != EVENT_REPLY ? NULL : &timers->filed,
                    MARK_VISITED);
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
    InPlay in_play = {0};
    if (ebuckets == told.ebuckets) {
        in_play = told.in_play;
    } else if (ebuckets == ebuckets_of_key(scene)) {
        in_play = field_in_play(scene);
    } else if (ebuckets == &scene->db->timed_hashes.by_deadline) {
        in_play = hash_in_play(scene);
    }
    return with_leaf(in_play, &ebuckets->tree, radix_at_most);
}

InPlay volatile_in_play(const Scene *scene, const VolatileSet *set) {
    const Told told = told_by(scene->event);
    InPlay in_play = {0};
    if (set == told.set) {
        in_play = told.in_play;
    } else if (set == volatile_set_of_key(scene)) {
        in_play = field_in_play(scene);
    }
    return with_leaf(in_play, &set->tree, radix_above);
}
