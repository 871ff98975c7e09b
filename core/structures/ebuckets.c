/* Adding finds the bucket, makes room in it if it is full, and inserts in order. Removing needs
 * only the item: the end of its segment leads back to the start. */
#include "structures/ebuckets.h"

/* Redis's structs. A bucket and its first segment share one header. */
enum {
    TREE_BYTES = 40,
    BUCKET_BYTES = 16,
    CHAINED_BYTES = 24
};

static uint64_t key_of(const Expiring *item) {
    return (uint64_t)item->deadline_ms;
}

static int64_t told(const Context *ctx, uint64_t unix_ms) {
    return since_start_ms(&ctx->clock, unix_ms);
}

/* Segments */

/* Makes an item the last of a segment. The lone list has no header to link back to. */
static void end_with(Segment *segment, Expiring *item) {
    item->next = NULL;
    item->segment = segment->bucket != NULL ? segment : NULL;
}

static void link_after(Segment *segment, Expiring *before, Expiring *item) {
    Expiring **const link = before == NULL ? &segment->head : &before->next;
    item->next = *link;
    item->segment = NULL;
    *link = item;
    segment->count++;
    if (item->next == NULL) {
        end_with(segment, item);
        if (before != NULL) {
            before->segment = NULL;
        }
    }
}

/* After any equal deadlines. */
static void link_in_order(Ebuckets *ebuckets, Segment *segment, Expiring *item) {
    Expiring *before = NULL;
    for (Expiring *at = segment->head; at != NULL && at->deadline_ms <= item->deadline_ms;
         at = at->next) {
        before = at;
        ebuckets->touched++;
    }
    link_after(segment, before, item);
}

static void unlink_from(Ebuckets *ebuckets, Segment *segment, Expiring *item) {
    Expiring *before = NULL;
    for (Expiring *at = segment->head; at != item; at = at->next) {
        before = at;
        ebuckets->touched++;
    }
    *(before == NULL ? &segment->head : &before->next) = item->next;
    if (before != NULL && item->next == NULL) {
        end_with(segment, before);
    }
    segment->count--;
    item->next = NULL;
    item->segment = NULL;
}

static Expiring *last_from(Ebuckets *ebuckets, Expiring *item) {
    for (; item->next != NULL; item = item->next) {
        ebuckets->touched++;
    }
    return item;
}

/* Puts an empty segment at the front of a bucket. */
static void segment_new(Context *ctx, Ebuckets *ebuckets, Ebucket *bucket) {
    const bool is_chained = bucket->segments++ > 0;
    Segment *const segment =
        pool_alloc_as(&ctx->memory, sizeof *segment, is_chained ? CHAINED_BYTES : 0);
    *segment = (Segment){.bucket = bucket, .next = bucket->front};
    if (is_chained) {
        bucket->front->previous = segment;
        ebuckets->chained++;
    }
    bucket->front = segment;
}

/* The bucket goes with its last segment, and the tree with its last bucket. */
static void segment_free(Context *ctx, Ebuckets *ebuckets, Segment *segment) {
    Ebucket *const bucket = segment->bucket;
    const bool is_chained = --bucket->segments > 0;
    *(segment->previous == NULL ? &bucket->front : &segment->previous->next) = segment->next;
    if (segment->next != NULL) {
        segment->next->previous = segment->previous;
    }
    pool_free_as(&ctx->memory, segment, sizeof *segment, is_chained ? CHAINED_BYTES : 0);
    if (is_chained) {
        ebuckets->chained--;
        return;
    }
    radix_remove(&ctx->memory, &ebuckets->tree, &bucket->leaf, &ebuckets->touched);
    pool_free_as(&ctx->memory, bucket, sizeof *bucket, BUCKET_BYTES);
    ctx->memory.used -= ebuckets_is_tree(ebuckets) ? 0 : TREE_BYTES;
}

/* Buckets */

static Ebucket *bucket_new(Context *ctx, Ebuckets *ebuckets, uint64_t key) {
    Ebucket *const bucket = pool_alloc_as(&ctx->memory, sizeof *bucket, BUCKET_BYTES);
    segment_new(ctx, ebuckets, bucket);
    radix_insert(&ctx->memory, &ebuckets->tree, &bucket->leaf, key, &ebuckets->touched);
    return bucket;
}

