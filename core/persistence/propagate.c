/* The commands that are not logged as they came, and what stands in for each. */
#include "persistence/propagate.h"

#include "base/resp.h"
#include "commands/set_options.h"
#include "types/string_value.h"

enum {
    MEMBERS_PER_SREM = 1024
};

static void log_words(const Call *call, const Bytes *argv, size_t argc) {
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number, argv, argc);
}

static bool is_gone(const Call *call) {
    return db_peek(call->ctx, call->db, call->argv[1]) == NULL;
}

static void log_removal(const Call *call, Setting lazy) {
    log_words(call,
              (const Bytes[]){bytes_of(call->ctx->settings.of[lazy] != 0 ? "UNLINK" : "DEL"),
                              call->argv[1]},
              2);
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
    } else if (is_gone(call)) {
        log_removal(call, SETTING_LAZY_EXPIRE);
    } else {
        log_words(call, (const Bytes[]){bytes_of("PERSIST"), key}, 2);
    }
}

/* A copy of the command's words with room for one more, for log_and_release. */
static Bytes *words_of(const Call *call) {
    return memcpy(pool_alloc(call->reply->pool, (call->argc + 1) * sizeof(Bytes)), call->argv,
                  call->argc * sizeof(Bytes));
}

static void log_and_release(const Call *call, Bytes *words, size_t count) {
    log_words(call, words, count);
    pool_free(call->reply->pool, words, (call->argc + 1) * sizeof(Bytes));
}

/* Any NX, XX, GT or LT stays. */
static void as_expire(const Call *call, Bytes reply) {
    const int64_t deadline_ms = db_peek_deadline(call->ctx, call->db, call->argv[1]);
    if (deadline_ms == NO_DEADLINE) {
        as_deadline(call, reply);
        return;
    }
    Digits digits;
    Bytes *const words = words_of(call);
    words[0] = call->command->handler == command_pexpireat ? words[0] : bytes_of("PEXPIREAT");
    words[2] = integer_text(deadline_ms, &digits);
    log_and_release(call, words, call->argc);
}

static void as_it_came(const Call *call, Bytes reply) {
    (void)reply;
    log_words(call, call->argv, call->argc);
}

static void by_itself(const Call *call, Bytes reply) {
    (void)call;
    (void)reply;
}

static void as_del(const Call *call, Bytes reply) {
    (void)reply;
    log_words(call, (const Bytes[]){bytes_of("DEL"), call->argv[1]}, 2);
}

static void as_delex(const Call *call, Bytes reply) {
    (call->argc == 2 ? as_it_came : as_del)(call, reply);
}

/* A value that would have been dead on arrival has only taken the old one with it. */
static void if_overdue(const Call *call, Bytes reply) {
    (void)reply;
    if (is_gone(call)) {
        log_removal(call, call->ctx->profile->past_deadline == PAST_IS_AN_EXPIRY
                              ? SETTING_LAZY_EXPIRE
                              : SETTING_LAZY_SERVER_DEL);
    }
}

/* Only the last deadline given counts, and that is made absolute where it stands. */
static void as_msetex(const Call *call, Bytes reply) {
    (void)reply;
    int64_t pairs = 0;
    integer_parse(call->argv[1], &pairs);
    size_t at = call->argc - 1;
    while (at >= 2 + 2 * (size_t)pairs && !integer_parse(call->argv[at], &(int64_t){0})) {
        at--;
    }
    Digits digits;
    Bytes *const words = words_of(call);
    if (at >= 2 + 2 * (size_t)pairs && !bytes_is(words[at - 1], "PXAT") &&
        !(bytes_is(words[at - 1], "EXAT") && call->ctx->profile->logs_exat_as_is)) {
        words[at - 1] = bytes_of("PXAT");
        words[at] = integer_text(db_peek_deadline(call->ctx, call->db, call->argv[2]), &digits);
    }
    log_and_release(call, words, call->argc);
}

/* The value as it now is, with `option` and its number if they are not empty. */
static void log_value(const Call *call, const char *option, Bytes number) {
    Digits digits;
    const Bytes words[] = {bytes_of("SET"), call->argv[1],
                           string_text(db_peek(call->ctx, call->db, call->argv[1]), &digits),
                           bytes_of(option), number};
    log_words(call, words, 3 + (option[0] != '\0' ? 1U : 0) + (number.length > 0 ? 1U : 0));
}

