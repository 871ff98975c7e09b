/* The judges, and the table that assigns them. */
#include "oracle/judges.h"
#include "strings/lines.h"
#include "structures/table.h"

#include "base/resp.h"
#include "commands/reply.h"
#include "commands/table.h"
#include "oracle/replies.h"
#include "rdb/dump.h"
#include "types/members.h"

#include <stdlib.h>
#include <string.h>

typedef void Judge(Duel *duel, const Bytes *argv, size_t argc);

static void require_same_bytes(const Duel *duel, Bytes what) {
    char name[32];
    (void)snprintf(name, sizeof name, "%.*s", (int)what.length, what.data);
    duel_require(duel, bytes_equal(duel->ours, duel->theirs), name);
}

static void exact(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    require_same_bytes(duel, argv[0]);
}

/* A table gives up its members in no set order, which shows if they are left unsorted or can tie.
 */
static bool order_is_luck(const Duel *duel, const Bytes *argv, size_t argc) {
    const Rig *const rig = duel->rig;
    const Object *const value =
        argc < 2 ? NULL : db_peek(rig->ctx, &rig->engine.dbs[rig->session->db], argv[1]);
    if (value == NULL || (value->encoding != ENCODING_HASHTABLE && value->type != TYPE_ZSET)) {
        return false;
    }
    bool by_luck = false;
    for (size_t i = 2; i < argc && value->type != TYPE_ZSET; i++) {
        by_luck = by_luck || bytes_is(argv[i], "BY");
    }
    for (Members each = {.object = value}; !by_luck && members_next(&each);) {
        by_luck = memchr(each.name.data, '\0', each.name.length) != NULL;
    }
    return by_luck;
}

/* A real SORT fails if the last number that the server parsed was out of range, whether in another
 * command or in converting a sorted set for this one. So it is given a sound one, and a second try.
 */
static void sorted(Duel *duel, const Bytes *argv, size_t argc) {
    const Bytes harmless[] = {bytes_of("ZADD"), bytes_of("no such key"), bytes_of("XX"),
                              bytes_of("1"), bytes_of("m")};
    const bool by_luck = order_is_luck(duel, argv, argc);
    server_ask(duel->server, harmless, COUNT_OF(harmless), &duel->answer);
    duel_ask(duel, argv, argc);
    if (duel->ours.data[0] != '-' && line_starts_with(duel->theirs, "-ERR One or more scores")) {
        server_ask(duel->server, harmless, COUNT_OF(harmless), &duel->answer);
        duel->theirs = server_ask(duel->server, argv, argc, &duel->answer);
    }
    if (by_luck && duel->ours.data[0] == '*') {
        duel_require(duel, reply_number(duel->ours) == reply_number(duel->theirs), "the count");
    } else {
        require_same_bytes(duel, argv[0]);
    }
}

static void any_order(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    duel_require(duel, same_in_any_order(duel->ours, duel->theirs, 1), "the items");
}

static void pairs_in_any_order(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    duel_require(duel, same_in_any_order(duel->ours, duel->theirs, 2), "the pairs");
}

static bool both_positive(const Duel *duel) {
    return duel->ours.data[0] == ':' && duel->theirs.data[0] == ':' &&
           reply_number(duel->ours) > 0 && reply_number(duel->theirs) > 0;
}

/* Of a key, or of each of some fields. What is not a time must be the same. */
static void time_left(Duel *duel, const Bytes *argv, size_t argc) {
    const int64_t unit_ms = bytes_is(argv[0], "TTL") || bytes_is(argv[0], "HTTL") ? 1000 : 1;
    duel_ask(duel, argv, argc);
    duel_require(
        duel, times_exceed_by(duel->ours, duel->theirs, (duel->slack_ms + unit_ms - 1) / unit_ms),
        "the time left");
}

/* A dict's size depends on how far its rehash has come, and so on the hash key; a skiplist's on
 * luck. */
static void memory(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    if (!both_positive(duel)) {
        require_same_bytes(duel, argv[0]);
        return;
    }
    const Object *const value =
        db_peek(duel->rig->ctx, &duel->rig->engine.dbs[duel->rig->session->db], argv[2]);
    if (duel->same_classes && object_table(value) == NULL) {
        require_same_bytes(duel, argv[0]);
    }
}

/* Replies, and the lists of strings in them, that outlive the next command. */
typedef struct {
    Buffer reply;
    Items items;
} Kept;

