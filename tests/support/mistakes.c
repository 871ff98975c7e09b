/* A script is steps with "; " between them, each a command and perhaps " => " and its reply. It
 * starts with the key k holding the value 1, or the members 1 and 2 (with values or scores of 1 and
 * 2), and a deadline. "kept" and "lost" are steps that check that deadline, and "gone" the key. */
#include "support/mistakes.h"

#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#define DEADLINE "4102444800"
#define FOR(list) list, COUNT_OF(list)

// clang-format off
static const char *const STRINGS[] = {"SET k 1", "INCRBYFLOAT k 1", "SETRANGE k 0 1"};
static const char *const HASHES[] = {
    "HSET k 1 1 2 2", "HSET k <fill:65> 0 1 1 2 2; HDEL k <fill:65>"};
static const char *const SETS[] = {
    "SADD k 1 2", "SADD k x 1 2; SREM k x", "SADD k <fill:65> 1 2; SREM k <fill:65>"};
static const char *const ZSETS[] = {
    "ZADD k 1 1 2 2", "ZADD k 0 <fill:65> 1 1 2 2; ZREM k <fill:65>"};

static const char *const LISTS[] = {
    "RPUSH k 1 2", "CONFIG SET list-max-ziplist-size 1; RPUSH k 1 2"};

/* These hold for a value of any type. RESTORE is in test_dump.c and the random commands. */
#define OF_ANY_TYPE(makers) \
    {FOR(makers), "COPY k c => :1; EXPIRETIME c => :" DEADLINE "; kept; COPY k c => :0"}, \
    {FOR(makers), "SET c v; COPY c k => :0; kept; COPY c k REPLACE => :1; lost"}, \
    {FOR(makers), "COPY k k REPLACE => -ERR source and...; COPY none k REPLACE => :0; kept"}, \
    {FOR(makers), "SET c v; RENAME k c; gone; EXPIRETIME c => :" DEADLINE "; RENAME c k; kept"}, \
    {FOR(makers), "SET c v; RENAMENX c k => :0; RENAME k k; kept; RENAME c k; lost"}, \
    {FOR(makers), "MOVE k 1 => :1; gone; SWAPDB 0 1; kept; UNLINK k k => :1; gone"}, \
    {FOR(makers), "RPUSH s 2 1; SORT s STORE k => :2; lost; SORT none STORE k => :0; gone"}, \
    {FOR(makers), "COPY k c; DEL k k => :1; EXISTS c c => :2"}, \
    {FOR(makers), "SET k v NX => $-1; SETNX k v => :0; MSETNX c v k v => :0; EXISTS c => :0; kept"}, \
    {FOR(makers), "MSET k a k b; GET k => $1 b; lost"}, \
    {FOR(makers), "SADD s a; SUNIONSTORE k s => :1; TYPE k => +set; lost"}, \
    {FOR(makers), "SADD s a; ZUNIONSTORE k 1 s => :1; ZSCORE k a => $1 1; lost"}, \
    {FOR(makers), "ZADD z 1 a; ZRANGESTORE k z 0 -1 => :1; lost"}, \
    {FOR(makers), "SET s a; BITOP NOT k s => :1; lost"}, \
    {FOR(makers), "SINTERSTORE k none => :0; gone; SINTERSTORE k none => :0"}, \
    {FOR(makers), "ZDIFFSTORE k 1 none => :0; gone"}, \
    {FOR(makers), "ZRANGESTORE k none 0 -1 => :0; gone"}, \
    {FOR(makers), "BITOP OR k none => :0; gone"}, \
    {FOR(makers), "EXPIREAT k 1 GT => :0; kept; PERSIST k => :1; PERSIST k => :0; EXPIREAT k 1; gone"}

