/* A sorted set is walked in rank order, and the others as they are stored. */
#include "types/members.h"

bool members_next(Members *walk) {
    if (walk->object == NULL) {
        return false;
    }
    if (walk->object->type == TYPE_ZSET) {
        walk->cursor.zset = walk->object;
        if (!zset_next(&walk->cursor)) {
            return false;
        }
        walk->name = zset_member(&walk->cursor, &walk->digits);
        walk->score = zset_score(&walk->cursor);
        return true;
    }
    walk->elements.object = walk->object;
    const bool more = elements_next(&walk->elements);
    walk->name = walk->elements.name;
    walk->value = walk->elements.value;
    walk->score = 1;
    return more;
}