static Kept keep(Duel *duel, Bytes reply) {
    Kept kept = {.reply = {.pool = &duel->rig->scratch}};
    buffer_append(&kept.reply, reply);
    kept.items = items_of(buffer_bytes(&kept.reply));
    return kept;
}

static void discard(Kept *kept) {
    items_free(kept->items);
    buffer_release(&kept->reply);
}

/* Every member, each followed by its value or score unless this is a plain set. */
static Kept members_at(Duel *duel, Bytes command, Bytes key) {
    const char type = ascii_lower(command.data[0]);
    const char *const reader = type == 'h' ? "HGETALL" : "SMEMBERS";
    const Bytes argv[] = {bytes_of(type == 'z' ? "ZRANGE" : reader), key, bytes_of("0"),
                          bytes_of("-1"), bytes_of("WITHSCORES")};
    duel_ask(duel, argv, type == 'z' ? COUNT_OF(argv) : 2);
    return keep(duel, duel->ours);
}

/* How many of the runs of `stride` items start with the `length` items at `wanted`. */
static size_t count_runs(Items items, size_t stride, const Bytes *wanted, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < items.count; i += stride) {
        count += bytes_equal(items.at[i], wanted[0]) &&
                         bytes_equal(items.at[i + length - 1], wanted[length - 1])
                     ? 1
                     : 0;
    }
    return count;
}

/* Both must pick as many, and the engine's picks must be members: distinct ones, unless the count
 * is negative. */
static void random_picks(Duel *duel, const Bytes *argv, size_t argc) {
    Kept members = members_at(duel, argv[0], argv[argc > 1 ? 1 : 0]);
    duel_ask(duel, argv, argc);
    const Items ours = items_of(duel->ours);
    const Items theirs = items_of(duel->theirs);
    const bool may_repeat = argc > 2 && argv[2].length > 0 && argv[2].data[0] == '-';
    const size_t stride = ascii_lower(argv[0].data[0]) == 's' ? 1 : 2;
    const size_t run = argc == 4 ? 2 : 1;
    if (theirs.count == 0) {
        require_same_bytes(duel, argv[0]);
    }
    duel_require(duel, ours.count == theirs.count && duel->ours.data[0] == duel->theirs.data[0],
                 "how many to pick");
    for (size_t i = 0; i < ours.count; i += run) {
        duel_require(duel, count_runs(members.items, stride, ours.at + i, run) == 1,
                     "what is a member");
        duel_require(duel, may_repeat || count_runs(ours, run, ours.at + i, 1) == 1, "repeats");
    }
    items_free(ours);
    items_free(theirs);
    discard(&members);
}

/* The sides pop different members. Each then loses the other's too, and they are level again.
 * A large pop rebuilds the set in an order that is luck, so that set is deleted instead. */
static void random_pops(Duel *duel, const Bytes *argv, size_t argc) {
    const Bytes key = argv[argc > 1 ? 1 : 0];
    random_picks(duel, argv, argc);
    Kept ours = keep(duel, duel->ours);
    Kept theirs = keep(duel, duel->theirs);
    if (ours.items.count > 0) {
        exact(duel, (const Bytes[]){bytes_of("SCARD"), key}, 2);
    }
    for (size_t i = 0; i < ours.items.count; i++) {
        duel_ask(duel, (const Bytes[]){bytes_of("SREM"), key, ours.items.at[i]}, 3);
        duel_require(duel, reply_number(duel->ours) == 0, "whether a popped member is gone");
        duel_ask(duel, (const Bytes[]){bytes_of("SREM"), key, theirs.items.at[i]}, 3);
    }
    if (ours.items.count > 1) {
        exact(duel, (const Bytes[]){bytes_of("DEL"), key}, 2);
    }
    discard(&ours);
    discard(&theirs);
}

static const Object *value_at(const Duel *duel, Bytes key) {
    return db_peek(duel->rig->ctx, &duel->rig->engine.dbs[duel->rig->session->db], key);
}

/* Members come out of a hash table in an order that is luck. A listpack keeps that order, and
 * under odd limits the encoding turns on it too. Such a result is compared and then deleted. */
