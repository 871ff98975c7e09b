/* Loading files that are old, cut, damaged or lying. */
#include "core/invariants.h"
#include "persistence/loader.h"
#include "support/rig.h"
#include "support/testing.h"

#define LITERAL(text) ((Bytes){text, sizeof(text) - 1})

typedef struct {
    Flaw flaw;
    LoadReport report;
} Loaded;

static Loaded load(Rig *rig, Bytes file, bool is_aof) {
    Loaded loaded = {0};
    Loader loader = loader_new(&rig->engine, file, is_aof, &loaded.report);
    loader_advance(&rig->engine, &loader, SIZE_MAX);
    loaded.flaw = loader.flaw;
    loader_release(&loader);
    for (size_t db = 0; db < DB_COUNT; db++) {
        check_db(rig->ctx, &rig->engine.dbs[db]);
    }
    return loaded;
}

// clang-format off
static const char OLD_FILE[] =
    "REDIS0003"
    "\x09\x01h\x09\x01\x01" "f" "\x01\x02v..\xff"           /* a zipmap with two spare bytes */
    "\x03\x01z\x02\x01" "a" "\x03" "1.5" "\x01" "b" "\xfe"  /* scores as text, and infinity */
    "\xfd\x64\xb9\x55\x69\x00\x01k\xc0\x07"                 /* due 100 s after the clock's start */
    "\xfc\x01\0\0\0\0\0\0\0\x00\x04gone\x01v"
    "\x02\x05" "empty" "\x00"
    "\xf8\x3c\x00\x04idle\xc3\x04\x09\x00x\xc0\x00"         /* nine x's, compressed */
    "\xf5\x10#!lua name=mine\n"
    "\x07\x03" "doc" "\x81\x45\xe2\x52\x38\xdf\x91\x2c\x00\x02\x01\x05\x01j\x00"
    "\xff";
// clang-format on

TEST(old_forms_load_and_what_is_not_simulated_is_named) {
    Rig *const rig = rig_new(1);
    const Loaded loaded = load(rig, LITERAL(OLD_FILE), false);
    assert_int_equal(loaded.flaw.kind, FLAW_NONE);
    assert_bytes(rig_run(rig, "DBSIZE"), ":4\r\n");
    assert_bytes(rig_run(rig, "HGET h f"), "$1\r\nv\r\n");
    assert_bytes(rig_run(rig, "ZSCORE z b"), "$3\r\ninf\r\n");
    assert_bytes(rig_run(rig, "TTL k"), ":100\r\n");
    assert_bytes(rig_run(rig, "OBJECT IDLETIME idle"), ":60\r\n");
    assert_bytes(rig_run(rig, "GET idle"), "$9\r\nxxxxxxxxx\r\n");
    assert_int_equal(loaded.report.dead_keys, 1);
    assert_bytes(label_bytes(&loaded.report.passed[PASSED_FUNCTIONS].names[0]), "mine");
    assert_bytes(label_bytes(&loaded.report.passed[PASSED_MODULE_DATA].names[0]),
                 "doc (ReJSON-RL)");
    rig_free(rig);
}