/* A bucket for `count` items that are linked already, keyed by the first of them. */
static Ebucket *bucket_from(Context *ctx, Ebuckets *ebuckets, Expiring *head, size_t count) {
    Ebucket *const bucket = bucket_new(ctx, ebuckets, key_of(head));
    bucket->front->head = head;
    bucket->front->count = bucket->count = count;
    end_with(bucket->front, last_from(ebuckets, head));
    return bucket;
}

/* Redis: ebConvertListToRax. */
static void plant_tree(Context *ctx, Ebuckets *ebuckets) {
    ebuckets->tree.width = EBUCKETS_KEY_WIDTH;
    ctx->memory.used += TREE_BYTES;
    const Ebucket *const bucket = bucket_from(ctx, ebuckets, ebuckets->list.head, SEGMENT_MAX);
    ebuckets->list = (Segment){0};
    EMIT(ctx->events, ebuckets_tree, .key = ctx->key, .limit = SEGMENT_MAX,
         .bucket_ms = told(ctx, bucket->leaf.key), .ebuckets = ebuckets, .bucket = bucket);
}

/* Cuts a full segment between two unequal deadlines, as near its middle as can be. Returns the
 * later part, or NULL if they are all equal. Redis: ebTrySegSplit. */
static Ebucket *split(Context *ctx, Ebuckets *ebuckets, Ebucket *bucket) {
    Expiring *cut = NULL; /* the last to stay */
    size_t kept = 0;
    size_t passed = 1;
    for (Expiring *at = bucket->front->head; at->next != NULL && passed + kept <= SEGMENT_MAX;
         at = at->next, passed++) {
        ebuckets->touched++;
        if (at->deadline_ms != at->next->deadline_ms) {
            cut = at;
            kept = passed;
        }
    }
    if (cut == NULL) {
        return NULL;
    }
    Ebucket *const later = bucket_from(ctx, ebuckets, cut->next, SEGMENT_MAX - kept);
    end_with(bucket->front, cut);
    bucket->front->count = bucket->count = kept;
    EMIT(ctx->events, ebuckets_split, .key = ctx->key, .kept = kept, .moved = later->count,
         .bucket_ms = told(ctx, later->leaf.key), .ebuckets = ebuckets, .bucket = later);
    return later;
}

/* Moves the key of a bucket of equal deadlines up to them, which frees the times before. */
static void rekey(Context *ctx, Ebuckets *ebuckets, Ebucket *bucket) {
    const uint64_t from = bucket->leaf.key;
    const uint64_t to = key_of(bucket->front->head);
    if (from != to) {
        radix_remove(&ctx->memory, &ebuckets->tree, &bucket->leaf, &ebuckets->touched);
        radix_insert(&ctx->memory, &ebuckets->tree, &bucket->leaf, to, &ebuckets->touched);
        EMIT(ctx->events, ebuckets_rekey, .key = ctx->key, .from_ms = told(ctx, from),
             .bucket_ms = told(ctx, to), .ebuckets = ebuckets, .bucket = bucket);
    }
}

/* The bucket for a deadline. It has room, unless all that it holds equal that deadline. */
static Ebucket *bucket_for(Context *ctx, Ebuckets *ebuckets, uint64_t deadline) {
    Ebucket *const bucket = (Ebucket *)radix_at_most(&ebuckets->tree, deadline, &ebuckets->touched);
    if (bucket == NULL) {
        return bucket_new(ctx, ebuckets, deadline);
    }
    if (bucket->segments == 1) {
        if (bucket->count < SEGMENT_MAX) {
            return bucket;
        }
        Ebucket *const later = split(ctx, ebuckets, bucket);
        if (later != NULL) {
            return deadline < later->leaf.key ? bucket : later;
        }
    }
    const uint64_t shared = key_of(bucket->front->head);
    if (deadline <= shared) {
        rekey(ctx, ebuckets, bucket);
    }
    return deadline == shared ? bucket : bucket_new(ctx, ebuckets, deadline);
}

