/* The object that holds its key: against figures from Redis 8.8.0 and Valkey 9.1.0, and against a
 * model that knows only lengths. */
#include "core/keyed_invariants.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/keyed.h"
#include "types/memory_usage.h"

#include <string.h>

static const char *const SERVERS[] = {"8.8", "valkey-9.1"};

static size_t usage_of(const Rig *rig, const char *key) {
    const TableEntry *const entry =
        table_peek(rig->ctx, &rig->engine.dbs[0].keys, bytes_of(key)).entry;
    return memory_usage_of_entry(rig->ctx->profile, entry, ALL_SAMPLES);
}

TEST(a_key_takes_what_the_real_servers_report) {
    static const struct {
        const char *command;
        size_t bytes[COUNT_OF(SERVERS)];
    } MEASURED[] = {{"SET k 1", {24, 24}},
                    {"SET k 1 EX 9", {32, 32}},
                    {"SET k hello", {32, 24}},
                    {"SET k hello EX 9", {40, 32}},
                    {"SET k <fill:40>", {64, 56}},
                    {"SET k <fill:44>", {72, 64}},
                    {"SET k <fill:100>", {136, 128}},
                    {"RPUSH k a", {34, 40}},
                    {"HSET k a 1", {36, 40}}};
    for (size_t server = 0; server < COUNT_OF(SERVERS); server++) {
        Rig *const rig = rig_of(SERVERS[server], 1);
        for (size_t i = 0; i < COUNT_OF(MEASURED); i++) {
            rig_run(rig, "%s", MEASURED[i].command);
            assert_int_equal(usage_of(rig, "k"), MEASURED[i].bytes[server]);
            rig_run(rig, "DEL k");
        }
        rig_free(rig);
    }
}

TEST(a_longer_name_turns_a_string_raw_for_good) {
    Rig *const rig = rig_of("8.8", 1);
    rig_listen(rig);
    rig_run(rig, "SET c <fill:40>");
    rig_run(rig, "RENAME c cc");
    assert_heard(&rig->log, "encoding.convert key=cc to=raw amount=40 limit=39 bytes_after=72", 1);
    rig_run(rig, "RENAME cc c");
    assert_int_equal(rig_value(rig, "c")->encoding, ENCODING_RAW);
    rig_free(rig);
}

TEST(in_valkey_a_deadline_takes_spare_bytes_or_else_the_strings_place) {
    Rig *const rig = rig_of("valkey-9.1", 1);
    rig_listen(rig);
    rig_run(rig, "MSET roomy <fill:50> full <fill:105>");
    rig_run(rig, "EXPIRE roomy 9");
    assert_heard(&rig->log, "object.rebuild", 0);
    rig_run(rig, "EXPIRE full 9");
    assert_heard(&rig->log, "object.rebuild from=128 to=32 turned_raw=true", 1);
    rig_run(rig, "EXPIRE full 99");
    assert_heard(&rig->log, "object.rebuild", 0);
    rig_free(rig);
}

static const size_t NAME_LENGTHS[] = {1, 2, 9, 31, 32, 41, 60, 127, 128, 300};

enum {
    KEY_COUNT = COUNT_OF(NAME_LENGTHS)
};

typedef struct {
    size_t length; /* 0 if there is no such key */
    bool is_inside, has_deadline, has_room;
} Naive;

typedef struct {
    Rig *rig;
    bool is_valkey;
    char names[KEY_COUNT][301];
    Naive keys[KEY_COUNT];
} Bench;

/* The limits as they were measured. */
static void settle(Bench *b, size_t i) {
    Naive *const key = &b->keys[i];
    const size_t valkeys = (NAME_LENGTHS[i] < 32 ? 113U : 111U) - (key->has_room ? 8U : 0U);
    key->is_inside &= NAME_LENGTHS[i] + key->length <= (b->is_valkey ? valkeys : 41);
}

static size_t naive_block(const Bench *b, size_t i) {
    const Naive key = b->keys[i];
    const size_t name = NAME_LENGTHS[i];
    const size_t name_header = name < 32 ? 1 : 3 + (name > 252 ? 2U : 0U);
    size_t bytes = 16 + (key.has_room || name >= 128 ? 8U : 0U) + 1 + name_header + name + 1;
    if (key.is_inside) {
        bytes += b->is_valkey ? (key.length < 4 ? 4 : key.length) - 4 : key.length + 4;
    }
    return size_class_by(8, bytes);
}

