/* The judges, and the table that assigns them. */
#include "oracle/judges.h"

#include "commands/table.h"
#include "oracle/replies.h"
#include "types/dump.h"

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

static void time_left(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    if (!both_positive(duel)) {
        require_same_bytes(duel, argv[0]);
        return;
    }
    const int64_t unit_ms = bytes_is(argv[0], "TTL") ? 1000 : 1;
    const int64_t ahead = reply_number(duel->ours) - reply_number(duel->theirs);
    duel_require(duel, ahead >= 0 && ahead <= (duel->slack_ms + unit_ms - 1) / unit_ms,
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
    const Object *const value = db_peek(duel->rig->ctx, &duel->rig->engine.dbs[0], argv[2]);
    if (duel->same_classes && object_dict(value) == NULL) {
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
    exact(duel, words, argc);
    discard(&payload);
}

/* A COPY of a shared integer is not shared in Redis. The engine cannot tell it from one that is. */
static void references(Duel *duel, const Bytes *argv, size_t argc) {
    duel_ask(duel, argv, argc);
    if (!both_positive(duel) || reply_number(duel->theirs) != 1 || !duel->has_copied) {
        require_same_bytes(duel, argv[0]);
    }
}

static void copied(Duel *duel, const Bytes *argv, size_t argc) {
    exact(duel, argv, argc);
    const Object *const original = argc > 1 ? value_at(duel, argv[1]) : NULL;
    duel->has_copied = duel->has_copied || (original != NULL && original->encoding == ENCODING_INT);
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
    {"TTL", time_left},
    {"PTTL", time_left},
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
    {"COPY", copied},
    {"OBJECT REFCOUNT", references},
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