/* Redis: ebAddToRax. */
static const Ebucket *add_to_tree(Context *ctx, Ebuckets *ebuckets, Expiring *item) {
    Ebucket *const bucket = bucket_for(ctx, ebuckets, key_of(item));
    const bool chains = bucket->front->count == SEGMENT_MAX;
    if (chains) {
        segment_new(ctx, ebuckets, bucket);
    }
    if (bucket->segments > 1) {
        link_after(bucket->front, NULL, item);
    } else {
        link_in_order(ebuckets, bucket->front, item);
    }
    bucket->count++;
    ebuckets->count++;
    if (chains) {
        EMIT(ctx->events, ebuckets_chain, .key = ctx->key, .segments = bucket->segments,
             .bucket_ms = told(ctx, bucket->leaf.key), .ebuckets = ebuckets, .bucket = bucket);
    }
    return bucket;
}

/* Redis: ebAdd. */
void ebuckets_add(Context *ctx, Ebuckets *ebuckets, Expiring *item) {
    const uint64_t touched = ebuckets->touched++;
    if (ebuckets->list.count == SEGMENT_MAX) {
        plant_tree(ctx, ebuckets);
    }
    const Ebucket *bucket = NULL;
    if (ebuckets_is_tree(ebuckets)) {
        bucket = add_to_tree(ctx, ebuckets, item);
    } else {
        link_in_order(ebuckets, &ebuckets->list, item);
        ebuckets->count++;
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, (size_t)(ebuckets->touched - touched));
    EMIT(ctx->events, ebuckets_add, .key = ctx->key, .name = sds_bytes(item->name),
         .of_hashes = ebuckets->of_hashes, .due_ms = told(ctx, key_of(item)),
         .in_tree = bucket != NULL, .bucket_ms = bucket == NULL ? 0 : told(ctx, bucket->leaf.key),
         .count = ebuckets->count, .ebuckets = ebuckets, .item = item);
}

/* Redis: ebRemove. */
void ebuckets_remove(Context *ctx, Ebuckets *ebuckets, Expiring *item) {
    EMIT(ctx->events, ebuckets_remove, .key = ctx->key, .name = sds_bytes(item->name),
         .of_hashes = ebuckets->of_hashes, .due_ms = told(ctx, key_of(item)),
         .in_tree = ebuckets_is_tree(ebuckets), .is_first = item == ebuckets_first(ebuckets),
         .ebuckets = ebuckets, .item = item);
    const uint64_t touched = ebuckets->touched++;
    ebuckets->count--;
    if (ebuckets_is_tree(ebuckets)) {
        Segment *const segment = last_from(ebuckets, item)->segment;
        unlink_from(ebuckets, segment, item);
        segment->bucket->count--;
        if (segment->count == 0) {
            segment_free(ctx, ebuckets, segment);
        }
    } else {
        unlink_from(ebuckets, &ebuckets->list, item);
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, (size_t)(ebuckets->touched - touched));
}

Expiring *ebuckets_first(const Ebuckets *ebuckets) {
    const Ebucket *const bucket = ebucket_of(radix_first(&ebuckets->tree));
    return bucket == NULL ? ebuckets->list.head : bucket->front->head;
}

const Expiring *ebuckets_next(const Ebuckets *ebuckets, const Expiring *item) {
    const Segment *const ended = item->segment;
    if (ended == NULL) {
        return item->next;
    }
    if (ended->next != NULL) {
        return ended->next->head;
    }
    const Ebucket *const bucket = ebucket_of(radix_next(&ebuckets->tree, &ended->bucket->leaf));
    return bucket == NULL ? NULL : bucket->front->head;
}

void ebuckets_clear(Context *ctx, Ebuckets *ebuckets) {
    while (ebuckets_is_tree(ebuckets)) {
        segment_free(ctx, ebuckets, ebucket_of(radix_last(&ebuckets->tree))->front);
    }
    ebuckets->list = (Segment){0};
    ebuckets->count = 0;
}

size_t ebuckets_bytes(const Ebuckets *ebuckets) {
    if (!ebuckets_is_tree(ebuckets)) {
        return 0;
    }
    return TREE_BYTES + ebuckets->tree.bytes + ebuckets->tree.count * BUCKET_BYTES +
           ebuckets->chained * CHAINED_BYTES;
}
