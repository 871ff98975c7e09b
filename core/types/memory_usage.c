/* Adds up the blocks of a value. */
#include "types/memory_usage.h"

#include "structures/table.h"

/* Redis's own sizes, where keystep's structs carry a field or two more for the sake of clarity. */
enum {
    DICT_BYTES = 56,
    SORTED_SET_BYTES = 16 + 32,
    NODE_BYTES = 24,
    LINK_BYTES = 16,
    LIST_BYTES = 48,
    QUICKLIST_BYTES = 40,
    QUICK_NODE_BYTES = 40
};

static size_t string_bytes(const Sds *sds) {
    return sds == NULL ? 0 : size_class(sds_block_size(sds));
}

static size_t node_bytes(const SkiplistNode *node) {
    return size_class(NODE_BYTES + LINK_BYTES * node->height) + string_bytes(node->member);
}

/* `base`, plus the sample's cost scaled up to all. The sum is taken in floating point and then cut,
 * as in Redis, where another order would now and then be a byte out. */
static size_t scaled(size_t base, size_t sampled_bytes, size_t sampled, size_t count) {
    return sampled == 0
               ? base
               : (size_t)((double)base + (double)sampled_bytes / (double)sampled * (double)count);
}

static size_t with_table(size_t base, const Table *table, size_t sampled_bytes, size_t sampled) {
    return scaled(base + DICT_BYTES + table_buckets(table) * sizeof(TableEntry *),
                  sampled_bytes + sampled * sizeof(DictEntry), sampled, table_count(table));
}

static size_t hashtable_bytes(const Table *table, size_t samples) {
    TableWalk walk = {.table = table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < samples && table_walk_next(&walk) != NULL; sampled++) {
        bytes += string_bytes(walk.entry->key) + string_bytes(walk.entry->value.text);
    }
    return with_table(sizeof(Object), table, bytes, sampled);
}

static size_t sorted_set_bytes(const SortedSet *sorted, size_t samples) {
    const SkiplistNode *node = sorted->list.head;
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < samples && node->levels[0].forward != NULL; sampled++) {
        node = node->levels[0].forward;
        bytes += node_bytes(node);
    }
    return with_table(sizeof(Object) + SORTED_SET_BYTES + node_bytes(sorted->list.head),
                      &sorted->table, bytes, sampled);
}

static size_t linked_bytes(const LinkedList *list, size_t samples) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const LinkedNode *node = list->head; node != NULL && sampled < samples;
         node = node->next, sampled++) {
        bytes += sizeof *node + sizeof(Object) + string_bytes(node->text);
    }
    return scaled(sizeof(Object) + LIST_BYTES, bytes, sampled, list->length);
}

static size_t quick_bytes(const Quicklist *list, size_t samples) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const QuickNode *node = list->head; node != NULL && sampled < samples;
         node = node->next, sampled++) {
        bytes += QUICK_NODE_BYTES + size_class(pack_bytes(quick_pack(list, node)).length);
    }
    return scaled(sizeof(Object) + QUICKLIST_BYTES, bytes, sampled, list->nodes);
}

size_t memory_usage(const Object *object, size_t samples) {
    switch (object->encoding) {
    case ENCODING_INT:
        break;
    case ENCODING_EMBSTR:
        return size_class(sizeof *object + sds_block_size(object->text));
    case ENCODING_RAW:
        return sizeof *object + string_bytes(object->text);
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
    case ENCODING_INTSET:
        return sizeof *object + size_class(object_block(object).length);
    case ENCODING_LINKEDLIST:
        return linked_bytes(object->linked, samples);
    case ENCODING_QUICKLIST:
        return quick_bytes(object->quick, samples);
    case ENCODING_HASHTABLE:
        return hashtable_bytes(object->table, samples);
    case ENCODING_SKIPLIST:
        return sorted_set_bytes(object->sorted, samples);
    }
    return sizeof *object;
}

size_t memory_usage_of_key(const Sds *key) {
    return string_bytes(key) + sizeof(DictEntry);
}
