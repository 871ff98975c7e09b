/* Adds up the blocks of a value. */
#include "types/memory_usage.h"

#include "types/field.h"
#include "types/keyed.h"

/* One way of counting. */
typedef struct {
    const Profile *profile;
    size_t samples;
    bool is_rounded;  /* a block counts as the allocator rounds it, and not as it was asked for */
    bool is_true;     /* an element counts an entry only if it has one */
    MemoryBill *bill; /* where to write down each term, or NULL */
} Sum;

/* Every term passes through here, so a bill cannot differ from its sum. Returns `bytes`. */
static size_t charge(const Sum *sum, BlockKind kind, size_t count, size_t asked, size_t bytes) {
    if (sum->bill != NULL) {
        BillLine *const line = &sum->bill->lines[kind];
        line->count += count;
        line->bytes += bytes;
        line->rounding += bytes - asked;
    }
    return bytes;
}

/* A struct that counts as its own size. */
static size_t struct_bytes(const Sum *sum, BlockKind kind, size_t size) {
    return charge(sum, kind, 1, size, size);
}

static size_t block_bytes(const Sum *sum, BlockKind kind, size_t size) {
    return charge(sum, kind, 1, size, sum->is_rounded ? profile_block(sum->profile, size) : size);
}

static size_t string_bytes(const Sum *sum, BlockKind kind, const Sds *sds) {
    return block_bytes(sum, kind, sds_block_size(sds));
}

/* Scales the lines that each element has, so that they come to `bytes`. The last takes the odd
 * bytes that cutting each to a whole number leaves over. */
static void scale_bill(MemoryBill *bill, size_t bytes, size_t sampled, size_t count) {
    static const BlockKind OF_EACH[] = {BLOCK_LIST_NODE, BLOCK_NODE_PACK,     BLOCK_ITEM,
                                        BLOCK_ENTRY,     BLOCK_SKIPLIST_NODE, BLOCK_SORTED_MEMBER,
                                        BLOCK_MEMBER,    BLOCK_FIELD};
    BillLine *last = NULL;
    for (size_t i = 0; i < COUNT_OF(OF_EACH); i++) {
        BillLine *const line = &bill->lines[OF_EACH[i]];
        if (line->bytes > 0) {
            *line = (BillLine){.count = count,
                               .bytes = (size_t)((uint64_t)line->bytes * count / sampled),
                               .rounding = (size_t)((uint64_t)line->rounding * count / sampled),
                               .is_sampled = sampled < count};
            bytes -= line->bytes;
            last = line;
        }
    }
    if (last != NULL) {
        last->bytes += bytes;
    }
    bill->sampled = sampled;
    bill->elements = count;
}

/* `base`, plus the sample's cost scaled up to all. The sum is taken in floating point and then cut,
 * as in Redis, where another order would now and then be a byte out. */
static size_t scaled(const Sum *sum, size_t base, size_t sampled_bytes, size_t sampled,
                     size_t count) {
    if (sampled == 0 || !sum->is_rounded) {
        return base + sampled_bytes;
    }
    const size_t total =
        (size_t)((double)base + (double)sampled_bytes / (double)sampled * (double)count);
    if (sum->bill != NULL) {
        scale_bill(sum->bill, total - base, sampled, count);
    }
    return total;
}

/* Where an element has an entry only if another follows it in its chain. */
static bool counts_true_entries(const Sum *sum, const Table *table) {
    return sum->is_true && table_has_bare_ends(sum->profile, table);
}

/* Entries are sampled with their elements, so they are left out here. */
static size_t table_base(const Sum *sum, const Table *table) {
    const Sizes *const sizes = &sum->profile->sizes;
    if (counts_true_entries(sum, table)) {
        return sizes->table + table_buckets(table) * sizes->bucket;
    }
    const size_t count = table_count(table);
    const size_t header =
        sizes->table + (table_role(table) == DICT_HASH ? sum->profile->hash_table_extra : 0);
    const size_t overcount = count * sum->profile->entry_overcount;
    const size_t buckets =
        table_bytes(sum->profile, table) - count * sizes->entry - header - overcount;
    return struct_bytes(sum, BLOCK_TABLE, header) +
           charge(sum, BLOCK_BUCKETS, buckets / sizes->bucket, buckets, buckets) +
           charge(sum, BLOCK_OVERCOUNT, count, overcount, overcount);
}

