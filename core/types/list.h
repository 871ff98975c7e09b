/* Lists, in their three generations:
 *
 *     3.0        a ziplist while small, then a linked list for good
 *     6.2, 7.0   always a quicklist
 *     7.2        a listpack while it fits one node, else a quicklist, converting both ways */
#pragma once

#include "types/object.h"

typedef enum {
    LIST_HEAD,
    LIST_TAIL
} ListEnd;

/* An item, in whichever encoding. */
typedef struct {
    const Object *list; /* NULL once the cursor has left the list */
    LinkedNode *link;
    QuickPlace place; /* one block has only an offset */
} ListCursor;

Object *list_new(Context *ctx, Verdict *verdict);

/* One end of a list, with no events. */
ListCursor list_end(const Object *list, ListEnd end);
/* `index` counts from the head. `counted_from` is the end that the client counted from. */
ListCursor list_seek(Context *ctx, Object *list, size_t index, ListEnd counted_from);
void list_step(ListCursor *cursor, ListEnd towards);
Bytes list_text(const ListCursor *cursor, Digits *digits);

/* Call before adding or storing these items. It converts if they may not fit, which leaves any
 * cursor stale. */
void list_expect(Context *ctx, Object *list, const Bytes *items, size_t count);

/* Call after removing or replacing items, to convert back if the profile does. */
void list_settle(Context *ctx, Object *list);

/* An empty list for SORT's result, and what ends its filling. */
Object *list_new_for_sort(Context *ctx, Verdict *verdict);
void list_finish_sort(Context *ctx, Object *list);

void list_push(Context *ctx, Object *list, ListEnd end, Bytes item);
void list_insert(Context *ctx, Object *list, ListCursor pivot, bool after, Bytes item);
void list_replace(Context *ctx, Object *list, ListCursor at, Bytes item);

/* Removes `count` items from the cursor on. Returns a cursor on the item after them. */
ListCursor list_delete(Context *ctx, Object *list, ListCursor from, size_t count);

/* One block measured against the limit that would convert it, with so many more bytes and items. */
Verdict list_verdict(const Context *ctx, Pack pack, size_t more_bytes, size_t more_items);

/* For the picture: makes the cursor's node the one in play. */
void list_point_at(Object *list, ListCursor at);
