/* DUMP and RESTORE: payloads from older servers, deadlines, and payloads that are corrupt. */
#include "base/crc64.h"
#include "base/endian.h"
#include "core/invariants.h"
#include "rdb/dump.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/members.h"
#include "types/string_value.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t bytes[1024];
    size_t length;
} Payload;

/* Recorded from Redis 6.2.6, but for the intset, which is from 7.0.15. The string is compressed. */
static const struct {
    const char *hex, *maker, *encoding;
} RECORDED[] = {
    {"0d32320000002e0000000a0000016103f202016203f090eefe05016303c02c0104016403e000f205"
     "2a010000000a016503fe64ff090064bb9ef8c88bbd38",
     "HSET k a 1 b -70000 c 300 d 5000000000 e 100", "listpack"},
    {"0c20200000001a00000006000001610303312e3505016203f30201630303696e66ff090086e97d79"
     "4ab77755",
     "ZADD k 1.5 a 2 b inf c", "listpack"},
    {"0202017901780900dc2d3af1e7b6df41", "SADD k x y", "listpack"},
    {"0b10040000000200000001000000701101000a002735436efd6656c4", "SADD k 1 70000", "intset"},
    {"00c30a3c02616261e02e0101616209006be48227fae9a6c5",
     "SET k abababababababababababababababababababababababababababababab", "raw"},
};

