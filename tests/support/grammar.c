/* One row for each command, and the parts they share. Values crowd around the limits at which an
 * encoding or a byte format changes. An alternative written twice is twice as likely. */
#include "support/grammar.h"

// clang-format off
static const struct {
    const char *name, *alternatives;
} RULES[] = {
    /* Keys mostly suit their command, so that values grow. The rest meet the wrong type. */
    {"$key", "str1 | str2 | hash1 | hash2 | set1 | set2 | ints | zset1 | zset2 | <empty> | <glob:3>"},
    {"$string", "str1 | str1 | str1 | str2 | str2 | $key"},
    {"$hash", "hash1 | hash1 | hash1 | hash1 | hash2 | hash2 | $key"},
    {"$set", "set1 | set1 | set1 | set2 | set2 | ints | $key"},
    {"$zset", "zset1 | zset1 | zset1 | zset1 | zset2 | zset2 | $key"},

    {"$small", "0 | 1 | 2 | 3 | <below:10> | <below:200> | -1 | -2 | -<below:200>"},
    {"$edge", "127 | 128 | 4095 | 4096 | -4096 | -4097 | 9999 | 10000 | 32767 | 32768 | -32768"
              " | -32769 | 8388607 | 8388608 | -8388608 | -8388609 | 2147483647 | 2147483648"
              " | -2147483648 | -2147483649 | $extreme"},
    {"$extreme", "9223372036854775807 | -9223372036854775807 | -9223372036854775808"},
    {"$almost", "-0 | 007 | +1 | <space>1 | 1<space> | 1.0 | - | <empty> | 9223372036854775808"
                " | -9223372036854775809 | 1<nul>"},
    {"$integer", "$small | $small | $small | $small | $small | $edge | $edge | $almost"},
    {"$index", "$small | $small | $small | 0 | -1 | $integer"},
    {"$long", "<fill:31> | <fill:32> | <fill:44> | <fill:45> | <fill:63> | <fill:64> | <fill:64>"
              " | <fill:65> | $longer"},
    {"$longer", "<fill:125> | <fill:126> | <fill:252> | <fill:255> | <fill:256> | <fill:4095>"
                " | <fill:4096> | <fill:16377> | <fill:16378>"},
    {"$value", "v<below:5> | v<below:5> | <below:20> | $integer | $integer | $score | $unusual"},
    {"$unusual", "$long | a<nul>b | <high> | <empty> | $edge | $almost"},
    {"$member", "m<below:8> | m<below:8> | m<below:8> | m<below:200> | <below:8> | <below:8>"
                " | <below:600> | $unusual"},

    {"$score", "<below:4> | <below:4> | $small | $small | <below:100>.<below:100> | -0.<below:1000>"
               " | $odd-score"},
    {"$odd-score", "inf | -inf | +inf | -0 | 0.0 | <below:100>e<below:30> | <below:100>e-<below:30>"
                   " | 4611686018427387904 | -4611686018427387904 | 4611686018427388928 | 1e308"
                   " | 5e-324 | <double> | 0x10 | .5 | infinity | $edge | $bad-score"},
    {"$bad-score", "nan | 1e400 | 1e-400 | 1e5000 | 1x | $almost"},
    {"$bound", "$score | $score | (<below:4> | (<below:100>.5 | -inf | +inf | (inf | (-inf | ("},
    {"$lex-bound", "- | + | [m<below:9> | (m<below:9> | [m<below:9> | (m<below:9> | [ | (<below:9> | m"},
    {"$limit", "LIMIT $index $index"},

    /* A deadline is long past or far off, so that no reply turns on how fast a test runs. */
    {"$seconds", "<clock>1000 | <clock>4000000000 | 0 | -1 | $extreme | 9223372036854775"},
    {"$ms", "<clock>1000000 | <clock>4000000000000 | 0 | -1 | $extreme"},
    {"$at-seconds", "4102444800 | 4102444801 | 1 | 0 | -1 | $extreme | 9223372036854775"},
    {"$at-ms", "4102444800000 | 4102444800499 | 4102444800500 | 1 | 0 | -1 | $extreme"},
    {"$condition", "NX | XX | GT | LT | gt"},

    {"SET", "$string $value | $string $value $set-option | $string $value $set-option+"},
    {"$set-option", "NX | XX | GET | get | KEEPTTL | EX $seconds | PX $ms | EXAT $at-seconds"
                    " | PXAT $at-ms"},
    {"SETNX", "$string $value"},
    {"SETEX", "$string $seconds $value"},
    {"PSETEX", "$string $ms $value"},
    {"MSET", "$key-and-value+"},
    {"$key-and-value", "$string $value"},
    {"GET", "$string"},
    {"MGET", "$key+"},
    {"GETSET", "$string $value"},
    {"STRLEN", "$string"},
    {"APPEND", "$string $value"},
    {"SETRANGE", "$string $small $value | $string <below:300> $value | $string $too-far $value"},
    {"$too-far", "536870912 | $extreme"},
    {"INCR", "$string"},
    {"DECR", "$string"},
    {"INCRBY", "$string $integer"},
    {"DECRBY", "$string $integer"},

    {"DEL", "$key | $string+"},
    {"EXISTS", "$key+"},
    {"TYPE", "$key"},
    {"KEYS", "* | s* | *[12] | ?et? | [^s]* | <glob:6>"},
    {"DBSIZE", ""},
    {"FLUSHALL", " | SYNC | ASYNC"},
    {"PING", "$value?"},
    {"OBJECT ENCODING", "$key"},
    {"MEMORY USAGE", "$key | $key $samples+"},
    {"$samples", "SAMPLES $integer"},
    {"CONFIG GET", "$config-pattern+"},
    {"$config-pattern", "$limit-name | hz | HZ | active-expire-effort | activerehashing | hash-max-*"
                        " | ?set-max-* | SET-MAX-* | nothing"},
    {"CONFIG SET", "$setting | $setting+"},
    {"$setting", "$limit-name $limit-value | $limit-name $limit-value | $limit-name $limit-value"
                 " | hz $integer | active-expire-effort $small | activerehashing $switch | nothing 1"},
    {"$limit-name", "hash-max-listpack-entries | hash-max-ziplist-entries | hash-max-listpack-value"
                    " | hash-max-ziplist-value | set-max-intset-entries | set-max-listpack-entries"
                    " | set-max-listpack-value | zset-max-listpack-entries | zset-max-ziplist-entries"
                    " | zset-max-listpack-value | zset-max-ziplist-value | Hash-Max-Listpack-Value"},
    /* No NUL here or in an option: Redis stops reading at one, and keystep refuses the word. */
    {"$limit-value", "<below:12> | <below:12> | 64 | 128 | 512 | 20000 | 1kb | 2K | 1x | $small | $edge"
                     " | 007 | +1 | <empty> | 9223372036854775808"},
    {"$switch", "yes | no | YES | 1"},

    {"EXPIRE", "$key $seconds | $key $seconds $condition+"},
    {"PEXPIRE", "$key $ms | $key $ms $condition+"},
    {"EXPIREAT", "$key $at-seconds | $key $at-seconds $condition+"},
    {"PEXPIREAT", "$key $at-ms | $key $at-ms $condition+"},
    {"TTL", "$key"},
    {"PTTL", "$key"},
    {"EXPIRETIME", "$key"},
    {"PEXPIRETIME", "$key"},
    {"PERSIST", "$key"},

    {"HSET", "$hash $field | $hash $field+ | $hash $field+ | $hash $field+ | $hash $many-fields"},
    {"$field", "$member $value"},
    {"$many-fields", "<times:10> $field | <times:500> m<i> 1 | <times:512> m<i> <i> | <times:513> m1 1"},
    {"HMSET", "$hash $field+"},
    {"HSETNX", "$hash $field"},
    {"HGET", "$hash $member"},
    {"HMGET", "$hash $member+"},
    {"HGETALL", "$hash"},
    {"HKEYS", "$hash"},
    {"HVALS", "$hash"},
    {"HLEN", "$hash"},
    {"HEXISTS", "$hash $member"},
    {"HSTRLEN", "$hash $member"},
    {"HDEL", "$hash $member+"},
    {"HINCRBY", "$hash $member $integer"},
    {"HINCRBYFLOAT", "$hash $member $score"},

    {"SADD", "$set $member | $set $member+ | $set $member+ | ints $small+ | ints $edge"
             " | $set $many-members"},
    {"$many-members", "<times:10> $member | <times:126> m<i> | <times:128> m<i> | <times:129> m1"
                      " | <times:127> <i> | <times:510> <i> | <times:512> <i> | <times:513> 1"},
    {"SREM", "$set $member+ | ints $integer+"},
    {"SISMEMBER", "$set $member"},
    {"SMISMEMBER", "$set $member+"},
    {"SCARD", "$set"},
    {"SMEMBERS", "$set"},
    {"SMOVE", "$set $set $member"},
    {"SPOP", "$set | $set | $set $integer"},
    {"SRANDMEMBER", "$set | $set $small | $set $almost | $set 9223372036854775807"
                    " | $set -9223372036854775808"},
    {"SINTER", "$set+"},
    {"SUNION", "$set+"},
    {"SDIFF", "$set+"},

    /* Redis defines BYLEX only where all scores are equal, so it has a key of its own. */
    {"ZADD", "$zset $scored+ | $zset $scored+ | $zset $zadd-option $scored | $zset $zadd-option+ $scored+"
             " | lex <times:4> 0 $member | $zset $many-scored"},
    {"$scored", "$score $member"},
    {"$many-scored", "<times:10> <below:4> $member | <times:126> <below:50> m<i> | <times:128> <i> m<i>"
                     " | <times:129> <i> m1"},
    {"$zadd-option", "NX | XX | GT | LT | CH | INCR | ch"},
    {"ZINCRBY", "$zset $scored"},
    {"ZREM", "$zset $member+"},
    {"ZSCORE", "$zset $member"},
    {"ZMSCORE", "$zset $member+"},
    {"ZCARD", "$zset"},
    {"ZRANK", "$zset $member | $zset $member WITHSCORE"},
    {"ZREVRANK", "$zset $member | $zset $member WITHSCORE"},
    {"ZCOUNT", "$zset $bound $bound"},
    {"ZRANGE", "$zset $index $index $range-option* | $zset $bound $bound BYSCORE $range-option*"
               " | lex $lex-bound $lex-bound BYLEX $range-option*"},
    {"$range-option", "REV | REV | WITHSCORES | WITHSCORES | $limit | $limit | BYSCORE"},
    {"$old-range-option", "WITHSCORES | WITHSCORES | $limit | $range-option"},
    {"ZREVRANGE", "$zset $index $index $old-range-option?"},
    {"ZRANGEBYSCORE", "$zset $bound $bound $old-range-option*"},
    {"ZREVRANGEBYSCORE", "$zset $bound $bound $old-range-option*"},
    {"ZREMRANGEBYRANK", "$zset $index $index"},
    {"ZREMRANGEBYSCORE", "$zset $bound $bound"},
    {"ZPOPMIN", "$zset $integer?"},
    {"ZPOPMAX", "$zset $integer?"},

    /* What a spoiled command gets. None is a number, which could make a deadline near. */
    {"$junk", "junk | <empty> | 1e | LIMIT | NX | a<nul>b | <fill:200>"},
};
// clang-format on

const char *grammar_rule(Bytes name) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (bytes_equal(name, bytes_of(RULES[i].name))) {
            return RULES[i].alternatives;
        }
    }
    return NULL;
}
