/* Popping from a sorted set, in the pieces that a blocking pop needs too. */
#pragma once

#include "commands/call.h"

typedef enum {
    POP_FLAT,  /* member, score, member, score */
    POP_KEYED, /* key, member, score */
    POP_NESTED /* key, then an array of pairs */
} ZsetPopShape;

typedef struct {
    const Bytes *keys;
    size_t key_count;
    bool highest;
    size_t count;
    ZsetPopShape shape;
} ZsetPop;

/* Reads "numkeys key... MIN|MAX [COUNT count]", which starts at argv[at]. */
bool zset_pop_read(Call *call, size_t at, ZsetPop *pop);

/* Pops from the first key that exists. Returns false, having replied nothing, if none does. A key
 * of the wrong type is answered with its error. */
bool zset_pop_first(Call *call, const ZsetPop *pop);
