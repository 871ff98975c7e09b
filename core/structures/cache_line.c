/* Searching, filling and emptying the slots of a chain of cache lines. */
#include "structures/cache_line.h"

size_t line_count(const CacheLine *line) {
    return (size_t)__builtin_popcount(line->presence);
}

size_t chain_children(const CacheLine *chain) {
    size_t children = 0;
    for (; chain->has_child; chain = line_child(chain)) {
        children++;
    }
    return children;
}

static LineSlot first_from(CacheLine *line, size_t index) {
    for (; line != NULL; line = line_child(line), index = 0) {
        for (; index < LINE_SLOTS; index++) {
            if (line_holds(line, index)) {
                return (LineSlot){line, index};
            }
        }
    }
    return (LineSlot){0};
}

LineSlot chain_first(CacheLine *chain) {
    return first_from(chain, 0);
}

LineSlot chain_next(LineSlot slot) {
    return first_from(slot.line, slot.index + 1);
}

/* Valkey: findBucket. */
LineSlot chain_find(CacheLine *chain, Bytes key, uint8_t tag, size_t *compared) {
    for (CacheLine *line = chain; line != NULL; line = line_child(line)) {
        for (size_t i = 0; i < LINE_SLOTS; i++) {
            if (!line_holds(line, i) || line->tags[i] != tag) {
                continue;
            }
            ++*compared; /* two names may share a tag, so only the name can say yes */
            if (bytes_equal(sds_bytes(line->slots[i].entry->key), key)) {
                return (LineSlot){line, i};
            }
        }
    }
    return (LineSlot){0};
}

LineSlot chain_vacancy(CacheLine *chain) {
    for (CacheLine *line = chain; line != NULL; line = line_child(line)) {
        for (size_t i = 0; i < (line->has_child ? LINK_SLOT : LINE_SLOTS); i++) {
            if (!line_holds(line, i)) {
                return (LineSlot){line, i};
            }
        }
    }
    return (LineSlot){0};
}

void slot_fill(LineSlot slot, TableEntry *entry, uint8_t tag) {
    slot.line->slots[slot.index].entry = entry;
    slot.line->tags[slot.index] = tag;
    slot.line->presence = (slot.line->presence | 1U << slot.index) & PRESENCE_MASK;
}

/* The tag and the pointer may stay: without the bit, nobody reads them. */
void slot_empty(LineSlot slot) {
    slot.line->presence = (slot.line->presence ^ 1U << slot.index) & PRESENCE_MASK;
}

void slot_move(LineSlot from, LineSlot to) {
    slot_fill(to, slot_entry(from), from.line->tags[from.index]);
    slot_empty(from);
}

CacheLine *chain_extend(Context *ctx, CacheLine *chain) {
    CacheLine *last = chain;
    while (last->has_child) {
        last = last->slots[LINK_SLOT].child;
    }
    CacheLine *const child = pool_alloc_as(&ctx->memory, sizeof *child, ctx->profile->sizes.bucket);
    slot_move((LineSlot){last, LINK_SLOT}, (LineSlot){child, 0});
    last->slots[LINK_SLOT].child = child;
    last->has_child = true;
    return child;
}

CacheLine *chain_last_parent(CacheLine *chain) {
    while (line_child(chain)->has_child) {
        chain = line_child(chain);
    }
    return chain;
}

static void free_line(Context *ctx, CacheLine *line) {
    pool_free_as(&ctx->memory, line, sizeof *line, ctx->profile->sizes.bucket);
}

void line_absorb_child(Context *ctx, CacheLine *parent) {
    CacheLine *const child = line_child(parent);
    parent->has_child = false;
    const LineSlot survivor = chain_first(child);
    if (survivor.line != NULL) {
        slot_move(survivor, (LineSlot){parent, LINK_SLOT});
    }
    free_line(ctx, child);
}

size_t chain_clear(Context *ctx, CacheLine *chain) {
    size_t freed = 0;
    for (CacheLine *line = line_child(chain); line != NULL; freed++) {
        CacheLine *const next = line_child(line);
        free_line(ctx, line);
        line = next;
    }
    *chain = (CacheLine){0};
    return freed;
}
