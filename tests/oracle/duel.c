/* Playing a command on both sides, and comparing what it left behind. */
#include "oracle/duel.h"

#include "commands/reply.h"
#include "commands/table.h"
#include "host/host_memory.h"
#include "oracle/judges.h"
#include "oracle/older.h"
#include "oracle/replies.h"
#include "strings/lines.h"
#include "support/testing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t wall_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
}

static Bytes ask_server(Duel *duel, const Bytes *argv, size_t argc) {
    duel->theirs = server_ask(duel->server, argv, argc, &duel->answer);
    return duel->theirs;
}

/* Once the types agree, the judges can go on as if it had been RESP2. */
static void leave_resp3(Duel *duel, bool are_pairs, const Command *command) {
    /* A scan's page may be empty, and a server's SORT may fail for no fault of its own. */
    const bool is_luck =
        command != NULL && (command->family == FAMILY_SCAN || command->handler == command_sort ||
                            command->handler == command_sort_ro);
    duel_require(duel, is_luck || types_in(duel->ours) == types_in(duel->theirs), "RESP3's types");
    flatten(&duel->rig->reply, are_pairs);
    flatten(&duel->answer, are_pairs);
    duel->ours = buffer_bytes(&duel->rig->reply);
    duel->theirs = buffer_bytes(&duel->answer);
}

void duel_ask(Duel *duel, const Bytes *argv, size_t argc) {
    Rig *const rig = duel->rig;
    const int64_t start_ms = wall_ms();
    duel->server->tally.asked++;
    if (older_differs(rig, argv, argc)) {
        duel->server->tally.skipped++;
        duel->ours = duel->theirs = bytes_of("-skipped\r\n");
        return;
    }
    ask_server(duel, argv, argc);
    duel->slack_ms = wall_ms() - start_ms + 1; /* Valkey's clock can read a millisecond ahead */
    rig_set_time(rig, start_ms - CLOCK_START_UNIX_MS);
    rig->reply.length = 0;
    engine_draft(&rig->engine, rig->session, argv, argc, &rig->reply);
    const bool are_pairs = rig->reply.length > 0 && rig->reply.data[0] == ARRAY_PAIRS;
    protocol_render(rig->session->protocol, &rig->reply, 0);
    duel->ours = buffer_bytes(&rig->reply);
    if (rig->session->protocol == RESP3) {
        leave_resp3(duel, are_pairs, command_find(argv, argc));
    }
    if (duel->is_older && !bytes_equal(duel->ours, duel->theirs) &&
        older_says_the_same(duel->ours, duel->theirs)) {
        duel->server->tally.worded_otherwise++;
        duel->ours = duel->theirs;
    }
}

void duel_require(const Duel *duel, bool agreed, const char *what) {
    if (agreed) {
        return;
    }
    (void)fprintf(stderr, "seed %" PRIu64 ", command %zu:", duel->seed, duel->played);
    phrase_print(stderr, &duel->command);
    size_t same = 0; /* of a long reply, the part that matters is where they part */
    while (same < duel->ours.length && same < duel->theirs.length &&
           duel->ours.data[same] == duel->theirs.data[same]) {
        same++;
    }
    const size_t from = same < 200 ? 0 : same - 40;
    (void)fputs("  keystep: ", stderr);
    print_escaped(stderr, bytes_slice(duel->ours, from, duel->ours.length));
    (void)fputs("\n  redis:   ", stderr);
    print_escaped(stderr, bytes_slice(duel->theirs, from, duel->theirs.length));
    (void)fputc('\n', stderr);
    fail_msg("they disagree on %s", what);
}

/* Gives both sides `before`, the key and `after`, and judges the replies. */
static void compare(Duel *duel, const char *before, Bytes key, const char *after) {
    char notation[96];
    (void)snprintf(notation, sizeof notation, "%s key %s", before, after);
    Phrase *const probe = &duel->rig->phrase;
    phrase_read(probe, notation);
    probe->argv[command_find(probe->argv, probe->argc)->key_position] = key;
    judge(duel, probe->argv, probe->argc);
}

static void compare_field_deadlines(Duel *duel, Bytes key) {
    Buffer listing = {.pool = &duel->rig->scratch};
    compare(duel, "HKEYS", key, "");
    buffer_append(&listing, duel->ours);
    const Items fields = items_of(buffer_bytes(&listing));
    Digits digits;
    const Bytes start[] = {bytes_of("HPEXPIRETIME"), key, bytes_of("FIELDS"),
                           integer_text((int64_t)fields.count, &digits)};
    Bytes *const words = must(calloc(COUNT_OF(start) + fields.count, sizeof *words));
    memcpy(words, start, sizeof start);
    memcpy(words + COUNT_OF(start), fields.at, fields.count * sizeof *words);
    judge(duel, words, COUNT_OF(start) + fields.count);
    free(words);
    items_free(fields);
    buffer_release(&listing);
}

