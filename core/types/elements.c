/* One step of a walk, for each encoding. */
#include "types/elements.h"

#include "structures/listpackex.h"
#include "types/field.h"

static Bytes take_packed(Elements *walk, Digits *digits) {
    const Pack pack = object_pack(walk->object);
    const size_t offset = pack_first(pack) + walk->position;
    walk->position = pack_next(pack, offset) - pack_first(pack);
    return pack_text(pack, offset, digits);
}

static bool take_item(Elements *walk) {
    if (walk->position++ == 0) {
        walk->item = list_end(walk->object, LIST_HEAD);
    } else {
        list_step(&walk->item, LIST_TAIL);
    }
    if (walk->item.list != NULL) {
        walk->name = list_text(&walk->item, &walk->digits[0]);
    }
    return walk->item.list != NULL;
}

static bool take_any(Elements *walk) {
    const Object *const object = walk->object;
    if (object->type == TYPE_LIST) {
        return take_item(walk);
    }
    if (object->encoding == ENCODING_INTSET) {
        if (walk->position == intset_count(object->ints)) {
            return false;
        }
        walk->name = integer_text(intset_at(object->ints, walk->position++), &walk->digits[0]);
        return true;
    }
    if (object_is_packed(object)) {
        const size_t start = pack_first(object_pack(object)) + walk->position;
        if (!pack_has_from(object_pack(object), start, object_stride(object))) {
            return false;
        }
        walk->name = take_packed(walk, &walk->digits[0]);
        if (object->type == TYPE_HASH) {
            walk->value = take_packed(walk, &walk->digits[1]);
        }
        if (object->encoding == ENCODING_LISTPACKEX) {
            walk->deadline_ms = listpackex_deadline(object->timers->pack, start);
            take_packed(walk, &(Digits){""});
        }
        return true;
    }
    walk->table_walk.table = object->table;
    const TableEntry *const entry = table_walk_next(&walk->table_walk);
    if (entry == NULL) {
        return false;
    }
    walk->name = sds_bytes(entry->key);
    if (object->type == TYPE_HASH) {
        walk->value = sds_bytes(entry->value.text);
        walk->deadline_ms = field_deadline(entry);
    }
    return true;
}

bool elements_next(Elements *walk) {
    do {
        walk->deadline_ms = NO_DEADLINE;
        if (!take_any(walk)) {
            return false;
        }
    } while (deadline_has_passed(walk->deadline_ms, walk->alive_at_ms));
    return true;
}
