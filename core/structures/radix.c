/* A node knows the bytes that lead to it, so a run is never stored: it is the bytes between the
 * node's depth and its parent's. Splitting a run or joining two changes only what is charged. */
#include "structures/radix.h"

#include <assert.h>
#include <string.h>

/* Redis's node: a header, its bytes, padding, and a pointer to each child or to a leaf's value. */
enum {
    NODE_HEADER = 4,
    POINTER = 8
};

static size_t node_bytes(const Pool *pool, size_t bytes, size_t pointers) {
    const size_t padded = (NODE_HEADER + bytes + POINTER - 1) / POINTER * POINTER;
    return size_class_by(pool->quantum, padded + pointers * POINTER);
}

/* What a node costs, with the run that leads to it from byte `from`. */
static size_t cost(const Pool *pool, const RadixNode *node, size_t from) {
    const size_t run = node->depth > from ? node_bytes(pool, node->depth - from, 1) : 0;
    return run + node_bytes(pool, node->count, node->count > 0 ? node->count : 1);
}

static void recharge(Pool *pool, Radix *tree, size_t before, size_t after) {
    tree->bytes = tree->bytes - before + after;
    pool->used = pool->used - before + after;
}

/* Makes a fork's array hold this many children. The fork is charged as a whole, by `recharge`. */
static void resize(Pool *pool, RadixNode *fork, size_t count) {
    Pool uncharged = *pool;
    fork->children =
        (RadixNode **)pool_resize(&uncharged, (void *)fork->children,
                                  fork->count * sizeof(RadixNode *), count * sizeof(RadixNode *));
    fork->count = count;
}

/* The first byte in which the key differs from those that lead to the node, or the node's depth. */
static size_t parting(const Radix *tree, const RadixNode *node, uint64_t key) {
    size_t depth = 0;
    while (depth < node->depth &&
           radix_byte(tree, key, depth) == radix_byte(tree, node->key, depth)) {
        depth++;
    }
    return depth;
}