static bool has_command(const Duel *duel, Bytes name) {
    const Command *const command = command_find(&name, 1);
    return command != NULL && command_is_in(duel->rig->ctx->profile, command);
}

static void compare_key(Duel *duel, Bytes key) {
    static const char *const READERS[][2] = {[TYPE_HASH] = {"HGETALL", ""},
                                             [TYPE_SET] = {"SMEMBERS", ""},
                                             [TYPE_ZSET] = {"ZRANGE", "0 -1 WITHSCORES"},
                                             [TYPE_LIST] = {"LRANGE", "0 -1"}};
    compare(duel, "OBJECT ENCODING", key, "");
    const Object *const value =
        db_peek(duel->rig->ctx, &duel->rig->engine.dbs[duel->rig->session->db], key);
    if (value == NULL) {
        return;
    }
    compare(duel, "DUMP", key, "");
    if (object_table(value) != NULL) {
        compare(duel, READERS[value->type][0], key, READERS[value->type][1]);
    }
    if (value->type == TYPE_HASH && has_command(duel, bytes_of("HPEXPIRETIME"))) {
        compare_field_deadlines(duel, key);
    }
    if (!duel->is_older) {
        compare(duel, "PEXPIRETIME", key, "");
    }
    compare(duel, "PTTL", key, "");
    compare(duel, "MEMORY USAGE", key, "SAMPLES 0");
}

/* A deadline counted from now differs a little between the sides. Once that is checked, both get
 * one fixed deadline, or a later EXPIRE GT would turn on the difference. */
static void pin_deadline(Duel *duel, Bytes key) {
    const int64_t slack_ms = duel->slack_ms;
    duel_ask(duel, (const Bytes[]){bytes_of(duel->is_older ? "PTTL" : "PEXPIRETIME"), key}, 2);
    const int64_t later_ms = reply_number(duel->theirs) - reply_number(duel->ours);
    duel_require(duel,
                 duel->is_older ? llabs(later_ms) <= slack_ms + duel->slack_ms
                                : later_ms >= 0 && later_ms <= slack_ms,
                 "the deadline");
    if (db_peek_deadline(duel->rig->ctx, &duel->rig->engine.dbs[duel->rig->session->db], key) !=
        NO_DEADLINE) {
        compare(duel, "PEXPIREAT", key, "4102444800000");
    }
}

/* The same for a hash. Any word of the command may be a field that has been given a deadline. */
static void pin_field_deadlines(Duel *duel, const Phrase *phrase) {
    const int64_t slack_ms = duel->slack_ms;
    const Bytes key = phrase->argv[1];
    for (const Bytes *field = phrase->argv + 2; field < phrase->argv + phrase->argc; field++) {
        duel_ask(duel,
                 (const Bytes[]){bytes_of("HPEXPIRETIME"), key, bytes_of("FIELDS"), bytes_of("1"),
                                 *field},
                 5);
        duel_require(duel, times_exceed_by(duel->theirs, duel->ours, slack_ms),
                     "a field's deadline");
        if (duel->ours.data[0] == '*' && !line_has(duel->ours, ":-")) {
            judge(duel,
                  (const Bytes[]){bytes_of("HPEXPIREAT"), key, bytes_of("4102444800000"),
                                  bytes_of("FIELDS"), bytes_of("1"), *field},
                  6);
        }
    }
}

static void play(Duel *duel, bool look_after) {
    const Phrase *const phrase = &duel->command;
    const Command *const command = command_find(phrase->argv, phrase->argc);
    duel->played++;
    judge(duel, phrase->argv, phrase->argc);
    if (command == NULL || command->key_position == 0 || command->key_position >= phrase->argc) {
        return;
    }
    const Bytes key = phrase->argv[command->key_position];
    if (phrase->counts_from_now && strstr(command->syntax, "FIELDS") != NULL) {
        pin_field_deadlines(duel, phrase);
    } else if (phrase->counts_from_now) {
        pin_deadline(duel, key);
    }
    if (look_after && command_writes(command)) {
        compare_key(duel, key);
    }
}

void duel_play(Duel *duel, const char *notation) {
    phrase_read(&duel->command, notation);
    play(duel, true);
}

void duel_play_random(Duel *duel) {
    phrase_invent(&duel->command);
    /* Looking deletes a dead key, and some must be left for other commands to meet. */
    play(duel, random_below(&duel->command.random, 4) > 0);
}

