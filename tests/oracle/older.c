/* Each rule is one that a real server showed. docs/fidelity.md lists them. */
#include "oracle/older.h"

#include "commands/set_options.h"
#include "strings/lines.h"
#include "types/zset_range.h"

#include <string.h>

/* Up to a version, these commands when a word starts like `word`, after any sign. */
static const struct {
    const char *until, *commands, *word;
} RULES[] = {
    /* It leaves an empty hash behind. */
    {"6.2", ",HINCRBYFLOAT,", "inf"},
    /* It checks these ranges less, or lets them overflow. */
    {"6.2", ",SLOWLOG GET,", ""},
    {"6.2",
     ",ZRANDMEMBER,HRANDFIELD,SRANDMEMBER,EXPIRE,PEXPIRE,EXPIREAT,SET,SETEX,PSETEX,GETEX,DECRBY,"
     "LPOS,CONFIG SET,",
     "922337"},
    {"7.0", ",BLPOP,", "1e30"},
    {"7.0", ",LPOS,", "9223372036854775808"},
    /* It crashes. */
    {"6.2", ",SETRANGE,", "922337"},
    /* It covers a box with other cells, so an unsorted reply comes in another order. */
    {"6.2", ",GEOSEARCH,", "BYBOX"},
};

/* Redis 6.2.6 crashes if the very first member that ZRANGESTORE stores is past a limit. */
static bool may_convert_at_once(const Rig *rig, Bytes key) {
    const Object *const source = db_peek(rig->ctx, &rig->engine.dbs[rig->session->db], key);
    bool may = context_limit(rig->ctx, SETTING_ZSET_ENTRIES) == 0;
    for (ZsetCursor each = {.zset = source};
         !may && source != NULL && source->type == TYPE_ZSET && zset_next(&each);) {
        Digits digits;
        may = zset_member(&each, &digits).length > context_limit(rig->ctx, SETTING_ZSET_VALUE);
    }
    return may;
}

/* Redis 8.8.0 answers SET … GET with a digest of the wrong length twice: the value, then the error.
 */
static bool is_answered_twice(const Bytes *argv, size_t argc) {
    bool gets = false;
    bool has_bad_digest = false;
    for (size_t i = 3; i < argc; i++) {
        gets |= bytes_is(argv[i], "GET");
        has_bad_digest |= test_named(argv[i - 1]) >= IF_DIGEST_EQUAL && argv[i].length != 16;
    }
    return gets && has_bad_digest;
}

/* In Valkey 9.1.0 the window of a field's deadline near 2^63 overflows, and a later split of the
 * volatile set then crashes the server. */
static bool ends_past_time(const Command *command, const Bytes *argv, size_t argc) {
    bool does = false;
    for (size_t i = 2; i < argc && !bytes_is(argv[i], "FIELDS"); i++) {
        does |= line_starts_with(argv[i], "9223372036854775");
    }
    return does && strstr(command->syntax, "FIELDS") != NULL;
}

bool older_differs(const Rig *rig, const Bytes *argv, size_t argc) {
    const Command *const command = command_find(argv, argc);
    if (rig->ctx->profile->field_expiry == FIELDS_IN_WINDOWS) {
        return command != NULL && ends_past_time(command, argv, argc);
    }
    if (rig->ctx->profile->version >= V7_2) {
        return command != NULL && command->handler == command_set &&
               feature_exists(rig->ctx->profile, FEATURE_SET_IF_OTHERWISE) &&
               is_answered_twice(argv, argc);
    }
    if (command != NULL && command->handler == command_zrangestore && argc > 2 &&
        strcmp(rig->ctx->profile->name, "6.2") == 0 && may_convert_at_once(rig, argv[2])) {
        return true;
    }
    char name[40];
    (void)snprintf(name, sizeof name, ",%s,", command == NULL ? "" : command->name);
    for (size_t r = 0; r < COUNT_OF(RULES); r++) {
        const bool applies = strcmp(rig->ctx->profile->name, RULES[r].until) <= 0 &&
                             strstr(RULES[r].commands, name) != NULL;
        for (size_t i = 0; i < argc && applies; i++) {
            const size_t sign =
                line_starts_with(argv[i], "-") || line_starts_with(argv[i], "+") ? 1 : 0;
            if (line_starts_with(argv[i], RULES[r].word) ||
                line_starts_with(bytes_slice(argv[i], sign, argv[i].length), RULES[r].word)) {
                return true;
            }
        }
    }
    return false;
}

static Bytes first_word(Bytes reply) {
    return line_take_word(&reply);
}

bool older_says_the_same(Bytes ours, Bytes theirs) {
    return ours.data[0] == '-' && bytes_equal(first_word(ours), first_word(theirs));
}
