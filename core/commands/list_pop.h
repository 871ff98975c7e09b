/* Popping from a list, in the pieces that a blocking pop needs too. */
#pragma once

#include "commands/call.h"
#include "types/list.h"

typedef struct {
    const Bytes *keys;
    size_t key_count;
    ListEnd end;
    size_t count;
    bool as_array; /* of items, rather than one item */
    bool with_key; /* the reply is a pair that starts with the key */
} ListPop;

/* "LEFT" or "RIGHT". */
bool list_end_read(Call *call, Bytes word, ListEnd *end);

/* Reads "numkeys key... LEFT|RIGHT [COUNT count]", which starts at argv[at]. */
bool list_pop_read(Call *call, size_t at, ListPop *pop);

/* Both return false, having replied nothing, if there is no list to take from. A key of the wrong
 * type is answered with its error. The move is from argv[1] to argv[2]. */
bool list_pop_first(Call *call, const ListPop *pop);
bool list_move(Call *call, ListEnd from, ListEnd to);

/* Pushes onto the list at `key`, which is made if it is NULL. Returns the list. */
Object *list_push_all(Call *call, Bytes key, Object *list, ListEnd end, const Bytes *items,
                      size_t count);

/* What follows any removal: an empty list goes, and a small one may convert. */
void list_removed_from(Call *call, Bytes key, Object *list, size_t count);