static void as_plain_set(const Call *call, Bytes reply) {
    (void)reply;
    log_value(call, "", bytes_of(""));
}

/* Another machine might round the sum otherwise, so it is the result that is logged. */
static void as_sum(const Call *call, Bytes reply) {
    (void)reply;
    const bool can_keep = feature_exists(call->ctx->profile, FEATURE_SET_KEEPTTL);
    log_value(call, can_keep ? "KEEPTTL" : "", bytes_of(""));
}

static void as_timed_set(const Call *call, Bytes reply) {
    Digits digits;
    if (call->ctx->profile->logs_absolute_set) {
        log_value(call, "PXAT",
                  integer_text(db_peek_deadline(call->ctx, call->db, call->argv[1]), &digits));
    } else {
        as_plain_set(call, reply);
        as_deadline(call, reply);
    }
}

/* The value that SET is to compare with may itself look like an option. */
static size_t words_in_option(Bytes option) {
    return test_named(option) == IF_ANYTHING ? 1 : 2;
}

/* Redis 3.0 logs SET EX as it came, so each replay starts the TTL again. */
static void as_set(const Call *call, Bytes reply) {
    bool keeps_deadline = false;
    bool is_absolute = false;
    for (size_t i = 3; i < call->argc; i += words_in_option(call->argv[i])) {
        keeps_deadline |= bytes_is(call->argv[i], "KEEPTTL");
        is_absolute |= bytes_is(call->argv[i], "PXAT");
    }
    if (is_gone(call)) {
        if_overdue(call, reply);
    } else if (is_absolute && call->ctx->profile->logs_pxat_as_is) {
        as_it_came(call, reply);
    } else if (call->ctx->profile->logs_absolute_set && !keeps_deadline &&
               db_peek_deadline(call->ctx, call->db, call->argv[1]) != NO_DEADLINE) {
        as_timed_set(call, reply);
    } else {
        Bytes *const words = words_of(call);
        size_t count = 3;
        for (size_t i = 3; i < call->argc; i += words_in_option(call->argv[i])) {
            const size_t kept = bytes_is(call->argv[i], "GET") ? 0 : words_in_option(call->argv[i]);
            memcpy(words + count, call->argv + i, kept * sizeof(Bytes));
            count += kept;
        }
        log_and_release(call, words, count);
    }
}

static void as_restore(const Call *call, Bytes reply) {
    const int64_t deadline_ms = db_peek_deadline(call->ctx, call->db, call->argv[1]);
    bool is_absolute = false;
    for (size_t i = 4; i < call->argc; i++) {
        is_absolute |= bytes_is(call->argv[i], "ABSTTL");
    }
    if (is_gone(call)) {
        log_removal(call, SETTING_LAZY_SERVER_DEL);
    } else if (deadline_ms == NO_DEADLINE || is_absolute ||
               !call->ctx->profile->groups_any_writes) {
        as_it_came(call, reply);
    } else {
        Digits digits;
        Bytes *const words = words_of(call);
        words[2] = integer_text(deadline_ms, &digits);
        words[call->argc] = bytes_of("ABSTTL");
        log_and_release(call, words, call->argc + 1);
    }
}

static void as_hset(const Call *call, Bytes reply) {
    const Bytes sum = resp_take_string(&reply);
    if (call->ctx->profile->logs_field_sum_with_ttl) {
        log_words(call,
                  (const Bytes[]){bytes_of("HSETEX"), call->argv[1], bytes_of("KEEPTTL"),
                                  bytes_of("FIELDS"), bytes_of("1"), call->argv[2], sum},
                  7);
    } else {
        log_words(call, (const Bytes[]){bytes_of("HSET"), call->argv[1], call->argv[2], sum}, 4);
    }
}

static void as_srem(const Call *call, Bytes reply) {
    if (call->argc == 3 && is_gone(call)) {
        log_removal(call, SETTING_LAZY_SERVER_DEL);
        return;
    }
    const size_t most = 2 + (call->ctx->profile->logs_in_batches ? MEMBERS_PER_SREM : 1);
    Bytes words[2 + MEMBERS_PER_SREM] = {bytes_of("SREM"), call->argv[1]};
    while (reply.length > 0) {
        size_t count = 2;
        while (count < most && reply.length > 0) {
            words[count++] = resp_take_string(&reply);
        }
        log_words(call, words, count);
    }
}

