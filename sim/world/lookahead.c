/* A line's second word is taken for its key. A wrong guess only wastes a fetch. */
#include "world/lookahead.h"

#include "script/words.h"

enum {
    KEYS_MIN = 10000 /* fewer stay in the processor's cache anyway */
};

bool lookahead_pays(const World *world) {
    return table_count(&world_db(world)->keys) >= KEYS_MIN;
}

static inline void fetch_in_both(const Db *db, uint64_t hash, Fetch fetch) {
    table_fetch_ahead(&db->keys, hash, fetch);
    table_fetch_ahead(&db->expires, hash, fetch);
}

void look_ahead(Lookahead *lookahead, const World *world, Bytes line) {
    if (!lookahead_pays(world)) {
        return;
    }
    const size_t newest = ++lookahead->count;
    lookahead->hashes[newest % FETCH_COUNT] =
        key_hash(&world->engine.ctx, words_guess_second(line));
#pragma GCC unroll 4
    for (Fetch fetch = FETCH_BUCKET; fetch < FETCH_COUNT; fetch++) {
        fetch_in_both(world_db(world), lookahead->hashes[(newest - fetch) % FETCH_COUNT], fetch);
    }
}

void look_ahead_at_all(const World *world, const uint64_t *hashes, size_t count) {
    for (Fetch fetch = FETCH_BUCKET; fetch < FETCH_COUNT; fetch++) {
        for (size_t i = 0; i < count; i++) {
            fetch_in_both(world_db(world), hashes[i], fetch);
        }
    }
}