static const struct {
    const char *const *makers;
    size_t encodings;
    const char *script;
} MISTAKES[] = {
    OF_ANY_TYPE(STRINGS), OF_ANY_TYPE(HASHES), OF_ANY_TYPE(SETS), OF_ANY_TYPE(ZSETS), OF_ANY_TYPE(LISTS),

    {FOR(LISTS), "LPUSH k a a => :4; LSET k 0 b; LINSERT k AFTER 2 c => :5; LREM k 0 a => :1; kept"},
    {FOR(LISTS), "LPOP k 9 => *2 $1 1 $1 2; gone; RPUSHX k a => :0; RPUSH k a; lost"},
    {FOR(LISTS), "RPOP k; RPOPLPUSH k k => $1 1; kept; LMOVE k c LEFT LEFT; gone; TTL c => :-1"},
    {FOR(LISTS), "SET c v; RPOPLPUSH k c => -WRONGTYPE...; LLEN k => :2; LTRIM k 5 9; gone"},
    {FOR(LISTS), "RPUSH k 1; LPOS k 1 RANK -1 => :2; LREM k -1 1 => :1; LINDEX k 0 => $1 1; LREM k 0 1; LREM k 1 2; gone"},
    {FOR(LISTS), "LMPOP 3 none k k RIGHT COUNT 9 => *2 $1 k *2 $1 2 $1 1; gone"},
    {FOR(LISTS), "SORT k DESC LIMIT 0 1 => *1 $1 2; kept; SORT k STORE k => :2; lost"},

    {FOR(STRINGS), "GETSET k 2 => $1 1; lost"},
    {FOR(STRINGS), "SET k 2 KEEPTTL GET => $1 1; kept; SET k 3 XX; lost"},
    {FOR(STRINGS), "APPEND k 0 => :2; kept; APPEND k <empty> => :2"},
    {FOR(STRINGS), "INCR k => :2; kept; INCRBY k 0 => :2; DECRBY k 2 => :0; kept"},
    {FOR(STRINGS), "INCRBYFLOAT k 1 => $1 2; OBJECT ENCODING k => $6 embstr; kept"},
    {FOR(STRINGS), "SETRANGE k 9 <empty> => :1; SETRANGE k 1 2 => :2; kept"},
    {FOR(STRINGS), "SETBIT k 7 1 => :1; SETBIT k 6 1 => :0; GET k => $1 3; SETBIT k 8 0 => :0; kept"},
    {FOR(STRINGS), "BITFIELD k SET u8 0 49 => *1 :49; BITFIELD k INCRBY u8 0 1 INCRBY u8 0 1 => *2 :50 :51; kept"},
    {FOR(STRINGS), "BITFIELD k OVERFLOW FAIL INCRBY u8 0 255 => *1 $-1; BITFIELD k SET u8 0 0 x => -ERR...; GET k => $1 1"},
    {FOR(STRINGS), "BITCOUNT k => :3; BITPOS k 1 => :2; GETBIT k 7 => :1; GETRANGE k -9 9 => $1 1; LCS k k => $1 1"},
    {FOR(STRINGS), "GETEX k => $1 1; kept; GETEX k PERSIST; lost; GETEX k PERSIST; GETEX k EXAT 1 => $1 1; gone"},
    {FOR(STRINGS), "GETDEL k => $1 1; GETDEL k => $-1; APPEND k a; lost"},
    {FOR(STRINGS), "BITOP XOR k k k => :1; BITCOUNT k => :0; lost"},
    {FOR(STRINGS), "COPY k c; APPEND c x; GET k => $1 1; MSETNX n a n b => :1; GET n => $1 b"},
    {FOR(STRINGS), "SINTERSTORE k none k => -WRONGTYPE...; ZUNIONSTORE k 1 k => -WRONGTYPE...; kept"},
    {FOR(STRINGS), "OBJECT REFCOUNT k; SET n 10000; OBJECT REFCOUNT n => :1; DECR n; OBJECT REFCOUNT n"},

    {FOR(HASHES), "HSET k 3 a 3 b => :1; HGET k 3 => $1 b; HLEN k => :3; HSET k 3 b => :0; kept"},
    {FOR(HASHES), "HDEL k 1 1 => :1; HDEL k 1 => :0; kept; HDEL k 2 2 => :1; gone; HSET k a b; lost"},
    {FOR(HASHES), "HSETNX k 1 x => :0; HINCRBY k 1 1 => :2; HINCRBYFLOAT k 2 .5 => $3 2.5; kept"},
    {FOR(HASHES), "HMGET k 1 1 => *2 $1 1 $1 1; HINCRBY c f x => -ERR...; HINCRBYFLOAT c f inf => -ERR...; EXISTS c => :0"},
    {FOR(HASHES), "HDEL k 1; HRANDFIELD k -2 WITHVALUES => *4 $1 2 $1 2 $1 2 $1 2; HRANDFIELD k 5 => *1 $1 2"},
    {FOR(HASHES), "COPY k c; HDEL c 1 2; HLEN k => :2; GETDEL k => -WRONGTYPE...; kept"},

    {FOR(SETS), "SADD k 3 3 1 => :1; SADD k 1 => :0; SADD k text; kept"},
    {FOR(SETS), "SREM k 1 1 => :1; SREM k 01 => :0; kept; SREM k 2; gone"},
    {FOR(SETS), "SPOP k 0 => *0; kept; SPOP k 9; gone"},
    {FOR(SETS), "SMOVE k k 1 => :1; SMOVE k c 9 => :0; EXISTS c => :0; SMOVE k c 1; kept; TTL c => :-1; SMOVE k c 2; gone"},
    {FOR(SETS), "SET c v; SMOVE k c 1 => -WRONGTYPE...; SCARD k => :2"},
    {FOR(SETS), "SINTERCARD 2 k k => :2; SINTERCARD 1 k LIMIT 1 => :1; SINTERSTORE k k k => :2; lost"},
    {FOR(SETS), "SUNIONSTORE k k k => :2; OBJECT ENCODING k => $6 intset; lost"},
    {FOR(SETS), "SDIFF k k => *0; SDIFFSTORE k k k => :0; gone"},
    {FOR(SETS), "SADD c 1; SDIFFSTORE c k c => :1; SMEMBERS c => *1 $1 2; TTL c => :-1; kept"},
    {FOR(SETS), "ZINTERSTORE k 2 k k WEIGHTS 2 3 => :2; ZSCORE k 2 => $1 5; lost"},
    {FOR(SETS), "SREM k 1; SRANDMEMBER k -2 => *2 $1 2 $1 2; SRANDMEMBER k 2 => *1 $1 2"},

    {FOR(ZSETS), "ZADD k 5 3 6 3 => :1; ZSCORE k 3 => $1 6; ZADD k CH 7 3 8 3 => :2; ZADD k 8 3 => :0; kept"},
    {FOR(ZSETS), "ZADD k GT CH 0 1 5 2 => :1; ZADD k LT CH 9 1 => :0; ZADD k NX 9 1 => :0; ZMSCORE k 1 2 => *2 $1 1 $1 5"},
    {FOR(ZSETS), "ZADD k XX 1 new => :0; ZADD k GT INCR -1 1 => $-1; ZADD c XX 1 a => :0; EXISTS c => :0; ZINCRBY k 0 1; kept"},
    {FOR(ZSETS), "ZADD k 9 1 x 2 => -ERR...; ZSCORE k 1 => $1 1"},
    {FOR(ZSETS), "ZREM k 1 1 => :1; kept; ZREM k 2; gone"},
    {FOR(ZSETS), "ZPOPMIN k 0 => *0; ZPOPMAX k => *2 $1 2 $1 2; kept; ZPOPMIN k 9; gone"},
    {FOR(ZSETS), "ZMPOP 3 none k k MAX COUNT 9 => *2 $1 k *2 *2 $1 2 $1 2 *2 $1 1 $1 1; gone; ZMPOP 1 k MIN => *-1"},
    {FOR(ZSETS), "ZREMRANGEBYRANK k 5 9 => :0; ZREMRANGEBYRANK k 0 -1 => :2; gone"},
    {FOR(ZSETS), "ZREMRANGEBYSCORE k (1 (2 => :0; ZREMRANGEBYSCORE k (1 2 => :1; kept; ZREMRANGEBYSCORE k 1 1; gone"},
    {FOR(ZSETS), "ZADD k 1 2; ZLEXCOUNT k (1 + => :1; ZREVRANGEBYLEX k + - LIMIT 1 1 => *1 $1 1; ZREMRANGEBYLEX k - + => :2; gone"},
    {FOR(ZSETS), "ZUNIONSTORE k 2 k k => :2; ZSCORE k 2 => $1 4; lost"},
    {FOR(ZSETS), "ZINTERSTORE k 2 k k WEIGHTS 1 -1 AGGREGATE MIN => :2; ZRANGE k 0 0 WITHSCORES => *2 $1 2 $2 -2; lost"},
    {FOR(ZSETS), "ZUNION 2 k k WEIGHTS inf -inf WITHSCORES => *4 $1 1 $1 0 $1 2 $1 0; ZDIFFSTORE k 2 k k => :0; gone"},
    {FOR(ZSETS), "ZRANGESTORE k k 0 0 REV => :1; ZRANGE k 0 -1 => *1 $1 2; lost; ZRANGESTORE k k 5 9 BYSCORE; gone"},
    {FOR(ZSETS), "ZREM k 1; ZRANDMEMBER k -2 WITHSCORES => *4 $1 2 $1 2 $1 2 $1 2"},
};