/* A blocking command's name is its plain form's with a B in front. */
static Bytes plain_name(const Call *call) {
    return bytes_of(call->command->name + 1);
}

static void as_pop(const Call *call, Bytes reply) {
    log_words(call, (const Bytes[]){plain_name(call), resp_take_string(&reply)}, 2);
}

/* It names the key that had something, and how many it gave. */
static void as_multi_pop(const Call *call, Bytes reply) {
    static const char *const POPS[][2] = {
        {"LEFT", "LPOP"}, {"RIGHT", "RPOP"}, {"MIN", "ZPOPMIN"}, {"MAX", "ZPOPMAX"}};
    const size_t first_key = call->command->key_position;
    int64_t keys = 0;
    integer_parse(call->argv[first_key - 1], &keys);
    size_t pop = 0;
    while (pop + 1 < COUNT_OF(POPS) &&
           !bytes_is(call->argv[first_key + (size_t)keys], POPS[pop][0])) {
        pop++;
    }
    Digits digits;
    log_words(call,
              (const Bytes[]){bytes_of(POPS[pop][1]), resp_take_string(&reply),
                              integer_text(call->changes, &digits)},
              3);
}

static void as_move(const Call *call, Bytes reply) {
    (void)reply;
    Bytes words[5] = {plain_name(call)};
    memcpy(words + 1, call->argv + 1, (call->argc - 2) * sizeof(Bytes));
    log_words(call, words, call->argc - 1);
}

void propagate(const Call *call, Bytes reply) {
    static void (*const STAND_INS[COMMAND_COUNT])(const Call *call, Bytes reply) = {
        [POSITION_OF_expire] = as_expire,    [POSITION_OF_pexpire] = as_expire,
        [POSITION_OF_expireat] = as_expire,  [POSITION_OF_pexpireat] = as_expire,
        [POSITION_OF_getex] = as_deadline,   [POSITION_OF_set] = as_set,
        [POSITION_OF_setex] = as_timed_set,  [POSITION_OF_getset] = as_plain_set,
        [POSITION_OF_getdel] = as_del,       [POSITION_OF_lmpop] = as_multi_pop,
        [POSITION_OF_zmpop] = as_multi_pop,  [POSITION_OF_geoadd] = by_itself,
        [POSITION_OF_bf_add] = by_itself,    [POSITION_OF_bf_reserve] = by_itself,
        [POSITION_OF_psetex] = as_timed_set, [POSITION_OF_incrbyfloat] = as_sum,
        [POSITION_OF_restore] = as_restore,  [POSITION_OF_hincrbyfloat] = as_hset,
        [POSITION_OF_spop] = as_srem,        [POSITION_OF_blpop] = as_pop,
        [POSITION_OF_brpop] = as_pop,        [POSITION_OF_bzpopmin] = as_pop,
        [POSITION_OF_bzpopmax] = as_pop,     [POSITION_OF_blmpop] = as_multi_pop,
        [POSITION_OF_bzmpop] = as_multi_pop, [POSITION_OF_blmove] = as_move,
        [POSITION_OF_brpoplpush] = as_move,  [POSITION_OF_delex] = as_delex,
        [POSITION_OF_delifeq] = as_del,      [POSITION_OF_msetex] = as_msetex,
        [POSITION_OF_increx] = if_overdue};
    const size_t index = command_index(call->command);
    (STAND_INS[index] != NULL ? STAND_INS[index] : as_it_came)(call, reply);
}

Wrapping propagate_wrapping(const Call *call) {
    const Command *const command = call->command;
    if (!call->ctx->profile->groups_any_writes) {
        const Wrapping usual =
            command->handler == command_spop && call->argc == 3 ? WRAP_IF_SEVERAL : WRAP_NEVER;
        return command->handler == command_exec ? WRAP_ALWAYS : usual;
    }
    /* The dead keys that these come across have nothing to do with one another. */
    return command->handler == command_scan || command->handler == command_randomkey
               ? WRAP_NEVER
               : WRAP_IF_SEVERAL;
}