static size_t entry_bytes(const Sum *sum, const TableWalk *walk) {
    if (!counts_true_entries(sum, walk->table)) {
        return struct_bytes(sum, BLOCK_ENTRY, sum->profile->sizes.entry);
    }
    return bucket_rest(walk->at).entry == NULL ? 0 : sum->profile->sizes.set_entry;
}

/* Redis reports no ebuckets. */
static size_t timers_bytes(const Sum *sum, const HashTimers *timers) {
    if (timers == NULL) {
        return 0;
    }
    return struct_bytes(sum, BLOCK_FIELD_TIMERS, volatile_bytes(&timers->windows)) +
           (sum->is_true ? sum->profile->sizes.hash_timers + ebuckets_bytes(&timers->ordered) : 0);
}

static size_t element_bytes(const Sum *sum, const Object *object, const TableEntry *entry) {
    if (object->type != TYPE_HASH) {
        return string_bytes(sum, BLOCK_MEMBER, entry->key);
    }
    const size_t bytes = field_bytes(sum->profile, entry, sum->is_rounded);
    return sum->bill == NULL
               ? bytes
               : charge(sum, BLOCK_FIELD, 1, field_bytes(sum->profile, entry, false), bytes);
}

/* A node counts as rounded in every server. Its member is inside it, or a block of its own. */
static size_t node_bytes(const Sum *sum, const SkiplistNode *node) {
    const Profile *const profile = sum->profile;
    const size_t bytes = skiplist_node_block(profile, node);
    const size_t links = skiplist_node_bytes(profile, node->height);
    if (profile->embeds_elements) {
        return charge(sum, BLOCK_SKIPLIST_NODE, 1,
                      links + skiplist_member_bytes(profile, sds_bytes(node->member).length),
                      bytes);
    }
    const size_t member = string_bytes(sum, BLOCK_SORTED_MEMBER, node->member);
    return member + charge(sum, BLOCK_SKIPLIST_NODE, 1, links, bytes - member);
}

static size_t hashtable_bytes(const Sum *sum, size_t base, const Object *object) {
    TableWalk walk = {.table = object->table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < sum->samples && table_walk_next(&walk) != NULL; sampled++) {
        bytes += entry_bytes(sum, &walk) + element_bytes(sum, object, walk.entry);
    }
    return scaled(sum,
                  base + table_base(sum, object->table) + timers_bytes(sum, object_timers(object)),
                  bytes, sampled, table_count(object->table));
}

static size_t sorted_set_bytes(const Sum *sum, size_t base, const SortedSet *sorted) {
    const Profile *const profile = sum->profile;
    const SkiplistNode *node = sorted->list.head;
    base += struct_bytes(sum, BLOCK_SORTED_SET, profile->sizes.sorted_set) +
            struct_bytes(sum, BLOCK_SKIPLIST_HEAD, skiplist_node_block(profile, node)) +
            table_base(sum, &sorted->table);
    TableWalk walk = {.table = &sorted->table};
    size_t bytes = 0;
    size_t sampled = 0;
    for (; sampled < sum->samples && node->levels[0].forward != NULL; sampled++) {
        node = node->levels[0].forward;
        if (counts_true_entries(sum, walk.table)) {
            table_walk_next(&walk);
        }
        bytes += node_bytes(sum, node) + entry_bytes(sum, &walk);
    }
    return scaled(sum, base, bytes, sampled, sorted->list.length);
}