static void stored_set(Duel *duel, const Bytes *argv, size_t argc) {
    bool by_luck = false;
    for (size_t i = 2; i < argc; i++) {
        const Object *const source = value_at(duel, argv[i]);
        by_luck = by_luck || (source != NULL && source->encoding == ENCODING_HASHTABLE);
    }
    exact(duel, argv, argc);
    if (!by_luck || duel->ours.data[0] != ':' || reply_number(duel->ours) == 0) {
        return;
    }
    const int64_t *const settings = duel->rig->ctx->settings.of;
    const bool odd_limits = settings[SETTING_INTSET_ENTRIES] < settings[SETTING_SET_ENTRIES];
    any_order(duel, (const Bytes[]){bytes_of("SMEMBERS"), argv[1]}, 2);
    if (!odd_limits) {
        exact(duel, (const Bytes[]){bytes_of("OBJECT"), bytes_of("ENCODING"), argv[1]}, 3);
    }
    if (odd_limits || value_at(duel, argv[1])->encoding == ENCODING_LISTPACK) {
        exact(duel, (const Bytes[]){bytes_of("DEL"), argv[1]}, 2);
    }
}

/* A dict's elements are dumped in an order that is luck, so only the size is known. */
static void dumped(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    const Object *const value = argc == 2 ? value_at(duel, argv[1]) : NULL;
    if (value == NULL || (value->encoding != ENCODING_HASHTABLE &&
                          dump_type(duel->rig->ctx->profile, value) != DUMPED_ZSET_TEXT_SCORES)) {
        require_same_bytes(duel, argv[0]);
    }
    duel_require(duel, duel->ours.length == duel->theirs.length, "the size of the dump");
}

/* Both sides restore one dump of the key that stands in the payload's place: by turns the
 * server's and the engine's. */
static void restored(Duel *duel, const Bytes *argv, size_t argc) {
    Bytes words[16];
    if (argc < 4 || argc > COUNT_OF(words)) {
        exact(duel, argv, argc);
        return;
    }
    dumped(duel, (const Bytes[]){bytes_of("DUMP"), argv[3]}, 2);
    Kept payload = keep(duel, duel->played % 2 == 0 ? duel->ours : duel->theirs);
    memcpy(words, argv, argc * sizeof *argv);
    words[3] = payload.items.count == 1 ? payload.items.at[0] : argv[3];
    const Object *const source = value_at(duel, argv[3]);
    const bool was_table =
        source != NULL && source->type == TYPE_SET && source->encoding == ENCODING_HASHTABLE;
    exact(duel, words, argc);
    discard(&payload);
    const Object *const made = value_at(duel, argv[1]);
    if (was_table && made != NULL && made->encoding == ENCODING_LISTPACK) {
        duel->same_classes = false; /* a server may leave spare room in such a block */
    }
}

/* Dead keys go as they are drawn, so they are first cleared from both sides. */
static void random_key(Duel *duel, const Bytes *argv, size_t argc) {
    judge(duel, (const Bytes[]){bytes_of("SCAN"), bytes_of("0")}, 2);
    duel_ask(duel, argv, argc);
    const Items drawn = items_of(duel->ours);
    duel_require(duel,
                 drawn.count == 0 ? bytes_equal(duel->ours, duel->theirs)
                                  : value_at(duel, drawn.at[0]) != NULL,
                 "what is a key");
    items_free(drawn);
}

/* Follows one side's cursor to its end, and gathers what it gave as one array. */
static Kept scan_to_the_end(Duel *duel, const Bytes *argv, size_t argc, size_t cursor_at,
                            bool is_ours) {
    Bytes words[16];
    Digits digits;
    Buffer all = {.pool = &duel->rig->scratch};
    Buffer page = {.pool = &duel->rig->scratch};
    size_t count = 0;
    memcpy(words, argv, argc * sizeof *argv);
    do {
        page.length = 0;
        if (is_ours) {
            engine_execute(&duel->rig->engine, duel->rig->session, words, argc, &page);
        } else {
            server_ask(duel->server, words, argc, &page);
        }
        Bytes rest = buffer_bytes(&page);
        words[cursor_at] = integer_text(strtoll(resp_take_string(&rest).data, NULL, 10), &digits);
        count += (size_t)resp_take_piece(&rest).count;
        buffer_append(&all, rest);
    } while (!bytes_is(words[cursor_at], "0"));
    reply_array_at(&all, 0, count);
    buffer_release(&page);
    return (Kept){all, items_of(buffer_bytes(&all))};
}

