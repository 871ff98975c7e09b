/* The commands that are not logged as they came, and what stands in for each. */
#include "persistence/propagate.h"

#include "base/resp.h"
#include "types/string_value.h"

static void log_words(const Call *call, const Bytes *argv, size_t argc) {
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number, argv, argc);
}

static void as_deadline(const Call *call, Bytes reply) {
    (void)reply;
    const Bytes key = call->argv[1];
    const int64_t deadline_ms = db_peek_deadline(call->ctx, call->db, key);
    Digits digits;
    if (deadline_ms != NO_DEADLINE) {
        log_words(call,
                  (const Bytes[]){bytes_of("PEXPIREAT"), key, integer_text(deadline_ms, &digits)},
                  3);
    } else {
        log_words(call,
                  (const Bytes[]){
                      bytes_of(db_peek(call->ctx, call->db, key) == NULL ? "DEL" : "PERSIST"), key},
                  2);
    }
}

static void as_set(const Call *call, Bytes reply) {
    const Bytes key = call->argv[1];
    const int64_t deadline_ms = db_peek_deadline(call->ctx, call->db, key);
    const bool in_one = deadline_ms != NO_DEADLINE && call->ctx->profile->logs_absolute_set;
    Digits digits[2];
    log_words(call,
              (const Bytes[]){bytes_of("SET"), key,
                              string_text(db_peek(call->ctx, call->db, key), &digits[0]),
                              bytes_of("PXAT"), integer_text(deadline_ms, &digits[1])},
              in_one ? 5 : 3);
    if (deadline_ms != NO_DEADLINE && !in_one) {
        as_deadline(call, reply);
    }
}

static void as_restore(const Call *call, Bytes reply) {
    log_words(call,
              (const Bytes[]){call->argv[0], call->argv[1], bytes_of("0"), call->argv[3],
                              bytes_of("REPLACE")},
              5);
    as_deadline(call, reply);
}

static void as_hset(const Call *call, Bytes reply) {
    log_words(
        call,
        (const Bytes[]){bytes_of("HSET"), call->argv[1], call->argv[2], resp_take_string(&reply)},
        4);
}

static void as_srem(const Call *call, Bytes reply) {
    while (reply.length > 0) {
        log_words(call, (const Bytes[]){bytes_of("SREM"), call->argv[1], resp_take_string(&reply)},
                  3);
    }
}

/* A blocking command's name is its plain form's with a B in front. */
static Bytes plain_name(const Call *call) {
    return bytes_of(call->command->name + 1);
}

static void as_pop(const Call *call, Bytes reply) {
    log_words(call, (const Bytes[]){plain_name(call), resp_take_string(&reply)}, 2);
}

static void as_multi_pop(const Call *call, Bytes reply) {
    int64_t keys = 0;
    integer_parse(call->argv[2], &keys);
    Bytes words[6] = {plain_name(call), bytes_of("1"), resp_take_string(&reply)};
    const size_t rest = call->argc - 3 - (size_t)keys;
    memcpy(words + 3, call->argv + 3 + keys, rest * sizeof(Bytes));
    log_words(call, words, 3 + rest);
}

static void as_move(const Call *call, Bytes reply) {
    (void)reply;
    Bytes words[5] = {plain_name(call)};
    memcpy(words + 1, call->argv + 1, (call->argc - 2) * sizeof(Bytes));
    log_words(call, words, call->argc - 1);
}

void propagate(const Call *call, Bytes reply) {
    static void (*const STAND_INS[COMMAND_COUNT])(const Call *call, Bytes reply) = {
        [POSITION_OF_expire] = as_deadline,   [POSITION_OF_pexpire] = as_deadline,
        [POSITION_OF_expireat] = as_deadline, [POSITION_OF_pexpireat] = as_deadline,
        [POSITION_OF_getex] = as_deadline,    [POSITION_OF_set] = as_set,
        [POSITION_OF_setex] = as_set,         [POSITION_OF_psetex] = as_set,
        [POSITION_OF_incrbyfloat] = as_set,   [POSITION_OF_restore] = as_restore,
        [POSITION_OF_hincrbyfloat] = as_hset, [POSITION_OF_spop] = as_srem,
        [POSITION_OF_blpop] = as_pop,         [POSITION_OF_brpop] = as_pop,
        [POSITION_OF_bzpopmin] = as_pop,      [POSITION_OF_bzpopmax] = as_pop,
        [POSITION_OF_blmpop] = as_multi_pop,  [POSITION_OF_bzmpop] = as_multi_pop,
        [POSITION_OF_blmove] = as_move,       [POSITION_OF_brpoplpush] = as_move};
    const size_t index = command_index(call->command);
    if (STAND_INS[index] != NULL) {
        STAND_INS[index](call, reply);
    } else if (call->command->family != FAMILY_BLOOM) { /* which logs the bits that it sets */
        log_words(call, call->argv, call->argc);
    }
}
