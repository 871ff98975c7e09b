/* The doubly linked list that holds a large list in Redis 3.0. Either end is one step away and an
 * edit moves nothing, but every item pays for a node, an object and a string of its own. */
#pragma once

#include "context.h"
#include "structures/sds.h"

typedef struct LinkedNode {
    struct LinkedNode *previous, *next;
    Sds *text;
} LinkedNode;

/* Zero, this is an empty list. */
typedef struct {
    LinkedNode *head, *tail;
    size_t length;
    const LinkedNode *latest; /* the node last worked on, for the picture; or NULL */
} LinkedList;

/* Adds before `next`, or at the tail if that is NULL. */
void linked_insert(Context *ctx, LinkedList *list, LinkedNode *next, Bytes text);
void linked_remove(Context *ctx, LinkedList *list, LinkedNode *node);
void linked_clear(Context *ctx, LinkedList *list);

/* Walks from the nearer end. */
LinkedNode *linked_seek(Context *ctx, LinkedList *list, size_t index, bool from_tail);

/* What a node costs besides its text. In Redis it points at a string object. */
static inline size_t linked_node_bytes(const Profile *profile) {
    return profile->sizes.linked_node + profile->sizes.object;
}
