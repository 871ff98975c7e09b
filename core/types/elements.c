/* One step of a walk, for each encoding. */
#include "types/elements.h"

static Bytes take_packed(Elements *walk, Digits *digits) {
    const size_t offset = LISTPACK_FIRST + walk->position;
    walk->position = listpack_next(walk->object->pack, offset) - LISTPACK_FIRST;
    return listpack_text(walk->object->pack, offset, digits);
}

bool elements_next(Elements *walk) {
    const Object *const object = walk->object;
    if (object->encoding == ENCODING_INTSET) {
        if (walk->position == intset_count(object->ints)) {
            return false;
        }
        walk->name = integer_text(intset_at(object->ints, walk->position++), &walk->digits[0]);
        return true;
    }
    if (object->encoding == ENCODING_LISTPACK) {
        if (LISTPACK_FIRST + walk->position == listpack_end(object->pack)) {
            return false;
        }
        walk->name = take_packed(walk, &walk->digits[0]);
        if (object->type == TYPE_HASH) {
            walk->value = take_packed(walk, &walk->digits[1]);
        }
        return true;
    }
    walk->dict_walk.dict = object->dict;
    const DictEntry *const entry = dict_walk_next(&walk->dict_walk);
    if (entry == NULL) {
        return false;
    }
    walk->name = sds_bytes(entry->key);
    if (object->type == TYPE_HASH) {
        walk->value = sds_bytes(entry->value.text);
    }
    return true;
}
