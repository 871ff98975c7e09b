/* Adds up the blocks of a value. */
#include "types/memory_usage.h"

#include "structures/table.h"

static size_t string_bytes(const Profile *profile, const Sds *sds) {
    return sds == NULL ? 0 : profile_block(profile, sds_block_size(sds));
}

static size_t node_bytes(const Profile *profile, const SkiplistNode *node) {
    return profile_block(profile, skiplist_node_bytes(profile, node->height)) +
           string_bytes(profile, node->member);
}

/* `base`, plus the sample's cost scaled up to all. The sum is taken in floating point and then cut,
 * as in Redis, where another order would now and then be a byte out. */
static size_t scaled(size_t base, size_t sampled_bytes, size_t sampled, size_t count) {
    return sampled == 0
               ? base
               : (size_t)((double)base + (double)sampled_bytes / (double)sampled * (double)count);
}

static size_t with_table(const Profile *profile, size_t base, const Table *table,
                         size_t sampled_bytes, size_t sampled) {
    return scaled(base + profile->sizes.table + table_buckets(table) * profile->sizes.bucket,
                  sampled_bytes + sampled * profile->sizes.entry, sampled, table_count(table));
}

static size_t hashtable_bytes(const Profile *profile, const Table *table, size_t samples) {
    TableWalk walk = {.table = table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < samples && table_walk_next(&walk) != NULL; sampled++) {
        bytes +=
            string_bytes(profile, walk.entry->key) + string_bytes(profile, walk.entry->value.text);
    }
    return with_table(profile, profile->sizes.object, table, bytes, sampled);
}

static size_t sorted_set_bytes(const Profile *profile, const SortedSet *sorted, size_t samples) {
    const SkiplistNode *node = sorted->list.head;
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < samples && node->levels[0].forward != NULL; sampled++) {
        node = node->levels[0].forward;
        bytes += node_bytes(profile, node);
    }
    return with_table(profile,
                      profile->sizes.object + profile->sizes.sorted_set +
                          node_bytes(profile, sorted->list.head),
                      &sorted->table, bytes, sampled);
}

static size_t linked_bytes(const Profile *profile, const LinkedList *list, size_t samples) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const LinkedNode *node = list->head; node != NULL && sampled < samples;
         node = node->next, sampled++) {
        bytes += linked_node_bytes(profile) + string_bytes(profile, node->text);
    }
    return scaled(profile->sizes.object + profile->sizes.linked_list, bytes, sampled, list->length);
}

static size_t quick_bytes(const Profile *profile, const Quicklist *list, size_t samples) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const QuickNode *node = list->head; node != NULL && sampled < samples;
         node = node->next, sampled++) {
        bytes += profile->sizes.quicklist_node +
                 profile_block(profile, quick_held_bytes(profile, list, node));
    }
    return scaled(profile->sizes.object + profile->sizes.quicklist, bytes, sampled, list->nodes);
}

size_t memory_usage(const Profile *profile, const Object *object, size_t samples) {
    switch (object->encoding) {
    case ENCODING_INT:
        break;
    case ENCODING_EMBSTR:
        return profile_block(profile, profile->sizes.object + sds_block_size(object->text));
    case ENCODING_RAW:
        return profile->sizes.object + string_bytes(profile, object->text);
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
    case ENCODING_INTSET:
        return profile->sizes.object + profile_block(profile, object_block(object).length);
    case ENCODING_LINKEDLIST:
        return linked_bytes(profile, object->linked, samples);
    case ENCODING_QUICKLIST:
        return quick_bytes(profile, object->quick, samples);
    case ENCODING_HASHTABLE:
        return hashtable_bytes(profile, object->table, samples);
    case ENCODING_SKIPLIST:
        return sorted_set_bytes(profile, object->sorted, samples);
    }
    return profile->sizes.object;
}

size_t memory_taken(const Profile *profile, const Object *object, size_t samples) {
    if (object->is_shared) {
        return 0;
    }
    if (object->type != TYPE_SET || object->encoding != ENCODING_HASHTABLE ||
        profile->sizes.set_entry == 0) {
        return memory_usage(profile, object, samples);
    }
    TableWalk walk = {.table = object->table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < samples && table_walk_next(&walk) != NULL; sampled++) {
        const bool ends_chain = bucket_rest(walk.at).entry == NULL;
        bytes +=
            string_bytes(profile, walk.entry->key) + (ends_chain ? 0 : profile->sizes.set_entry);
    }
    return scaled(with_table(profile, profile->sizes.object, object->table, 0, 0), bytes, sampled,
                  table_count(object->table));
}

size_t memory_usage_of_key(const Profile *profile, const Sds *key) {
    return string_bytes(profile, key) + profile->sizes.entry;
}