static const char *const CHECKS[][3] = {
    {"kept", "EXPIRETIME k", ":" DEADLINE}, {"lost", "TTL k", ":-1"}, {"gone", "EXISTS k", ":0"}};
// clang-format on

/* Ends `text` at the separator, and returns what followed it, or NULL. */
static char *split(char *text, const char *separator) {
    char *const found = strstr(text, separator);
    if (found == NULL) {
        return NULL;
    }
    *found = '\0';
    return found + strlen(separator);
}

static void play_step(char *text, MistakeStep *step, void *player) {
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        if (strcmp(text, CHECKS[i][0]) == 0) {
            step(player, CHECKS[i][1], CHECKS[i][2]);
            return;
        }
    }
    const char *const expected = split(text, " => ");
    step(player, text, expected);
}

size_t mistake_count(void) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        count += MISTAKES[i].encodings;
    }
    return count;
}

void mistake_play(size_t index, MistakeStep *step, void *player) {
    size_t row = 0;
    while (index >= MISTAKES[row].encodings) {
        index -= MISTAKES[row++].encodings;
    }
    char script[512];
    (void)snprintf(script, sizeof script, "%s; EXPIREAT k " DEADLINE "; %s",
                   MISTAKES[row].makers[index], MISTAKES[row].script);
    for (char *text = script; text != NULL;) {
        char *const rest = split(text, "; ");
        play_step(text, step, player);
        text = rest;
    }
}
