/* A line's second word is taken for its key. A wrong guess only wastes a fetch. */
#include "world/lookahead.h"

#include "script/words.h"

enum {
    KEYS_MIN = 10000 /* fewer stay in the processor's cache anyway */
};

void look_ahead(Lookahead *lookahead, const World *world, Bytes line) {
    const Db *const db = world_db(world);
    if (table_count(&db->keys) < KEYS_MIN) {
        return;
    }
    const size_t newest = ++lookahead->count;
    lookahead->hashes[newest % FETCH_COUNT] =
        key_hash(&world->engine.ctx, words_guess_second(line));
#pragma GCC unroll 4
    for (Fetch fetch = FETCH_BUCKET; fetch < FETCH_COUNT; fetch++) {
        const uint64_t hash = lookahead->hashes[(newest - fetch) % FETCH_COUNT];
        table_fetch_ahead(&db->keys, hash, fetch);
        table_fetch_ahead(&db->expires, hash, fetch);
    }
}