static void change(Bench *b, Random *random) {
    const size_t i = random_below(random, KEY_COUNT);
    const size_t other = random_below(random, KEY_COUNT);
    const uint64_t action = random_below(random, 5);
    Naive *const key = &b->keys[i];
    if (key->length == 0) {
        *key =
            (Naive){.length = 1 + random_below(random, action < 3 ? 45 : 125), .is_inside = true};
        rig_run(b->rig, "SET %s <fill:%zu>", b->names[i], key->length);
    } else if (action == 0) {
        rig_run(b->rig, "DEL %s", b->names[i]);
        *key = (Naive){0};
    } else if (action < 3) {
        rig_run(b->rig, action == 1 ? "EXPIRE %s 999" : "PERSIST %s", b->names[i]);
        key->has_deadline = action == 1;
        key->has_room |= key->has_deadline;
    } else if (other != i) {
        rig_run(b->rig, "RENAME %s %s", b->names[i], b->names[other]);
        key->has_room = key->has_deadline;
        b->keys[other] = *key;
        *key = (Naive){0};
        settle(b, other);
    }
    settle(b, i);
}

/* Returns what all the keys take. */
static size_t check_against_model(const Bench *b) {
    const Profile *const profile = b->rig->ctx->profile;
    size_t total = 0;
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (b->keys[i].length > 0) {
            const Object *const value = rig_value(b->rig, b->names[i]);
            const Bytes name = bytes_of(b->names[i]);
            assert_int_equal(value->encoding,
                             b->keys[i].is_inside ? ENCODING_EMBSTR : ENCODING_RAW);
            assert_int_equal(keyed_layout(profile, value, name).block, naive_block(b, i));
            const size_t bytes = keyed_string_bytes(profile, value, name);
            /* Redis does not round a raw string that is too short to know its capacity. */
            const bool is_exact = b->is_valkey || b->keys[i].is_inside || b->keys[i].length >= 32;
            assert_in_range(usage_of(b->rig, b->names[i]), is_exact ? bytes : bytes - 7, bytes);
            total += bytes;
        }
    }
    return total;
}

/* What is charged for the keys alone is what deleting them all, and no table, would give back. */
static size_t charge_for_keys(Bench *b) {
    Db *const db = &b->rig->engine.dbs[0];
    Context *const ctx = b->rig->ctx;
    table_clear(ctx, &db->expires, NULL);
    TableEntry held[KEY_COUNT];
    size_t count = 0;
    for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
        held[count++] = *walk.entry;
    }
    table_clear(ctx, &db->keys, NULL);
    const size_t before = ctx->memory.used;
    while (count-- > 0) {
        keyed_leave(ctx, held[count].value.object, held[count].key);
        object_free(ctx, held[count].value.object);
        sds_free(&ctx->memory, held[count].key);
    }
    memset(b->keys, 0, sizeof b->keys);
    return before - ctx->memory.used;
}

TEST(blocks_and_their_charges_match_a_model_of_lengths) {
    for (size_t server = 0; server < COUNT_OF(SERVERS); server++) {
        Bench b = {.rig = rig_of(SERVERS[server], 1), .is_valkey = server == 1};
        for (size_t i = 0; i < KEY_COUNT; i++) {
            memset(b.names[i], 'n', NAME_LENGTHS[i]);
        }
        Random random = {server};
        for (size_t turn = 1; turn <= 6000; turn++) {
            change(&b, &random);
            check_keyed(b.rig->ctx, &b.rig->engine.dbs[0]);
            const size_t total = check_against_model(&b);
            if (turn % 100 == 0) {
                assert_int_equal(charge_for_keys(&b), total);
            }
        }
        rig_free(b.rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_takes_what_the_real_servers_report),
        cmocka_unit_test(a_longer_name_turns_a_string_raw_for_good),
        cmocka_unit_test(in_valkey_a_deadline_takes_spare_bytes_or_else_the_strings_place),
        cmocka_unit_test(blocks_and_their_charges_match_a_model_of_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