/* How many of a fork's children come before the key's byte. */
static size_t place_in(const Radix *tree, const RadixNode *fork, uint64_t key) {
    const uint8_t byte = radix_byte(tree, key, fork->depth);
    size_t low = 0;
    for (size_t high = fork->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (radix_byte(tree, fork->children[middle]->key, fork->depth) < byte) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool leads_on(const Radix *tree, const RadixNode *fork, size_t place, uint64_t key) {
    return place < fork->count && radix_byte(tree, fork->children[place]->key, fork->depth) ==
                                      radix_byte(tree, key, fork->depth);
}

static void adopt(Pool *pool, Radix *tree, RadixNode *fork, RadixNode *child) {
    const size_t place = place_in(tree, fork, child->key);
    resize(pool, fork, fork->count + 1);
    memmove((void *)&fork->children[place + 1], (void *)&fork->children[place],
            (fork->count - 1 - place) * sizeof(RadixNode *));
    fork->children[place] = child;
}

/* The leaf's key leaves the run that leads to `*link`, so a new fork cuts the run at that byte. */
static void cut_run(Pool *pool, Radix *tree, RadixNode **link, size_t from, RadixNode *leaf) {
    RadixNode *const old = *link;
    RadixNode *const fork = pool_alloc_as(pool, sizeof *fork, 0);
    *fork = (RadixNode){.key = leaf->key, .depth = parting(tree, old, leaf->key)};
    adopt(pool, tree, fork, old);
    adopt(pool, tree, fork, leaf);
    *link = fork;
    recharge(pool, tree, cost(pool, old, from),
             cost(pool, fork, from) + cost(pool, old, fork->depth + 1) +
                 cost(pool, leaf, fork->depth + 1));
}

/* Redis: raxInsert. */
void radix_insert(Pool *pool, Radix *tree, RadixNode *leaf, uint64_t key, uint64_t *touched) {
    *leaf = (RadixNode){.key = key, .depth = tree->width};
    ++*touched;
    if (tree->count++ == 0) {
        tree->root = leaf;
        recharge(pool, tree, 0, cost(pool, leaf, 0));
        return;
    }
    RadixNode **link = &tree->root;
    size_t from = 0;
    for (++*touched; parting(tree, *link, key) == (*link)->depth; ++*touched) {
        RadixNode *const fork = *link;
        assert(fork->count > 0);
        const size_t place = place_in(tree, fork, key);
        if (!leads_on(tree, fork, place, key)) {
            const size_t before = cost(pool, fork, from);
            adopt(pool, tree, fork, leaf);
            recharge(pool, tree, before,
                     cost(pool, fork, from) + cost(pool, leaf, fork->depth + 1));
            return;
        }
        from = fork->depth + 1;
        link = &fork->children[place];
    }
    cut_run(pool, tree, link, from, leaf);
}

/* Takes a leaf from the fork at `*link`. A fork with one way left is no fork: the runs before and
 * after it become one. */
static void disown(Pool *pool, Radix *tree, RadixNode **link, size_t from, size_t place) {
    RadixNode *const fork = *link;
    size_t before = cost(pool, fork, from) + cost(pool, fork->children[place], fork->depth + 1);
    if (fork->count > 2) {
        memmove((void *)&fork->children[place], (void *)&fork->children[place + 1],
                (fork->count - 1 - place) * sizeof(RadixNode *));
        resize(pool, fork, fork->count - 1);
    } else {
        *link = fork->children[1 - place];
        before += cost(pool, *link, fork->depth + 1);
        pool_free_as(pool, (void *)fork->children, 2 * sizeof(RadixNode *), 0);
        pool_free_as(pool, fork, sizeof *fork, 0);
    }
    recharge(pool, tree, before, cost(pool, *link, from));
}

/* Redis: raxRemove. */
void radix_remove(Pool *pool, Radix *tree, const RadixNode *leaf, uint64_t *touched) {
    ++*touched;
    if (--tree->count == 0) {
        tree->root = NULL;
        recharge(pool, tree, cost(pool, leaf, 0), 0);
        return;
    }
    RadixNode **link = &tree->root;
    for (size_t from = 0;;) {
        RadixNode *const fork = *link;
        const size_t place = place_in(tree, fork, leaf->key);
        ++*touched;
        if (fork->children[place] == leaf) {
            disown(pool, tree, link, from, place);
            return;
        }
        from = fork->depth + 1;
        link = &fork->children[place];
    }
}

/* The two subtrees that stand either side of a key. Either may be NULL. */
typedef struct {
    RadixNode *at_most, *above;
} Sides;

/* Follows the key as far as the tree has it. At each fork, the children on either side of the way
 * taken are nearer to the key than any seen higher up. Redis: raxSeek. */
static Sides sides_of(const Radix *tree, uint64_t key, uint64_t *touched) {
    Sides sides = {0};
    for (RadixNode *node = tree->root; node != NULL;) {
        ++*touched;
        if (node->count == 0 || parting(tree, node, key) < node->depth) {
            *(node->key <= key ? &sides.at_most : &sides.above) = node;
            break;
        }
        const size_t place = place_in(tree, node, key);
        const bool goes_on = leads_on(tree, node, place, key);
        const size_t after = goes_on ? place + 1 : place;
        sides.at_most = place > 0 ? node->children[place - 1] : sides.at_most;
        sides.above = after < node->count ? node->children[after] : sides.above;
        node = goes_on ? node->children[place] : NULL;
    }
    return sides;
}

/* The first leaf of a subtree, or its last. */
static RadixNode *edge_of(RadixNode *node, bool last, uint64_t *touched) {
    for (; node != NULL && node->count > 0; ++*touched) {
        node = node->children[last ? node->count - 1 : 0];
    }
    return node;
}

RadixNode *radix_at_most(const Radix *tree, uint64_t key, uint64_t *touched) {
    return edge_of(sides_of(tree, key, touched).at_most, true, touched);
}

RadixNode *radix_above(const Radix *tree, uint64_t key, uint64_t *touched) {
    return edge_of(sides_of(tree, key, touched).above, false, touched);
}

RadixNode *radix_first(const Radix *tree) {
    return edge_of(tree->root, false, &(uint64_t){0});
}

RadixNode *radix_last(const Radix *tree) {
    return edge_of(tree->root, true, &(uint64_t){0});
}

RadixNode *radix_next(const Radix *tree, const RadixNode *leaf) {
    return radix_above(tree, leaf->key, &(uint64_t){0});
}

RadixNode *radix_previous(const Radix *tree, const RadixNode *leaf) {
    return leaf->key == 0 ? NULL : radix_at_most(tree, leaf->key - 1, &(uint64_t){0});
}
