/* Linking, unlinking and counting along. */
#include "structures/linked_list.h"

/* Redis: listInsertNode. */
void linked_insert(Context *ctx, LinkedList *list, LinkedNode *next, Bytes text) {
    LinkedNode *const node =
        pool_alloc_as(&ctx->memory, sizeof *node, linked_node_bytes(ctx->profile));
    *node =
        (LinkedNode){next == NULL ? list->tail : next->previous, next, sds_new(&ctx->memory, text)};
    *(node->previous == NULL ? &list->head : &node->previous->next) = node;
    *(next == NULL ? &list->tail : &next->previous) = node;
    list->length++;
    list->latest = node;
    EMIT(ctx->events, linked_add, .key = ctx->key, .entry = text, .length = list->length);
}

static void free_node(Context *ctx, LinkedNode *node) {
    sds_free(&ctx->memory, node->text);
    pool_free_as(&ctx->memory, node, sizeof *node, linked_node_bytes(ctx->profile));
}

/* Redis: listDelNode. */
void linked_remove(Context *ctx, LinkedList *list, LinkedNode *node) {
    list->latest = node;
    EMIT(ctx->events, linked_remove, .key = ctx->key, .entry = sds_bytes(node->text));
    *(node->previous == NULL ? &list->head : &node->previous->next) = node->next;
    *(node->next == NULL ? &list->tail : &node->next->previous) = node->previous;
    list->length--;
    list->latest = node->next == NULL ? node->previous : node->next;
    free_node(ctx, node);
}

void linked_clear(Context *ctx, LinkedList *list) {
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, list->length);
    while (list->head != NULL) {
        LinkedNode *const node = list->head;
        list->head = node->next;
        free_node(ctx, node);
    }
}

/* Redis: listIndex. */
LinkedNode *linked_seek(Context *ctx, LinkedList *list, size_t index, bool from_tail) {
    const size_t hops = from_tail ? list->length - 1 - index : index;
    LinkedNode *node = from_tail ? list->tail : list->head;
    for (size_t i = 0; i < hops; i++) {
        node = from_tail ? node->previous : node->next;
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, hops);
    list->latest = node;
    EMIT(ctx->events, list_seek, .key = ctx->key, .index = index, .from_tail = from_tail,
         .hops = hops, .entries = 0, .in_blocks = false);
    return node;
}