TEST(each_flaw_has_its_offset_and_takes_no_memory_on_trust) {
    const struct {
        Bytes file;
        FlawKind kind;
        size_t offset;
    } CASES[] = {
        {LITERAL("RADISH001\xff"), FLAW_NOT_REDIS, 0},
        {LITERAL("REDIS0015\xff"), FLAW_NEWER, 5},
        {LITERAL("VALKEY081\xff"), FLAW_NEWER, 5},
        {LITERAL("REDIS0003\x63"), FLAW_UNKNOWN_RECORD, 9},
        {LITERAL("REDIS0003\xfe\x10"), FLAW_DATABASE, 9},
        {LITERAL("REDIS0003\0\1k\1v\0\1k\1v\xff"), FLAW_TWICE, 14},
        {LITERAL("REDIS0003\2\1k\2\1m\1m\xff"), FLAW_BAD_VALUE, 9},
        {LITERAL("REDIS0005\xff\1\2\3\4\5\6\7\1"), FLAW_CHECKSUM, 10},
        {LITERAL("REDIS0003\0\1k\x80\x1f\xff\xff\xff"), FLAW_CUT, 17},
        {LITERAL("REDIS0003\1\1k\x80\x7f\xff\xff\xff"), FLAW_CUT, 17},
        {LITERAL("REDIS0003\xfb\x80\x7f\xff\xff\xff\0"), FLAW_CUT, 16},
        {LITERAL("REDIS0003\0\1k\xc3\1\x80\x1f\xff\xff\xffx\xff"), FLAW_BAD_VALUE, 9},
        {LITERAL("*2000000000\r\n$1\r\n"), FLAW_CUT, 17},
        {LITERAL("*1\r\n$4\r\nPING\r\nhello"), FLAW_NOT_A_COMMAND, 14},
        {LITERAL("*1\r\n$3\r\nSET\r\n"), FLAW_NOT_A_COMMAND, 0},
        {LITERAL("*1\r\n$7\r\nHOTKEYS\r\n"), FLAW_UNKNOWN_COMMAND, 0},
        {LITERAL("*1\r\n$5\r\nMULTI\r\n"), FLAW_OPEN_TRANSACTION, 15},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = rig_new(1);
        const size_t before = rig->arena->used;
        const Flaw flaw = load(rig, CASES[i].file, CASES[i].file.data[0] == '*').flaw;
        assert_int_equal(flaw.kind, CASES[i].kind);
        assert_int_equal(flaw.offset, CASES[i].offset);
        assert_in_range(rig->arena->used - before, 0, 4096);
        rig_free(rig);
    }
}

TEST(a_snapshot_that_is_cut_or_changed_anywhere_is_refused_under_every_profile) {
    Rig *const writer = rig_new(1);
    rig_run(writer, "SET s text EX 10");
    rig_run(writer, "HSET h f v");
    rig_run(writer, "SADD t a 1");
    rig_run(writer, "ZADD z 1.5 m");
    rig_run(writer, "RPUSH l a 7");
    rig_run(writer, "SAVE");
    Buffer *const file = &writer->engine.persistence.disk.files[FILE_RDB].bytes;
    for (size_t at = 0; at < file->length; at++) {
        const char *const profile = profile_at(at % profile_count())->name;
        Rig *const rigs[] = {rig_of(profile, 1), rig_of(profile, 1), rig_of(profile, 1)};
        assert_int_equal(load(rigs[0], buffer_bytes(file), false).flaw.kind, FLAW_NONE);
        assert_bytes(rig_run(rigs[0], "SCARD t"), ":2\r\n");
        assert_bytes(rig_run(rigs[0], "LINDEX l 1"), "$1\r\n7\r\n");
        assert_int_equal(load(rigs[1], (Bytes){file->data, at}, false).flaw.kind, FLAW_CUT);
        file->data[at] ^= 0x24;
        assert_int_not_equal(load(rigs[2], buffer_bytes(file), false).flaw.kind, FLAW_NONE);
        file->data[at] ^= 0x24;
        for (size_t i = 0; i < COUNT_OF(rigs); i++) {
            rig_free(rigs[i]);
        }
    }
    rig_free(writer);
}

TEST(an_old_aof_counts_a_relative_deadline_from_the_time_of_loading) {
    Rig *const rig = rig_new(1);
    load(rig, LITERAL("*4\r\n$5\r\nSETEX\r\n$1\r\nk\r\n$2\r\n50\r\n$1\r\nv\r\n"), true);
    assert_bytes(rig_run(rig, "TTL k"), ":50\r\n");
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_forms_load_and_what_is_not_simulated_is_named),
        cmocka_unit_test(each_flaw_has_its_offset_and_takes_no_memory_on_trust),
        cmocka_unit_test(a_snapshot_that_is_cut_or_changed_anywhere_is_refused_under_every_profile),
        cmocka_unit_test(an_old_aof_counts_a_relative_deadline_from_the_time_of_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
