/* Mostly a command's own name. Its variants share the name of the plainest. */
#include "commands/command_notices.h"

#define AS(handler, class, text) [POSITION_OF_##handler] = {.kind = NOTICE_##class, .name = (text)}

// clang-format off
static const Notice NOTICES[COMMAND_COUNT] = {
    AS(del, GENERIC, "del"), AS(unlink, GENERIC, "del"), AS(getdel, GENERIC, "del"),
    AS(delex, GENERIC, "del"), AS(delifeq, GENERIC, "del"), AS(msetex, STRING, "set"),
    AS(persist, GENERIC, "persist"), AS(restore, GENERIC, "restore"), AS(copy, GENERIC, "copy_to"),
    AS(set, STRING, "set"), AS(setnx, STRING, "set"), AS(setex, STRING, "set"),
    AS(psetex, STRING, "set"), AS(getset, STRING, "set"), AS(mset, STRING, "set"),
    AS(msetnx, STRING, "set"), AS(bitop, STRING, "set"), AS(incr, STRING, "incrby"),
    AS(decr, STRING, "incrby"), AS(incrby, STRING, "incrby"), AS(decrby, STRING, "incrby"),
    AS(incrbyfloat, STRING, "incrbyfloat"), AS(append, STRING, "append"),
    AS(setrange, STRING, "setrange"), AS(setbit, STRING, "setbit"), AS(bitfield, STRING, "setbit"),
    AS(pfadd, STRING, "pfadd"), AS(pfmerge, STRING, "pfadd"),
    AS(linsert, LIST, "linsert"), AS(lset, LIST, "lset"), AS(lrem, LIST, "lrem"),
    AS(ltrim, LIST, "ltrim"), AS(sort, LIST, "sortstore"),
    AS(sadd, SET, "sadd"), AS(srem, SET, "srem"), AS(spop, SET, "spop"),
    AS(sinterstore, SET, "sinterstore"), AS(sunionstore, SET, "sunionstore"),
    AS(sdiffstore, SET, "sdiffstore"),
    AS(hset, HASH, "hset"), AS(hmset, HASH, "hset"), AS(hsetnx, HASH, "hset"),
    AS(hdel, HASH, "hdel"), AS(hincrby, HASH, "hincrby"), AS(hincrbyfloat, HASH, "hincrbyfloat"),
    AS(zrem, ZSET, "zrem"), AS(zremrangebyscore, ZSET, "zremrangebyscore"),
    AS(zremrangebyrank, ZSET, "zremrangebyrank"), AS(zremrangebylex, ZSET, "zremrangebylex"),
    AS(zinterstore, ZSET, "zinterstore"), AS(zunionstore, ZSET, "zunionstore"),
    AS(zdiffstore, ZSET, "zdiffstore"), AS(zrangestore, ZSET, "zrangestore"),
};
// clang-format on

Notice notice_of_command(const Command *command) {
    return NOTICES[command_index(command)];
}