static size_t linked_bytes(const Sum *sum, size_t base, const LinkedList *list) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const LinkedNode *node = list->head; node != NULL && sampled < sum->samples;
         node = node->next, sampled++) {
        bytes += struct_bytes(sum, BLOCK_LIST_NODE, linked_node_bytes(sum->profile)) +
                 string_bytes(sum, BLOCK_ITEM, node->text);
    }
    return scaled(sum, base + struct_bytes(sum, BLOCK_LIST, sum->profile->sizes.linked_list), bytes,
                  sampled, list->length);
}

static size_t quick_bytes(const Sum *sum, size_t base, const Quicklist *list) {
    size_t bytes = 0;
    size_t sampled = 0;
    for (const QuickNode *node = list->head; node != NULL && sampled < sum->samples;
         node = node->next, sampled++) {
        bytes += struct_bytes(sum, BLOCK_LIST_NODE, sum->profile->sizes.quicklist_node) +
                 block_bytes(sum, BLOCK_NODE_PACK, quick_held_bytes(sum->profile, list, node));
    }
    return scaled(sum, base + struct_bytes(sum, BLOCK_LIST, sum->profile->sizes.quicklist), bytes,
                  sampled, list->nodes);
}

/* `base` is the object's own block. */
static size_t with_contents(const Sum *sum, size_t base, const Object *object) {
    switch (object->encoding) {
    case ENCODING_INT:
    case ENCODING_EMBSTR:
        break;
    case ENCODING_RAW:
        return base + string_bytes(sum, BLOCK_STRING, object->text);
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
    case ENCODING_INTSET:
        return base + block_bytes(sum, BLOCK_PACK, object_block(object).length);
    case ENCODING_LISTPACKEX:
        return base + struct_bytes(sum, BLOCK_PACK_TIMERS, sum->profile->sizes.hash_timers) +
               block_bytes(sum, BLOCK_PACK, object_block(object).length);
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

/* With an object that does not hold its key. */
static size_t value_bytes(const Sum *sum, const Object *object) {
    const size_t size = sum->profile->sizes.object +
                        (object->encoding == ENCODING_EMBSTR ? sds_block_size(object->text) : 0);
    return with_contents(sum, charge(sum, BLOCK_OBJECT, 1, size, profile_block(sum->profile, size)),
                         object);
}

static Sum as_reported(const Profile *profile, size_t samples) {
    return (Sum){.profile = profile,
                 .samples = profile->counts_exact_bytes ? ALL_SAMPLES : samples,
                 .is_rounded = !profile->counts_exact_bytes};
}

size_t memory_usage(const Profile *profile, const Object *object, size_t samples) {
    const Sum sum = as_reported(profile, samples);
    return value_bytes(&sum, object);
}

size_t memory_taken(const Profile *profile, const Object *object, size_t samples) {
    const Sum sum = {.profile = profile, .samples = samples, .is_rounded = true, .is_true = true};
    return object->is_shared ? 0 : value_bytes(&sum, object);
}

static size_t key_bytes(const Sum *sum, const TableEntry *entry) {
    const Profile *const profile = sum->profile;
    const Object *const object = entry->value.object;
    if (objects_hold_keys(profile)) {
        const KeyedLayout layout = keyed_layout(profile, object, sds_bytes(entry->key));
        return with_contents(
            sum,
            charge(sum, BLOCK_OBJECT, 1, layout.block - keyed_spare_bytes(layout), layout.block),
            object);
    }
    return struct_bytes(sum, BLOCK_KEY_ENTRY, profile->sizes.entry) +
           string_bytes(sum, BLOCK_KEY_NAME, entry->key) + value_bytes(sum, object);
}

size_t memory_usage_of_entry(const Profile *profile, const TableEntry *entry, size_t samples) {
    const Sum sum = as_reported(profile, samples);
    return key_bytes(&sum, entry);
}

MemoryBill memory_bill(const Profile *profile, const TableEntry *entry, size_t samples) {
    MemoryBill bill = {.total = 0};
    Sum sum = as_reported(profile, samples);
    sum.bill = &bill;
    bill.total = key_bytes(&sum, entry);
    return bill;
}
