/* Adds up the blocks of a value. */
#include "types/memory_usage.h"

#include "types/field.h"
#include "types/keyed.h"

/* One way of counting. */
typedef struct {
    const Profile *profile;
    size_t samples;
    bool is_rounded; /* a block counts as the allocator rounds it, and not as it was asked for */
    bool is_true;    /* an element counts an entry only if it has one */
} Sum;

static size_t block_bytes(const Sum *sum, size_t size) {
    return sum->is_rounded ? profile_block(sum->profile, size) : size;
}

static size_t string_bytes(const Sum *sum, const Sds *sds) {
    return block_bytes(sum, sds_block_size(sds));
}

/* `base`, plus the sample's cost scaled up to all. The sum is taken in floating point and then cut,
 * as in Redis, where another order would now and then be a byte out. */
static size_t scaled(const Sum *sum, size_t base, size_t sampled_bytes, size_t sampled,
                     size_t count) {
    return sampled == 0 || !sum->is_rounded
               ? base + sampled_bytes
               : (size_t)((double)base + (double)sampled_bytes / (double)sampled * (double)count);
}

/* Where an element has an entry only if another follows it in its chain. */
static bool counts_true_entries(const Sum *sum, const Table *table) {
    return sum->is_true && table_has_bare_ends(sum->profile, table);
}

/* Entries are sampled with their elements, so they are left out here. */
static size_t table_base(const Sum *sum, const Table *table) {
    const Sizes *const sizes = &sum->profile->sizes;
    return counts_true_entries(sum, table)
               ? sizes->table + table_buckets(table) * sizes->bucket
               : table_bytes(sum->profile, table) - table_count(table) * sizes->entry;
}

static size_t entry_bytes(const Sum *sum, const TableWalk *walk) {
    if (!counts_true_entries(sum, walk->table)) {
        return sum->profile->sizes.entry;
    }
    return bucket_rest(walk->at).entry == NULL ? 0 : sum->profile->sizes.set_entry;
}

/* Redis reports no ebuckets. */
static size_t timers_bytes(const Sum *sum, const HashTimers *timers) {
    if (timers == NULL) {
        return 0;
    }
    return volatile_bytes(&timers->windows) +
           (sum->is_true ? sum->profile->sizes.hash_timers + ebuckets_bytes(&timers->ordered) : 0);
}

static size_t hashtable_bytes(const Sum *sum, size_t base, const Object *object) {
    TableWalk walk = {.table = object->table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < sum->samples && table_walk_next(&walk) != NULL; sampled++) {
        bytes += entry_bytes(sum, &walk) +
                 (object->type == TYPE_HASH ? field_bytes(sum->profile, walk.entry, sum->is_rounded)
                                            : string_bytes(sum, walk.entry->key));
    }
    return scaled(sum,
                  base + table_base(sum, object->table) + timers_bytes(sum, object_timers(object)),
                  bytes, sampled, table_count(object->table));
}

static size_t sorted_set_bytes(const Sum *sum, size_t base, const SortedSet *sorted) {
    const Profile *const profile = sum->profile;
    const SkiplistNode *node = sorted->list.head;
    base += profile->sizes.sorted_set + skiplist_node_block(profile, node) +
            table_base(sum, &sorted->table);
    TableWalk walk = {.table = &sorted->table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < sum->samples && node->levels[0].forward != NULL; sampled++) {
        node = node->levels[0].forward;
        if (counts_true_entries(sum, walk.table)) {
            table_walk_next(&walk);
        }
        bytes += skiplist_node_block(profile, node) + entry_bytes(sum, &walk);
    }
    return scaled(sum, base, bytes, sampled, sorted->list.length);
}

static size_t linked_bytes(const Sum *sum, size_t base, const LinkedList *list) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const LinkedNode *node = list->head; node != NULL && sampled < sum->samples;
         node = node->next, sampled++) {
        bytes += linked_node_bytes(sum->profile) + string_bytes(sum, node->text);
    }
    return scaled(sum, base + sum->profile->sizes.linked_list, bytes, sampled, list->length);
}

static size_t quick_bytes(const Sum *sum, size_t base, const Quicklist *list) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const QuickNode *node = list->head; node != NULL && sampled < sum->samples;
         node = node->next, sampled++) {
        bytes += sum->profile->sizes.quicklist_node +
                 block_bytes(sum, quick_held_bytes(sum->profile, list, node));
    }
    return scaled(sum, base + sum->profile->sizes.quicklist, bytes, sampled, list->nodes);
}

/* `base` is the object's own block. */
static size_t with_contents(const Sum *sum, size_t base, const Object *object) {
    switch (object->encoding) {
    case ENCODING_INT:
    case ENCODING_EMBSTR:
        break;
    case ENCODING_RAW:
        return base + string_bytes(sum, object->text);
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
    case ENCODING_INTSET:
        return base + block_bytes(sum, object_block(object).length);
    case ENCODING_LISTPACKEX:
        return base + sum->profile->sizes.hash_timers +
               block_bytes(sum, object_block(object).length);
    case ENCODING_LINKEDLIST:
        return linked_bytes(sum, base, object->linked);
    case ENCODING_QUICKLIST:
        return quick_bytes(sum, base, object->quick);
    case ENCODING_HASHTABLE:
        return hashtable_bytes(sum, base, object);
    case ENCODING_SKIPLIST:
        return sorted_set_bytes(sum, base, object->sorted);
    }
    return base;
}

static size_t bare_object_bytes(const Profile *profile, const Object *object) {
    return profile_block(profile, profile->sizes.object + (object->encoding == ENCODING_EMBSTR
                                                               ? sds_block_size(object->text)
                                                               : 0));
}

static Sum as_reported(const Profile *profile, size_t samples) {
    return (Sum){.profile = profile,
                 .samples = profile->counts_exact_bytes ? ALL_SAMPLES : samples,
                 .is_rounded = !profile->counts_exact_bytes};
}

size_t memory_usage(const Profile *profile, const Object *object, size_t samples) {
    const Sum sum = as_reported(profile, samples);
    return with_contents(&sum, bare_object_bytes(profile, object), object);
}

size_t memory_taken(const Profile *profile, const Object *object, size_t samples) {
    const Sum sum = {.profile = profile, .samples = samples, .is_rounded = true, .is_true = true};
    return object->is_shared ? 0 : with_contents(&sum, bare_object_bytes(profile, object), object);
}

size_t memory_usage_of_entry(const Profile *profile, const TableEntry *entry, size_t samples) {
    const Object *const object = entry->value.object;
    if (!objects_hold_keys(profile)) {
        return profile_block(profile, sds_block_size(entry->key)) + profile->sizes.entry +
               memory_usage(profile, object, samples);
    }
    const Sum sum = as_reported(profile, samples);
    return with_contents(&sum, keyed_layout(profile, object, sds_bytes(entry->key)).block, object);
}