/* Which call gives which element is luck, and one may come twice. */
static void scanned(Duel *duel, const Bytes *argv, size_t argc) {
    const char type = ascii_lower(argv[0].data[0]);
    size_t stride = type == 'h' || type == 'z' ? 2 : 1;
    for (size_t i = 3; i < argc; i++) {
        stride = bytes_is(argv[i], "NOVALUES") || bytes_is(argv[i], "NOSCORES") ? 1 : stride;
    }
    duel_ask(duel, argv, argc);
    if (duel->ours.data[0] != '*' || duel->theirs.data[0] != '*') {
        require_same_bytes(duel, argv[0]);
        return;
    }
    Kept sides[2];
    for (size_t side = 0; side < 2; side++) {
        sides[side] =
            scan_to_the_end(duel, argv, argc, bytes_is(argv[0], "SCAN") ? 1 : 2, side == 0);
    }
    duel->ours = buffer_bytes(&sides[0].reply);
    duel->theirs = buffer_bytes(&sides[1].reply);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].items.count; i += stride) {
            duel_require(
                duel,
                count_runs(sides[1 - side].items, stride, sides[side].items.at + i, stride) > 0,
                "what a whole scan gives");
        }
    }
    discard(&sides[0]);
    discard(&sides[1]);
}

/* The part of a status line from `first` up to `end`; or the whole reply, if it has no `first`. */
static Bytes part_of(Bytes reply, const char *first, const char *end, char (*line)[512]) {
    (void)snprintf(*line, sizeof *line, "%.*s", (int)reply.length, reply.data);
    const char *const from = strstr(*line, first);
    const char *const to = from == NULL ? NULL : strstr(from, end);
    return to == NULL ? reply : (Bytes){from, (size_t)(to - from)};
}

static void require_same_part(const Duel *duel, const char *first, const char *end) {
    char lines[2][512];

    duel_require(duel,
                 bytes_equal(part_of(duel->ours, first, end, &lines[0]),
                             part_of(duel->theirs, first, end, &lines[1])),
                 first);
}

static void described(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    require_same_part(duel, "encoding:", " lru:");
    const Object *const value = argc == 3 ? value_at(duel, argv[2]) : NULL;
    if (value != NULL && value->encoding == ENCODING_QUICKLIST) {
        require_same_part(duel, "ql_nodes:", "\r");
    }
}

static void measured(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    require_same_part(duel, "val_sds_len:", duel->same_classes ? "\r" : ",");
    require_same_part(duel, "key_sds_len:", duel->same_classes ? "val_" : ",");
}

static const struct {
    const char *command;
    Judge *judge;
} SPECIAL[] = {
    {"SORT", sorted},
    {"SORT_RO", sorted},
    {"TTL", time_left},
    {"PTTL", time_left},
    {"HTTL", time_left},
    {"HPTTL", time_left},
    {"MEMORY USAGE", memory},
    {"SPOP", random_pops},
    {"SRANDMEMBER", random_picks},
    {"HRANDFIELD", random_picks},
    {"ZRANDMEMBER", random_picks},
    {"SINTERSTORE", stored_set},
    {"SUNIONSTORE", stored_set},
    {"SDIFFSTORE", stored_set},
    {"DUMP", dumped},
    {"RESTORE", restored},
    {"RANDOMKEY", random_key},
    {"SCAN", scanned},
    {"HSCAN", scanned},
    {"SSCAN", scanned},
    {"ZSCAN", scanned},
    {"DEBUG OBJECT", described},
    {"DEBUG SDSLEN", measured},
};

static Judge *judge_for(const Command *command) {
    if (command == NULL) {
        return exact;
    }
    for (size_t i = 0; i < COUNT_OF(SPECIAL); i++) {
        if (strcmp(command->name, SPECIAL[i].command) == 0) {
            return SPECIAL[i].judge;
        }
    }
    if (command->effect == EFFECT_READS_ANY_ORDER) {
        return any_order;
    }
    return command->effect == EFFECT_READS_PAIRS ? pairs_in_any_order : exact;
}

void judge(Duel *duel, const Bytes *argv, size_t argc) {
    judge_for(command_find(argv, argc))(duel, argv, argc);
}

bool is_left_to_luck(const Phrase *phrase) {
    static const char *const NAMES[] = {"SPOP", "RANDOMKEY", "SCAN", "SORT", "SORT_RO", "DEBUG"};
    return bytes_is_any(phrase->argv[0], NAMES, COUNT_OF(NAMES));
}