static Payload from_hex(const char *hex) {
    Payload payload = {.length = strlen(hex) / 2};
    for (size_t i = 0; i < payload.length; i++) {
        payload.bytes[i] =
            (uint8_t)strtoul((const char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return payload;
}

static Payload dump_of(Rig *rig, const char *key) {
    Buffer out = {.pool = &rig->scratch};
    dump_payload(rig->ctx, &out, rig_value(rig, key));
    Payload payload = {.length = out.length};
    assert_true(out.length <= sizeof payload.bytes);
    memcpy(payload.bytes, out.data, out.length);
    buffer_release(&out);
    return payload;
}

static void seal(Payload *payload) {
    const size_t covered = payload->length - 8;
    write_le(payload->bytes + covered, 8, crc64((Bytes){(const char *)payload->bytes, covered}));
}

/* The payload takes the place of the command's fourth word. */
static Bytes restore(Rig *rig, const char *command, const Payload *payload) {
    phrase_read(&rig->phrase, command);
    rig->phrase.argv[3] = (Bytes){(const char *)payload->bytes, payload->length};
    return rig_execute(rig, &rig->phrase);
}

static void assert_same_contents(const Object *a, const Object *b) {
    assert_int_equal(object_count(a), object_count(b));
    if (a->type == TYPE_STRING) {
        Digits digits[2];
        assert_true(bytes_equal(string_text(a, &digits[0]), string_text(b, &digits[1])));
        return;
    }
    for (Members each = {.object = a}; members_next(&each);) {
        bool found = false;
        for (Members other = {.object = b}; !found && members_next(&other);) {
            found = bytes_equal(each.name, other.name) && each.score == other.score &&
                    (a->type != TYPE_HASH || bytes_equal(each.value, other.value));
        }
        assert_true(found);
    }
}

TEST(the_checksum_has_its_published_check_value) {
    assert_true(crc64(bytes_of("123456789")) == UINT64_C(0xe9c6d914c4b8d9ca));
}

TEST(payloads_of_older_servers_load_in_todays_encodings) {
    for (size_t i = 0; i < COUNT_OF(RECORDED); i++) {
        Rig *const rig = rig_new(1);
        const Payload payload = from_hex(RECORDED[i].hex);
        rig_run(rig, "%s", RECORDED[i].maker);
        assert_bytes(restore(rig, "RESTORE new 0 _", &payload), "+OK\r\n");
        assert_string_equal(ENCODING_NAMES[rig_value(rig, "new")->encoding], RECORDED[i].encoding);
        assert_same_contents(rig_value(rig, "k"), rig_value(rig, "new"));
        rig_free(rig);
    }
}

TEST(the_oldest_format_writes_scores_as_text) {
    Profile old = *profile_default();
    old.rdb_version = 6;
    Rig *const rig = rig_new(1);
    rig->ctx->profile = &old;
    rig_run(rig, "CONFIG SET zset-max-listpack-entries 0");
    rig_run(rig, "ZADD k 1.5 a");
    Payload payload = dump_of(rig, "k");
    assert_hex((Bytes){(const char *)payload.bytes, payload.length - 8},
               "03 01 0161 03312e35 0600");
    rig_run(rig, "ZADD k -inf b inf c 0.1 d");
    payload = dump_of(rig, "k");
    rig->ctx->profile = profile_default();
    assert_bytes(restore(rig, "RESTORE new 0 _", &payload), "+OK\r\n");
    assert_same_contents(rig_value(rig, "k"), rig_value(rig, "new"));
    rig_free(rig);
}

TEST(a_restored_key_has_only_the_deadline_it_is_given) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k v EX 100");
    const Payload payload = dump_of(rig, "k");
    assert_bytes(restore(rig, "RESTORE k 0 _", &payload),
                 "-BUSYKEY Target key name already exists.\r\n");
    restore(rig, "RESTORE k 0 _ REPLACE", &payload);
    assert_bytes(rig_run(rig, "TTL k"), ":-1\r\n");
    restore(rig, "RESTORE k 5000 _ REPLACE", &payload);
    assert_bytes(rig_run(rig, "TTL k"), ":5\r\n");
    restore(rig, "RESTORE k 9223372036854775807 _ REPLACE", &payload);
    assert_bytes(rig_run(rig, "PEXPIRETIME k"), ":9223372036854775807\r\n");
    assert_bytes(restore(rig, "RESTORE k 5000 _ REPLACE ABSTTL", &payload), "+OK\r\n");
    assert_bytes(rig_run(rig, "DBSIZE"), ":0\r\n");
    rig_free(rig);
}

TEST(a_bad_checksum_or_a_newer_version_is_refused) {
    static const char REFUSAL[] = "-ERR DUMP payload version or checksum are wrong\r\n";
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k v");
    Payload payload = dump_of(rig, "k");
    payload.bytes[payload.length - 10]++;
    assert_bytes(restore(rig, "RESTORE new 0 _", &payload), REFUSAL);
    seal(&payload);
    assert_bytes(restore(rig, "RESTORE new 0 _", &payload), REFUSAL);
    rig_free(rig);
}

TEST(well_formed_nonsense_is_refused) {
    static const char *const CONTENTS[] = {
        "0200",                         /* an empty set */
        "020201610161",                 /* a member twice */
        "02817fffffffffffffff0161",     /* a count that is a lie */
        "00c301801fffffff00",           /* a compressed string that does not expand */
        "05010161000000000000f87f",     /* a score that is not a number */
        "0b0c020000000200000002000100", /* an intset out of order */
        "100a0a0000000100816102ff",     /* a field with no value */
    };
    Rig *const rig = rig_new(1);
    for (size_t i = 0; i < COUNT_OF(CONTENTS); i++) {
        Payload payload = from_hex(CONTENTS[i]);
        payload.length += 10;
        seal(&payload);
        assert_bytes(restore(rig, "RESTORE k 0 _", &payload), "-ERR Bad data format\r\n");
    }
    rig_free(rig);
}

/* Whatever is accepted must be a sound value, and whatever is not must leave the old one. */
static void try_damaged(Rig *rig, const Payload *sound, Random *random) {
    for (size_t round = 0; round < 1500; round++) {
        Payload payload = *sound;
        for (size_t hits = 1 + random_below(random, 2); hits > 0; hits--) {
            payload.bytes[random_below(random, payload.length - 10)] = (uint8_t)random_next(random);
        }
        seal(&payload);
        if (restore(rig, "RESTORE k 0 _ REPLACE", &payload).data[0] != '+') {
            assert_bytes(buffer_bytes(&rig->reply), "-ERR Bad data format\r\n");
        }
        assert_true(object_count(rig_value(rig, "k")) > 0);
        check_db(rig->ctx, &rig->engine.dbs[0]);
    }
}

TEST(damaged_payloads_never_make_a_broken_value) {
    static const char *const MAKERS[] = {"HSET k a 1 b -70000 c <fill:64>",
                                         "HSET k a <fill:65> b 2", "SADD k a 5000 b",
                                         "ZADD k 1.5 a 2 b 2 c", "ZADD k 1 <fill:65> 2 b"};
    Random random = {1};
    Rig *const rig = rig_new(1);
    for (size_t i = 0; i < COUNT_OF(MAKERS); i++) {
        rig_run(rig, "DEL k");
        rig_run(rig, "%s", MAKERS[i]);
        const Payload payload = dump_of(rig, "k");
        try_damaged(rig, &payload, &random);
    }
    for (size_t i = 0; i < COUNT_OF(RECORDED); i++) {
        const Payload payload = from_hex(RECORDED[i].hex);
        try_damaged(rig, &payload, &random);
    }
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_has_its_published_check_value),
        cmocka_unit_test(payloads_of_older_servers_load_in_todays_encodings),
        cmocka_unit_test(the_oldest_format_writes_scores_as_text),
        cmocka_unit_test(a_restored_key_has_only_the_deadline_it_is_given),
        cmocka_unit_test(a_bad_checksum_or_a_newer_version_is_refused),
        cmocka_unit_test(well_formed_nonsense_is_refused),
        cmocka_unit_test(damaged_payloads_never_make_a_broken_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