static Bytes tell_server(Duel *duel, const char *notation) {
    phrase_read(&duel->command, notation);
    return ask_server(duel, duel->command.argv, duel->command.argc);
}

/* A server refuses those that it lacks or cannot change, which are then as they started. */
static void reset_settings(Duel *duel) {
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        const Bytes name = bytes_of(setting_name(duel->rig->ctx->profile, i));
        const Items initial = items_of(rig_run(duel->rig, "CONFIG GET %s", name.data));
        if (initial.count == 2) {
            ask_server(
                duel, (const Bytes[]){bytes_of("CONFIG"), bytes_of("SET"), name, initial.at[1]}, 4);
        }
        items_free(initial);
    }
}

/* Redis can be built on other allocators, and jemalloc with other classes. This string needs a
 * block of 33 bytes and its key one of 2, and MEMORY USAGE adds an entry of 24. Where the object
 * holds its key, it is all one block, and the string is as long as makes that 33 bytes. */
static bool has_same_classes(Duel *duel) {
    const Profile *const profile = duel->rig->ctx->profile;
    if (profile->key_home != KEY_IN_ENTRY) {
        tell_server(duel,
                    profile->key_home == KEY_IN_OBJECT ? "SET k <fill:10>" : "SET k <fill:18>");
        return (size_t)reply_number(tell_server(duel, "MEMORY USAGE k")) ==
               profile_block(profile, 33);
    }
    tell_server(duel, "SET k <fill:13>");
    const int64_t bytes = reply_number(tell_server(duel, "MEMORY USAGE k"));
    return (size_t)bytes == profile_block(profile, 33) + size_class(2) + 24;
}

Duel *duel_new(Server *server, const Profile *profile, uint64_t seed) {
    Duel *const duel = must(calloc(1, sizeof *duel));
    duel->server = server;
    duel->seed = seed;
    duel->rig = rig_of(profile->name, seed);
    duel->is_older = profile->version < V7_0;
    duel->answer.pool = &duel->rig->scratch;
    duel->command.random.state = seed;
    assert_bytes(tell_server(duel, "DEBUG SET-ACTIVE-EXPIRE 0"), "+OK\r\n");
    assert_bytes(tell_server(duel, "RESET"), "+RESET\r\n");
    tell_server(duel, "CLIENT SETNAME <empty>");
    /* A server that saved by itself would hold back its rehashing meanwhile, and could not be
     * timed. */
    rig_run(duel->rig, "CONFIG SET save <empty>");
    rig_run(duel->rig, "CONFIG SET rdbcompression %s", seed % 2 == 0 ? "yes" : "no");
    reset_settings(duel);
    duel->same_classes = profile->version >= V7_0 && has_same_classes(duel);
    /* Not SYNC: Valkey 9.1.0 stops rehashing a table once KEYS has walked it empty, and only a lazy
     * flush gives it a new one. */
    assert_bytes(tell_server(duel, "FLUSHALL"), "+OK\r\n");
    return duel;
}

/* A set that leaves its table for a listpack is packed in an order that is luck, and so is a hash.
 */
void duel_reload(Duel *duel) {

    Rig *const rig = duel->rig;
    Buffer listing = {.pool = &rig->scratch};
    buffer_append(&listing, rig_run(rig, "KEYS *"));
    const Items keys = items_of(buffer_bytes(&listing));
    bool *const by_luck = must(calloc(keys.count + 1, sizeof(bool)));
    for (size_t i = 0; i < keys.count; i++) {
        by_luck[i] = db_peek(rig->ctx, &rig->engine.dbs[rig->session->db], keys.at[i])->encoding ==
                     ENCODING_HASHTABLE;
    }
    duel_play(duel, "DEBUG RELOAD");
    for (size_t i = 0; i < keys.count; i++) {
        compare(duel, "OBJECT ENCODING", keys.at[i], "");
        if (by_luck[i]) {
            compare(duel, "DEL", keys.at[i], "");
        }
    }
    free(by_luck);
    items_free(keys);
    buffer_release(&listing);
}

void duel_finish(Duel *duel) {
    duel_play(duel, "DBSIZE");
    duel_play(duel, "KEYS *");
    Buffer listing = {.pool = &duel->rig->scratch};
    buffer_append(&listing, duel->ours);
    const Items keys = items_of(buffer_bytes(&listing));
    for (size_t i = 0; i < keys.count; i++) {
        compare_key(duel, keys.at[i]);
    }
    items_free(keys);
    buffer_release(&listing);
    buffer_release(&duel->answer);
    rig_free(duel->rig);
    free(duel);
}
