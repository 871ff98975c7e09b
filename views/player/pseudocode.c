/* Each listing is a message, and each of its lines has the kinds of event that happen on it. */
#include "player/pseudocode.h"

#include "strings/lines.h"

static const struct {
    Message listing;
    int line; /* from 1 */
} PLACES[EVENT_KIND_COUNT] = {
    [EVENT_REHASH_STEP] = {MSG_CODE_DICT, 2},
    [EVENT_REHASH_DONE] = {MSG_CODE_DICT, 3},
    [EVENT_REHASH_START] = {MSG_CODE_DICT, 5},
    [EVENT_GROW_DEFER] = {MSG_CODE_DICT, 4},
    [EVENT_DICT_FIND] = {MSG_CODE_DICT, 6},
    [EVENT_DICT_DELETE] = {MSG_CODE_DICT, 6},
    [EVENT_DICT_ADD] = {MSG_CODE_DICT, 7},
    [EVENT_ENCODING_CHOOSE] = {MSG_CODE_ENCODING, 1},
    [EVENT_PACK_FIND] = {MSG_CODE_ENCODING, 2},
    [EVENT_INTSET_FIND] = {MSG_CODE_ENCODING, 2},
    [EVENT_PACK_INSERT] = {MSG_CODE_ENCODING, 3},
    [EVENT_INTSET_INSERT] = {MSG_CODE_ENCODING, 3},
    [EVENT_ENCODING_LIMIT] = {MSG_CODE_ENCODING, 4},
    [EVENT_ENCODING_CONVERT] = {MSG_CODE_ENCODING, 5},
    [EVENT_SKIPLIST_SEARCH] = {MSG_CODE_SKIPLIST, 1},
    [EVENT_SKIPLIST_COMPARE] = {MSG_CODE_SKIPLIST, 2},
    [EVENT_SKIPLIST_DROP] = {MSG_CODE_SKIPLIST, 4},
    [EVENT_SKIPLIST_ROLL] = {MSG_CODE_SKIPLIST, 5},
    [EVENT_SKIPLIST_LEVEL] = {MSG_CODE_SKIPLIST, 5},
    [EVENT_SKIPLIST_LINK] = {MSG_CODE_SKIPLIST, 6},
    [EVENT_SKIPLIST_UNLINK] = {MSG_CODE_SKIPLIST, 6},
    [EVENT_SKIPLIST_SPAN] = {MSG_CODE_SKIPLIST, 7},
    [EVENT_CYCLE_START] = {MSG_CODE_SWEEP, 1},
    [EVENT_EXPIRE_SAMPLE] = {MSG_CODE_SWEEP, 2},
    [EVENT_EXPIRE_ROUND] = {MSG_CODE_SWEEP, 4},
    [EVENT_EXPIRE_DECIDE] = {MSG_CODE_SWEEP, 5},
    [EVENT_EXPIRE_REPEAT] = {MSG_CODE_SWEEP, 5},
    [EVENT_CYCLE_END] = {MSG_CODE_SWEEP, 6},
    [EVENT_EVICT_START] = {MSG_CODE_EVICTION, 1},
    [EVENT_EVICT_SAMPLE] = {MSG_CODE_EVICTION, 2},
    [EVENT_EVICT_KEY] = {MSG_CODE_EVICTION, 4},
    [EVENT_EVICT_END] = {MSG_CODE_EVICTION, 5},
    [EVENT_ZIPLIST_CASCADE] = {MSG_CODE_CASCADE, 3},
    [EVENT_ZIPLIST_SETTLE] = {MSG_CODE_CASCADE, 5},
    [EVENT_SCAN_BUCKET] = {MSG_CODE_SCAN, 2},
    [EVENT_QUICK_FULL] = {MSG_CODE_QUICKLIST, 1},
    [EVENT_QUICK_NODE] = {MSG_CODE_QUICKLIST, 3},
    [EVENT_QUICK_SPLIT] = {MSG_CODE_QUICKLIST, 4},
    [EVENT_QUICK_MERGE] = {MSG_CODE_QUICKLIST, 5},
    [EVENT_BLOCK_WAIT] = {MSG_CODE_BLOCKING, 2},
    [EVENT_BLOCKED] = {MSG_CODE_BLOCKING, 2},
    [EVENT_BLOCK_READY] = {MSG_CODE_BLOCKING, 3},
    [EVENT_BLOCK_WAKE] = {MSG_CODE_BLOCKING, 5},
    [EVENT_LOOP_POLL] = {MSG_CODE_LOOP, 1},
    [EVENT_LOOP_READ] = {MSG_CODE_LOOP, 2},
    [EVENT_AOF_APPEND] = {MSG_CODE_LOOP, 4},
    [EVENT_AOF_WRITE] = {MSG_CODE_LOOP, 6},
    [EVENT_AOF_FSYNC] = {MSG_CODE_LOOP, 6},
    [EVENT_LOOP_WRITE] = {MSG_CODE_LOOP, 7},
    [EVENT_HEAP_SLEEP] = {MSG_CODE_HEAP, 1},
    [EVENT_HEAP_FILL] = {MSG_CODE_HEAP, 3},
    [EVENT_HEAP_SWAP] = {MSG_CODE_HEAP, 4},
    [EVENT_WHEEL_LAP] = {MSG_CODE_WHEEL, 3},
    [EVENT_TIERED_DESCEND] = {MSG_CODE_WHEEL, 4},
};

static int line_of(const Scene *scene, Message *listing) {
    const Event *const event = scene->event;
    *listing = PLACES[event->kind].listing;
    if (event->kind == EVENT_EXPIRE_DELETE) {
        *listing = event->expire_delete.by == EXPIRED_LAZY ? MSG_CODE_LAZY : MSG_CODE_SWEEP;
        return 3;
    }
    if (event->kind == EVENT_TIMER_FIRE) {
        *listing = event->timer_fire.timer == TIMER_HEAP ? MSG_CODE_HEAP : MSG_CODE_WHEEL;
        return event->timer_fire.timer == TIMER_HEAP ? 2 : 5;
    }
    return PLACES[event->kind].line +
           (event->kind == EVENT_SKIPLIST_COMPARE && event->skiplist_compare.forward ? 1 : 0);
}

int pseudocode_height(const Scene *scene) {
    Message listing = MSG_CODE_DICT;
    return line_of(scene, &listing) == 0
               ? 0
               : text_wrapped_height(bytes_of(scene_words(scene, listing)), CODE_WIDTH) + 2;
}

void draw_pseudocode(const Scene *scene, Area area) {
    Message listing = MSG_CODE_DICT;
    const int current = line_of(scene, &listing) - 1;
    Bytes rest = bytes_of(scene_words(scene, listing));
    area = draw_box(area, BORDER_SINGLE, ROLE_VISITED, scene_words(scene, MSG_CODE_TITLE));
    put(area, 0, current, ROLE_ACCENT, "▶");
    int y = 0;
    for (Bytes line; lines_next(&rest, &line); y++) {
        put_bytes(area, 2, y, y == current ? ROLE_CHANGED : ROLE_PLAIN, line);
    }
}
